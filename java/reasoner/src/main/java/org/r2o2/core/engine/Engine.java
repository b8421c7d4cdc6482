package org.r2o2.core.engine;

import java.util.function.Supplier;
import org.r2o2.core.abox.AboxAbstraction;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.Clausifier;
import org.r2o2.core.clauses.IncompleteException;
import org.r2o2.core.clauses.RecompileException;
import org.r2o2.core.clauses.SignedConcept;
import org.r2o2.core.datatypes.DatatypeException;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.modelcheck.InvalidModelException;
import org.r2o2.core.modelcheck.ModelChecker;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.UnsupportedAxiomsException;
import org.r2o2.core.rules.RuleLimitException;
import org.r2o2.core.saturation.ContextIndex;
import org.r2o2.core.saturation.ResourceBudget;
import org.r2o2.core.saturation.Saturator;
import org.r2o2.core.search.AboxSolver;
import org.r2o2.core.search.ModelBuilder;
import org.r2o2.core.search.SatisfiabilityNode;
import org.r2o2.core.search.SearchStrategy;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.CrashLog;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;

/**
 * The clauses, contexts and models of one ontology, which all tasks share. Classes, properties,
 * individuals and expressions are given and returned as terms of the problem's table. Every use
 * must be inside {@link #call}, and all but {@link #isConsistent} need a consistent ontology.
 */
public final class Engine {
  public final TermTable terms;
  public final Classifier classifier;
  public final ClassReasoner classes;
  public final PropertyReasoner properties;
  public final InstanceReasoner instances;
  public final ObjectValueReasoner objectValues;
  public final DataValueReasoner dataValues;
  public final Realiser realiser;
  public final Updater updater;

  final SearchStrategy strategy;
  final Clausifier clausifier;
  final ClauseIndex clauses;
  final Saturator saturator;
  final ContextIndex contextIndex;
  final ModelBuilder builder;
  final AboxSolver abox;
  final ModelChecker checker;
  final SubsumptionStore store;
  final PendingDefinitions definitions;

  /** How long the clauses and the consistency took. */
  final long compileNanos;

  /** A model of the individuals that is cheaper than the full one; null if there is none. */
  AboxAbstraction abstraction;

  /** How often the abstraction has been built again, apart from edits of plain assertions. */
  private int abstractionCount;

  /** Whether elements may have been constructed for classes or queries. */
  private boolean hasClassModels;

  private boolean hasFailedOnAbox;
  private boolean isConsistent;
  private boolean isUsable = true;
  private boolean wasConjectureUsedInQuery;

  /** The last exception that a query's rollback has dealt with. */
  private RuntimeException rolledBackFailure;

  /**
   * Compiles a problem, and decides its consistency.
   *
   * @param hasAllLetters whether queries and edits may create edges in any role of a chain
   * @param memoryMegabytes a limit beside the engine's share of the heap, or 0
   * @throws IncompleteException if the consistency stays open
   */
  public Engine(
      Problem problem, boolean hasAllLetters, int memoryMegabytes, CancellationToken cancellation) {
    this(problem, hasAllLetters, new ResourceBudget(memoryMegabytes, cancellation));
  }

  /** The same with a budget, whose counters the caller can read even if this throws. */
  public Engine(Problem problem, boolean hasAllLetters, ResourceBudget budget) {
    this(problem, hasAllLetters, budget, new SearchStrategy());
  }

  /** The same with a strategy that no other engine uses. */
  public Engine(
      Problem problem, boolean hasAllLetters, ResourceBudget budget, SearchStrategy strategy) {
    long startNanos = System.nanoTime();
    this.strategy = strategy;
    CancellationToken cancellation = budget.getCancellation();
    terms = problem.getTerms();
    clausifier = new Clausifier(problem, hasAllLetters, budget::getCancellation);
    clauses = clausifier.clauses;
    budget.startCall(cancellation, clauses.size());
    try {
      saturator = new Saturator(clauses, budget);
    } catch (DatatypeException e) {
      throw translate(e);
    }
    contextIndex = new ContextIndex(saturator);
    builder = new ModelBuilder(saturator, strategy);
    abox = new AboxSolver(saturator, builder);
    checker = new ModelChecker(clauses, budget);
    store = new SubsumptionStore(clauses);
    definitions = new PendingDefinitions(this);
    classifier = new Classifier(this);
    classes = new ClassReasoner(this);
    properties = new PropertyReasoner(this);
    instances = new InstanceReasoner(this);
    objectValues = new ObjectValueReasoner(this);
    dataValues = new DataValueReasoner(this);
    realiser = new Realiser(this);
    updater = new Updater(this);
    callOnAbox(cancellation, this::solveAbox);
    compileNanos = System.nanoTime() - startNanos;
  }

  /**
   * Runs work with a new allowance of search steps. A failure in a query leaves the engine as it
   * was; any other makes it unusable.
   *
   * @throws IncompleteException if the engine cannot certify the answer
   */
  public <T> T call(CancellationToken cancellation, Supplier<T> work) {
    return callOnAbox(
        cancellation,
        () -> {
          prepareClassModels();
          return work.get();
        });
  }

  /**
   * The same for work that only edits, or reads the types, values and equalities of individuals.
   * With nominals, any other work needs the full model first.
   */
  public synchronized <T> T callOnAbox(CancellationToken cancellation, Supplier<T> work) {
    if (!isUsable) {
      throw new RecompileException("an earlier call was aborted");
    }
    saturator.budget.startCall(cancellation, clauses.size() + 3 * clauses.assertedEdges.size());
    wasConjectureUsedInQuery = false;
    isUsable = false;
    try {
      T result = work.get();
      isUsable = true;
      return result;
    } catch (RuntimeException e) {
      reportIfFault(e);
      isUsable = e == rolledBackFailure && !(e instanceof InvalidModelException);
      throw translate(e);
    }
  }

  private RuntimeException translate(RuntimeException failure) {
    if (failure instanceof RuleLimitException) {
      return new UnsupportedAxiomsException(
          failure.getMessage(), terms, ((RuleLimitException) failure).getSource());
    }
    return failure instanceof DatatypeException
        ? new IncompleteException(failure.getMessage())
        : failure;
  }

  /** The same for work without a result. */
  public void run(CancellationToken cancellation, Runnable work) {
    call(
        cancellation,
        () -> {
          work.run();
          return null;
        });
  }

  /** A rejected model is a fault of the search, which the fallback would otherwise hide. */
  public static void reportIfFault(RuntimeException failure) {
    if (failure instanceof InvalidModelException) {
      CrashLog.report("saturation", failure);
    }
  }

  /** Ends a call with an {@link IncompleteException} that leaves the engine usable. */
  public void refuseQuery(String cause) {
    rolledBackFailure = new IncompleteException(cause);
    throw rolledBackFailure;
  }

  public synchronized boolean isUsable() {
    return isUsable;
  }

  /** Whether the search for the full model of the individuals gave up, as it would again. */
  public boolean hasFailedOnAbox() {
    return hasFailedOnAbox;
  }

  public boolean isConsistent() {
    return isConsistent;
  }

  /** Whether the last call's answer may rest on an axiom that only the stronger bound has. */
  public boolean isConjectureUsed() {
    return wasConjectureUsedInQuery || saturator.isConjectureUsed();
  }

  /** Whether every model can be extended by elements that have nothing to do with individuals. */
  public boolean hasSpareElements() {
    return !clauses.hasNominalConcepts() || hasAnonymousComponent();
  }

  /** Whether a checked model has an element from which no individual can be reached. */
  public boolean hasAnonymousComponent() {
    prepareClassModels();
    if (!isConsistent || !saturator.top.findNominals(clauses).isEmpty()) {
      return false;
    }
    SatisfiabilityNode any = builder.construct(saturator.top, IntList.NONE);
    if (any.nogood != null || any.undecided != null || any.modelVersion != 0) {
      return false;
    }
    checker.checkTree(any);
    return true;
  }

  /** Brings the model of the individuals up to date, and returns whether there is one. */
  boolean solveAbox() {
    if (abstraction == null || !abstraction.isValid() || !abstraction.tryAddIndividuals()) {
      abstraction = null;
      abstraction = mayAbstract() ? AboxAbstraction.tryBuild(saturator, strategy) : null;
    }
    isConsistent = isAboxDeferred() ? abstraction.isConsistent() : checkAbox(abox.solve());
    return isConsistent;
  }

  /** Takes note of an edit that the abstraction cannot follow, though the full model could. */
  void countTerminologyEdit() {
    abstractionCount++;
  }

  /** Must precede the construction of an element for a class, which may lead to individuals. */
  public void prepareClassModels() {
    hasClassModels = true;
    if (isConsistent && clauses.hasNominalConcepts() && isAboxDeferred()) {
      completeAbox();
    }
  }

  /** Makes a query's use of a conjecture permanent, because its result is stored. */
  void retainConjectureUse() {
    saturator.setConjectureUsed(isConjectureUsed());
  }

  /** Whether there is only the abstraction, because no query has needed the full model. */
  boolean isAboxDeferred() {
    return abstraction != null && builder.model.size() == 0;
  }

  /** With few assertions, the full model costs no more. */
  private boolean mayAbstract() {
    return builder.model.size() == 0
        && abstractionCount < AboxAbstraction.MAX_BUILD_COUNT
        && AboxAbstraction.isApplicable(clauses)
        && !(hasClassModels && clauses.hasNominalConcepts())
        && clauses.nominals.size() + clauses.assertedEdges.size() > clauses.classAtoms.size();
  }

  /**
   * Gives each individual of a consistent ontology an element in the full model. Within a scope,
   * the new elements last until it ends.
   */
  void completeAbox() {
    try {
      if (builder.model.size() < clauses.nominals.size() && !checkAbox(abox.solve())) {
        throw new IllegalStateException("the individuals of a consistent ontology have no model");
      }
    } catch (IncompleteException e) {
      hasFailedOnAbox |= !clauses.undoLog.isRecording();
      throw e;
    }
  }

  /** Checks the model of the individuals if a search has found one, and returns whether it has. */
  boolean checkAbox(boolean hasModel) {
    if (hasModel) {
      checker.checkAbox(builder.model);
    }
    return hasModel;
  }

  /** Runs a query in a scope, so that it leaves no trace. */
  <T> T runQuery(Supplier<T> query) {
    boolean wasConjectureUsed = saturator.isConjectureUsed();
    try {
      return clauses.undoLog.runInScope(query);
    } catch (RuntimeException e) {
      rolledBackFailure = e;
      throw e;
    } finally {
      wasConjectureUsedInQuery |= saturator.isConjectureUsed();
      saturator.setConjectureUsed(wasConjectureUsed);
    }
  }

  /** Returns an atom that implies the expression or its complement, until the query ends. */
  int compileQuery(int expression, boolean isPositive) {
    int atom = clausifier.compileQuery(new SignedConcept(terms, expression, isPositive));
    if (hasNominal(expression)) {
      completeAbox();
    }
    return atom;
  }

  boolean hasNominal(int expression) {
    IntList subterms = listSubterms(expression);
    subterms.retainIf(term -> terms.getKind(term) == Kind.ONE_OF);
    return !subterms.isEmpty();
  }

  /** Computes what a query needs of the ontology before its scope opens, so that it is kept. */
  void prepareQuery(int expression) {
    IntList subterms = listSubterms(expression);
    for (int i = 0; i < subterms.size(); i++) {
      int term = subterms.get(i);
      if (terms.getKind(term) == Kind.CLASS && findAtom(term) != ClauseIndex.NONE) {
        saturator.getContext(findAtom(term));
      } else if (terms.getKind(term) == Kind.ONE_OF) {
        completeAbox();
      }
    }
  }

  /** Lists each subterm once, since shared ones can make a tree exponentially large. */
  IntList listSubterms(int expression) {
    IntSet subterms = new IntSet();
    subterms.insert(expression);
    for (int i = 0; i < subterms.size(); i++) {
      for (int j = 0; j < terms.getOperandCount(subterms.get(i)); j++) {
        subterms.insert(terms.getOperand(subterms.get(i), j));
      }
    }
    return subterms;
  }

  /** Translates a query that may read any label, so no scope may be open. */
  int getExpression(ClassQuery query, boolean isPositive) {
    int expression = translateQuery(query, isPositive);
    updater.completeDefinitions();
    return expression;
  }

  int translateQuery(ClassQuery query, boolean isPositive) {
    int expression = query.translate(isPositive);
    if (expression == TermTable.ABSENT) {
      refuseQuery("the query needs a new preprocessing of the ontology");
    }
    return expression;
  }

  int findAtom(int term) {
    return clausifier.signature.findAtom(term);
  }
}
