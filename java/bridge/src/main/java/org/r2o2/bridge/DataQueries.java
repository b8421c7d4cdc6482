package org.r2o2.bridge;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import org.r2o2.bridge.triples.OutputFile;
import org.r2o2.bridge.triples.OutputFormat;
import org.r2o2.bridge.triples.TermColumns;
import org.r2o2.bridge.triples.TripleAdapter;
import org.r2o2.io.OntologyWriter;
import org.r2o2.io.manager.LoaderManager;
import org.r2o2.queries.AssertionKind;
import org.semanticweb.owlapi.model.AddOntologyAnnotation;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.SetOntologyID;

/**
 * Returns or writes the entailed assertions, and saves the ontology. A {@code kindNames} parameter
 * has names of {@link AssertionKind}s. {@link Workspace#interrupt} cancels a call.
 */
public final class DataQueries {
  private final Workspace workspace;
  private volatile TripleAdapter currentAdapter;

  public DataQueries(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Validates the arguments of {@link #writeAssertions}, before anything is loaded. */
  public static OutputFile checkOutput(Path path, String formatName) {
    return OutputFile.check(path, formatName, OutputFormat.ALL, OutputFormat.NT);
  }

  /** Validates the argument of {@link #writeTypes}, before anything is loaded. */
  public static OutputFile checkTypesOutput(Path path) {
    return OutputFile.check(path, null, OutputFormat.ALL, OutputFormat.OFN);
  }

  /** Returns the assertions as triples, in the form "construct". */
  public ResultTable materialize(String[] kindNames, boolean onlyNew) {
    ReasonerSession session = workspace.getSession();
    return session.runQuery(() ->
        session.executor.run(() -> {
          TermColumns triples = TermColumns.createForTriples();
          streamAssertions(parseKinds(kindNames), onlyNew, new TripleAdapter(triples, false));
          return new ResultTable("construct", triples);
        }));
  }

  /**
   * Streams the assertions to a file, and returns their counts as a JSON object.
   *
   * @param formatName an extension without its dot, or null for that of {@code path}
   */
  public String writeAssertions(Path path, String formatName, String[] kindNames, boolean onlyNew) {
    OutputFile file = checkOutput(path, formatName);
    return writeFile(file, parseKinds(kindNames), onlyNew, file.format().isOntology());
  }

  /** As {@link #writeAssertions}, for the types alone, and as an ontology in every syntax. */
  public String writeTypes(Path path, boolean direct) {
    Set<AssertionKind> kinds = Set.of(direct ? AssertionKind.DIRECT_TYPE : AssertionKind.TYPE);
    return writeFile(checkTypesOutput(path), kinds, false, true);
  }

  /** The number of assertions that the running call has produced. Needs no lock. */
  public long getProgress() {
    TripleAdapter adapter = currentAdapter;
    return adapter == null ? 0 : adapter.getProgress();
  }

  /** The number of anonymous individuals, whose assertions a materialisation does not list. */
  public int countBlankNodes() {
    return workspace.getSession().ontology.getImportsClosure().stream()
        .mapToInt(member -> member.getAnonymousIndividuals().size())
        .sum();
  }

  /** Writes the current axioms of the ontology, its imports and its data as one ontology. */
  public void saveOntology(Path path) {
    OntologyWriter.check(path);
    ReasonerSession session = workspace.getSession();
    session.executor.run(() -> {
      OWLOntology source = session.ontology;
      LoaderManager manager = new LoaderManager();
      OWLOntology merged = manager.createAnonymousOntology();
      manager.applyChange(new SetOntologyID(merged, source.getOntologyID()));
      source
          .getAnnotations()
          .forEach(a -> manager.applyChange(new AddOntologyAnnotation(merged, a)));
      source.getImportsClosure().forEach(member -> manager.addAxioms(merged, member.getAxioms()));
      OntologyWriter.write(merged, Namespaces.collectNamespaces(source), path);
      return null;
    });
  }

  private String writeFile(
      OutputFile file, Set<AssertionKind> kinds, boolean onlyNew, boolean isOntology) {
    ReasonerSession session = workspace.getSession();
    TripleAdapter[] adapter = new TripleAdapter[1];
    return session.runQuery(() ->
        session.executor.run(() -> {
          file.writeTriples(
              Namespaces.collectNamespaces(session.ontology),
              writer -> {
                adapter[0] = new TripleAdapter(writer, isOntology);
                if (isOntology) {
                  writer.writeOntologyHeader();
                }
                streamAssertions(kinds, onlyNew, adapter[0]);
                if (isOntology) {
                  adapter[0].declareSchema();
                }
              });
          return session.toJson(adapter[0].getCounts());
        }));
  }

  private void streamAssertions(Set<AssertionKind> kinds, boolean onlyNew, TripleAdapter adapter) {
    currentAdapter = adapter;
    try {
      workspace.getSession().reasoner.materialize(kinds, onlyNew, adapter);
    } finally {
      currentAdapter = null;
    }
  }

  private static Set<AssertionKind> parseKinds(String[] kindNames) {
    Set<AssertionKind> kinds = EnumSet.noneOf(AssertionKind.class);
    for (String name : kindNames) {
      kinds.add(AssertionKind.valueOf(name));
    }
    return kinds;
  }
}
