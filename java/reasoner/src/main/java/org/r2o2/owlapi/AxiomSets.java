package org.r2o2.owlapi;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.util.SimpleRenderer;
import org.semanticweb.owlapi.vocab.OWLRDFVocabulary;

/** Operations on the axioms of whole ontologies. */
public final class AxiomSets {
  /**
   * A quoted literal, with any xsd:string suffix outside group 1; an IRI; or a blank node label.
   */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(\"(?:[^\"\\\\]++|\\\\.)*+\")(?:\\^\\^xsd:string)?|(<[^>]*+>)|_:[^ )]++",
          Pattern.DOTALL);

  private AxiomSets() {}

  /** The logical axioms and declarations of the imports closure. */
  public static Set<OWLAxiom> collectReasonerInput(OWLOntology root) {
    Set<OWLAxiom> axioms = new HashSet<>();
    for (OWLOntology member : root.getImportsClosure()) {
      axioms.addAll(member.getLogicalAxioms());
      axioms.addAll(member.getAxioms(AxiomType.DECLARATION));
    }
    return axioms;
  }

  /** The logical ones of {@code axioms}, without their annotations. */
  public static Set<OWLAxiom> stripAnnotations(Collection<? extends OWLAxiom> axioms) {
    Set<OWLAxiom> stripped = new HashSet<>();
    axioms.stream()
        .filter(OWLAxiom::isLogicalAxiom)
        .forEach(axiom -> stripped.add(axiom.getAxiomWithoutAnnotations()));
    return stripped;
  }

  /** The version IRI and the annotations of an ontology as assertions, as RDF represents them. */
  public static Set<OWLAxiom> convertHeader(OWLOntology ontology, IRI subject) {
    Set<OWLAnnotation> annotations = new HashSet<>(ontology.getAnnotations());
    if (ontology.getOntologyID().getVersionIRI().isPresent()) {
      annotations.add(
          Owl.FACTORY.getOWLAnnotation(
              Owl.FACTORY.getOWLAnnotationProperty(OWLRDFVocabulary.OWL_VERSION_IRI.getIRI()),
              ontology.getOntologyID().getVersionIRI().get()));
    }
    return annotations.stream()
        .map(each ->
            Owl.FACTORY.getOWLAnnotationAssertionAxiom(
                each.getProperty(), subject, each.getValue(), each.getAnnotations()))
        .collect(Collectors.toSet());
  }

  public static OWLOntology createOntology(Set<OWLAxiom> axioms) {
    OWLOntology ontology = Owl.createEmptyOntology();
    ontology.getOWLOntologyManager().addAxioms(ontology, axioms);
    return ontology;
  }

  /**
   * The axioms of {@code source} that {@code target} lacks. Ignores what differs between two parses
   * of one document: blank node labels, and whether a plain literal has the type xsd:string.
   */
  public static List<OWLAxiom> findMissing(Set<OWLAxiom> source, Set<OWLAxiom> target) {
    List<OWLAxiom> missing = new ArrayList<>(source);
    missing.removeIf(target::contains);
    if (!missing.isEmpty()) {
      SimpleRenderer renderer = new SimpleRenderer();
      Set<String> unmatched =
          target.stream()
              .filter(axiom -> !source.contains(axiom))
              .map(axiom -> normalizeText(renderer.render(axiom)))
              .collect(Collectors.toSet());
      missing.removeIf(axiom -> unmatched.contains(normalizeText(renderer.render(axiom))));
    }
    return missing;
  }

  private static String normalizeText(String axiomText) {
    return TOKEN.matcher(axiomText).replaceAll("$1$2");
  }
}
