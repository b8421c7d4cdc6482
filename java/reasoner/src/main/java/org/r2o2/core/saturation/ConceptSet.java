package org.r2o2.core.saturation;

import java.util.Arrays;
import java.util.BitSet;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;

/** The atoms that hold of an element, as a layer on a base that it shares with other elements. */
public class ConceptSet {
  private static final IntList EMPTY = new IntList();
  private static final Channel[] NO_CHANNELS = {};

  /** Probing for a partner costs about this many times less than a binary search for an atom. */
  private static final int PROBE_ADVANTAGE = 4;

  /** Null for the context of the top atom. */
  public final ConceptSet base;

  /** The atoms of this layer. A few may also be in the base. */
  public final IntSet atoms = new IntSet();

  /** The model checker's notes on this layer, which nothing else reads. */
  public Object checkerCache;

  /** The depth of the scope that created the layer, and whose end discards it. */
  final int scopeDepth;

  /** A hash table by letter, with null for a free slot. */
  Channel[] channels = NO_CHANNELS;

  private int channelCount;

  /** The indexes of the redundant existential restrictions; null if there are none. */
  private BitSet redundantIndexes;

  // The layer's atoms by type.
  private IntList universals = EMPTY;
  private IntList existentials = EMPTY;
  private IntList atMosts = EMPTY;
  private IntList unionsAndNominals = EMPTY;
  private IntList dataAtoms = EMPTY;
  private IntList atomsWithPartners = EMPTY;

  public ConceptSet(ConceptSet base, ClauseIndex clauses) {
    this.base = base;
    scopeDepth = clauses.undoLog.getDepth();
  }

  public final boolean contains(int atom) {
    for (ConceptSet layer = this; layer != null; layer = layer.base) {
      if (layer.atoms.contains(atom)) {
        return true;
      }
    }
    return false;
  }

  public final boolean containsAll(int[] others) {
    for (int atom : others) {
      if (!contains(atom)) {
        return false;
      }
    }
    return true;
  }

  public final boolean containsAny(int[] others) {
    for (int atom : others) {
      if (contains(atom)) {
        return true;
      }
    }
    return false;
  }

  /** The number of atoms in all layers, which may count a few twice. */
  public final int countAtoms() {
    return atoms.size() + (base == null ? 0 : base.countAtoms());
  }

  public final boolean hasLayer(ConceptSet other) {
    ConceptSet layer = this;
    while (layer != null && layer != other) {
      layer = layer.base;
    }
    return layer != null;
  }

  /** The universal restrictions of this layer alone. */
  public final IntList getOwnUniversals() {
    return universals;
  }

  /** The at-least restrictions of this layer alone. */
  public final IntList getOwnExistentials() {
    return existentials;
  }

  final IntList getOwnDataAtoms() {
    return dataAtoms;
  }

  /**
   * Whether the restriction at this index of {@link #getOwnExistentials} needs no edge, because the
   * edge of another in this layer satisfies it; see {@link RedundantExistentials}.
   */
  public final boolean isExistentialRedundant(int index) {
    return redundantIndexes != null && redundantIndexes.get(index);
  }

  final void markExistentialRedundant(int index) {
    redundantIndexes = redundantIndexes == null ? new BitSet() : redundantIndexes;
    redundantIndexes.set(index);
  }

  /** The at-most restrictions of this layer alone. */
  public final IntList getOwnAtMosts() {
    return atMosts;
  }

  final IntList getOwnUnionsAndNominals() {
    return unionsAndNominals;
  }

  /** The at-most restrictions of all layers that count edges in any of the roles. */
  public final IntList findAtMosts(BitSet roles, ClauseIndex clauses) {
    IntList found = new IntList();
    for (ConceptSet layer = this; layer != null; layer = layer.base) {
      for (int i = 0; i < layer.atMosts.size(); i++) {
        if (roles.get(clauses.getRole(layer.atMosts.get(i)))) {
          found.add(layer.atMosts.get(i));
        }
      }
    }
    return found;
  }

  public final IntList findUnions(ClauseIndex clauses) {
    return findUnionsOrNominals(ClauseIndex.UNION, clauses);
  }

  public final IntList findNominals(ClauseIndex clauses) {
    return findUnionsOrNominals(ClauseIndex.NOMINAL, clauses);
  }

  /** The classes in the layers above {@code floor}, which is null for all layers. */
  public final IntList findClasses(ConceptSet floor, ClauseIndex clauses) {
    IntList classes = new IntList();
    for (ConceptSet layer = this; layer != floor; layer = layer.base) {
      for (int i = 0; i < layer.atoms.size(); i++) {
        if (clauses.isClass(layer.atoms.get(i))) {
          classes.add(layer.atoms.get(i));
        }
      }
    }
    return classes;
  }

  /** Adds an atom to a layer that the search builds. */
  public final void addAtom(int atom, ClauseIndex clauses) {
    atoms.insert(atom);
    indexAtom(atom, clauses);
  }

  /**
   * Appends the partners of an atom that are in this set, by scanning the shorter of the two. It
   * may miss one that saturation has not processed yet, and may append one twice.
   */
  public final void findPartners(int atom, ClauseIndex clauses, IntList found) {
    int[] partners = clauses.getPartners(atom);
    for (ConceptSet layer = this; layer != null; layer = layer.base) {
      boolean probesAll = partners.length <= PROBE_ADVANTAGE * layer.atomsWithPartners.size();
      for (int partner : probesAll ? partners : clauses.getLatePartners(atom)) {
        if (layer.atoms.contains(partner)) {
          found.add(partner);
        }
      }
      for (int i = 0; !probesAll && i < layer.atomsWithPartners.size(); i++) {
        if (Arrays.binarySearch(partners, layer.atomsWithPartners.get(i)) >= 0) {
          found.add(layer.atomsWithPartners.get(i));
        }
      }
    }
  }

  final void indexAtom(int atom, ClauseIndex clauses) {
    byte type = clauses.getType(atom);
    if (type == ClauseIndex.ALL) {
      universals = append(universals, atom);
    } else if (type == ClauseIndex.SOME) {
      existentials = append(existentials, atom);
    } else if (type == ClauseIndex.DATA) {
      dataAtoms = append(dataAtoms, atom);
    } else if (type == ClauseIndex.AT_MOST) {
      atMosts = append(atMosts, atom);
    } else if (type == ClauseIndex.UNION || type == ClauseIndex.NOMINAL) {
      unionsAndNominals = append(unionsAndNominals, atom);
    }
    if (!ClauseIndex.isSearchAtom(atom) && clauses.getPartners(atom).length > 0) {
      atomsWithPartners = append(atomsWithPartners, atom);
    }
  }

  final Channel getChannel(int letter, ClauseIndex clauses) {
    Channel channel = channels.length == 0 ? null : channels[findSlot(letter)];
    return channel != null ? channel : createChannel(letter, clauses);
  }

  final void trim() {
    atoms.trim();
    universals.trim();
    existentials.trim();
    atomsWithPartners.trim();
    for (Channel channel : channels) {
      if (channel != null) {
        channel.sentAtoms.trim();
      }
    }
  }

  private Channel createChannel(int letter, ClauseIndex clauses) {
    Channel[] previous = channels;
    if (2 * channelCount >= previous.length) {
      channels = new Channel[Math.max(4, 2 * previous.length)];
      for (Channel channel : previous) {
        if (channel != null) {
          channels[findSlot(channel.letter)] = channel;
        }
      }
    }
    Channel channel = new Channel(letter);
    for (int i = 0; i < universals.size(); i++) {
      int sentAtom = clauses.getSentAtom(universals.get(i), letter);
      if (sentAtom != ClauseIndex.NONE) {
        channel.addSentAtom(sentAtom);
      }
    }
    int slot = findSlot(letter);
    channels[slot] = channel;
    channelCount++;
    if (scopeDepth < clauses.undoLog.getDepth()) {
      clauses.undoLog.record(() -> {
        channels[slot] = null;
        channels = previous;
        channelCount--;
      });
    }
    return channel;
  }

  private IntList findUnionsOrNominals(byte type, ClauseIndex clauses) {
    IntList found = new IntList();
    for (ConceptSet layer = this; layer != null; layer = layer.base) {
      for (int i = 0; i < layer.unionsAndNominals.size(); i++) {
        if (clauses.getType(layer.unionsAndNominals.get(i)) == type) {
          found.add(layer.unionsAndNominals.get(i));
        }
      }
    }
    return found;
  }

  private int findSlot(int letter) {
    int slot = letter & (channels.length - 1);
    while (channels[slot] != null && channels[slot].letter != letter) {
      slot = (slot + 1) & (channels.length - 1);
    }
    return slot;
  }

  private static IntList append(IntList list, int atom) {
    return (list == EMPTY ? new IntList() : list).add(atom);
  }
}
