package org.r2o2.portfolio.trowl;

import static org.r2o2.core.ir.TermTable.NOTHING;
import static org.r2o2.core.ir.TermTable.THING;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.AxiomList;
import org.r2o2.core.preprocess.roles.RoleBox;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntSet;
import org.r2o2.owlapi.FreshEntities;
import org.r2o2.owlapi.OwlToTerms;
import org.r2o2.owlapi.TermsToOwl;
import org.r2o2.portfolio.component.TrustRules;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLClass;

/**
 * REL's rewriting of an ontology into EL. Every expression and its complement get a class name;
 * what EL cannot define acts only through the table of complements and the table of cardinalities.
 */
final class ElApproximation {
  private final TermTable terms;
  private final TermFactory factory;
  private final OwlToTerms toTerms;
  private final TermsToOwl toOwl;
  private final RoleBox roleBox;
  private final IntSet axioms = new IntSet();
  private final Map<Integer, Integer> namesByExpression = new HashMap<>();
  private final Map<Integer, Integer> complements = new LinkedHashMap<>();
  private final Map<Integer, int[]> conjunctsByName = new LinkedHashMap<>();
  private final Map<Integer, Integer> minimumsByName = new LinkedHashMap<>();
  private final Map<Integer, Integer> namesByInverse = new HashMap<>();

  /** Classes that have no key, each with one that has, since an answer refers to keys. */
  private final Map<Integer, Integer> namesByFreshClass = new HashMap<>();

  ElApproximation(Problem problem, CancellationToken cancellation) {
    terms = problem.getTerms();
    factory = new TermFactory(terms);
    toTerms = new OwlToTerms(terms);
    toOwl = new TermsToOwl(terms);
    roleBox = problem.getExpressivity(cancellation).getRoleBox();
    complements.put(THING, NOTHING);
    complements.put(NOTHING, THING);
    // The rewriting weakens ranges, so the EL axioms are also passed on unchanged.
    Arrays.stream(problem.restrictTo(TrustRules.EL, cancellation).getAxioms())
        .forEach(axioms::insert);
    for (int axiom : problem.getAxioms()) {
      cancellation.throwIfCancelled();
      rewriteAxiom(axiom);
    }
    minimumsByName.forEach((name, minimum) ->
        addInclusion(
            name,
            getName(factory.some(terms.getOperand(minimum, 0), terms.getOperand(minimum, 1)))));
  }

  AxiomList getAxioms() {
    return AxiomList.of(axioms.toArray());
  }

  /** The classes whose subsumptions the rules read. */
  int[] getNames() {
    return complements.keySet().stream()
        .mapToInt(name -> name)
        .filter(name -> name != THING && name != NOTHING)
        .toArray();
  }

  /** Applies the rules for complements and cardinalities; returns whether an axiom was added. */
  boolean addConclusions(Taxonomy<OWLClass> taxonomy, CancellationToken cancellation) {
    int previousCount = axioms.size();
    taxonomy.forEachLink((subclass, superclass) -> {
      cancellation.throwIfCancelled();
      addIfNew(
          complements.get(toTerms.convert(superclass)),
          complements.get(toTerms.convert(subclass)),
          taxonomy);
    });
    conjunctsByName.forEach((name, conjuncts) -> {
      for (int i = 0; isSubsumed(name, NOTHING, taxonomy) && i < conjuncts.length; i++) {
        int[] others = conjuncts.clone();
        others[i] = THING;
        addInclusion(factory.and(others), complements.get(conjuncts[i]));
      }
    });
    minimumsByName.forEach((subclass, stronger) -> {
      cancellation.throwIfCancelled();
      minimumsByName.forEach((superclass, weaker) -> {
        if (impliesMinimum(stronger, weaker, taxonomy)) {
          addIfNew(subclass, superclass, taxonomy);
        }
      });
    });
    return axioms.size() > previousCount;
  }

  private void addIfNew(int subclass, int superclass, Taxonomy<OWLClass> taxonomy) {
    if (!isSubsumed(subclass, superclass, taxonomy)) {
      addInclusion(subclass, superclass);
    }
  }

  private boolean isSubsumed(int subclass, int superclass, Taxonomy<OWLClass> taxonomy) {
    return taxonomy.isSubsumed(toOwl.convert(subclass), toOwl.convert(superclass));
  }

  private boolean impliesMinimum(int stronger, int weaker, Taxonomy<OWLClass> taxonomy) {
    int subrole = roleBox.getRole(terms.getOperand(stronger, 0));
    int superrole = roleBox.getRole(terms.getOperand(weaker, 0));
    return terms.getCardinality(stronger) >= terms.getCardinality(weaker)
        && (terms.getOperand(stronger, 0) == terms.getOperand(weaker, 0)
            || subrole >= 0 && superrole >= 0 && roleBox.getSuperRoles(subrole).get(superrole))
        && isSubsumed(terms.getOperand(stronger, 1), terms.getOperand(weaker, 1), taxonomy);
  }

  /** Omitting an axiom is always sound. */
  private void rewriteAxiom(int axiom) {
    int[] operands = terms.getOperands(axiom);
    switch (terms.getKind(axiom)) {
      case SUBCLASS_OF:
        addInclusion(getName(operands[0]), getName(operands[1]));
        break;
      case EQUIVALENT_CLASSES:
      case DISJOINT_CLASSES:
        boolean isDisjointness = terms.getKind(axiom) == Kind.DISJOINT_CLASSES;
        for (int first : operands) {
          for (int second : operands) {
            if (first != second) {
              addInclusion(
                  getName(first), isDisjointness ? getComplement(second) : getName(second));
            }
          }
        }
        break;
      case CLASS_ASSERTION:
        addClassAssertion(getName(operands[0]), operands[1]);
        break;
      case OBJECT_ASSERTION:
        if (isNamedIndividual(operands[1]) && isNamedIndividual(operands[2])) {
          axioms.insert(
              factory.objectAssertion(
                  nameProperty(factory.inverse(operands[0])), operands[2], operands[1]));
        }
        break;
      case SUB_OBJECT_PROPERTY:
        addRoleInclusion(Kind.SUB_OBJECT_PROPERTY, operands);
        addRoleInclusion(
            Kind.SUB_OBJECT_PROPERTY, Arrays.stream(operands).map(factory::inverse).toArray());
        break;
      case PROPERTY_CHAIN:
        addRoleInclusion(Kind.PROPERTY_CHAIN, operands);
        break;
      default:
        break;
    }
  }

  private int getName(int expression) {
    int[] operands = terms.getOperands(expression);
    switch (terms.getKind(expression)) {
      case CLASS:
        return addComplement(
            expression > NOTHING && terms.getKey(expression) == null
                ? nameFreshClass(expression)
                : expression);
      case NOT:
        return getComplement(operands[0]);
      case AND:
        return nameConjunction(Arrays.stream(operands).map(this::getName).toArray());
      case OR:
        return complements.get(
            nameConjunction(Arrays.stream(operands).map(this::getComplement).toArray()));
      case SOME:
        return defineName(factory.some(nameProperty(operands[0]), getName(operands[1])));
      case ALL:
        return getComplement(factory.some(operands[0], factory.not(operands[1])));
      case MIN:
        return nameMinimum(operands, terms.getCardinality(expression));
      case MAX:
        return complements.get(nameMinimum(operands, terms.getCardinality(expression) + 1));
      case ONE_OF:
        // Nominals are outside the fragment, so the name is only asserted of the individuals.
        Arrays.stream(operands)
            .forEach(individual -> addClassAssertion(getOpaqueName(expression), individual));
        return getOpaqueName(expression);
      default:
        return getOpaqueName(expression);
    }
  }

  private int getComplement(int expression) {
    return complements.get(getName(expression));
  }

  private int nameFreshClass(int freshClass) {
    int name = namesByFreshClass.computeIfAbsent(freshClass, key -> createClass());
    axioms.insert(terms.intern(Kind.EQUIVALENT_CLASSES, name, freshClass));
    return name;
  }

  private int nameConjunction(int[] conjuncts) {
    int name = defineName(factory.and(conjuncts));
    conjunctsByName.put(name, conjuncts);
    return name;
  }

  private int nameMinimum(int[] propertyAndFiller, int cardinality) {
    int minimum =
        terms.intern(Kind.MIN, propertyAndFiller[0], getName(propertyAndFiller[1]), cardinality);
    minimumsByName.put(getOpaqueName(minimum), minimum);
    return getOpaqueName(minimum);
  }

  private int defineName(int elExpression) {
    if (terms.getKind(elExpression) == Kind.CLASS) {
      return elExpression;
    }
    axioms.insert(terms.intern(Kind.EQUIVALENT_CLASSES, getOpaqueName(elExpression), elExpression));
    return getOpaqueName(elExpression);
  }

  private int getOpaqueName(int expression) {
    return namesByExpression.computeIfAbsent(expression, key -> addComplement(createClass()));
  }

  /** Gives the class a complement unless it has one, and returns the class. */
  private int addComplement(int name) {
    if (!complements.containsKey(name)) {
      int complement = createClass();
      complements.put(name, complement);
      complements.put(complement, name);
      axioms.insert(terms.intern(Kind.DISJOINT_CLASSES, name, complement));
    }
    return name;
  }

  private int createClass() {
    return toTerms.convert(FreshEntities.createAuxiliaryClass());
  }

  private int nameProperty(int property) {
    return factory.isInverse(property)
        ? namesByInverse.computeIfAbsent(property, key -> terms.createFresh(Kind.OBJECT_PROPERTY))
        : property;
  }

  private void addRoleInclusion(Kind kind, int[] properties) {
    axioms.insert(terms.intern(kind, Arrays.stream(properties).map(this::nameProperty).toArray()));
  }

  private void addInclusion(int subclass, int superclass) {
    axioms.insert(factory.subClassOf(subclass, superclass));
  }

  private void addClassAssertion(int type, int individual) {
    if (isNamedIndividual(individual)) {
      axioms.insert(factory.classAssertion(type, individual));
    }
  }

  private boolean isNamedIndividual(int individual) {
    return terms.getKind(individual) == Kind.NAMED_INDIVIDUAL;
  }
}
