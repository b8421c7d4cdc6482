// Times one justification of each of some inferred subsumptions, warm, against ELK's proofs.
// usage: java -cp "$(r2o2 classpath)" scripts/TimeJustifications.java FILE [COUNT]

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import org.liveontologies.puli.InferenceJustifiers;
import org.liveontologies.puli.pinpointing.MinimalSubsetEnumerators;
import org.r2o2.R2O2ReasonerFactory;
import org.r2o2.explain.Justifier;
import org.r2o2.io.OntologyLoader;
import org.r2o2.owlapi.Owl;
import org.semanticweb.elk.owlapi.ElkProver;
import org.semanticweb.elk.owlapi.ElkProverFactory;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.InferenceType;

void main(String[] arguments) {
  OWLOntology ontology = new OntologyLoader().load(Path.of(arguments[0]));
  int count = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 500;
  ElkProver elk = new ElkProverFactory().createReasoner(ontology);
  elk.precomputeInferences(InferenceType.CLASS_HIERARCHY);
  List<OWLAxiom> goals = selectGoals(ontology, elk, 2 * count);
  Justifier justifier = new Justifier(ontology, new R2O2ReasonerFactory()::createReasoner);
  // The first half warms both up, and includes R2O2's compilation of the ontology.
  for (int half = 0; half < 2; half++) {
    List<OWLAxiom> part = goals.subList(half * count, (half + 1) * count);
    String phase = half == 0 ? "warm-up" : "warm";
    printTimes("R2O2, " + phase, part, goal -> justifier.justify(goal, 1).getFirst().size());
    printTimes("ELK, " + phase, part, goal -> justifyWithElk(elk, goal));
  }
  elk.dispose();
}

/** Distinct subsumptions that are not asserted: a random class and one of its superclasses. */
List<OWLAxiom> selectGoals(OWLOntology ontology, ElkProver elk, int count) {
  Random random = new Random(0);
  List<OWLClass> classes = new ArrayList<>(new TreeSet<>(ontology.getClassesInSignature()));
  List<OWLAxiom> goals = new ArrayList<>();
  for (int attempt = 0; goals.size() < count; attempt++) {
    if (attempt > 100 * count) {
      throw new IllegalArgumentException("found only " + goals.size() + " of " + count + " goals");
    }
    OWLClass sub = classes.get(random.nextInt(classes.size()));
    List<OWLClass> supers = new ArrayList<>(new TreeSet<>(elk.getDelegate().getSuperClasses(sub, false).getFlattened()));
    supers.remove(Owl.THING);
    if (!supers.isEmpty()) {
      OWLAxiom goal = Owl.subClassOf(sub, supers.get(random.nextInt(supers.size())));
      if (!ontology.containsAxiom(goal) && !goals.contains(goal)) {
        goals.add(goal);
      }
    }
  }
  return goals;
}

/** The size of the first justification that PULi enumerates from ELK's proof. */
int justifyWithElk(ElkProver elk, OWLAxiom goal) {
  List<Integer> sizes = new ArrayList<>();
  var proof = elk.getProof(goal);
  MinimalSubsetEnumerators.enumerateJustifications(
      goal,
      proof,
      InferenceJustifiers.<OWLAxiom>justifyAssertedInferences(),
      () -> !sizes.isEmpty(),
      justification -> sizes.add(justification.size()));
  proof.dispose();
  return sizes.getFirst();
}

void printTimes(String name, List<OWLAxiom> goals, ToIntFunction<OWLAxiom> justify) {
  var system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
  long cpuStart = system.getProcessCpuTime();
  double[] millis = new double[goals.size()];
  long axiomCount = 0;
  for (int i = 0; i < millis.length; i++) {
    long start = System.nanoTime();
    axiomCount += justify.applyAsInt(goals.get(i));
    millis[i] = (System.nanoTime() - start) / 1e6;
  }
  Arrays.sort(millis);
  System.out.printf(
      "%-14s median %7.2f ms, mean %7.2f ms, mean CPU %7.2f ms, %.1f axioms%n",
      name,
      millis[millis.length / 2],
      Arrays.stream(millis).average().orElseThrow(),
      (system.getProcessCpuTime() - cpuStart) / 1e6 / millis.length,
      (double) axiomCount / millis.length);
}
