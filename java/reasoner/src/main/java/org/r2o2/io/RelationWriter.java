package org.r2o2.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import org.r2o2.core.util.IntList;
import org.r2o2.taxonomy.GroupIndex;
import org.r2o2.taxonomy.Relations;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.reasoner.ReasonerInterruptedException;
import org.semanticweb.owlapi.vocab.OWLRDFVocabulary;

/**
 * Writes {@link Relations} as a table without owl:Thing, sorted by property, subject and object.
 */
public final class RelationWriter {
  private static final List<String> HEADER =
      List.of("subject", "property", "object", "subject_label", "property_label", "object_label");

  private final Relations relations;
  private final GroupIndex index;
  private final Labels labels;

  /** Sorted by IRI. A class's rank is its index here. */
  private final List<OWLClass> classes = new ArrayList<>();

  private final int[] groupsByRank;
  private final IntList[] ranksByGroup;
  private byte[][] iriCells;
  private byte[][] labelCells;
  private long rowCount;

  /** {@code labels} is null for a table without label columns. */
  public RelationWriter(Relations relations, Labels labels) {
    this.relations = relations;
    this.labels = labels;
    index = relations.getIndex();
    ranksByGroup = new IntList[index.size()];
    for (int group = 0; group < index.size(); group++) {
      classes.addAll(index.getMembers(group));
      ranksByGroup[group] = new IntList();
    }
    classes.removeIf(OWLClass::isOWLThing);
    classes.sort(Comparator.comparing(RelationWriter::getIri));
    groupsByRank = classes.stream().mapToInt(index::getGroup).toArray();
    for (int rank = 0; rank < classes.size(); rank++) {
      ranksByGroup[groupsByRank[rank]].add(rank);
    }
  }

  /**
   * Replaces the file, and returns the number of rows below the header. Interrupting cancels it.
   *
   * @param isDirect whether to write only the most specific objects of each subject and property
   * @param includesSubClasses whether to append the rows of rdfs:subClassOf
   */
  public long write(Path outputFile, boolean isDirect, boolean includesSubClasses) {
    rowCount = 0;
    TableWriter.write(
        outputFile,
        labels == null ? HEADER.subList(0, 3) : HEADER,
        table -> {
          iriCells =
              classes.stream().map(each -> table.encodeCell(getIri(each))).toArray(byte[][]::new);
          labelCells =
              classes.stream().map(each -> table.encodeCell(getLabel(each))).toArray(byte[][]::new);
          List<OWLObjectProperty> properties = relations.getProperties();
          properties.sort(Comparator.comparing(RelationWriter::getIri));
          for (OWLObjectProperty property : properties) {
            int[][] fillers = relations.getMinimalFillers(property);
            writeRows(
                table,
                getIri(property),
                getLabel(property),
                group -> isDirect ? fillers[group] : index.getOrder().findClosure(fillers[group]));
          }
          if (includesSubClasses) {
            writeRows(
                table,
                OWLRDFVocabulary.RDFS_SUBCLASS_OF.getIRI().toString(),
                "subClassOf",
                isDirect ? index.getOrder()::getParents : index.getOrder()::findClosure);
          }
        });
    return rowCount;
  }

  private void writeRows(
      TableWriter table, String propertyIri, String propertyLabel, IntFunction<int[]> getObjects) {
    byte[] iriCell = table.encodeCell(propertyIri);
    byte[] labelCell = table.encodeCell(propertyLabel);
    for (int subject = 0; subject < classes.size(); subject++) {
      if (Thread.currentThread().isInterrupted()) {
        throw new ReasonerInterruptedException("interrupted");
      }
      for (int object : toSortedRanks(getObjects.apply(groupsByRank[subject]))) {
        if (labels == null) {
          table.writeRow(iriCells[subject], iriCell, iriCells[object]);
        } else {
          table.writeRow(
              iriCells[subject],
              iriCell,
              iriCells[object],
              labelCells[subject],
              labelCell,
              labelCells[object]);
        }
        rowCount++;
      }
    }
  }

  private int[] toSortedRanks(int[] groups) {
    if (groups.length == 0) {
      return groups;
    }
    IntList ranks = new IntList();
    for (int group : groups) {
      ranks.addAll(ranksByGroup[group]);
    }
    int[] sorted = ranks.toArray();
    Arrays.sort(sorted);
    return sorted;
  }

  private String getLabel(OWLEntity entity) {
    return labels == null ? "" : labels.of(entity);
  }

  private static String getIri(OWLEntity entity) {
    return entity.getIRI().toString();
  }
}
