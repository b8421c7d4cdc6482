package org.r2o2.portfolio.process;

import static org.r2o2.core.ir.TermTable.NOTHING;
import static org.r2o2.core.ir.TermTable.THING;
import static org.r2o2.core.ir.TermTable.TOP_DATATYPE;

import java.io.IOException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.r2o2.core.datatypes.Datatype;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.Literal;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.PropertyAxiomPatterns;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.FreshEntities;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.vocab.Namespaces;

/**
 * Writes a core problem in functional syntax for another process, several times faster than the OWL
 * API would. Entities are numbered, which keeps the text short and free of punning and unusual
 * IRIs. The numbers of the problem's own classes and individuals are their indexes in its arrays.
 */
public final class FunctionalWriter {
  public static final String NAMESPACE = "urn:r2o2:n#";
  public static final char CLASS_PREFIX = 'c';
  public static final char INDIVIDUAL_PREFIX = 'i';

  private static final int BUFFER_CHARS = 1 << 16;

  /** The keywords that do not follow from the name of the kind. */
  private static final Map<Kind, String> KEYWORDS = new EnumMap<>(Kind.class);

  static {
    String keywords =
        "INVERSE=ObjectInverseOf AND=ObjectIntersectionOf OR=ObjectUnionOf NOT=ObjectComplementOf"
            + " ONE_OF=ObjectOneOf SOME=ObjectSomeValuesFrom ALL=ObjectAllValuesFrom"
            + " MIN=ObjectMinCardinality MAX=ObjectMaxCardinality SELF=ObjectHasSelf"
            + " DATA_SOME=DataSomeValuesFrom DATA_ALL=DataAllValuesFrom DATA_MIN=DataMinCardinality"
            + " DATA_MAX=DataMaxCardinality DATA_AND=DataIntersectionOf DATA_OR=DataUnionOf"
            + " DATA_NOT=DataComplementOf SUBCLASS_OF=SubClassOf"
            + " SUB_OBJECT_PROPERTY=SubObjectPropertyOf PROPERTY_CHAIN=SubObjectPropertyOf"
            + " SUB_DATA_PROPERTY=SubDataPropertyOf OBJECT_ASSERTION=ObjectPropertyAssertion"
            + " DATA_ASSERTION=DataPropertyAssertion INVERSE_PROPERTIES=InverseObjectProperties"
            + " FUNCTIONAL=FunctionalObjectProperty DATA_FUNCTIONAL=FunctionalDataProperty"
            + " INVERSE_FUNCTIONAL=InverseFunctionalObjectProperty REFLEXIVE=ReflexiveObjectProperty"
            + " IRREFLEXIVE=IrreflexiveObjectProperty SYMMETRIC=SymmetricObjectProperty"
            + " TRANSITIVE=TransitiveObjectProperty RULE=DLSafeRule";
    for (Kind kind : Kind.values()) {
      KEYWORDS.put(
          kind,
          Arrays.stream(kind.name().split("_"))
              .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
              .collect(Collectors.joining()));
    }
    for (String entry : keywords.split(" ")) {
      KEYWORDS.put(Kind.valueOf(entry.split("=")[0]), entry.split("=")[1]);
    }
  }

  private final TermTable terms;
  private final StringBuilder text = new StringBuilder();
  private final Map<Integer, String> namesByEntity = new HashMap<>();
  private final boolean namesAnonymousIndividuals;

  private FunctionalWriter(TermTable terms, boolean namesAnonymousIndividuals) {
    this.terms = terms;
    this.namesAnonymousIndividuals = namesAnonymousIndividuals;
  }

  /**
   * Writes the problem, and adds the derived forms of its axioms to the table.
   *
   * @param namesAnonymousIndividuals whether to write anonymous individuals as named ones, as
   *     Konclude requires; that changes nothing in a problem without rules and keys
   */
  public static void writeProblem(
      Problem problem,
      boolean namesAnonymousIndividuals,
      Appendable output,
      CancellationToken cancellation)
      throws IOException {
    FunctionalWriter writer = new FunctionalWriter(problem.getTerms(), namesAnonymousIndividuals);
    StringBuilder text = writer.text;
    text.append(
        "Prefix(:=<" + NAMESPACE + ">)\nPrefix(h:=<" + FreshEntities.HELPER_NAMESPACE + ">)\n");
    text.append("Prefix(owl:=<" + Namespaces.OWL.getPrefixIRI() + ">)\nOntology(<urn:r2o2>\n");
    writer.namesByEntity.put(THING, "owl:Thing");
    writer.namesByEntity.put(NOTHING, "owl:Nothing");
    writer.declareEntities(problem.getClasses(), CLASS_PREFIX, "Declaration(Class(", "))\n");
    if (problem.needsAllIndividuals()) {
      writer.declareEntities(
          problem.getIndividuals(), INDIVIDUAL_PREFIX, "ClassAssertion(owl:Thing ", ")\n");
    }
    PropertyAxiomPatterns patterns = new PropertyAxiomPatterns(problem.getTerms());
    for (int axiom : problem.getAxioms()) {
      writer.writeTerm(patterns.restoreDerivedForm(axiom));
      text.append('\n');
      if (text.length() > BUFFER_CHARS) {
        cancellation.throwIfCancelled();
        output.append(text);
        text.setLength(0);
      }
    }
    output.append(text.append(")\n"));
  }

  private void declareEntities(int[] entities, char prefix, String opening, String closing) {
    for (int i = 0; i < entities.length; i++) {
      String name = ":" + prefix + i;
      namesByEntity.put(entities[i], name);
      text.append(opening).append(name).append(closing);
    }
  }

  private void writeTerm(int term) {
    Kind kind = terms.getKind(term);
    if (kind.isLeaf()) {
      writeLeaf(term, kind);
      text.append(' ');
      return;
    }
    int[] operands = terms.getOperands(term);
    if (kind == Kind.FACET_RESTRICTION) {
      writeTerms(operands);
      return;
    }
    text.append(KEYWORDS.get(kind)).append('(');
    if (kind.hasCardinality()) {
      text.append(terms.getCardinality(term)).append(' ');
      boolean isQualified = operands[1] != THING && operands[1] != TOP_DATATYPE;
      writeTerms(isQualified ? operands : new int[] {operands[0]});
    } else if (kind == Kind.PROPERTY_CHAIN) {
      writeGroup("ObjectPropertyChain", Arrays.copyOf(operands, operands.length - 1));
      writeTerm(operands[operands.length - 1]);
    } else if (kind == Kind.HAS_KEY) {
      writeTerm(operands[0]);
      writeGroup(
          "", Arrays.stream(operands).skip(1).filter(key -> !terms.containsData(key)).toArray());
      writeGroup("", Arrays.stream(operands).skip(1).filter(terms::containsData).toArray());
    } else if (kind == Kind.RULE) {
      writeGroup("Body", terms.getOperands(operands[0]));
      writeGroup("Head", terms.getOperands(operands[1]));
    } else {
      writeTerms(operands);
    }
    text.append(") ");
  }

  private void writeTerms(int[] operands) {
    for (int operand : operands) {
      writeTerm(operand);
    }
  }

  private void writeGroup(String keyword, int[] operands) {
    text.append(keyword).append('(');
    writeTerms(operands);
    text.append(") ");
  }

  private void writeLeaf(int leaf, Kind kind) {
    if (kind == Kind.LITERAL) {
      writeLiteral(terms.getLiteral(leaf));
    } else if (kind == Kind.DATATYPE) {
      text.append('<').append(getDatatypeIri(leaf)).append('>');
    } else if (kind == Kind.FACET || kind == Kind.BUILT_IN) {
      text.append('<').append(terms.getIri(leaf)).append('>');
    } else if (kind == Kind.VARIABLE) {
      text.append("Variable(:x").append(leaf).append(')');
    } else if (namesByEntity.containsKey(leaf)) {
      text.append(namesByEntity.get(leaf));
    } else {
      boolean isBlankNode = kind == Kind.ANONYMOUS_INDIVIDUAL && !namesAnonymousIndividuals;
      text.append(isBlankNode ? "_:x" : kind == Kind.CLASS ? "h:x" : ":x").append(leaf);
    }
  }

  private void writeLiteral(Literal literal) {
    String escaped = literal.getLexicalForm().replace("\\", "\\\\").replace("\"", "\\\"");
    text.append('"').append(escaped).append('"');
    if (literal.getLanguage().isEmpty()) {
      text.append("^^");
      writeLeaf(literal.getDatatype(), Kind.DATATYPE);
    } else {
      text.append('@').append(literal.getLanguage());
    }
  }

  private String getDatatypeIri(int datatype) {
    if (datatype == TOP_DATATYPE) {
      return Owl.LITERAL.getIRI().toString();
    }
    String iri = terms.getIri(datatype);
    return Datatype.findByIri(iri) == null ? NAMESPACE + "t" + datatype : iri;
  }
}
