import java.io.File;
import java.io.PrintWriter;
import org.renci.relationgraph.RelationGraph;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.OWLOntology;
import zio.Unsafe;

/**
 * Streams relation-graph's triples for the ontology in the first argument to the TSV file in the
 * second. Maven Central has the library, but not its command.
 */
public final class RelationGraphMain {
  public static void main(String[] arguments) throws Exception {
    OWLOntology ontology =
        OWLManager.createOWLOntologyManager()
            .loadOntologyFromOntologyDocument(new File(arguments[0]));
    // Java cannot name these nested Scala objects, or a method called "default".
    Object rdfMode =
        Class.forName("org.renci.relationgraph.RelationGraph$Config$RDFMode$")
            .getField("MODULE$")
            .get(null);
    zio.Runtime<Object> runtime =
        (zio.Runtime<Object>) zio.Runtime.class.getMethod("default").invoke(null);
    // These are the default values.
    RelationGraph.Config configuration =
        (RelationGraph.Config)
            RelationGraph.Config.class.getConstructors()[0].newInstance(
                rdfMode, false, true, true, true, false, false);
    Object trace = zio.Trace.empty();
    try (PrintWriter output = new PrintWriter(arguments[1], "UTF-8")) {
      var stream =
          RelationGraph.computeRelations(
              ontology, new scala.collection.immutable.HashSet<>(), configuration);
      var task = stream.map(group -> writeTriples(group, output), trace).runDrain(trace);
      Unsafe.unsafe(
          unsafe -> runtime.unsafe().run(task, trace, unsafe).getOrThrowFiberFailure(unsafe));
    }
    System.exit(0);
  }

  private static PrintWriter writeTriples(RelationGraph.TriplesGroup group, PrintWriter output) {
    group
        .redundant()
        .foreach(
            triple ->
                output.append(
                    triple.getSubject().getURI()
                        + '\t'
                        + triple.getPredicate().getURI()
                        + '\t'
                        + triple.getObject().getURI()
                        + '\n'));
    return output;
  }
}
