package org.r2o2.bridge.sparql;

import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.Triple;
import org.apache.jena.query.Query;
import org.apache.jena.sparql.algebra.Algebra;
import org.apache.jena.sparql.algebra.OpVisitorBase;
import org.apache.jena.sparql.algebra.op.OpBGP;
import org.apache.jena.sparql.algebra.op.OpGraph;
import org.apache.jena.sparql.algebra.op.OpGroup;
import org.apache.jena.sparql.algebra.op.OpOrder;
import org.apache.jena.sparql.algebra.op.OpPath;
import org.apache.jena.sparql.algebra.op.OpService;
import org.apache.jena.sparql.algebra.walker.Walker;
import org.apache.jena.sparql.core.TriplePath;
import org.apache.jena.sparql.expr.E_Function;
import org.apache.jena.sparql.expr.ExprFunctionN;
import org.apache.jena.sparql.expr.ExprVisitor;
import org.apache.jena.sparql.expr.ExprVisitorBase;
import org.apache.jena.sparql.function.FunctionRegistry;
import org.apache.jena.sparql.path.P_Alt;
import org.apache.jena.sparql.path.P_Path0;
import org.apache.jena.sparql.path.P_Path1;
import org.apache.jena.sparql.path.P_Path2;
import org.apache.jena.sparql.path.P_ZeroOrMore1;
import org.apache.jena.sparql.path.P_ZeroOrOne;
import org.apache.jena.sparql.path.Path;
import org.r2o2.bridge.triples.RdfTerm;
import org.r2o2.io.BadInputException;

/**
 * Finds the parts of the graph that a query reads, and refuses a query that reaches outside the
 * graph, before any reasoning.
 */
final class QueryAnalysis extends OpVisitorBase {
  /** Jena's other functions can load classes, run scripts and print; fn:apply calls any of them. */
  private static final Pattern STANDARD_FUNCTION =
      Pattern.compile(
          "http://www\\.w3\\.org/(2001/XMLSchema#|2005/xpath-functions(/math)?#(?!apply)).+");

  /** The vocabulary of the axioms that the graph lacks. A pattern with it would match nothing. */
  private static final Pattern MISSING_VOCABULARY =
      Pattern.compile(
          Pattern.quote(RdfTerm.RDFS)
              + "(domain|range)|"
              + Pattern.quote(RdfTerm.OWL)
              + "(on(Property|Class|DataRange|Datatype)|(some|all)ValuesFrom|has(Value|Self|Key)"
              + "|\\w*[cC]ardinality|(union|intersection|complement|one|disjointUnion)Of|members"
              + "|disjointWith|propertyDisjointWith|propertyChainAxiom|differentFrom|imports"
              + "|Restriction|Ontology|Axiom|All\\w+"
              + "|(\\w*Functional|Transitive|Symmetric|Asymmetric|Reflexive|Irreflexive)Property)");

  private final Set<GraphPart> parts = EnumSet.noneOf(GraphPart.class);

  private final ExprVisitor functionChecker =
      new ExprVisitorBase() {
        @Override
        public void visit(ExprFunctionN expression) {
          if (expression instanceof E_Function function) {
            checkFunction(function.getFunctionIRI());
          }
        }
      };

  private QueryAnalysis() {}

  /** Throws {@link BadInputException} if {@code query} is refused. */
  static Set<GraphPart> findParts(Query query) {
    if (query.hasDatasetDescription()) {
      throw createScopeError("FROM");
    }
    QueryAnalysis analysis = new QueryAnalysis();
    if (query.isDescribeType()) {
      analysis.addAllParts();
    }
    if (query.getQueryPattern() != null) {
      Walker.walk(Algebra.compile(query), analysis, analysis.functionChecker);
    }
    return analysis.parts;
  }

  @Override
  public void visit(OpService service) {
    throw createScopeError("SERVICE");
  }

  @Override
  public void visit(OpGraph graph) {
    throw createScopeError("GRAPH");
  }

  /** Jena's walker skips sort conditions. */
  @Override
  public void visit(OpOrder order) {
    order.getConditions().forEach(each -> Walker.walk(each.getExpression(), this, functionChecker));
  }

  /** Jena's walker skips the arguments of aggregates. */
  @Override
  public void visit(OpGroup group) {
    group
        .getAggregators()
        .forEach(each -> Walker.walk(each.getAggregator().getExprList(), this, functionChecker));
  }

  @Override
  public void visit(OpBGP patterns) {
    for (Triple pattern : patterns.getPattern()) {
      addPredicate(pattern.getPredicate());
      checkVocabulary(pattern.getObject());
    }
  }

  @Override
  public void visit(OpPath operator) {
    TriplePath pattern = operator.getTriplePath();
    addPath(pattern.getPath());
    checkVocabulary(pattern.getObject());
    // An empty path between two variables matches every node of the graph.
    if (pattern.getSubject().isVariable()
        && pattern.getObject().isVariable()
        && matchesEmptyPath(pattern.getPath())) {
      addAllParts();
    }
  }

  private void addPath(Path path) {
    switch (path) {
      case P_Path0 link -> addPredicate(link.getNode());
      case P_Path1 unary -> addPath(unary.getSubPath());
      case P_Path2 binary -> {
        addPath(binary.getLeft());
        addPath(binary.getRight());
      }
      default -> addAllParts();
    }
  }

  private static boolean matchesEmptyPath(Path path) {
    return switch (path) {
      case P_ZeroOrMore1 _, P_ZeroOrOne _ -> true;
      case P_Path1 unary -> matchesEmptyPath(unary.getSubPath());
      case P_Alt union -> matchesEmptyPath(union.getLeft()) || matchesEmptyPath(union.getRight());
      case P_Path2 sequence ->
          matchesEmptyPath(sequence.getLeft()) && matchesEmptyPath(sequence.getRight());
      default -> false;
    };
  }

  private void addPredicate(Node predicate) {
    checkVocabulary(predicate);
    if (predicate.isURI()) {
      parts.add(GraphPart.getByPredicate(predicate.getURI()));
    } else {
      addAllParts();
    }
  }

  private void addAllParts() {
    parts.addAll(EnumSet.allOf(GraphPart.class));
  }

  private static void checkVocabulary(Node node) {
    if (node.isURI() && MISSING_VOCABULARY.matcher(node.getURI()).matches()) {
      throw new BadInputException(
          "the query uses <"
              + node.getURI()
              + ">, which the graph lacks: it has the assertions, the annotations and the"
              + " hierarchies of classes and properties, and no other axioms");
    }
  }

  private static void checkFunction(String iri) {
    if (!STANDARD_FUNCTION.matcher(iri).matches() || !FunctionRegistry.get().isRegistered(iri)) {
      throw new BadInputException(
          "the query calls <"
              + iri
              + ">, which is not a supported function: use those of SPARQL 1.1 and XPath");
    }
  }

  private static BadInputException createScopeError(String keyword) {
    return new BadInputException(
        "the query has " + keyword + ", but only the loaded ontology and data can be queried");
  }
}
