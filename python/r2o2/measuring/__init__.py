"""Times reasoners over directories of ontologies, in child processes: `profile` and `bench`."""
