package org.r2o2.bridge;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.io.BadInputException;
import org.r2o2.io.Prefixes;
import org.r2o2.io.RelationWriter;
import org.r2o2.io.ReleaseWriter;
import org.r2o2.release.ReleaseBuilder;
import org.r2o2.taxonomy.Relations;
import org.semanticweb.owlapi.model.EntityType;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.parameters.Imports;

/** Writes the products of a release. Each method needs a consistent ontology, and returns JSON. */
public final class ReleaseQueries {
  private final ReasonerSession session;
  private ReleaseBuilder builder;
  private Relations relations;
  private List<OWLObjectProperty> properties;

  public ReleaseQueries(Workspace workspace) {
    session = workspace.getSession();
  }

  /** Starts a release. This must precede lenient reasoning, which removes axioms. */
  public void copyOntology(boolean mergesImports) {
    builder = new ReleaseBuilder(session.ontology, mergesImports);
  }

  /** Returns the number of new axioms. */
  public String addInferences(boolean includesTypes) {
    return session.toJson(
        session.runQuery(() ->
            session.executor.run(() -> builder.addInferences(session.reasoner, includesTypes))));
  }

  /** Returns the number of removed axioms. */
  public String removeRedundantAxioms() {
    return session.toJson(
        session.executor.run(() ->
            builder.removeRedundantAxioms(
                session.reasoner.classify().taxonomy(), session::createAuxiliaryReasoner)));
  }

  /** Returns what the syntax cannot represent, which is an error unless {@code isLenient}. */
  public String writeOntology(Path outputFile, boolean annotatesInferences, boolean isLenient) {
    return session.toJson(
        session.executor.run(() ->
            ReleaseWriter.write(
                builder.build(annotatesInferences),
                Prefixes.getNamespaces(session.ontology),
                outputFile,
                isLenient)));
  }

  /** Resolves IRIs, CURIEs or labels for {@link #findRelations}; none selects every property. */
  public void selectProperties(String[] names) {
    properties = new ArrayList<>();
    for (String name : names) {
      OWLObjectProperty property =
          session.editor.vocabulary.findEntity(name, EntityType.OBJECT_PROPERTY);
      if (property == null || property.isBuiltIn()) {
        throw new BadInputException("the ontology has no object property called '" + name + "'");
      }
      properties.add(property);
    }
    if (names.length == 0) {
      properties.addAll(session.ontology.getObjectPropertiesInSignature(Imports.INCLUDED));
    }
  }

  public void findRelations() {
    relations = session.runQuery(() -> session.reasoner.findRelations(properties));
  }

  /** Returns the numbers of rows, and of properties for which some class needs a value. */
  public String writeRelations(
      Path outputFile, boolean isDirect, boolean includesSubClasses, boolean includesLabels) {
    RelationWriter writer = new RelationWriter(relations, includesLabels ? session.labels : null);
    Map<String, Object> counts = new LinkedHashMap<>();
    counts.put(
        "rows", session.executor.run(() -> writer.write(outputFile, isDirect, includesSubClasses)));
    counts.put("properties", relations.getProperties().size());
    return session.toJson(counts);
  }
}
