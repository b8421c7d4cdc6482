package org.r2o2.queries;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.r2o2.core.data.DataRestriction;
import org.r2o2.core.datatypes.DataValue;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.data.DataRanges;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;
import org.r2o2.owlapi.TermsToOwl;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNamedIndividual;

/** Reads the data values of one individual after another off the assertions and the live engine. */
final class KnownValueReader {
  private final EngineQuery query;
  private final CompiledOntology compiled;
  private final TermTable terms;

  // The state for one individual.
  private Map<OWLDataProperty, Set<OWLLiteral>> values;
  private final IntList assertions = new IntList();

  KnownValueReader(EngineQuery query, CompiledOntology compiled) {
    this.query = query;
    this.compiled = compiled;
    terms = compiled.terms;
  }

  /**
   * The values by property, or null if the individual may have others that only a search can prove.
   * Values that preprocessing has erased from class expressions are missing.
   */
  Map<OWLDataProperty, Set<OWLLiteral>> readValues(OWLNamedIndividual subject) {
    int term = query.toDeclaredTerm(subject);
    int[] members = query.engine.instances.lookUpEqualIndividuals(term);
    List<DataRestriction> demands =
        members == null ? null : query.engine.dataValues.lookUpValues(term);
    if (demands == null) {
      return null;
    }
    values = new LinkedHashMap<>();
    assertions.truncate(0);
    for (int member : members) {
      compiled.toldValues.forEachAssertion(member, assertions::add);
    }
    for (int i = 0; i < assertions.size(); i++) {
      int assertion = assertions.get(i);
      OWLLiteral literal = toLiteral(terms.getOperand(assertion, 2));
      compiled
          .getSuperProperties(terms.getOperand(assertion, 0))
          .forEach(property -> add(property, literal));
    }
    if (!demands.isEmpty()) {
      addDerivedValues(demands);
    }
    return values;
  }

  /** A value that an assertion spells in its own way is not listed again. */
  private void addDerivedValues(List<DataRestriction> demands) {
    long[] asserted = new long[assertions.size()];
    for (int i = 0; i < asserted.length; i++) {
      int assertion = assertions.get(i);
      asserted[i] =
          LongIntMap.packPair(terms.getOperand(assertion, 0), terms.getOperand(assertion, 2));
    }
    Arrays.sort(asserted);
    Map<OWLDataProperty, Set<DataValue>> listed = new HashMap<>(4);
    for (DataRestriction demand : demands) {
      int propertyTerm = query.engine.dataValues.getPropertyTerm(demand);
      if (Arrays.binarySearch(asserted, LongIntMap.packPair(propertyTerm, demand.literal)) >= 0) {
        continue;
      }
      for (OWLDataProperty property : compiled.getSuperProperties(propertyTerm)) {
        if (listed.computeIfAbsent(property, this::parseAssertedValues).add(demand.value)) {
          add(
              property,
              demand.literal == TermTable.ABSENT
                  ? EngineQuery.toLiteral(demand.value)
                  : toLiteral(demand.literal));
        }
      }
    }
  }

  private OWLLiteral toLiteral(int literal) {
    Object source = terms.getLiteral(literal).getSource();
    return source instanceof OWLLiteral
        ? (OWLLiteral) source
        : new TermsToOwl(terms).convert(literal);
  }

  private Set<DataValue> parseAssertedValues(OWLDataProperty property) {
    Set<DataValue> parsed = new HashSet<>(4);
    for (int i = 0; values.containsKey(property) && i < assertions.size(); i++) {
      if (compiled.getSuperProperties(terms.getOperand(assertions.get(i), 0)).contains(property)) {
        parsed.add(new DataRanges(terms).parseLiteral(terms.getOperand(assertions.get(i), 2)));
      }
    }
    return parsed;
  }

  private void add(OWLDataProperty property, OWLLiteral literal) {
    // Most properties have one value, for which a hash set would cost more than all else.
    Set<OWLLiteral> known = values.putIfAbsent(property, Set.of(literal));
    if (known != null) {
      Set<OWLLiteral> all = known instanceof LinkedHashSet ? known : new LinkedHashSet<>(known);
      all.add(literal);
      values.put(property, all);
    }
  }
}
