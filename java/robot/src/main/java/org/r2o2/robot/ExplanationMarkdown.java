package org.r2o2.robot;

import java.io.StringWriter;
import java.io.Writer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owl.explanation.api.Explanation;
import org.semanticweb.owlapi.manchestersyntax.renderer.ManchesterOWLSyntaxObjectRenderer;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyID;
import org.semanticweb.owlapi.util.AnnotationValueShortFormProvider;
import org.semanticweb.owlapi.util.ShortFormProvider;
import uk.ac.manchester.cs.owl.explanation.ProtegeExplanationOrderer;
import uk.ac.manchester.cs.owl.explanation.ordering.Tree;

/**
 * Renders explanations in the format of ROBOT's {@code explain}. Its own renderer would let a
 * label, a literal or an IRI inject Markdown and HTML.
 */
final class ExplanationMarkdown implements ShortFormProvider {
  /** An underscore between two letters or digits has no meaning, and property names have many. */
  private static final Pattern MARKUP =
      Pattern.compile("[\\\\`*\\[\\]<&~$]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])");

  private static final Pattern UNSAFE_IN_LINK = Pattern.compile("[\\x00-\\x20()<>\\\\]");

  private final OWLOntology ontology;
  private final ShortFormProvider labels;
  private final Map<OWLOntologyID, String> namesByOntology = new HashMap<>();
  private final StringBuilder text = new StringBuilder();

  private ExplanationMarkdown(OWLOntology ontology) {
    this.ontology = ontology;
    labels =
        new AnnotationValueShortFormProvider(
            List.of(Owl.FACTORY.getRDFSLabel()), Map.of(), ontology.getOWLOntologyManager());
  }

  static String render(Explanations explanations) {
    if (explanations.members.isEmpty()) {
      return "No explanations found.";
    }
    ExplanationMarkdown markdown = new ExplanationMarkdown(explanations.ontology);
    Map<OWLAxiom, Integer> useCounts = new HashMap<>();
    for (Explanation<OWLAxiom> explanation : explanations.members) {
      markdown.appendExplanation(explanation);
      explanation.getAxioms().forEach(axiom -> useCounts.merge(axiom, 1, Integer::sum));
    }
    markdown.appendImpact(useCounts);
    return markdown.text.toString();
  }

  private void appendExplanation(Explanation<OWLAxiom> explanation) {
    Tree<OWLAxiom> root =
        new ProtegeExplanationOrderer(ontology.getOWLOntologyManager())
            .getOrderedExplanation(explanation.getEntailment(), explanation.getAxioms());
    text.append(text.length() == 0 ? "" : "\n\n\n");
    text.append("## ").append(renderAxiom(root.getUserObject())).append(" ##\n");
    appendChildren(root, 1);
  }

  private void appendChildren(Tree<OWLAxiom> parent, int depth) {
    for (Tree<OWLAxiom> child : parent.getChildren()) {
      text.append('\n').append("  ".repeat(depth)).append("- ");
      text.append(renderAxiom(child.getUserObject()));
      appendChildren(child, depth + 1);
    }
  }

  private void appendImpact(Map<OWLAxiom, Integer> useCounts) {
    SortedMap<Integer, Set<OWLAxiom>> axiomsByCount = new TreeMap<>(Comparator.reverseOrder());
    useCounts.forEach((axiom, count) ->
        axiomsByCount.computeIfAbsent(count, unused -> new TreeSet<>()).add(axiom));
    text.append("\n\n# Axiom Impact \n");
    axiomsByCount.forEach((count, axioms) -> {
      text.append("## Axioms used ").append(count).append(" times\n");
      for (OWLAxiom axiom : axioms) {
        text.append("- ").append(renderAxiom(axiom));
        text.append(" [").append(String.join(",", findSourceNames(axiom))).append("]\n");
      }
      text.append('\n');
    });
    text.append("\n\n# Ontologies used: \n");
    namesByOntology.forEach((id, name) -> {
      String iri = id.getOntologyIRI().transform(IRI::toString).or("unknown.iri");
      text.append("- ").append(name).append(" (").append(escapeText(iri)).append(")\n");
    });
  }

  private Set<String> findSourceNames(OWLAxiom axiom) {
    return ontology.getImportsClosure().stream()
        .filter(member -> member.containsAxiom(axiom))
        .map(member -> namesByOntology.computeIfAbsent(member.getOntologyID(), this::createName))
        .collect(Collectors.toSet());
  }

  private String createName(OWLOntologyID id) {
    String name = id.getOntologyIRI().transform(IRI::getShortForm).or("");
    return name.isEmpty() ? "O" + (namesByOntology.size() + 1) : escapeText(name);
  }

  private String renderAxiom(OWLAxiom axiom) {
    StringWriter line = new StringWriter();
    axiom.accept(new EscapingRenderer(line, this));
    return line.toString();
  }

  @Override
  public String getShortForm(OWLEntity entity) {
    String target =
        UNSAFE_IN_LINK
            .matcher(entity.getIRI().toString())
            .replaceAll(match -> String.format("%%%02X", (int) match.group().charAt(0)));
    return "[" + escapeText(labels.getShortForm(entity)) + "](" + target + ")";
  }

  @Override
  public void dispose() {}

  private static String escapeText(String text) {
    return MARKUP.matcher(text).replaceAll("\\\\$0").replaceAll("\\R", " ");
  }

  /** Escapes the lexical forms of literals. Entities pass through the short form provider. */
  private static final class EscapingRenderer extends ManchesterOWLSyntaxObjectRenderer {
    EscapingRenderer(Writer writer, ShortFormProvider provider) {
      super(writer, provider);
    }

    @Override
    public void visit(OWLLiteral literal) {
      String escaped = escapeText(literal.getLiteral());
      if (escaped.equals(literal.getLiteral())) {
        super.visit(literal);
      } else {
        write('"' + escaped + '"');
        if (literal.hasLang()) {
          write("@" + escapeText(literal.getLang()));
        } else if (!literal.isRDFPlainLiteral()) {
          write("^^");
          literal.getDatatype().accept(this);
        }
      }
    }
  }
}
