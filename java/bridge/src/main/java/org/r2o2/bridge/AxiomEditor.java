package org.r2o2.bridge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.r2o2.io.BadInputException;
import org.r2o2.io.Prefixes;
import org.r2o2.syntax.AxiomParser;
import org.r2o2.syntax.Renderer;
import org.r2o2.syntax.Vocabulary;
import org.semanticweb.owlapi.formats.PrefixDocumentFormat;
import org.semanticweb.owlapi.formats.TurtleDocumentFormat;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;
import org.semanticweb.owlapi.model.OWLOntologyManager;
import org.semanticweb.owlapi.model.RemoveAxiom;
import org.semanticweb.owlapi.model.SWRLRule;

/** Adds and removes axioms that are given in Manchester syntax, and renders axioms for that. */
final class AxiomEditor {
  final Vocabulary vocabulary;

  private final OWLOntology ontology;
  private final Runnable onEdit;
  private Map<String, String> namespaces;

  /** By rendered text: axioms with anonymous individuals, and rules, which may be invalid. */
  private final Map<String, OWLAxiom> unparsableAxioms = new HashMap<>();

  AxiomEditor(OWLOntology ontology, Runnable onEdit) {
    this.ontology = ontology;
    this.onEdit = onEdit;
    vocabulary = new Vocabulary(ontology, this::resolvePrefix);
  }

  /** Stores the prefix with those of the file, so that SPARQL and the writers see it too. */
  void bindPrefix(String prefix, String namespace) {
    OWLOntologyManager manager = ontology.getOWLOntologyManager();
    if (!(manager.getOntologyFormat(ontology) instanceof PrefixDocumentFormat)) {
      manager.setOntologyFormat(ontology, new TurtleDocumentFormat());
    }
    manager
        .getOntologyFormat(ontology)
        .asPrefixOWLOntologyFormat()
        .setPrefix(prefix + ":", namespace);
    namespaces = null;
  }

  OWLAxiom parseAxiom(String text) {
    try {
      return parseAndDeclare(text);
    } finally {
      vocabulary.clearPendingDeclarations();
    }
  }

  String renderAxiom(OWLAxiom axiom) {
    String text = Renderer.render(axiom, vocabulary);
    if (axiom instanceof SWRLRule || !axiom.getAnonymousIndividuals().isEmpty()) {
      unparsableAxioms.put(text, axiom);
    }
    return text;
  }

  /** Adds all of the axioms or, if one is invalid, none. */
  void addAxioms(String[] texts) {
    Set<OWLAxiom> axioms = new HashSet<>();
    try {
      Arrays.stream(texts).map(this::parseAndDeclare).forEach(axioms::add);
    } finally {
      vocabulary.clearPendingDeclarations();
    }
    onEdit.run();
    ontology.getOWLOntologyManager().addAxioms(ontology, axioms);
  }

  void addIfAbsent(OWLAxiom axiom) {
    if (ontology.getImportsClosure().stream().noneMatch(member -> member.containsAxiom(axiom))) {
      onEdit.run();
      ontology.getOWLOntologyManager().addAxiom(ontology, axiom);
    }
  }

  /** Removes all of the axioms, from any import and with any annotations, or none. */
  void removeAxioms(String[] texts) {
    List<OWLOntologyChange> changes = new ArrayList<>();
    for (String text : texts) {
      OWLAxiom axiom = parseAxiom(text);
      int previousChangeCount = changes.size();
      for (OWLOntology member : ontology.getImportsClosure()) {
        for (OWLAxiom asserted : findAssertedAxioms(member, axiom)) {
          changes.add(new RemoveAxiom(member, asserted));
        }
      }
      if (changes.size() == previousChangeCount) {
        throw new BadInputException("the ontology does not state \"" + text + "\"");
      }
    }
    onEdit.run();
    ontology.getOWLOntologyManager().applyChanges(changes);
  }

  /** Compares rendered text, which ignores differences such as whether "a" is an xsd:string. */
  private Set<OWLAxiom> findAssertedAxioms(OWLOntology member, OWLAxiom axiom) {
    Set<OWLAxiom> matches = new HashSet<>();
    Set<OWLEntity> signature = getUserSignature(axiom);
    Collection<? extends OWLAxiom> candidates =
        signature.isEmpty()
            ? member.getAxioms(axiom.getAxiomType())
            : member.getReferencingAxioms(signature.iterator().next());
    String canonicalText = Renderer.render(axiom, vocabulary);
    for (OWLAxiom asserted : candidates) {
      OWLAxiom unannotated = asserted.getAxiomWithoutAnnotations();
      if (unannotated.getAxiomType() == axiom.getAxiomType()
          && getUserSignature(unannotated).equals(signature)
          && Renderer.render(unannotated, vocabulary).equals(canonicalText)) {
        matches.add(asserted);
      }
    }
    return matches;
  }

  private static Set<OWLEntity> getUserSignature(OWLAxiom axiom) {
    Set<OWLEntity> signature = new HashSet<>(axiom.getSignature());
    signature.removeIf(OWLEntity::isBuiltIn);
    return signature;
  }

  private OWLAxiom parseAndDeclare(String text) {
    return unparsableAxioms.containsKey(text)
        ? unparsableAxioms.get(text)
        : AxiomParser.parse(text, vocabulary);
  }

  /** Returns the namespace of {@code prefix}, or null. */
  String resolvePrefix(String prefix) {
    if (namespaces == null) {
      namespaces = new HashMap<>(Namespaces.collectNamespaces(ontology));
      // Those that SPARQL cannot spell are valid in a query.
      namespaces.putAll(Prefixes.getNamespaces(ontology));
    }
    return namespaces.get(prefix);
  }
}
