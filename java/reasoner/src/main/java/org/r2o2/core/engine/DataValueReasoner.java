package org.r2o2.core.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.r2o2.core.abox.AboxAbstraction;
import org.r2o2.core.clauses.DataAtoms;
import org.r2o2.core.clauses.IncompleteException;
import org.r2o2.core.data.DataRestriction;
import org.r2o2.core.data.DataTheory;
import org.r2o2.core.data.ValueGroup;
import org.r2o2.core.datatypes.DataValue;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.model.AboxModel;
import org.r2o2.core.model.Individual;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.DataProblems;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;

/**
 * Finds the data values of individuals: those in the stored model that no other model takes away.
 */
public final class DataValueReasoner {
  private final Engine engine;
  private final DataAtoms data;
  private final DataTheory theory;

  DataValueReasoner(Engine engine) {
    this.engine = engine;
    data = engine.clauses.getData();
    theory = data.theory;
  }

  /** Whether the hierarchy of data properties puts one term at or below another. */
  public boolean isSubProperty(int subTerm, int superTerm) {
    int sub = theory.properties.find(subTerm);
    int property = theory.properties.find(superTerm);
    return sub != LongIntMap.ABSENT
        && property != LongIntMap.ABSENT
        && theory.properties.getClosure(sub).get(property);
  }

  /**
   * Whether the model has two equal individuals that need not be equal. An abstraction has none.
   */
  public boolean hasUncertainEquality() {
    AboxModel model = engine.builder.model;
    return IntStream.range(0, model.size())
        .mapToObj(model::getIndividual)
        .anyMatch(individual ->
            !individual.certainLabel.containsAll(
                individual.representative.label.findNominals(engine.clauses).toArray()));
  }

  public int getPropertyTerm(DataRestriction demand) {
    return theory.properties.getTerm(demand.properties[0]);
  }

  /**
   * The demands for the known values of a declared individual, some of which may repeat; null if
   * the stored model gives it another value that it may be unable to avoid.
   */
  public List<DataRestriction> lookUpValues(int individualTerm) {
    int index = engine.clauses.getIndividual(engine.findAtom(individualTerm));
    AboxAbstraction abstraction = engine.abstraction;
    Individual individual = abstraction == null ? engine.builder.model.getIndividual(index) : null;
    ConceptSet certainLabel =
        individual == null ? abstraction.getCertainLabel(index) : individual.certainLabel;
    ConceptSet label =
        (individual == null ? abstraction.getElement(index) : individual.representative).label;
    IntList values =
        individual == null
            ? abstraction.graph.getValues(abstraction.graph.findRepresentative(index))
            : new IntList();
    List<DataRestriction> known = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      known.add(theory.getRestriction(values.get(i)));
    }
    if (DataProblems.hasRestriction(
        label, theory, demand -> demand.value != null && !certainLabel.contains(demand.atom))) {
      return null;
    }
    DataProblems.forEachRestriction(
        certainLabel,
        theory,
        demand -> {
          if (demand.value != null) {
            known.add(demand);
          }
        });
    for (int[] problem : DataProblems.findWithUnknownValues(label, engine.clauses)) {
      IntList atoms = new IntList().addAll(values);
      int family = theory.getRestriction(problem[0]).family;
      atoms.retainIf(atom -> theory.getRestriction(atom).family == family);
      if (mayForceValue(atoms.addAll(problem).toSortedSet(), known)) {
        return null;
      }
    }
    return known;
  }

  /**
   * Whether the problem's solution exhausts a region, or gives a known value a further property.
   */
  private boolean mayForceValue(int[] problem, List<DataRestriction> known) {
    List<ValueGroup> groups = theory.findValues(problem, data.getMinRegionSize());
    for (ValueGroup group : groups) {
      BitSet uncertainProperties = (BitSet) group.properties.clone();
      known.stream()
          .filter(demand -> demand.value.equals(group.value))
          .forEach(demand ->
              uncertainProperties.andNot(theory.properties.getClosure(demand.properties[0])));
      if (!uncertainProperties.isEmpty() && !listUnavoidableValues(group, groups).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** The values that the search has met but that no literal spells. */
  public List<DataValue> listUnspelledValues() {
    return data.listUnspelledValues();
  }

  /**
   * By named individual, its values of a property, each with a literal or {@link TermTable#ABSENT}.
   */
  public Map<Integer, Map<DataValue, Integer>> findValues(int propertyTerm) {
    int property = theory.properties.find(propertyTerm);
    if (property == LongIntMap.ABSENT || !theory.hasDemands(property)) {
      return Map.of();
    }
    engine.completeAbox();
    return engine.runQuery(() -> findValuesInScope(property));
  }

  private Map<Integer, Map<DataValue, Integer>> findValuesInScope(int property) {
    AboxModel model = engine.builder.model;
    Map<Integer, Map<DataValue, Integer>> found = new HashMap<>();
    Map<DataValue, Integer> absences = new HashMap<>();
    Map<Integer, DataValue> valuesByAbsence = new HashMap<>();
    Map<DataValue, Integer> literals = new HashMap<>();
    Map<Integer, int[]> pending = new LinkedHashMap<>();
    for (int index = 0; index < model.size(); index++) {
      engine.saturator.budget.checkLimits();
      int term = engine.clausifier.signature.getIndividualTerm(index);
      if (term == TermTable.ABSENT
          || engine.terms.getKind(term) != Kind.NAMED_INDIVIDUAL
          || engine.terms.getKey(term) == null) {
        continue;
      }
      Individual individual = model.getIndividual(index);
      ConceptSet label = individual.representative.label;
      if (!hasDemand(label, property)) {
        continue;
      }
      Map<DataValue, Integer> certain = findDemandedValues(individual.certainLabel, property);
      Map<DataValue, Integer> candidates = findCandidates(label, property);
      candidates.keySet().removeAll(certain.keySet());
      if (!certain.isEmpty() || !candidates.isEmpty()) {
        found.put(term, certain);
      }
      if (!candidates.isEmpty()) {
        literals.putAll(candidates);
        pending.put(
            index,
            candidates.keySet().stream()
                .mapToInt(value ->
                    absences.computeIfAbsent(value, unused -> data.createAbsence(property, value)))
                .toArray());
      }
    }
    absences.forEach((value, atom) -> valuesByAbsence.put(atom, value));
    new CounterexampleSearch(engine, pending, true)
        .withRestart()
        .findIrrefutable()
        .forEach((index, atoms) ->
            atoms.stream()
                .mapToObj(valuesByAbsence::get)
                .forEach(value ->
                    found
                        .get(engine.clausifier.signature.getIndividualTerm(index))
                        .put(value, literals.get(value))));
    return found;
  }

  private boolean hasDemand(ConceptSet label, int property) {
    return DataProblems.hasRestriction(
        label,
        theory,
        demand ->
            demand.type == DataRestriction.Type.DEMAND
                && theory.properties.getClosure(demand.properties[0]).get(property));
  }

  private Map<DataValue, Integer> findDemandedValues(ConceptSet label, int property) {
    Map<DataValue, Integer> values = new HashMap<>();
    DataProblems.forEachRestriction(
        label,
        theory,
        demand -> {
          if (demand.value != null
              && theory.properties.getClosure(demand.properties[0]).get(property)) {
            values.put(demand.value, demand.literal);
          }
        });
    return values;
  }

  /** The values that a label cannot do without, unless other atoms change. */
  private Map<DataValue, Integer> findCandidates(ConceptSet label, int property) {
    Map<DataValue, Integer> candidates = findDemandedValues(label, property);
    IntList atoms = new IntList();
    DataProblems.forEachRestriction(
        label,
        theory,
        restriction -> {
          if (restriction.family == theory.properties.getFamily(property)) {
            atoms.add(restriction.atom);
          }
        });
    int[] problem = atoms.toSortedSet();
    List<ValueGroup> groups =
        theory.hasOnlyKnownValues(problem)
            ? List.of()
            : theory.findValues(problem, data.getMinRegionSize());
    for (ValueGroup group : groups) {
      if (group.properties.get(property)) {
        listUnavoidableValues(group, groups)
            .forEach(value -> candidates.putIfAbsent(value, findLiteral(value, problem)));
      }
    }
    return candidates;
  }

  private List<DataValue> listUnavoidableValues(ValueGroup group, List<ValueGroup> groups) {
    if (group.value != null) {
      return List.of(group.value);
    }
    long usedCount =
        groups.stream()
            .filter(other -> other.region == group.region)
            .mapToLong(other -> other.count)
            .sum();
    if (group.region.hasAtLeast(usedCount + 1)) {
      return List.of();
    }
    if (usedCount > DataTheory.MAX_LISTED_VALUES) {
      throw new IncompleteException("an individual has " + usedCount + " values of one property");
    }
    return group.region.listValues((int) usedCount);
  }

  private int findLiteral(DataValue value, int[] problem) {
    return Arrays.stream(problem)
        .mapToObj(theory::getRestriction)
        .filter(demand -> value.equals(demand.value))
        .mapToInt(demand -> demand.literal)
        .findFirst()
        .orElse(TermTable.ABSENT);
  }
}
