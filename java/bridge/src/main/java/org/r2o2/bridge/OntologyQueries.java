package org.r2o2.bridge;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.r2o2.UnsupportedOntologyException;
import org.r2o2.io.LoadReport;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.EntityType;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.parameters.Imports;

/** Queries about the signature and the loading of an ontology. Each returns a JSON array. */
public final class OntologyQueries {
  private final ReasonerSession session;

  OntologyQueries(ReasonerSession session) {
    this.session = session;
  }

  /** Returns what loading and lenient reasoning have omitted so far. Needs no lock. */
  public String getOmissions() {
    return session.toJson(session.omissionTracker.getOmissions());
  }

  /** Needs no lock. */
  public int getOmissionCount() {
    return session.omissionTracker.getOmissions().size();
  }

  public String getNotices() {
    return session.toJson(LoadReport.of(session.ontology).getNotices());
  }

  /** Returns one line for each ill-formed literal, with its axiom. */
  public String findIllFormedLiterals() {
    List<String> lines = new ArrayList<>();
    try {
      session
          .reasoner
          .findIllFormedLiterals()
          .forEach((axiom, literals) ->
              literals.forEach(literal ->
                  lines.add(literal + " in " + Owl.formatAxioms(List.of(axiom)).strip())));
    } catch (UnsupportedOntologyException e) {
      // Every reasoner query throws this too, so it need not fail the loading.
      return session.toJson(List.of());
    }
    return session.toJson(lines);
  }

  /** Returns the local files of the imports closure, as URIs because paths differ by platform. */
  public String getDocumentUris() {
    List<String> uris = new ArrayList<>();
    for (OWLOntology member : session.ontology.getImportsClosure()) {
      URI uri = session.ontology.getOWLOntologyManager().getOntologyDocumentIRI(member).toURI();
      if ("file".equalsIgnoreCase(uri.getScheme())) {
        uris.add(uri.toASCIIString());
      }
    }
    return session.toJson(uris);
  }

  /** Returns the entities with a {@code typeName} such as "Class", without the built-in ones. */
  public String getEntities(String typeName) {
    return session.toJson(
        session.ontology.getSignature(Imports.INCLUDED).stream()
            .filter(each -> !each.isBuiltIn() && each.getEntityType().getName().equals(typeName))
            .toList());
  }

  /** Returns the classes, properties and individuals that {@code name} resolves to. */
  public String findEntities(String name) {
    return session.toJson(
        Stream.<EntityType<?>>of(
                EntityType.CLASS,
                EntityType.OBJECT_PROPERTY,
                EntityType.DATA_PROPERTY,
                EntityType.NAMED_INDIVIDUAL)
            .<OWLEntity>map(type -> session.editor.vocabulary.findEntity(name, type))
            .filter(Objects::nonNull)
            .toList());
  }
}
