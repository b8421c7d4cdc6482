"""Trains the branching policies of the engine and of `qtableau`, and compares heuristics."""
