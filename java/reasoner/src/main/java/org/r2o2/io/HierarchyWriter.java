package org.r2o2.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.r2o2.io.output.TextOutput;
import org.r2o2.owlapi.Owl;
import org.r2o2.taxonomy.ClassTaxonomies;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.vocab.Namespaces;

/**
 * Writes the axioms of {@link ClassTaxonomies#toAxioms}. For functional syntax and RDF/XML it does
 * so directly: the OWL API would first index and sort them, which takes as long as classifying.
 */
public final class HierarchyWriter {
  private static final String OWL_NAMESPACE = Namespaces.OWL.toString();
  private static final String NOTHING_IRI = OWL_NAMESPACE + "Nothing";
  private static final String RDF_HEADER =
      "<?xml version=\"1.0\"?>\n"
          + "<rdf:RDF xmlns:owl=\"http://www.w3.org/2002/07/owl#\"\n"
          + "     xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\"\n"
          + "     xmlns:rdfs=\"http://www.w3.org/2000/01/rdf-schema#\">\n"
          + "    <owl:Ontology/>\n";

  private static final Comparator<Group> BY_REPRESENTATIVE =
      (first, second) -> first.representative.compareTo(second.representative);

  private static final byte[] DECLARATION_START = TextOutput.encode("Declaration(Class(<");
  private static final byte[] DECLARATION_END = TextOutput.encode(">))\n");
  private static final byte[] SUBCLASS_START = TextOutput.encode("SubClassOf(<");
  private static final byte[] IRI_SEPARATOR = TextOutput.encode("> <");
  private static final byte[] AXIOM_END = TextOutput.encode(">)\n");

  /** By ASCII character: whether an IRI may contain it unescaped in both syntaxes. */
  private static final boolean[] IS_PLAIN = new boolean[128];

  static {
    for (char c = 0; c < IS_PLAIN.length; c++) {
      IS_PLAIN[c] = Character.isLetterOrDigit(c) || "/:#._-~?=+,;@!$*'()".indexOf(c) >= 0;
    }
  }

  /** Sorted, so that the same hierarchy gives the same bytes from every component. */
  private final List<Group> groups = new ArrayList<>();

  private HierarchyWriter(Taxonomy<OWLClass> taxonomy) {
    for (List<OWLClass> members : taxonomy.groups()) {
      groups.add(new Group(members, taxonomy.getParentIndexes(groups.size()), groups));
    }
    groups.sort(BY_REPRESENTATIVE);
  }

  /** As {@link OntologyWriter#write}. */
  public static void write(Taxonomy<OWLClass> taxonomy, Path outputFile) {
    OntologyWriter.check(outputFile);
    String name = outputFile.toString().toLowerCase(Locale.ROOT);
    boolean functional = name.endsWith(".ofn");
    HierarchyWriter writer =
        functional || name.endsWith(".owl") || name.endsWith(".rdf")
            ? new HierarchyWriter(taxonomy)
            : null;
    if (writer == null || !writer.groups.stream().allMatch(Group::isPlain)) {
      OntologyWriter.write(ClassTaxonomies.toAxioms(taxonomy), outputFile);
      return;
    }
    OutputFiles.write(outputFile, functional ? writer::writeFunctional : writer::writeRdfXml);
  }

  private void writeFunctional(TextOutput output) {
    output.append("Ontology(\n");
    groups.forEach(group -> writeDeclarations(group, output));
    groups.forEach(group -> writeAxioms(group, output));
    output.append(")\n");
  }

  private static void writeDeclarations(Group group, TextOutput output) {
    for (String member : group.members) {
      if (!member.startsWith(OWL_NAMESPACE)) {
        output.append(DECLARATION_START).append(member).append(DECLARATION_END);
      }
    }
  }

  private static void writeAxioms(Group group, TextOutput output) {
    if (group.members.length > 1) {
      output.append("EquivalentClasses(<" + String.join("> <", group.members)).append(AXIOM_END);
    }
    for (String member : group.members) {
      byte[] encodedMember = TextOutput.encode(member);
      for (String parent : group.parents) {
        output.append(SUBCLASS_START).append(encodedMember).append(IRI_SEPARATOR);
        output.append(parent).append(AXIOM_END);
      }
    }
  }

  private void writeRdfXml(TextOutput output) {
    output.append(RDF_HEADER);
    groups.forEach(group -> writeClassElements(group, output));
    output.append("</rdf:RDF>\n");
  }

  private static void writeClassElements(Group group, TextOutput output) {
    for (String member : group.members) {
      boolean hasEquivalent = !member.equals(group.representative);
      if (hasEquivalent || group.parents.length > 0) {
        output.append("    <owl:Class rdf:about=\"" + member + "\">\n");
        if (hasEquivalent) {
          output.append(formatProperty("owl:equivalentClass", group.representative));
        }
        for (String parent : group.parents) {
          output.append(formatProperty("rdfs:subClassOf", parent));
        }
        output.append("    </owl:Class>\n");
      }
    }
  }

  private static String formatProperty(String property, String target) {
    return "        <" + property + " rdf:resource=\"" + target + "\"/>\n";
  }

  /** Equivalent classes and their direct parents, as sorted IRIs. */
  private static final class Group {
    private final String[] members;
    private final String[] parents;
    private final String representative;

    /** {@code parentIndexes} refer to {@code earlierGroups}. */
    Group(List<OWLClass> classes, int[] parentIndexes, List<Group> earlierGroups) {
      members = new String[classes.size()];
      for (int i = 0; i < members.length; i++) {
        members[i] = classes.get(i).getIRI().toString();
      }
      Arrays.sort(members);
      representative =
          members.length == 1 ? members[0] : chooseRepresentative(classes).getIRI().toString();
      parents = new String[representative.equals(NOTHING_IRI) ? 0 : parentIndexes.length];
      for (int i = 0; i < parents.length; i++) {
        parents[i] = earlierGroups.get(parentIndexes[i]).representative;
      }
      Arrays.sort(parents);
    }

    private static OWLClass chooseRepresentative(List<OWLClass> classes) {
      if (classes.contains(Owl.THING)) {
        return Owl.THING;
      }
      return classes.contains(Owl.NOTHING) ? Owl.NOTHING : Collections.min(classes);
    }

    /** Whether no IRI needs escaping, and none could be refused or read back as another. */
    boolean isPlain() {
      for (String iri : members) {
        if (!iri.startsWith("http://") && !iri.startsWith("https://") && !iri.startsWith("urn:")
            || iri.indexOf('#') != iri.lastIndexOf('#')
            || iri.startsWith(OWL_NAMESPACE)
                && !iri.endsWith("#Thing")
                && !iri.endsWith("#Nothing")) {
          return false;
        }
        char[] characters = iri.toCharArray();
        for (int i = 0; i < characters.length; i++) {
          char c = characters[i];
          if (!(c < IS_PLAIN.length ? IS_PLAIN[c] : Character.isLetterOrDigit(c))
              && !isEscape(iri, i)) {
            return false;
          }
        }
      }
      return true;
    }

    private static boolean isEscape(String iri, int index) {
      return iri.charAt(index) == '%'
          && iri.substring(index + 1, Math.min(index + 3, iri.length())).matches("\\p{XDigit}{2}");
    }
  }
}
