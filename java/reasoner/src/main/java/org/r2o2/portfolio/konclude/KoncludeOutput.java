package org.r2o2.portfolio.konclude;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.util.Digraph;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.portfolio.component.ComponentException;
import org.r2o2.portfolio.component.HandOverException;
import org.r2o2.portfolio.process.FunctionalWriter;
import org.r2o2.taxonomy.Answer;
import org.r2o2.taxonomy.Taxonomy;
import org.r2o2.taxonomy.TaxonomyBuilder;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.parameters.Imports;

/**
 * Reads the OWL/XML file that Konclude writes. After an error in its input Konclude still writes a
 * well-formed file, so a result that omits any class or individual is rejected.
 */
public final class KoncludeOutput {
  private final Function<String, OWLClass> classes;
  private final TaxonomyBuilder<OWLClass> hierarchy;
  private final Digraph subclassEdges = new Digraph(1);
  private final Set<OWLClass> mentioned = new HashSet<>();
  private final Map<String, Set<OWLClass>> types = new HashMap<>();

  private KoncludeOutput(
      Path file, Collection<OWLClass> expectedClasses, Function<String, OWLClass> classResolver) {
    Map<String, OWLClass> classesByIri = new HashMap<>();
    classes = iri -> classesByIri.computeIfAbsent(iri, classResolver);
    hierarchy = TaxonomyBuilder.ofClasses(expectedClasses);
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
      factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
      // Java 24 lowered these limits, and escaped characters such as &amp; count towards them.
      for (String limit : List.of("totalEntitySizeLimit", "maxGeneralEntitySizeLimit")) {
        factory.setProperty("http://www.oracle.com/xml/jaxp/properties/" + limit, "0");
      }
      parse(factory.createXMLStreamReader(in));
    } catch (IOException | XMLStreamException e) {
      throw new ComponentException("cannot read Konclude's result", e);
    }
  }

  /** The hierarchy that Konclude's own command wrote for an ontology. */
  public static Taxonomy<OWLClass> read(Path file, OWLOntology ontology) {
    Set<OWLClass> expectedClasses = ontology.getClassesInSignature(Imports.INCLUDED);
    return new KoncludeOutput(file, expectedClasses, KoncludeOutput::getClassByIri)
        .buildTaxonomy(expectedClasses);
  }

  /** The answer to a problem that {@link FunctionalWriter} wrote. */
  static Answer read(Path file, OwlProblem problem) {
    String prefix = FunctionalWriter.NAMESPACE + FunctionalWriter.CLASS_PREFIX;
    KoncludeOutput output =
        new KoncludeOutput(
            file,
            problem.getClasses(),
            iri ->
                iri.startsWith(prefix)
                    ? problem.getClasses().get(Integer.parseInt(iri.substring(prefix.length())))
                    : getClassByIri(iri));
    return problem.getTask() == Task.REALISATION
        ? output.buildTypes(problem)
        : Answer.ofHierarchy(output.buildAcyclicTaxonomy(problem.getClasses()));
  }

  private static OWLClass getClassByIri(String iri) {
    return Owl.FACTORY.getOWLClass(IRI.create(iri));
  }

  private Taxonomy<OWLClass> buildTaxonomy(Collection<OWLClass> expectedClasses) {
    Taxonomy<OWLClass> taxonomy = hierarchy.build();
    for (OWLClass entity : expectedClasses) {
      if (taxonomy.isConsistent() && !entity.isBuiltIn() && !mentioned.contains(entity)) {
        throw new ComponentException("Konclude's result leaves out " + entity);
      }
    }
    return taxonomy;
  }

  /**
   * Konclude can lose the parents of equivalent classes that it tests at the same time, and then
   * writes them as subclasses of each other. Its option for one test at a time has other faults.
   */
  private Taxonomy<OWLClass> buildAcyclicTaxonomy(Collection<OWLClass> expectedClasses) {
    int[] components = subclassEdges.findComponents();
    if (Arrays.stream(components).distinct().count() < components.length) {
      throw new HandOverException("its hierarchy has a cycle of subclasses");
    }
    return buildTaxonomy(expectedClasses);
  }

  private Answer buildTypes(OwlProblem problem) {
    if (!hierarchy.build().isConsistent()
        || types.values().stream()
            .anyMatch(individualTypes -> individualTypes.contains(Owl.NOTHING))) {
      return Answer.ofConsistency(false);
    }
    Set<OWLClass> expectedClasses = new HashSet<>(problem.getClasses());
    Map<OWLNamedIndividual, Set<OWLClass>> all = new HashMap<>();
    for (int i = 0; i < problem.getIndividuals().size(); i++) {
      Set<OWLClass> individualTypes =
          types.get(FunctionalWriter.NAMESPACE + FunctionalWriter.INDIVIDUAL_PREFIX + i);
      if (individualTypes == null) {
        throw new ComponentException(
            "Konclude's result leaves out " + problem.getIndividuals().get(i));
      }
      individualTypes.retainAll(expectedClasses);
      all.put(problem.getIndividuals().get(i), individualTypes);
    }
    return Answer.ofTypes(all);
  }

  private void parse(XMLStreamReader xml) throws XMLStreamException {
    List<OWLClass> operands = new ArrayList<>();
    String individual = null;
    while (xml.hasNext()) {
      int event = xml.next();
      if (event == XMLStreamConstants.START_ELEMENT) {
        if (xml.getLocalName().equals("Class")) {
          operands.add(classes.apply(xml.getAttributeValue(null, "IRI")));
        } else if (xml.getLocalName().equals("NamedIndividual")) {
          individual = xml.getAttributeValue(null, "IRI");
        }
      } else if (event == XMLStreamConstants.END_ELEMENT) {
        switch (xml.getLocalName()) {
          case "Class":
          case "NamedIndividual":
            continue;
          case "SubClassOf":
            hierarchy.addSubsumption(operands.get(0), operands.get(1));
            subclassEdges.addEdge(
                hierarchy.internNode(operands.get(0)), hierarchy.internNode(operands.get(1)));
            mentioned.add(operands.get(0));
            break;
          case "EquivalentClasses":
            operands.forEach(operand -> hierarchy.addEquivalence(operands.get(0), operand));
            mentioned.addAll(operands);
            break;
          case "ClassAssertion":
            types.computeIfAbsent(individual, unused -> new HashSet<>()).addAll(operands);
            break;
          default:
            break;
        }
        operands.clear();
      }
    }
  }
}
