package org.r2o2.explain;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.r2o2.core.datatypes.DataValue;
import org.r2o2.core.datatypes.ValueSet;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.data.DataRanges;
import org.r2o2.core.util.IntSet;
import org.r2o2.owlapi.OwlToTerms;
import org.r2o2.owlapi.TermsToOwl;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLObject;

/** Says why the literals and data ranges of a justification exclude each other. */
public final class DatatypeClashes {
  private static final int MAX_NOTE_COUNT = 3;

  private final TermTable terms = new TermTable();
  private final TermsToOwl converter = new TermsToOwl(terms);
  private final DataRanges evaluator = new DataRanges(terms);
  private final Function<OWLObject, String> renderer;
  private final List<Constraint> constraints = new ArrayList<>();
  private final Map<Integer, Integer> definitionsByDatatype = new HashMap<>();

  /** The data properties with an upper bound on their number of values. */
  private final IntSet limitedProperties = new IntSet();

  /** Whether an axiom passes values from one data property to another. */
  private boolean relatesProperties;

  /** That some value of a property, or each one, is a literal or is in a data range. */
  private static final class Constraint {
    private final int property;
    private final int operand;
    private final boolean isUniversal;

    Constraint(int property, int operand, boolean isUniversal) {
      this.property = property;
      this.operand = operand;
      this.isUniversal = isUniversal;
    }
  }

  private DatatypeClashes(Function<OWLObject, String> renderer) {
    this.renderer = renderer;
  }

  /** Returns up to three sentences; {@code renderer} writes their literals and data ranges. */
  public static List<String> describe(
      Collection<OWLAxiom> axioms, Function<OWLObject, String> renderer) {
    DatatypeClashes clashes = new DatatypeClashes(renderer);
    List<OWLAxiom> logical =
        axioms.stream().filter(OWLAxiom::isLogicalAxiom).collect(Collectors.toList());
    for (int axiom : new OwlToTerms(clashes.terms).convertAll(logical)) {
      if (clashes.terms.containsData(axiom)) {
        clashes.terms.forEachSubterm(axiom, clashes::collectConstraint);
      }
    }
    return clashes.compareConstraints();
  }

  private void collectConstraint(int term) {
    int[] operands = terms.getOperands(term);
    Kind kind = terms.getKind(term);
    switch (kind) {
      case DATA_ASSERTION:
      case DATA_HAS_VALUE:
      case DATA_SOME:
      case DATA_MIN:
      case DATA_EXACT:
      case DATA_ALL:
      case DATA_PROPERTY_RANGE:
        boolean isUniversal = kind == Kind.DATA_ALL || kind == Kind.DATA_PROPERTY_RANGE;
        constraints.add(new Constraint(operands[0], operands[operands.length - 1], isUniversal));
        break;
      case DATATYPE_DEFINITION:
        definitionsByDatatype.put(operands[0], operands[1]);
        break;
      default:
        relatesProperties |=
            kind == Kind.SUB_DATA_PROPERTY
                || kind == Kind.EQUIVALENT_DATA_PROPERTIES
                || kind == Kind.RULE;
    }
    if (kind == Kind.DATA_FUNCTIONAL || kind == Kind.DATA_MAX || kind == Kind.DATA_EXACT) {
      limitedProperties.insert(operands[0]);
    }
  }

  private List<String> compareConstraints() {
    Set<String> notes = new LinkedHashSet<>();
    for (int i = 0; i < constraints.size() && notes.size() < MAX_NOTE_COUNT; i++) {
      Constraint second = constraints.get(i);
      ValueSet values = evaluate(second.operand);
      if (values != null && values.isEmpty()) {
        notes.add(render(second.operand) + " has no value.");
      }
      for (Constraint first : constraints.subList(0, i)) {
        if (mayShareValue(first, second) && areDisjoint(first.operand, second.operand)) {
          notes.add(
              isLiteral(first.operand) || !isLiteral(second.operand)
                  ? describeClash(first.operand, second.operand)
                  : describeClash(second.operand, first.operand));
        }
      }
    }
    return notes.stream().limit(MAX_NOTE_COUNT).collect(Collectors.toList());
  }

  /** Whether the axioms can force one value to satisfy both constraints. */
  private boolean mayShareValue(Constraint first, Constraint second) {
    boolean isLimited =
        relatesProperties
            ? !limitedProperties.isEmpty()
            : limitedProperties.contains(first.property);
    return (relatesProperties || first.property == second.property)
        && (first.isUniversal || second.isUniversal || isLimited);
  }

  private boolean areDisjoint(int first, int second) {
    ValueSet firstValues = evaluate(first);
    ValueSet secondValues = evaluate(second);
    return Stream.of(firstValues, secondValues)
            .allMatch(values -> values != null && !values.isEmpty())
        && firstValues.intersect(secondValues).isEmpty();
  }

  /** If {@code second} is a literal, so is {@code first}. */
  private String describeClash(int first, int second) {
    if (!isLiteral(first)) {
      return render(first) + " shares no value with " + render(second) + ".";
    }
    ValueSet space = ValueSet.of(evaluator.parseLiteral(first).getSpace());
    if (!space.intersect(evaluate(second)).isEmpty()) {
      return isLiteral(second)
          ? render(first) + " and " + render(second) + " are different values."
          : render(first) + " is not in " + render(second) + ".";
    }
    String other =
        isLiteral(second) ? renderDatatype(second) + ", that of " + render(second) : render(second);
    return String.format(
        "%s has the datatype %s, which shares no value with %s.",
        render(first), renderDatatype(first), other);
  }

  /** The values of a literal or a data range; null if they are unknown. */
  private ValueSet evaluate(int term) {
    if (!isLiteral(term)) {
      return evaluator.tryEvaluate(definitionsByDatatype.getOrDefault(term, term));
    }
    DataValue value = evaluator.parseLiteral(term);
    return value == null ? null : ValueSet.of(List.of(value));
  }

  private boolean isLiteral(int term) {
    return terms.getKind(term) == Kind.LITERAL;
  }

  private String renderDatatype(int literal) {
    return render(terms.getLiteral(literal).getDatatype());
  }

  private String render(int term) {
    return renderer.apply(converter.convert(term));
  }
}
