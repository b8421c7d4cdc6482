package org.r2o2.bridge.sparql;

import java.util.NoSuchElementException;
import org.apache.jena.datatypes.TypeMapper;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.graph.impl.GraphBase;
import org.apache.jena.util.iterator.ExtendedIterator;
import org.apache.jena.util.iterator.NiceIterator;
import org.r2o2.bridge.triples.RdfTerm;
import org.r2o2.bridge.triples.TermColumns;

/** A read-only Jena graph over columns of term ids, which take 24 bytes for each triple. */
public final class IndexedGraph extends GraphBase {
  private final TermColumns triples;
  private final TripleIndex index;

  /** By term id; each is created on first use. */
  private final Node[] nodes;

  /** {@code triples} must not change afterwards. */
  public IndexedGraph(TermColumns triples) {
    this.triples = triples;
    index = new TripleIndex(triples);
    nodes = new Node[triples.getTerms().size()];
  }

  static RdfTerm toTerm(Node node) {
    if (node.isLiteral()) {
      return RdfTerm.ofLiteral(
          node.getLiteralLexicalForm(), node.getLiteralDatatypeURI(), node.getLiteralLanguage());
    }
    return node.isBlank()
        ? RdfTerm.ofBlankNode(node.getBlankNodeLabel())
        : RdfTerm.ofIri(node.getURI());
  }

  @Override
  protected ExtendedIterator<Triple> graphBaseFind(Triple pattern) {
    Node[] patternNodes = {pattern.getSubject(), pattern.getPredicate(), pattern.getObject()};
    int[] ids = {TripleIndex.ANY, TripleIndex.ANY, TripleIndex.ANY};
    for (int column = 0; column < ids.length; column++) {
      if (patternNodes[column].isConcrete()) {
        ids[column] = triples.findId(toTerm(patternNodes[column]));
        if (ids[column] == TermColumns.UNBOUND) {
          return NiceIterator.emptyIterator();
        }
      }
    }
    TripleIndex.Range range = index.findRows(ids);
    return new NiceIterator<>() {
      private int position = range.start();

      @Override
      public boolean hasNext() {
        return position < range.end();
      }

      @Override
      public Triple next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        int row = range.rows()[position++];
        return Triple.create(getNode(row, 0), getNode(row, 1), getNode(row, 2));
      }
    };
  }

  private Node getNode(int row, int column) {
    int id = triples.getId(row, column);
    if (nodes[id] == null) {
      nodes[id] = toNode(triples.getTerms().get(id));
    }
    return nodes[id];
  }

  private static Node toNode(RdfTerm term) {
    return switch (term.kind()) {
      case IRI -> NodeFactory.createURI(term.text());
      case BLANK_NODE -> NodeFactory.createBlankNode(term.text());
      case LITERAL ->
          term.language().isEmpty()
              ? NodeFactory.createLiteralDT(
                  term.text(), TypeMapper.getInstance().getSafeTypeByName(term.datatype()))
              : NodeFactory.createLiteralLang(term.text(), term.language());
    };
  }
}
