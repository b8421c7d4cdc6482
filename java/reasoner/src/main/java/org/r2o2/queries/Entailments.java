package org.r2o2.queries;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.r2o2.core.engine.ClassQuery;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.AxiomExpander;
import org.r2o2.owlapi.FreshEntities;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlToTerms;
import org.r2o2.owlapi.TermsToOwl;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClassAssertionAxiom;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLDataPropertyExpression;
import org.semanticweb.owlapi.model.OWLDatatype;
import org.semanticweb.owlapi.model.OWLDatatypeDefinitionAxiom;
import org.semanticweb.owlapi.model.OWLDisjointDataPropertiesAxiom;
import org.semanticweb.owlapi.model.OWLDisjointObjectPropertiesAxiom;
import org.semanticweb.owlapi.model.OWLHasKeyAxiom;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLIndividualAxiom;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNaryClassAxiom;
import org.semanticweb.owlapi.model.OWLNaryIndividualAxiom;
import org.semanticweb.owlapi.model.OWLNegativeDataPropertyAssertionAxiom;
import org.semanticweb.owlapi.model.OWLNegativeObjectPropertyAssertionAxiom;
import org.semanticweb.owlapi.model.OWLObjectOneOf;
import org.semanticweb.owlapi.model.OWLObjectPropertyAssertionAxiom;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.model.OWLPropertyAssertionAxiom;
import org.semanticweb.owlapi.model.OWLReflexiveObjectPropertyAxiom;
import org.semanticweb.owlapi.model.OWLSameIndividualAxiom;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiomShortCut;
import org.semanticweb.owlapi.model.OWLSubDataPropertyOfAxiom;
import org.semanticweb.owlapi.model.OWLSubObjectPropertyOfAxiom;
import org.semanticweb.owlapi.model.OWLSubPropertyChainOfAxiom;
import org.semanticweb.owlapi.reasoner.UnsupportedEntailmentTypeException;

/** Decides entailment by refutation: the ontology plus a counterexample must be inconsistent. */
public final class Entailments {
  private static final OWLDataFactory FACTORY = Owl.FACTORY;

  private final KnowledgeBase knowledgeBase;
  private final ClassQueries classes;
  private final IndividualQueries individuals;

  public Entailments(
      KnowledgeBase knowledgeBase, ClassQueries classes, IndividualQueries individuals) {
    this.knowledgeBase = knowledgeBase;
    this.classes = classes;
    this.individuals = individuals;
  }

  public static boolean isSupported(AxiomType<?> type) {
    return !type.equals(AxiomType.SWRL_RULE);
  }

  /** Anonymous individuals are existential variables, so their assertions are checked together. */
  public boolean areEntailed(Collection<? extends OWLAxiom> axioms) {
    List<OWLAxiom> ground = new ArrayList<>();
    List<OWLAxiom> anonymous = new ArrayList<>();
    for (OWLAxiom axiom : axioms) {
      if (!isSupported(axiom.getAxiomType())) {
        throw new UnsupportedEntailmentTypeException(axiom);
      }
      if (axiom.isLogicalAxiom()) {
        OWLAxiom unannotated = axiom.getAxiomWithoutAnnotations();
        (unannotated.getAnonymousIndividuals().isEmpty() ? ground : anonymous).add(unannotated);
      }
    }
    List<OWLClassExpression> existentials = AnonymousAssertions.rollUp(anonymous);
    if (ground.isEmpty() && existentials.isEmpty()) {
      knowledgeBase.requireConsistent();
    }
    return ground.stream().allMatch(this::isEntailed)
        && existentials.stream().allMatch(tree -> refutes(Owl.subClassOf(tree, Owl.NOTHING)));
  }

  private boolean isEntailed(OWLAxiom axiom) {
    if (axiom instanceof OWLSubClassOfAxiom) {
      OWLSubClassOfAxiom inclusion = (OWLSubClassOfAxiom) axiom;
      return classes.isSubsumed(inclusion.getSubClass(), inclusion.getSuperClass());
    }
    if (axiom instanceof OWLNaryClassAxiom) {
      return areEntailed(((OWLNaryClassAxiom) axiom).asOWLSubClassOfAxioms());
    }
    if (axiom instanceof OWLIndividualAxiom) {
      return isAssertionEntailed(axiom);
    }
    if (axiom instanceof OWLReflexiveObjectPropertyAxiom) {
      // A self restriction would need a simple property.
      OWLIndividual x = FreshEntities.createAnonymousIndividual();
      return refutes(
          assertUnrelated(((OWLReflexiveObjectPropertyAxiom) axiom).getProperty(), x, x));
    }
    if (axiom instanceof OWLHasKeyAxiom) {
      return refutes(createKeyViolation((OWLHasKeyAxiom) axiom));
    }
    if (axiom instanceof OWLDatatypeDefinitionAxiom) {
      OWLDatatypeDefinitionAxiom definition = (OWLDatatypeDefinitionAxiom) axiom;
      OWLDataProperty freshProperty = FreshEntities.createDataProperty();
      return isEntailed(
          FACTORY.getOWLEquivalentClassesAxiom(
              FACTORY.getOWLDataSomeValuesFrom(freshProperty, definition.getDatatype()),
              FACTORY.getOWLDataSomeValuesFrom(freshProperty, definition.getDataRange())));
    }
    List<? extends OWLAxiom> parts = expand(axiom);
    return parts != null ? areEntailed(parts) : isPropertyAxiomEntailed(axiom);
  }

  private static List<OWLAxiom> expand(OWLAxiom axiom) {
    TermTable terms = new TermTable();
    int[] parts = new AxiomExpander(terms).expand(new OwlToTerms(terms).convert(axiom));
    return parts == null ? null : new TermsToOwl(terms).convertAll(parts);
  }

  private boolean isAssertionEntailed(OWLAxiom axiom) {
    if (axiom instanceof OWLClassAssertionAxiom) {
      OWLClassAssertionAxiom typedAxiom = (OWLClassAssertionAxiom) axiom;
      Boolean isKnownEntailed = individuals.lookUpAssertion(typedAxiom);
      return isKnownEntailed != null
          ? isKnownEntailed
          : refutes(
              assertType(Owl.not(typedAxiom.getClassExpression()), typedAxiom.getIndividual()));
    }
    if (axiom instanceof OWLObjectPropertyAssertionAxiom) {
      OWLObjectPropertyAssertionAxiom typedAxiom = (OWLObjectPropertyAssertionAxiom) axiom;
      return refutes(
          assertUnrelated(
              typedAxiom.getProperty(), typedAxiom.getSubject(), typedAxiom.getObject()));
    }
    if (axiom instanceof OWLNegativeObjectPropertyAssertionAxiom) {
      OWLNegativeObjectPropertyAssertionAxiom typedAxiom =
          (OWLNegativeObjectPropertyAssertionAxiom) axiom;
      return refutes(
          assertRelated(typedAxiom.getProperty(), typedAxiom.getSubject(), typedAxiom.getObject()));
    }
    if (axiom instanceof OWLPropertyAssertionAxiom) {
      OWLPropertyAssertionAxiom<?, ?> typedAxiom = (OWLPropertyAssertionAxiom<?, ?>) axiom;
      OWLClassExpression hasValue =
          FACTORY.getOWLDataHasValue(
              (OWLDataPropertyExpression) typedAxiom.getProperty(),
              (OWLLiteral) typedAxiom.getObject());
      boolean negative = axiom instanceof OWLNegativeDataPropertyAssertionAxiom;
      return refutes(assertType(negative ? hasValue : Owl.not(hasValue), typedAxiom.getSubject()));
    }
    List<OWLIndividual> operands = ((OWLNaryIndividualAxiom) axiom).getIndividualsAsList();
    if (operands.size() < 2) {
      return areEntailed(expand(axiom));
    }
    return forAllPairs(
        operands,
        (a, b) ->
            refutes(
                axiom instanceof OWLSameIndividualAxiom
                    ? FACTORY.getOWLDifferentIndividualsAxiom(a, b)
                    : FACTORY.getOWLSameIndividualAxiom(a, b)));
  }

  private boolean isPropertyAxiomEntailed(OWLAxiom axiom) {
    OWLIndividual x = FreshEntities.createAnonymousIndividual();
    OWLIndividual y = FreshEntities.createAnonymousIndividual();
    if (axiom instanceof OWLSubObjectPropertyOfAxiom) {
      OWLSubObjectPropertyOfAxiom typedAxiom = (OWLSubObjectPropertyOfAxiom) axiom;
      return refutes(
          assertRelated(typedAxiom.getSubProperty(), x, y),
          assertUnrelated(typedAxiom.getSuperProperty(), x, y));
    }
    if (axiom instanceof OWLSubPropertyChainOfAxiom) {
      OWLSubPropertyChainOfAxiom typedAxiom = (OWLSubPropertyChainOfAxiom) axiom;
      List<OWLAxiom> path = new ArrayList<>();
      OWLIndividual end = x;
      for (OWLObjectPropertyExpression property : typedAxiom.getPropertyChain()) {
        OWLIndividual next = FreshEntities.createAnonymousIndividual();
        path.add(assertRelated(property, end, next));
        end = next;
      }
      path.add(assertUnrelated(typedAxiom.getSuperProperty(), x, end));
      return refutes(path);
    }
    if (axiom instanceof OWLDisjointObjectPropertiesAxiom) {
      return forAllPairs(
          new ArrayList<>(((OWLDisjointObjectPropertiesAxiom) axiom).getProperties()),
          (r, s) -> refutes(relateByBoth(r, s)));
    }
    // The values of a fresh subproperty stand for one arbitrary value.
    OWLDataProperty subproperty = FreshEntities.createDataProperty();
    OWLAxiom hasValue = assertType(Owl.someValue(subproperty), x);
    if (axiom instanceof OWLSubDataPropertyOfAxiom) {
      OWLSubDataPropertyOfAxiom typedAxiom = (OWLSubDataPropertyOfAxiom) axiom;
      return refutes(
          hasValue,
          FACTORY.getOWLSubDataPropertyOfAxiom(subproperty, typedAxiom.getSubProperty()),
          FACTORY.getOWLDisjointDataPropertiesAxiom(subproperty, typedAxiom.getSuperProperty()));
    }
    return forAllPairs(
        new ArrayList<>(((OWLDisjointDataPropertiesAxiom) axiom).getProperties()),
        (p, q) ->
            refutes(
                hasValue,
                FACTORY.getOWLSubDataPropertyOfAxiom(subproperty, p),
                FACTORY.getOWLSubDataPropertyOfAxiom(subproperty, q)));
  }

  /**
   * Asserts two different named instances with equal key values. A literal of a fresh datatype
   * denotes one arbitrary value.
   */
  private static List<OWLAxiom> createKeyViolation(OWLHasKeyAxiom key) {
    List<OWLIndividual> members =
        List.of(FreshEntities.createNamedIndividual(), FreshEntities.createNamedIndividual());
    List<OWLAxiom> axioms = new ArrayList<>();
    axioms.add(FACTORY.getOWLDifferentIndividualsAxiom(new HashSet<>(members)));
    members.forEach(member -> axioms.add(assertType(key.getClassExpression(), member)));
    for (OWLObjectPropertyExpression property : key.getObjectPropertyExpressions()) {
      OWLIndividual value = FreshEntities.createNamedIndividual();
      members.forEach(member -> axioms.add(assertRelated(property, member, value)));
    }
    for (OWLDataPropertyExpression property : key.getDataPropertyExpressions()) {
      OWLDatatype freshDatatype = FreshEntities.createDatatype();
      OWLLiteral value = FACTORY.getOWLLiteral(freshDatatype.getIRI().toString(), freshDatatype);
      members.forEach(
          member -> axioms.add(FACTORY.getOWLDataPropertyAssertionAxiom(property, member, value)));
    }
    return axioms;
  }

  private boolean refutes(OWLAxiom... counterexample) {
    return refutes(Arrays.asList(counterexample));
  }

  private boolean refutes(List<OWLAxiom> counterexample) {
    Boolean isRefuted = refutesLive(counterexample);
    return isRefuted != null ? isRefuted : knowledgeBase.refutes(counterexample);
  }

  /**
   * Whether the ontology contradicts {@code counterexample}; null if the live engine cannot decide.
   */
  Boolean refutesLive(List<OWLAxiom> counterexample) {
    // Each assertion becomes an inclusion whose subclass is the nominal of its subject.
    List<OWLSubClassOfAxiom> inclusions = new ArrayList<>();
    for (OWLAxiom axiom : counterexample) {
      if (axiom instanceof OWLNaryIndividualAxiom) {
        inclusions.addAll(((OWLNaryIndividualAxiom) axiom).asOWLSubClassOfAxioms());
      } else if (axiom instanceof OWLIndividualAxiom) {
        inclusions.add(((OWLSubClassOfAxiomShortCut) axiom).asOWLSubClassOfAxiom());
      } else {
        return null;
      }
    }
    return knowledgeBase.queryLive(query -> {
      int[] subjects =
          inclusions.stream()
              .mapToInt(inclusion ->
                  query.toTerm(
                      ((OWLObjectOneOf) inclusion.getSubClass())
                          .getIndividuals()
                          .iterator()
                          .next()))
              .toArray();
      List<ClassQuery> types =
          inclusions.stream()
              .map(inclusion -> query.toQuery(inclusion.getSuperClass()))
              .collect(Collectors.toList());
      return !query.engine.instances.isConsistentWith(subjects, types);
    });
  }

  /** Assertions that some pair of elements is in both properties. */
  static List<OWLAxiom> relateByBoth(
      OWLObjectPropertyExpression first, OWLObjectPropertyExpression second) {
    OWLIndividual subject = FreshEntities.createAnonymousIndividual();
    OWLIndividual object = FreshEntities.createAnonymousIndividual();
    return List.of(assertRelated(first, subject, object), assertRelated(second, subject, object));
  }

  private static <T> boolean forAllPairs(List<T> items, BiPredicate<T, T> test) {
    return IntStream.range(0, items.size())
        .allMatch(
            i -> items.subList(0, i).stream().allMatch(other -> test.test(other, items.get(i))));
  }

  private static OWLAxiom assertType(OWLClassExpression type, OWLIndividual individual) {
    return FACTORY.getOWLClassAssertionAxiom(type, individual);
  }

  private static OWLAxiom assertRelated(
      OWLObjectPropertyExpression r, OWLIndividual x, OWLIndividual y) {
    return FACTORY.getOWLObjectPropertyAssertionAxiom(r, x, y);
  }

  private static OWLAxiom assertUnrelated(
      OWLObjectPropertyExpression r, OWLIndividual x, OWLIndividual y) {
    return FACTORY.getOWLNegativeObjectPropertyAssertionAxiom(r, x, y);
  }
}
