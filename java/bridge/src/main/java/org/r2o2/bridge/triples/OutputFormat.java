package org.r2o2.bridge.triples;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.r2o2.io.output.TextOutput;

/** The formats for triples, each named after its file extension. */
public enum OutputFormat {
  NT,
  TTL,
  RDF,
  CSV,
  TSV,
  OWL,
  OFN,
  OWX,
  OMN;

  public static final Set<OutputFormat> ALL = EnumSet.allOf(OutputFormat.class);
  public static final Set<OutputFormat> TABLES = EnumSet.of(CSV, TSV);

  /** The formats that take any triples, and not only assertions. */
  public static final Set<OutputFormat> GRAPHS = EnumSet.range(NT, TSV);

  /** Whether a file of this format is an ontology, which declares its entities. */
  public boolean isOntology() {
    return !GRAPHS.contains(this);
  }

  String getExtension() {
    return "." + name().toLowerCase(Locale.ROOT);
  }

  TripleWriter createWriter(TextOutput output, Map<String, String> namespaces) {
    return switch (this) {
      case NT -> new NTriplesWriter(output);
      case TTL -> new TurtleWriter(output, namespaces);
      case RDF, OWL -> new RdfXmlWriter(output);
      case CSV, TSV -> new TripleTableWriter(output, getExtension());
      case OFN -> new FunctionalWriter(output);
      case OWX -> new OwlXmlWriter(output);
      case OMN -> new ManchesterWriter(output);
    };
  }
}
