package org.r2o2.core.saturation;

import org.r2o2.core.util.IntList;

/** What one layer of a {@link ConceptSet} sends along the edges with one letter. */
final class Channel {
  private static final IntList EMPTY = new IntList();

  final int letter;
  IntList sentAtoms = EMPTY;

  /** The cached message of this layer and those below it; null if it is out of date. */
  Message message;

  /** The ids of the contexts from which an edge leads here, so that the letter leads to them. */
  IntList predecessors = EMPTY;

  /** The message with which the context's own edges were last refined. */
  Message refinedMessage;

  Channel(int letter) {
    this.letter = letter;
  }

  void addSentAtom(int atom) {
    sentAtoms = (sentAtoms == EMPTY ? new IntList() : sentAtoms).add(atom);
  }

  void addPredecessor(int contextId) {
    predecessors = (predecessors == EMPTY ? new IntList() : predecessors).add(contextId);
  }
}
