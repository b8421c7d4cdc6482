package org.r2o2.portfolio.worker;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.portfolio.component.ComponentException;
import org.r2o2.portfolio.component.ResultValidator;
import org.r2o2.portfolio.process.FunctionalWriter;
import org.r2o2.taxonomy.Answer;
import org.r2o2.taxonomy.ClassTaxonomies;
import org.r2o2.taxonomy.TaxonomyBuilder;
import org.semanticweb.owlapi.functional.parser.OWLFunctionalSyntaxOWLParser;
import org.semanticweb.owlapi.io.StreamDocumentSource;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyLoaderConfiguration;

/**
 * The messages between host and worker. A job is a header and the problem in functional syntax. A
 * reply is one line with a checksum, in which classes and individuals are numbers.
 */
final class WorkerProtocol {
  static final byte[] CANCEL = {};
  static final String REPLY = "r2o2-reply ";

  private static final String FAILED = "failed ";
  private static final String INCONSISTENT = "inconsistent";
  private static final String PAIRS = "pairs";

  private WorkerProtocol() {}

  static byte[] encodeJob(
      String component,
      List<String> launchArguments,
      Problem problem,
      CancellationToken cancellation)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream header = new DataOutputStream(bytes);
    header.writeUTF(component);
    header.writeInt(launchArguments.size());
    for (String argument : launchArguments) {
      header.writeUTF(argument);
    }
    header.writeUTF(problem.getTask().name());
    header.writeInt(problem.getClasses().length);
    header.writeInt(problem.needsAllIndividuals() ? problem.getIndividuals().length : 0);
    try (Writer text = new OutputStreamWriter(bytes, StandardCharsets.UTF_8)) {
      FunctionalWriter.writeProblem(problem, false, text, cancellation);
    }
    return bytes.toByteArray();
  }

  static String executeJob(
      byte[] job, WorkerServer.JobSolver solver, CancellationToken cancellation)
      throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(job));
    String name = in.readUTF();
    List<String> launchArguments = new ArrayList<>();
    for (int argumentCount = in.readInt(); argumentCount > 0; argumentCount--) {
      launchArguments.add(in.readUTF());
    }
    Task task = Task.valueOf(in.readUTF());
    List<OWLClass> classes =
        createNumberedEntities(
            FunctionalWriter.CLASS_PREFIX, in.readInt(), Owl.FACTORY::getOWLClass);
    List<OWLNamedIndividual> individuals =
        createNumberedEntities(
            FunctionalWriter.INDIVIDUAL_PREFIX, in.readInt(), Owl.FACTORY::getOWLNamedIndividual);
    boolean isExternal = !launchArguments.isEmpty();
    OwlProblem problem =
        new OwlProblem(
            OwlProblem.intern(task, isExternal ? List.of() : parse(in), classes, individuals));
    Answer answer = solver.solve(name, launchArguments, problem, in, cancellation);
    return addChecksum(encodeAnswer(ResultValidator.validateAnswer(answer, problem), problem));
  }

  static String encodeFailure(Throwable failure) {
    String cause =
        failure instanceof ComponentException ? failure.getMessage() : failure.toString();
    return addChecksum(FAILED + cause.replaceAll("[^ -~]+", " "));
  }

  static boolean isIntact(String reply) {
    return reply.equals(addChecksum(getContent(reply)));
  }

  private static String getContent(String reply) {
    return reply.substring(reply.indexOf(' ', REPLY.length()) + 1);
  }

  static Answer decodeReply(String reply, OwlProblem problem) {
    String content = getContent(reply);
    if (!isIntact(reply)) {
      throw new ComponentException("its worker process sent a damaged reply");
    }
    if (content.startsWith(FAILED)) {
      throw new ComponentException(content.substring(FAILED.length()));
    }
    if (content.equals(INCONSISTENT)) {
      return Answer.ofHierarchy(ClassTaxonomies.createInconsistent(problem.getClasses()));
    }
    int[] pairs = Arrays.stream(content.split(" ")).skip(1).mapToInt(Integer::parseInt).toArray();
    List<OWLClass> classes = listClassesWithTopAndBottom(problem);
    if (problem.getTask() == Task.REALISATION) {
      Map<OWLNamedIndividual, Set<OWLClass>> types = new HashMap<>();
      problem.getIndividuals().forEach(individual -> types.put(individual, new HashSet<>()));
      for (int i = 0; i < pairs.length; i += 2) {
        types.get(problem.getIndividuals().get(pairs[i])).add(classes.get(pairs[i + 1]));
      }
      return Answer.ofTypes(types);
    }
    TaxonomyBuilder<OWLClass> builder = TaxonomyBuilder.ofClasses(problem.getClasses());
    for (int i = 0; i < pairs.length; i += 2) {
      builder.addSubsumption(classes.get(pairs[i]), classes.get(pairs[i + 1]));
    }
    return Answer.ofHierarchy(builder.build());
  }

  private static String encodeAnswer(Answer answer, OwlProblem problem) {
    if (!answer.isConsistent()) {
      return INCONSISTENT;
    }
    Map<OWLClass, Integer> numbers = new HashMap<>();
    listClassesWithTopAndBottom(problem).forEach(entity -> numbers.put(entity, numbers.size()));
    StringBuilder pairs = new StringBuilder(PAIRS);
    BiConsumer<Integer, OWLClass> add =
        (first, second) -> pairs.append(' ').append(first).append(' ').append(numbers.get(second));
    if (problem.getTask() != Task.REALISATION) {
      answer.getTaxonomy().forEachLink((sub, sup) -> add.accept(numbers.get(sub), sup));
    } else {
      for (int i = 0; i < problem.getIndividuals().size(); i++) {
        for (OWLClass type : answer.getTypes().get(problem.getIndividuals().get(i))) {
          add.accept(i, type);
        }
      }
    }
    return pairs.toString();
  }

  private static String addChecksum(String content) {
    return REPLY + content.hashCode() + " " + content;
  }

  private static List<OWLClass> listClassesWithTopAndBottom(OwlProblem problem) {
    List<OWLClass> classes = new ArrayList<>(List.of(Owl.THING, Owl.NOTHING));
    classes.addAll(problem.getClasses());
    return classes;
  }

  private static <E> List<E> createNumberedEntities(char kind, int count, Function<IRI, E> entity) {
    return IntStream.range(0, count)
        .mapToObj(i -> entity.apply(IRI.create(FunctionalWriter.NAMESPACE + kind + i)))
        .collect(Collectors.toList());
  }

  private static List<OWLAxiom> parse(InputStream text) throws IOException {
    OWLOntology ontology = Owl.createEmptyOntology();
    new OWLFunctionalSyntaxOWLParser()
        .parse(new StreamDocumentSource(text), ontology, new OWLOntologyLoaderConfiguration());
    return new ArrayList<>(ontology.getLogicalAxioms());
  }
}
