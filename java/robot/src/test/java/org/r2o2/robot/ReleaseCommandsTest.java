package org.r2o2.robot;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.obolibrary.robot.Command;
import org.obolibrary.robot.CommandState;
import org.obolibrary.robot.exceptions.IncoherentTBoxException;
import org.semanticweb.HermiT.ReasonerFactory;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.formats.FunctionalSyntaxDocumentFormat;
import org.semanticweb.owlapi.io.StringDocumentSource;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.parameters.Imports;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/** Compares materialize, reduce and explain with ROBOT's own commands, which use ELK. */
class ReleaseCommandsTest {
  private static final int TRIAL_COUNT = Integer.getInteger("trials", 8);
  private static final String INCOHERENT_AXIOMS =
      """
      SubClassOf(Annotation(rdfs:comment "checked") :A :B) SubClassOf(:C :A)
      SubClassOf(:B ObjectSomeValuesFrom(:part_of :D))
      DisjointClasses(:A ObjectSomeValuesFrom(:part_of :E)) SubClassOf(:D :E)
      AnnotationAssertion(rdfs:label :A "heart valve")
      """;

  @TempDir Path directory;

  @Test
  void materializeMatchesRobotOnRandomOntologies() throws Exception {
    int addedCount = 0;
    for (int seed = 0; seed < TRIAL_COUNT; seed++) {
      String axioms = generateElAxioms(new Random(seed));
      String[] options = seed % 3 == 0 ? new String[] {"-t", "http://t/r1"} : new String[0];
      Set<OWLAxiom> actual = runCommand(new MaterializeCommand(), axioms, options);
      assertEquals(
          runCommand(new org.obolibrary.robot.MaterializeCommand(), axioms, options),
          actual,
          "seed " + seed);
      addedCount += actual.size() - parseOntology(axioms).getAxiomCount();
    }
    assertTrue(addedCount > TRIAL_COUNT, "only " + addedCount + " axioms were added");
  }

  @Test
  void reduceMatchesRobotUnlessThatLosesAnEntailment() throws Exception {
    List<String> options =
        List.of("--named-classes-only", "--include-subproperties", "--preserve-annotated-axioms");
    for (int seed = 0; seed < TRIAL_COUNT; seed++) {
      String axioms = generateElAxioms(new Random(seed));
      String[] arguments = {options.get(seed % 3), String.valueOf(seed % 4 != 3)};
      Set<OWLAxiom> byRobot =
          runCommand(new org.obolibrary.robot.ReduceCommand(), axioms, arguments);
      OWLReasoner hermit =
          new ReasonerFactory()
              .createReasoner(OWLManager.createOWLOntologyManager().createOntology(byRobot));
      Set<OWLAxiom> expected = new HashSet<>(parseOntology(axioms).getAxioms());
      expected.removeIf(axiom -> !byRobot.contains(axiom) && hermit.isEntailed(axiom));
      assertEquals(expected, runCommand(new ReduceCommand(), axioms, arguments), "seed " + seed);
    }
  }

  @Test
  void reduceKeepsAnAxiomWhoseRedundancyDependsOnItself() throws Exception {
    String required =
        """
        TransitiveObjectProperty(:r) SubClassOf(:B :C) SubClassOf(:C :D)
        SubClassOf(:A ObjectSomeValuesFrom(:r :A)) SubClassOf(:A ObjectSomeValuesFrom(:r :B))
        """;
    assertEquals(
        parseOntology(required).getAxioms(),
        runCommand(new ReduceCommand(), required + "SubClassOf(:B :D)"));
  }

  @Test
  void materializeMatchesRobotWithImports() throws Exception {
    List<Set<OWLAxiom>> results = new ArrayList<>();
    for (Command command :
        List.of(new MaterializeCommand(), new org.obolibrary.robot.MaterializeCommand())) {
      OWLOntology imported = parseOntology(generateElAxioms(new Random(1)));
      String root =
          """
          Prefix(:=<http://t/>) Ontology(<http://t/root> Import(<http://t/t.owl>)
          SubClassOf(:N ObjectSomeValuesFrom(:r0 :C9)) SubClassOf(:N :C8) SubClassOf(:C2 :M))
          """;
      CommandState state = new CommandState();
      state.setOntology(
          imported
              .getOWLOntologyManager()
              .loadOntologyFromOntologyDocument(new StringDocumentSource(root)));
      results.add(command.execute(state, new String[0]).getOntology().getAxioms(Imports.INCLUDED));
    }
    assertEquals(results.get(1), results.get(0));
  }

  @Test
  void materializeReasonsByCasesAndRejectsIncoherence() throws Exception {
    String axioms =
        """
        SubClassOf(:A ObjectSomeValuesFrom(:r ObjectUnionOf(:B :C))) SubClassOf(:B :D)
        SubClassOf(:C :D)
        """;
    assertEquals(
        parseOntology("SubClassOf(:A ObjectSomeValuesFrom(:r :D))").getAxioms(),
        runCommand(new MaterializeCommand(), axioms, "--create-new-ontology", "true"));
    assertThrows(
        IncoherentTBoxException.class,
        () -> runCommand(new MaterializeCommand(), INCOHERENT_AXIOMS));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--axiom|'heart valve' SubClassOf part_of some D",
        "--axiom|B SubClassOf C",
        "--mode|inconsistency",
        "--mode|unsatisfiability|--unsatisfiable|all",
        "--mode|unsatisfiability|--unsatisfiable|root",
        "--mode|unsatisfiability|--unsatisfiable|most_general",
        "--mode|unsatisfiability|--unsatisfiable|random:1",
        "--mode|unsatisfiability|--unsatisfiable|list"
      })
  void explainMatchesRobot(String options) throws Exception {
    // An unsatisfiable subclass would give the axiom a second justification.
    String axioms =
        options.startsWith("--axiom")
            ? INCOHERENT_AXIOMS.replace("SubClassOf(:D :E)", "")
            : INCOHERENT_AXIOMS
                + (options.endsWith("inconsistency") ? "ClassAssertion(:C :a)" : "");
    assertEquals(
        runExplain(new org.obolibrary.robot.ExplainCommand(), axioms, options),
        runExplain(new ExplainCommand(), axioms, options));
  }

  @Test
  void explainKeepsLabelsAndLiteralsAsText() throws Exception {
    String axioms =
        """
        AnnotationAssertion(rdfs:label :A "x](http://t/link) <img src=x>
        # heading")
        SubClassOf(:A DataHasValue(:p "<b>")) SubClassOf(DataHasValue(:p "<b>") :B)
        """;
    String markdown = runExplain(new ExplainCommand(), axioms, "--axiom|A SubClassOf B").markdown;
    assertTrue(
        markdown.contains("[x\\](http://t/link) \\<img src=x> # heading](http://t/A)"), markdown);
    assertTrue(markdown.contains("\"\\<b>\""), markdown);
    assertFalse(markdown.contains("\"<b>"), markdown);
  }

  private record ExplainResult(String markdown, Set<OWLAxiom> axioms) {}

  private ExplainResult runExplain(Command command, String axioms, String options)
      throws Exception {
    Path file = directory.resolve("explanation.md");
    String[] arguments =
        Stream.concat(Stream.of(options.split("\\|")), Stream.of("--explanation", file.toString()))
            .toArray(String[]::new);
    Set<OWLAxiom> explanationAxioms = runCommand(command, axioms, arguments);
    return new ExplainResult(Files.readString(file), explanationAxioms);
  }

  private static Set<OWLAxiom> runCommand(Command command, String axioms, String... arguments)
      throws Exception {
    CommandState state = new CommandState();
    state.setOntology(parseOntology(axioms));
    return command.execute(state, arguments).getOntology().getAxioms();
  }

  private static OWLOntology parseOntology(String axioms) throws Exception {
    String document = "Prefix(:=<http://t/>) Ontology(<http://t/t.owl>\n" + axioms + ")";
    return OWLManager.createOWLOntologyManager()
        .loadOntologyFromOntologyDocument(
            new StringDocumentSource(
                document, IRI.create("urn:t"), new FunctionalSyntaxDocumentFormat(), null));
  }

  private static String generateElAxioms(Random random) {
    List<String> templates =
        List.of(
            "SubClassOf(%1$s %2$s)",
            "SubClassOf(%1$s %3$s)",
            "SubClassOf(Annotation(rdfs:comment \"a\") %1$s %2$s)",
            "SubClassOf(%1$s ObjectSomeValuesFrom(%4$s %2$s))",
            "SubClassOf(%1$s ObjectSomeValuesFrom(%4$s %3$s))",
            "SubClassOf(%2$s ObjectSomeValuesFrom(%4$s %1$s))",
            "SubClassOf(ObjectSomeValuesFrom(%4$s %1$s) ObjectSomeValuesFrom(:r2 %3$s))",
            "EquivalentClasses(%1$s ObjectIntersectionOf(%2$s ObjectSomeValuesFrom(%4$s %3$s)))",
            "EquivalentClasses(%1$s ObjectSomeValuesFrom(%4$s %2$s))");
    StringBuilder axioms = new StringBuilder();
    for (String axiom :
        List.of(
            "TransitiveObjectProperty(:r1)",
            "SubObjectPropertyOf(:r0 :r1)",
            "SubObjectPropertyOf(ObjectPropertyChain(:r2 :r1) :r2)",
            "ObjectPropertyDomain(:r2 :C0)",
            "ObjectPropertyRange(:r0 :C1)",
            "SubClassOf(:C0 owl:Thing)")) {
      axioms.append(random.nextBoolean() ? axiom : "");
    }
    for (int i = 0; i < 18; i++) {
      // Most superclasses have a lower number, which makes cycles rare.
      int[] ids = random.ints(0, 12).distinct().limit(3).sorted().toArray();
      axioms.append(
          templates
              .get(random.nextInt(templates.size()))
              .formatted(":C" + ids[2], ":C" + ids[1], ":C" + ids[0], ":r" + random.nextInt(3)));
    }
    return axioms.toString();
  }
}
