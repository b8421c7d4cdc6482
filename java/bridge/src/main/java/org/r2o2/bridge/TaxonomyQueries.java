package org.r2o2.bridge;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.r2o2.Classification;
import org.r2o2.R2O2Reasoner;
import org.r2o2.io.HierarchyWriter;
import org.r2o2.owlapi.Owl;
import org.r2o2.queries.AssertionHandler;
import org.r2o2.queries.AssertionKind;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.reasoner.InferenceType;

/** Consistency, classification and realisation of the whole ontology, as JSON or as a file. */
public final class TaxonomyQueries {
  private final ReasonerSession session;
  private final R2O2Reasoner reasoner;

  TaxonomyQueries(ReasonerSession session) {
    this.session = session;
    reasoner = session.reasoner;
  }

  public String isConsistent() {
    return session.toJson(session.runQuery(reasoner::isConsistent));
  }

  /** Returns the fields of Python's {@code Classification}. */
  public String classify() {
    Classification result = session.runQuery(reasoner::classify);
    Taxonomy<OWLClass> taxonomy = result.taxonomy();
    Map<String, Object> summary = new LinkedHashMap<>();
    summary.put("consistent", taxonomy.isConsistent());
    summary.put("classes", taxonomy.size());
    // In an inconsistent ontology every class is unsatisfiable, so the list has no information.
    summary.put("unsatisfiable", taxonomy.isConsistent() ? taxonomy.unsatisfiable() : List.of());
    summary.put("component", result.component());
    summary.put("doubt", result.doubt());
    summary.put("failures", result.failures());
    return session.toJson(summary);
  }

  public String computeDigest() {
    return session.toJson(session.runQuery(reasoner::classify).taxonomy().digest());
  }

  /** Returns a {@link EntityRelation} of each satisfiable class's direct superclasses. */
  public String getHierarchy() {
    Taxonomy<OWLClass> taxonomy =
        session.runQuery(() -> {
          reasoner.precomputeInferences(InferenceType.CLASS_HIERARCHY);
          return reasoner.classify().taxonomy();
        });
    EntityRelation table = new EntityRelation();
    for (List<OWLClass> group : taxonomy.groups()) {
      if (!group.contains(Owl.NOTHING)) {
        List<OWLClass> parents = new ArrayList<>();
        taxonomy.above(group.getFirst(), true).forEach(parents::addAll);
        group.forEach(member -> table.add(member, parents));
      }
    }
    return session.toJson(table.reply());
  }

  /** Returns a {@link EntityRelation} of each individual's types. */
  public String getTypes(boolean direct) {
    Set<AssertionKind> kinds = Set.of(direct ? AssertionKind.DIRECT_TYPE : AssertionKind.TYPE);
    return session.runQuery(() -> {
      EntityRelation table = new EntityRelation();
      reasoner.materialize(
          kinds,
          false,
          new AssertionHandler() {
            @Override
            public void startIndividual(OWLNamedIndividual subject) {
              table.add(subject, List.of());
            }

            @Override
            public void handleType(OWLNamedIndividual subject, OWLClass type) {
              table.extendLastRow(type);
            }
          });
      return session.toJson(table.reply());
    });
  }

  public void writeHierarchy(Path outputFile) {
    HierarchyWriter.write(session.runQuery(reasoner::classify).taxonomy(), outputFile);
  }
}
