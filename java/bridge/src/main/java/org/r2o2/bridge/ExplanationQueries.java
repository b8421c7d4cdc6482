package org.r2o2.bridge;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.r2o2.explain.Justifier;
import org.r2o2.explain.RepairRanking;
import org.r2o2.explain.RootUnsatisfiableClasses;
import org.r2o2.syntax.AxiomParser;
import org.r2o2.syntax.ExpressionParser;
import org.r2o2.syntax.Vocabulary;
import org.semanticweb.owlapi.model.EntityType;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;

/** Justifications, proofs, counterexamples and repairs in Manchester syntax, as JSON. */
public final class ExplanationQueries {
  private final ReasonerSession session;
  private final ProofRenderer renderer;

  // A command asks for justifications, and then for their proofs and for repairs.
  private final Map<Request, List<List<OWLAxiom>>> justificationsByRequest = new HashMap<>();
  private final Map<Integer, RootUnsatisfiableClasses> rootsByMaxCount = new HashMap<>();
  private Justifier justifier;

  private record Request(OWLAxiom goal, int limit) {}

  ExplanationQueries(ReasonerSession session) {
    this.session = session;
    renderer = new ProofRenderer(session);
  }

  /**
   * Returns at most {@code limit} justifications of {@code axiomText}, or none if it is not
   * entailed. With a null {@code axiomText}, justifies the ontology's inconsistency.
   */
  public String findJustifications(String axiomText, int limit) {
    return mapJustifications(axiomText, limit, (_, axioms) -> renderer.renderAxioms(axioms));
  }

  /** Returns a proof from each of the justifications that {@link #findJustifications} gives. */
  public String findProofs(String axiomText, int limit) {
    return mapJustifications(
        axiomText,
        limit,
        (goal, axioms) -> renderer.renderProof(getJustifier().prove(goal, axioms), axioms));
  }

  /** Returns the datatype clashes of each of those justifications. */
  public String describeClashes(String axiomText, int limit) {
    return mapJustifications(axiomText, limit, (_, axioms) -> renderer.describeClashes(axioms));
  }

  /**
   * Returns assertions that violate the axiom in a model; see {@link Justifier#findCounterexample}.
   */
  public String findCounterexample(String axiomText) {
    OWLAxiom axiom = session.parseEntailmentQuery(axiomText);
    return session.toJson(
        session.runQuery(() ->
            session.reasoner.isEntailed(axiom)
                ? List.of()
                : session.executor.run(() ->
                    renderer.renderCounterexample(getJustifier().findCounterexample(axiom)))));
  }

  /** Returns the best repairs among the axioms that justify the first {@code maxRoots} roots. */
  public String rankRepairs(int maxRoots, int maxRepairs) {
    return queryIncoherence(
        List.of(),
        classes -> {
          List<OWLAxiom> candidates =
              findRoots(classes, maxRoots).getRoots().values().stream()
                  .flatMap(List::stream)
                  .toList();
          return renderer.renderRepairs(
              RepairRanking.rankRepairs(getJustifier(), classes, candidates, maxRepairs));
        });
  }

  /** Returns the axiom in {@code text}, or for a class expression its unsatisfiability axiom. */
  public String convertToAxiom(String text) {
    Vocabulary vocabulary = session.editor.vocabulary;
    boolean isClass =
        vocabulary.findEntity(text, EntityType.CLASS) != null || !AxiomParser.resemblesAxiom(text);
    return session.toJson(
        session.editor.renderAxiom(
            isClass
                ? RootUnsatisfiableClasses.createUnsatisfiabilityAxiom(
                    ExpressionParser.parse(text, vocabulary))
                : session.parseEntailmentQuery(text)));
  }

  /**
   * Partitions the unsatisfiable classes into three lists: the roots with their justifications, the
   * derived classes with their roots, and those left unexamined after {@code maxRoots} roots.
   */
  public String diagnoseIncoherence(int maxRoots, int maxJustifications) {
    return queryIncoherence(
        List.of(List.of(), List.of(), List.of()),
        classes -> partitionClasses(classes, maxRoots, maxJustifications));
  }

  /** Must be called after each edit. */
  void invalidateJustifier() {
    justifier = null;
    justificationsByRequest.clear();
    rootsByMaxCount.clear();
  }

  private String mapJustifications(
      String axiomText, int limit, BiFunction<OWLAxiom, List<OWLAxiom>, Object> render) {
    OWLAxiom goal =
        axiomText == null ? Justifier.INCONSISTENCY : session.parseEntailmentQuery(axiomText);
    return session.toJson(
        session.runQuery(() -> {
          boolean entailed =
              axiomText == null
                  ? !session.reasoner.isConsistent()
                  : session.reasoner.isEntailed(goal);
          return entailed
              ? session.executor.run(() ->
                  justificationsByRequest
                      .computeIfAbsent(
                          new Request(goal, limit), _ -> getJustifier().justify(goal, limit))
                      .stream()
                      .map(axioms -> render.apply(goal, axioms))
                      .toList())
              : List.of();
        }));
  }

  private String queryIncoherence(
      List<?> resultIfCoherent, Function<Set<OWLClass>, List<?>> query) {
    return session.toJson(
        session.runQuery(() -> {
          Set<OWLClass> classes =
              session.reasoner.getUnsatisfiableClasses().getEntitiesMinusBottom();
          return classes.isEmpty()
              ? resultIfCoherent
              : session.executor.run(() -> query.apply(classes));
        }));
  }

  private RootUnsatisfiableClasses findRoots(Set<OWLClass> unsatisfiable, int maxCount) {
    return rootsByMaxCount.computeIfAbsent(
        maxCount, _ -> new RootUnsatisfiableClasses(getJustifier(), unsatisfiable, maxCount));
  }

  private List<?> partitionClasses(
      Set<OWLClass> unsatisfiable, int maxRoots, int maxJustifications) {
    RootUnsatisfiableClasses incoherence = findRoots(unsatisfiable, maxRoots);
    List<Object> roots = new ArrayList<>();
    incoherence
        .getRoots()
        .forEach((root, first) -> {
          OWLAxiom goal = RootUnsatisfiableClasses.createUnsatisfiabilityAxiom(root);
          List<List<OWLAxiom>> justifications = new ArrayList<>(List.of(first));
          if (maxJustifications > 1) {
            getJustifier().justify(goal, maxJustifications).stream()
                .filter(other -> !Set.copyOf(other).equals(Set.copyOf(first)))
                .limit(maxJustifications - 1)
                .forEach(justifications::add);
          }
          justificationsByRequest.put(new Request(goal, maxJustifications), justifications);
          roots.add(List.of(root, justifications.stream().map(renderer::renderAxioms).toList()));
        });
    Set<OWLClass> unexamined = new TreeSet<>(unsatisfiable);
    unexamined.removeAll(incoherence.getRoots().keySet());
    List<Object> derived = new ArrayList<>();
    incoherence
        .getDerivedClasses()
        .forEach((member, root) -> {
          derived.add(List.of(member, root));
          unexamined.remove(member);
        });
    return List.of(roots, derived, unexamined);
  }

  private Justifier getJustifier() {
    if (justifier == null) {
      justifier = new Justifier(session.ontology, session::createAuxiliaryReasoner);
    }
    return justifier;
  }
}
