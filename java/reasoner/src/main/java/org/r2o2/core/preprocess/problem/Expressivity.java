package org.r2o2.core.preprocess.problem;

import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.rewriting.AxiomList;
import org.r2o2.core.preprocess.rewriting.AxiomRewriter;
import org.r2o2.core.preprocess.rewriting.PropertyAxiomPatterns;
import org.r2o2.core.preprocess.roles.RoleBox;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntSet;

/** The constructs that occur in a list of core axioms. It stays valid for a copy of the table. */
public final class Expressivity {
  private final Set<Construct> constructs = EnumSet.noneOf(Construct.class);
  private final IntSet countedProperties = new IntSet();
  private final IntSet reflexiveProperties = new IntSet();
  private final IntSet loopProperties = new IntSet();
  private final IntSet selfTestedProperties = new IntSet();
  private final IntSet disjointProperties = new IntSet();
  private final IntSet nominals = new IntSet();
  private final RoleBox roleBox;

  /** For each axiom, its constructs as one bit per ordinal. */
  private final int[] masksByAxiom;

  private double weight;

  Expressivity(TermTable terms, AxiomList axioms, CancellationToken cancellation) {
    masksByAxiom = new int[axioms.size()];
    Scanner scanner = new Scanner(terms, cancellation);
    scanner.rewriteAll(axioms);
    int mask = Arrays.stream(masksByAxiom).reduce(0, (left, right) -> left | right);
    for (Construct construct : Construct.values()) {
      if ((mask & getMask(construct)) != 0) {
        constructs.add(construct);
      }
    }
    roleBox = new RoleBox(terms, scanner.roleAxioms.build(), scanner.edgeProperties.toArray());
    if (has(Construct.CHAIN) && roleBox.hasChainIntoRange()) {
      constructs.add(Construct.CHAIN_INTO_RANGE);
    }
    if (!loopProperties.isEmpty()) {
      recordLoopInteractions();
    }
  }

  private void recordLoopInteractions() {
    BitSet loopRoles = getImpliedLoopRoles();
    if (loopRoles.intersects(getCountedRoles())) {
      constructs.add(Construct.COUNTED_LOOP);
    }
    if (roleBox.getChains().stream()
        .anyMatch(chain -> Arrays.stream(chain.links).anyMatch(loopRoles::get))) {
      constructs.add(Construct.CHAINED_LOOP);
    }
  }

  public boolean has(Construct construct) {
    return constructs.contains(construct);
  }

  public boolean hasAny(Construct... candidates) {
    return Arrays.stream(candidates).anyMatch(this::has);
  }

  /** Selects the indexes of the axioms that use only these constructs. */
  public IntPredicate selectWithin(Set<Construct> allowed) {
    int excludedMask = ~allowed.stream().mapToInt(Expressivity::getMask).sum();
    return index -> (masksByAxiom[index] & excludedMask) == 0;
  }

  /** Whether the property or one of its subproperties is told to be reflexive. */
  public boolean isReflexive(int property) {
    int role = roleBox.getRole(property);
    return role != RoleBox.NO_ROLE
        && reflexiveProperties.stream()
            .mapToObj(reflexive -> roleBox.getSuperRoles(roleBox.getRole(reflexive)))
            .anyMatch(
                superRoles -> superRoles.get(role) || superRoles.get(roleBox.getInverse(role)));
  }

  /** The individuals of the nominals that occur positively. */
  public int[] getNominals() {
    return nominals.toArray();
  }

  /** The properties of the self restrictions that occur negatively. */
  public int[] getSelfTestedProperties() {
    return selfTestedProperties.toArray();
  }

  public RoleBox getRoleBox() {
    return roleBox;
  }

  /** Whether a property that a chain implies is used where OWL 2 DL requires a simple one. */
  public boolean misusesComplexProperty() {
    return !getMisusedRoles().isEmpty();
  }

  /** The complex roles that are used where OWL 2 DL requires simple ones, as a new set. */
  public BitSet getMisusedRoles() {
    BitSet roles = new BitSet();
    Stream.of(countedProperties, selfTestedProperties, disjointProperties)
        .flatMapToInt(IntSet::stream)
        .filter(roleBox::isComplexProperty)
        .forEach(property -> roles.set(roleBox.getRole(property)));
    return roles;
  }

  /**
   * Whether a nominal may limit the number of its predecessors. That can force a model to be
   * finite, with cycles among anonymous elements.
   */
  public boolean countsPredecessorsOfNominals() {
    return has(Construct.NOMINAL) && countsPredecessors();
  }

  /** Whether an at-most restriction may count the element that created its subject. */
  public boolean countsPredecessors() {
    return countedProperties.stream().anyMatch(roleBox::leadsToPredecessors);
  }

  /** The roles of at-most restrictions, as a new set. */
  public BitSet getCountedRoles() {
    return toRoles(countedProperties);
  }

  /** The roles in which some axiom creates a loop, as a new set. */
  public BitSet getLoopRoles() {
    return toRoles(loopProperties);
  }

  /** The loop roles with their superroles and inverses, as a new set. */
  public BitSet getImpliedLoopRoles() {
    BitSet roles = new BitSet();
    getLoopRoles().stream()
        .forEach(role -> {
          roles.or(roleBox.getSuperRoles(role));
          roles.or(roleBox.getSuperRoles(roleBox.getInverse(role)));
        });
    return roles;
  }

  private BitSet toRoles(IntSet properties) {
    BitSet roles = new BitSet();
    properties.stream()
        .map(roleBox::getRole)
        .filter(role -> role != RoleBox.NO_ROLE)
        .forEach(roles::set);
    return roles;
  }

  /** An estimate of the number of atoms that a reasoner creates before it starts to search. */
  public double getWeight() {
    return weight;
  }

  private static int getMask(Construct construct) {
    return 1 << construct.ordinal();
  }

  private final class Scanner extends AxiomRewriter {
    private final PropertyAxiomPatterns patterns;
    private final IntSet edgeProperties = new IntSet();
    private final AxiomList.Builder roleAxioms = new AxiomList.Builder();
    private int axiomIndex = -1;

    Scanner(TermTable terms, CancellationToken cancellation) {
      super(terms, cancellation);
      patterns = new PropertyAxiomPatterns(terms);
    }

    @Override
    protected void emit(int axiom) {
      weight++;
    }

    @Override
    protected void rewriteAxiom(int axiom) {
      axiomIndex++;
      Kind kind = patterns.match(axiom);
      switch (kind) {
        case OBJECT_PROPERTY_RANGE:
          record(Construct.RANGE);
          roleAxioms.add(axiom, getCurrentSource());
          rewrite(patterns.getDomainOrRange(axiom), true);
          break;
        case REFLEXIVE:
          record(Construct.REFLEXIVITY);
          reflexiveProperties.insert(patterns.getProperty(axiom));
          loopProperties.insert(patterns.getProperty(axiom));
          edgeProperties.insert(patterns.getProperty(axiom));
          break;
        case TRANSITIVE:
          record(Construct.TRANSITIVITY);
          roleAxioms.add(axiom, getCurrentSource());
          break;
        default:
          if (kind != Kind.SUBCLASS_OF) {
            recordAxiom(axiom, kind);
          }
          super.rewriteAxiom(axiom);
      }
    }

    private void recordAxiom(int axiom, Kind kind) {
      recordIf(kind.isAssertion(), Construct.ASSERTION);
      recordIf(kind == Kind.PROPERTY_CHAIN, Construct.CHAIN);
      recordIf(kind == Kind.DISJOINT_DATA_PROPERTIES, Construct.DATA_DISJOINT);
      recordIf(kind == Kind.HAS_KEY, Construct.KEY);
      recordIf(kind == Kind.RULE, Construct.RULE);
      switch (kind) {
        case OBJECT_ASSERTION:
          edgeProperties.insert(terms.getOperand(axiom, 0));
          break;
        case DISJOINT_CLASSES:
          addPairWeight(terms.getOperandCount(axiom));
          break;
        case SAME_INDIVIDUAL:
        case DIFFERENT_INDIVIDUALS:
          record(Construct.EQUALITY);
          addPairWeight(terms.getOperandCount(axiom));
          break;
        case PROPERTY_CHAIN:
        case SUB_OBJECT_PROPERTY:
        case OBJECT_PROPERTY_DOMAIN:
          roleAxioms.add(axiom, getCurrentSource());
          break;
        case DISJOINT_OBJECT_PROPERTIES:
          record(Construct.DISJOINT_PROPERTIES);
          Arrays.stream(terms.getOperands(axiom)).forEach(disjointProperties::insert);
          break;
        default:
          break;
      }
    }

    @Override
    protected int rewriteAtom(int atom, boolean inHead) {
      recordIf(terms.getKind(atom) == Kind.BUILT_IN_ATOM, Construct.BUILT_IN);
      recordIf(
          !inHead
              && terms.getKind(atom) == Kind.DIFFERENT_INDIVIDUALS_ATOM
              && Arrays.stream(terms.getOperands(atom))
                  .allMatch(argument -> terms.getKind(argument) == Kind.VARIABLE),
          Construct.RULE_INEQUALITY);
      if (inHead && terms.getKind(atom) == Kind.OBJECT_PROPERTY_ATOM) {
        edgeProperties.insert(terms.getOperand(atom, 0));
      }
      return super.rewriteAtom(atom, inHead);
    }

    @Override
    protected int rewriteExpression(int expression, boolean positive) {
      weight++;
      Kind kind = terms.getKind(expression);
      if (kind == Kind.CLASS) {
        return expression;
      }
      recordIf(kind == Kind.OR && positive, Construct.DISJUNCTION);
      recordIf(kind == Kind.NOT && !positive, Construct.NEGATED_CONDITION);
      if (kind.hasCardinality()) {
        int cardinality = terms.getCardinality(expression);
        recordIf(cardinality == Integer.MAX_VALUE, Construct.MAX_INT_CARDINALITY);
        addPairWeight(cardinality + 1.0);
      }
      if (kind == Kind.ONE_OF) {
        record(Construct.NOMINAL);
        if (positive) {
          Arrays.stream(terms.getOperands(expression)).forEach(nominals::insert);
        }
      } else if (kind == Kind.SELF) {
        record(Construct.SELF);
        (positive ? edgeProperties : selfTestedProperties).insert(terms.getOperand(expression, 0));
        if (positive) {
          loopProperties.insert(terms.getOperand(expression, 0));
        }
      } else if (kind.isObjectRestriction()) {
        recordRestriction(kind, terms.getOperand(expression, 0), positive);
      }
      super.rewriteExpression(expression, positive);
      return expression;
    }

    private void recordRestriction(Kind kind, int property, boolean positive) {
      recordIf(kind == Kind.ALL, Construct.UNIVERSAL);
      if (kind.isExistential(positive)) {
        recordIf(!positive, Construct.NEGATED_CONDITION);
        recordIf(kind.hasCardinality(), Construct.AT_LEAST);
        edgeProperties.insert(property);
      } else if (kind.hasCardinality()) {
        record(Construct.AT_MOST);
        countedProperties.insert(property);
      }
    }

    @Override
    protected int rewriteObjectProperty(int property) {
      recordIf(factory.isInverse(property), Construct.INVERSE);
      return property;
    }

    @Override
    protected int rewriteDataProperty(int property) {
      record(Construct.DATA);
      return property;
    }

    @Override
    protected int rewriteDataRange(int range, boolean positive) {
      return range;
    }

    @Override
    protected void visitIndividual(int individual) {
      recordIf(
          terms.getKind(individual) == Kind.ANONYMOUS_INDIVIDUAL, Construct.ANONYMOUS_INDIVIDUAL);
    }

    private void record(Construct construct) {
      masksByAxiom[axiomIndex] |= getMask(construct);
    }

    private void recordIf(boolean condition, Construct construct) {
      if (condition) {
        record(construct);
      }
    }

    private void addPairWeight(double operandCount) {
      weight += operandCount * operandCount / 2;
    }
  }
}
