package org.r2o2.io.imports;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.r2o2.io.document.Diagnostics;
import org.r2o2.io.manager.LoaderManager;
import org.r2o2.io.rdf.RdfGraph;
import org.r2o2.io.rdf.RdfGraph.Triple;
import org.r2o2.io.rdf.RdfTerms;
import org.r2o2.io.rdfmapping.AxiomTranslator;
import org.r2o2.io.rdfmapping.SchemaInterpretation;
import org.r2o2.owlapi.store.LazyOntology;
import org.semanticweb.owlapi.model.AddOntologyAnnotation;
import org.semanticweb.owlapi.model.OWLOntology;

/**
 * Keeps the axioms of a schema's RDF graphs for the lazy loads of many data files. Data can change
 * what a schema's triples mean, so there is an entry for each {@link SchemaInterpretation}.
 */
final class SchemaTranslationCache {
  private static final int MAX_ENTRY_COUNT = 4;

  private final int graphCount;
  private final Set<Object> nodes = new HashSet<>();

  /** From the least to the most recently used. */
  private final Map<SchemaInterpretation, Entry> entries = new LinkedHashMap<>();

  private static final class Entry {
    /** One for each graph. */
    final List<OWLOntology> ontologies = new ArrayList<>();

    final Diagnostics diagnostics;

    Entry(Diagnostics diagnostics) {
      this.diagnostics = diagnostics;
    }
  }

  SchemaTranslationCache(List<RdfGraph> schemaGraphs) {
    graphCount = schemaGraphs.size();
    for (RdfGraph graph : schemaGraphs) {
      for (Triple triple : graph.getTriples()) {
        nodes.addAll(List.of(triple.subject, triple.predicate, triple.object));
      }
    }
    // It stands for rdf:_1 and its like.
    nodes.add(RdfTerms.getIri("rdfs:member"));
  }

  /**
   * Gives the ontologies of the schema's graphs their axioms, from the cache or by {@code
   * translateGraph}, and returns the remaining graphs.
   *
   * @param graphs copies of the schema's graphs, followed by those of the data
   */
  synchronized List<RdfGraph> translateSchema(
      List<RdfGraph> graphs,
      LoaderManager manager,
      AxiomTranslator translator,
      Consumer<RdfGraph> translateGraph) {
    List<RdfGraph> schemaGraphs = graphs.subList(0, graphCount);
    List<RdfGraph> dataGraphs = graphs.subList(graphCount, graphs.size());
    SchemaInterpretation key = translator.findInterpretation(schemaGraphs, nodes, dataGraphs);
    Entry entry = entries.remove(key);
    if (entry == null) {
      entry = createEntry(schemaGraphs, manager, translateGraph);
    } else {
      for (int i = 0; i < graphCount; i++) {
        copyContent(entry.ontologies.get(i), schemaGraphs.get(i).getOntology());
      }
    }
    manager.getDiagnostics().addAll(entry.diagnostics);
    if (key != null && !translator.hasPendingLinks()) {
      entries.put(key, entry);
    }
    if (entries.size() > MAX_ENTRY_COUNT) {
      entries.remove(entries.keySet().iterator().next());
    }
    return dataGraphs;
  }

  private static Entry createEntry(
      List<RdfGraph> schemaGraphs, LoaderManager manager, Consumer<RdfGraph> translateGraph) {
    Diagnostics loadDiagnostics = manager.getDiagnostics();
    Entry entry = new Entry(new Diagnostics(loadDiagnostics.isLenient()));
    LoaderManager entryManager = new LoaderManager(true);
    manager.setDiagnostics(entry.diagnostics);
    for (RdfGraph graph : schemaGraphs) {
      ((LazyOntology) graph.getOntology()).resumeLoading();
      translateGraph.accept(graph);
      OWLOntology copy = entryManager.createAnonymousOntology();
      copyContent(graph.getOntology(), copy);
      entry.ontologies.add(copy);
    }
    manager.setDiagnostics(loadDiagnostics);
    return entry;
  }

  private static void copyContent(OWLOntology source, OWLOntology target) {
    ((LazyOntology) target).copyAxioms((LazyOntology) source);
    source
        .getAnnotations()
        .forEach(annotation ->
            target
                .getOWLOntologyManager()
                .applyChange(new AddOntologyAnnotation(target, annotation)));
  }
}
