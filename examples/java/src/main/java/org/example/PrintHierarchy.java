package org.example;

import java.io.File;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.r2o2.R2O2Configuration;
import org.r2o2.R2O2ReasonerFactory;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;
import org.semanticweb.owlapi.reasoner.Node;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/** Prints the inferred class hierarchy of an ontology file, and its unsatisfiable classes. */
public final class PrintHierarchy {
  private final OWLReasoner reasoner;
  private final Set<Node<OWLClass>> printed = new HashSet<>();

  private PrintHierarchy(OWLReasoner reasoner) {
    this.reasoner = reasoner;
  }

  public static void main(String[] args) throws OWLOntologyCreationException {
    if (args.length != 1) {
      System.err.println("usage: PrintHierarchy FILE");
      System.exit(2);
    }
    OWLOntology ontology =
        OWLManager.createOWLOntologyManager().loadOntologyFromOntologyDocument(new File(args[0]));
    R2O2Configuration configuration =
        R2O2Configuration.builder().timeLimit(Duration.ofMinutes(10)).build();
    OWLReasoner reasoner = new R2O2ReasonerFactory().createReasoner(ontology, configuration);
    try {
      new PrintHierarchy(reasoner).print();
    } finally {
      reasoner.dispose();
    }
  }

  private void print() {
    if (!reasoner.isConsistent()) {
      IO.println("The ontology is inconsistent.");
      return;
    }
    print(reasoner.getTopClassNode(), "");
    reasoner.getUnsatisfiableClasses().getEntitiesMinusBottom().stream()
        .sorted()
        .forEach(empty -> IO.println("unsatisfiable: " + empty.getIRI().getShortForm()));
  }

  /** A class appears below each of its parents, but its own children only the first time. */
  private void print(Node<OWLClass> node, String indent) {
    IO.println(indent + names(node));
    if (printed.add(node)) {
      reasoner.getSubClasses(node.getRepresentativeElement(), true).getNodes().stream()
          .filter(child -> !child.isBottomNode())
          .sorted(Comparator.comparing(PrintHierarchy::names))
          .forEach(child -> print(child, indent + "  "));
    }
  }

  private static String names(Node<OWLClass> equivalents) {
    return equivalents.getEntities().stream()
        .map(member -> member.getIRI().getShortForm())
        .sorted()
        .collect(Collectors.joining(" = "));
  }
}
