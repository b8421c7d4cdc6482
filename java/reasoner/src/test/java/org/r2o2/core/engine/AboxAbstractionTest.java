package org.r2o2.core.engine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.r2o2.Fixtures;
import org.r2o2.core.clauses.IncompleteException;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.modelcheck.InvalidModelException;
import org.r2o2.core.preprocess.PreparedProblem;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlToTerms;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLEntity;

/** Compares the abstraction of the assertions with the full model. */
class AboxAbstractionTest {
  private static final int TRIAL_COUNT = Integer.getInteger("trials", 600);
  private static final long FIRST_SEED = Long.getLong("seed", 0);

  private static final int QUERIES_PER_TRIAL = 4;

  @Test
  void individualsShareContextsAndNeedNoSearch() {
    Engine engine =
        Engines.create(
            "SubClassOf(:A ObjectAllValuesFrom(:r :B)) FunctionalObjectProperty(:r)",
            "SubClassOf(:A ObjectSomeValuesFrom(:r :B))",
            "ClassAssertion(:A :a) ObjectPropertyAssertion(:r :a :b)",
            "ClassAssertion(:A :c) ObjectPropertyAssertion(:r :c :d)");
    assertTrue(engine.isConsistent());
    assertSame(
        engine.abstraction.getElement(getIndex(engine, "b")),
        engine.abstraction.getElement(getIndex(engine, "d")));
    assertEquals(1, getTypes(engine, getIndex(engine, "b")).length);
    assertEquals(0, engine.builder.model.size());
  }

  @Test
  void aNegatedClassAssertionMeetsAMessage() {
    Engine engine =
        Engines.create(
            "ClassAssertion(ObjectAllValuesFrom(:r :A) :a) ObjectPropertyAssertion(:r :a :b)",
            "ClassAssertion(ObjectComplementOf(:A) :b)");
    assertNotNull(engine.abstraction);
    assertFalse(engine.isConsistent());
  }

  @Test
  void equalitiesNeedNoSearch() {
    Engine engine =
        Engines.create(
            "FunctionalObjectProperty(:r) ClassAssertion(:A :b)",
            "ObjectPropertyAssertion(:r :a :b) ObjectPropertyAssertion(:r :a :c)");
    assertEquals(1, getTypes(engine, getIndex(engine, "c")).length);
    assertTrue(engine.isAboxDeferred());
  }

  @Test
  void rulesKeysAndValueRestrictionsNeedNoSearch() {
    Engine engine =
        Engines.create(
            "HasKey(owl:Thing () (:p)) DataPropertyAssertion(:p :a \"1\") DataPropertyAssertion(:p :b \"1\")",
            "ClassAssertion(ObjectHasValue(:r :c) :a) ObjectPropertyAssertion(:s :b :d)",
            "DLSafeRule(Body(ObjectPropertyAtom(:r Variable(:x) Variable(:y))",
            "ObjectPropertyAtom(:s Variable(:x) Variable(:z))) Head(ClassAtom(:A Variable(:z))))");
    assertEquals(1, getTypes(engine, getIndex(engine, "d")).length);
    assertTrue(engine.isAboxDeferred());
  }

  @Test
  void aTypeThatFollowsByCasesReachesTheNeighbours() {
    Engine engine =
        Engines.create(
            "ClassAssertion(ObjectUnionOf(:A :B) :a) SubClassOf(ObjectUnionOf(:A :B) :C)",
            "SubClassOf(:C ObjectAllValuesFrom(:r :D)) ObjectPropertyAssertion(:r :a :b)",
            "ObjectPropertyAssertion(:r :c :d) ObjectPropertyAssertion(:r :d :e)");
    assertTrue(
        engine.callOnAbox(
            new CancellationToken(),
            () ->
                engine.abstraction.trySettleTypes(
                    IntStream.range(0, engine.clauses.nominals.size()).toArray())));
    assertEquals(1, getTypes(engine, getIndex(engine, "a")).length);
    assertEquals(1, getTypes(engine, getIndex(engine, "b")).length);
    assertTrue(engine.isAboxDeferred());
  }

  @Test
  void aChainPassesThroughTheLoopOfAnUnnamedSuccessor() {
    Engine engine =
        Engines.create(
            "ClassAssertion(ObjectSomeValuesFrom(:r ObjectHasSelf(:s)) :a)",
            "SubObjectPropertyOf(ObjectPropertyChain(:r :s ObjectInverseOf(:r)) :t)");
    assertEquals(Set.of("a"), findInstances(engine, "ObjectHasValue(:t :a)"));
  }

  @Test
  void differentNeighboursProveACardinality() {
    Engine engine =
        Engines.create(
            "SubClassOf(ObjectMinCardinality(2 :r) :A) DifferentIndividuals(:b :c)",
            "ObjectPropertyAssertion(:r :a :b) ObjectPropertyAssertion(:r :a :c)");
    assertEquals(1, getTypes(engine, getIndex(engine, "a")).length);
    assertEquals(0, getTypes(engine, getIndex(engine, "b")).length);
    assertTrue(engine.isAboxDeferred());
  }

  @Test
  void anUnnamedSuccessorGivesAnIndividualAType() {
    Engine engine =
        Engines.create(
            "ClassAssertion(ObjectSomeValuesFrom(:r ObjectHasValue(:s :b)) :a)",
            "ObjectPropertyRange(:s :A)");
    assertEquals(1, getTypes(engine, getIndex(engine, "b")).length);
    assertTrue(engine.isAboxDeferred());
  }

  @Test
  void twoValuesOfAFunctionalPropertyAreAContradiction() {
    Engine engine =
        Engines.create(
            "FunctionalDataProperty(:p) DataPropertyAssertion(:p :a \"1\") DataPropertyAssertion(:p :a \"2\")");
    assertFalse(engine.isConsistent());
    assertTrue(engine.isAboxDeferred());
  }

  @Test
  void neighboursThatMayBeEqualProveNoCardinality() {
    Engine engine =
        Engines.create(
            "SubClassOf(ObjectMinCardinality(2 :r) :A)",
            "ObjectPropertyAssertion(:r :a :b) ObjectPropertyAssertion(:r :a :c)");
    assertEquals(0, getTypes(engine, getIndex(engine, "a")).length);
    assertTrue(engine.isAboxDeferred());
  }

  @Test
  void aChoiceOfEqualitiesNeedsTheFullModel() {
    Engine engine =
        Engines.create(
            "ClassAssertion(ObjectMaxCardinality(2 :r) :a) ObjectPropertyAssertion(:r :a :b)",
            "ObjectPropertyAssertion(:r :a :c) ObjectPropertyAssertion(:r :a :d)");
    assertNull(engine.abstraction);
    assertTrue(engine.isConsistent());
  }

  @Test
  void randomAssertionsHaveTheSameAnswersInBoth() {
    int comparedCount = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + TRIAL_COUNT; seed++) {
      RandomAssertions generator = new RandomAssertions(seed);
      String axioms = generator.generateAxioms();
      String edit = seed % 3 == 0 ? generator.generateEdit() : "";
      String description = "seed " + seed + ": " + axioms + "\nedit: " + edit;
      try {
        comparedCount += compareWithFullModel(axioms, edit, generator, description) ? 1 : 0;
      } catch (InvalidModelException e) {
        throw new AssertionError(description, e);
      } catch (IncompleteException e) {
        // Either engine may hand over; the count below shows that this is rare.
      } catch (RuntimeException e) {
        throw new AssertionError(description, e);
      }
    }
    IO.println(comparedCount + " of " + TRIAL_COUNT + " have an abstraction");
    assertTrue(comparedCount > TRIAL_COUNT / 2, "only " + comparedCount + " have an abstraction");
  }

  private static boolean compareWithFullModel(
      String axioms, String edit, RandomAssertions generator, String description) {
    Engine engine = Engines.create(axioms);
    if (engine.abstraction != null && engine.isConsistent() && !edit.isEmpty()) {
      int[] terms =
          new OwlToTerms(engine.terms)
              .convertAll(new TreeSet<>(Fixtures.parseOntology(edit).getLogicalAxioms()));
      run(
          engine,
          () -> {
            engine.updater.add(terms, IntList.NONE, IntList.NONE);
            return null;
          });
    }
    if (engine.abstraction == null) {
      return false;
    }
    Engine reference = Engines.create(axioms, edit);
    reference.abstraction = null;
    assertEquals(reference.checkAbox(reference.abox.solve()), engine.isConsistent(), description);
    if (engine.isConsistent()) {
      Set<String> expected = queryValues(reference);
      if (description.length() % 2 == 0) {
        assertEquals(listDirectTypes(reference), listDirectTypes(engine), description);
      }
      assertEquals(expected, listValues(engine), description);
      assertEquals(expected, listValues(reference), "the full model, " + description);
      assertEquals(listTypes(reference), listTypes(engine), description);
      assertEquals(listDirectTypes(reference), listDirectTypes(engine), description);
      for (int i = 0; i < QUERIES_PER_TRIAL; i++) {
        String query = generator.generateQuery();
        assertEquals(
            findInstances(reference, query), findInstances(engine, query), query + description);
      }
    }
    return true;
  }

  /** The equalities and property values by one query for each, without any path evaluation. */
  private static Set<String> queryValues(Engine engine) {
    Set<String> values = new TreeSet<>();
    for (String subject : RandomAssertions.INDIVIDUALS) {
      findInstances(engine, "ObjectOneOf(:" + subject + ")")
          .forEach(other -> values.add(subject + " = " + other));
      for (String role : RandomAssertions.ROLES) {
        findInstances(engine, "ObjectHasValue(ObjectInverseOf(:%s) :%s)".formatted(role, subject))
            .forEach(value -> values.add(subject + " " + role + " " + value));
      }
    }
    return values;
  }

  private static Set<String> listValues(Engine engine) {
    Set<String> values = new TreeSet<>();
    int[] properties =
        RandomAssertions.ROLES.stream()
            .mapToInt(role ->
                new OwlToTerms(engine.terms)
                    .convert(
                        Owl.FACTORY.getOWLObjectProperty(IRI.create(Fixtures.NAMESPACE, role))))
            .toArray();
    for (String subject : RandomAssertions.INDIVIDUALS) {
      int term = getTerm(engine, subject);
      for (long pair :
          run(engine, () -> engine.objectValues.settleValues(properties).apply(term))) {
        values.add(
            subject
                + " "
                + RandomAssertions.ROLES.get((int) (pair >> Integer.SIZE))
                + " "
                + getName(engine, (int) pair));
      }
    }
    for (String subject : RandomAssertions.INDIVIDUALS) {
      int[] equal =
          run(engine, () -> engine.instances.lookUpEqualIndividuals(getTerm(engine, subject)));
      (equal == null
              ? findInstances(engine, "ObjectOneOf(:" + subject + ")")
              : getNames(engine, equal))
          .forEach(other -> values.add(subject + " = " + other));
    }
    return values;
  }

  private static List<Set<String>> listTypes(Engine engine) {
    if (getIndex(engine, "a") % 2 == 0) {
      run(
          engine,
          () -> {
            engine.realiser.realise();
            return null;
          });
    }
    return RandomAssertions.INDIVIDUALS.stream()
        .map(name -> getNames(engine, getTypes(engine, getIndex(engine, name))))
        .toList();
  }

  private static List<Set<Set<String>>> listDirectTypes(Engine engine) {
    return RandomAssertions.INDIVIDUALS.stream()
        .map(name -> run(engine, () -> engine.realiser.getTypeGroups(getTerm(engine, name), true)))
        .map(groups ->
            groups.stream().map(group -> getNames(engine, group)).collect(Collectors.toSet()))
        .toList();
  }

  private static <T> T run(Engine engine, Supplier<T> work) {
    return engine.callOnAbox(new CancellationToken(), work);
  }

  private static int getTerm(Engine engine, String individual) {
    return engine.clausifier.signature.getIndividualTerm(getIndex(engine, individual));
  }

  private static String getName(Engine engine, int term) {
    return term == TermTable.THING
        ? "Thing"
        : ((OWLEntity) engine.terms.getKey(term)).getIRI().getShortForm();
  }

  private static Set<String> getNames(Engine engine, int[] terms) {
    return Arrays.stream(terms)
        .mapToObj(term -> getName(engine, term))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static Set<String> findInstances(Engine engine, String expression) {
    int term = new OwlToTerms(engine.terms).convert(Fixtures.parseExpression(expression));
    CancellationToken cancellation = new CancellationToken();
    int[] axiom = {
      engine.terms.intern(Kind.SUBCLASS_OF, engine.terms.createFresh(Kind.CLASS), term)
    };
    int[] prepared =
        PreparedProblem.prepare(
                new Problem(Task.CONSISTENCY, engine.terms, axiom, IntList.NONE, IntList.NONE),
                cancellation)
            .getProblem()
            .getAxioms();
    int normalized =
        prepared.length == 1 ? engine.terms.getOperand(prepared[0], 1) : TermTable.THING;
    return getNames(
        engine, engine.call(cancellation, () -> engine.instances.findInstances(_ -> normalized)));
  }

  private static int getIndex(Engine engine, String name) {
    return engine.clauses.getIndividual(Engines.getNominal(engine, name));
  }

  private static int[] getTypes(Engine engine, int individual) {
    int term = engine.clausifier.signature.getIndividualTerm(individual);
    return run(engine, () -> engine.realiser.getTypes(term));
  }
}
