package org.r2o2.queries;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.r2o2.core.datatypes.DataValue;
import org.r2o2.core.datatypes.Datatype;
import org.r2o2.core.engine.ClassQuery;
import org.r2o2.core.engine.Engine;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.data.DataRanges;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlToTerms;
import org.r2o2.owlapi.TermsToOwl;
import org.r2o2.portfolio.saturation.SaturationAnswers;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLDataPropertyAssertionAxiom;
import org.semanticweb.owlapi.model.OWLDataPropertyExpression;
import org.semanticweb.owlapi.model.OWLDatatype;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.model.OWLProperty;

/**
 * One query's view of the live engine, in terms of the OWL API. Its terms are discarded afterwards.
 */
final class EngineQuery {
  private static final List<OWLDatatype> DATATYPES =
      Arrays.stream(Datatype.values())
          .map(datatype -> Owl.FACTORY.getOWLDatatype(IRI.create(datatype.getIri())))
          .collect(Collectors.toList());

  final Engine engine;

  private final CompiledOntology compiled;
  private final Snapshot snapshot;
  private final OwlToTerms converter;

  EngineQuery(CompiledOntology compiled, Engine engine, Snapshot snapshot) {
    this.compiled = compiled;
    this.engine = engine;
    this.snapshot = snapshot;
    converter = new OwlToTerms(compiled.terms);
  }

  /** Takes an individual of the ontology. */
  int toDeclaredTerm(OWLNamedIndividual individual) {
    return compiled.terms.findLeaf(individual);
  }

  int toTerm(OWLObject object) {
    int term = converter.convert(object);
    if (!(object instanceof OWLProperty)) {
      compiled.terms.forEachSubterm(term, this::requireNoRulesIfFresh);
    }
    return term;
  }

  ClassQuery toQuery(OWLClassExpression expression) {
    int term = toTerm(expression);
    return isPositive -> compiled.preprocessor.translateExpression(term, isPositive);
  }

  List<OWLClass> toClasses(int[] terms) {
    return SaturationAnswers.toClasses(compiled.terms, terms);
  }

  List<List<OWLClass>> toClassGroups(List<int[]> groups) {
    List<List<OWLClass>> converted = new ArrayList<>(groups.size());
    groups.forEach(group -> converted.add(toClasses(group)));
    return converted;
  }

  static OWLLiteral toLiteral(DataValue value) {
    return value.getLanguage().isEmpty()
        ? Owl.FACTORY.getOWLLiteral(
            value.getLexicalForm(), DATATYPES.get(value.getDatatype().ordinal()))
        : Owl.FACTORY.getOWLLiteral(value.getLexicalForm(), value.getLanguage());
  }

  /**
   * Settles some properties, and gives each subject its pairs of a property and a value, in one
   * list.
   */
  Function<OWLNamedIndividual, List<OWLEntity>> settleObjectValues(
      List<OWLObjectProperty> properties) {
    IntFunction<long[]> values =
        engine.objectValues.settleValues(properties.stream().mapToInt(this::toTerm).toArray());
    return subject -> {
      long[] pairs = values.apply(toDeclaredTerm(subject));
      List<OWLEntity> entities = new ArrayList<>(2 * pairs.length);
      for (long pair : pairs) {
        OWLNamedIndividual value = toIndividual((int) pair);
        if (value != null) {
          entities.add(properties.get((int) (pair >> Integer.SIZE)));
          entities.add(value);
        }
      }
      return entities;
    };
  }

  /** Settles the property for all subjects, and returns the values of one. */
  Set<OWLNamedIndividual> settleObjectValues(
      OWLNamedIndividual subject, OWLObjectPropertyExpression property) {
    long[] pairs =
        engine.objectValues.settleValues(new int[] {toTerm(property)}).apply(toTerm(subject));
    return toIndividuals(Arrays.stream(pairs).mapToInt(pair -> (int) pair).toArray());
  }

  /** The individual and those that are equal to it; null if that needs a search. */
  Set<OWLNamedIndividual> lookUpEqualIndividuals(OWLNamedIndividual individual) {
    int[] members = engine.instances.lookUpEqualIndividuals(toDeclaredTerm(individual));
    if (members == null) {
      return null;
    }
    return members.length == 1 ? Set.of(individual) : toIndividuals(members);
  }

  KnownValueReader createValueReader() {
    return new KnownValueReader(this, compiled);
  }

  boolean isEncoded(OWLDataProperty property) {
    return compiled.preprocessor.isEncoded(toTerm(property));
  }

  /** Whether {@link #findDataValues} is complete for the property. */
  boolean keepsAllValues(OWLDataProperty property) {
    return compiled.preprocessor.keepsAllValues(toTerm(property));
  }

  /**
   * The values that the engine knows of, spelled as in the subject's own assertions where it has
   * any. Returns null for a property that is encoded as an object property.
   */
  Map<OWLNamedIndividual, Set<OWLLiteral>> findDataValues(
      OWLDataProperty property,
      Map<OWLDataPropertyExpression, List<OWLDataPropertyAssertionAxiom>> assertions) {
    int propertyTerm = toTerm(property);
    if (compiled.preprocessor.isEncoded(propertyTerm)) {
      return null;
    }
    Map<Integer, Map<DataValue, Integer>> values = engine.dataValues.findValues(propertyTerm);
    Map<OWLNamedIndividual, Set<OWLLiteral>> found = new HashMap<>();
    DataRanges ranges = new DataRanges(compiled.terms);
    assertions.forEach((source, axioms) -> {
      for (OWLDataPropertyAssertionAxiom axiom :
          engine.dataValues.isSubProperty(toTerm(source), propertyTerm)
              ? axioms
              : List.<OWLDataPropertyAssertionAxiom>of()) {
        Map<DataValue, Integer> known = values.get(converter.convert(axiom.getSubject()));
        if (known != null) {
          int literal = converter.convert(axiom.getObject());
          if (known.size() == 1 && known.containsValue(literal)) {
            known.clear();
          } else {
            known.remove(ranges.parseLiteral(literal));
          }
          found
              .computeIfAbsent(axiom.getSubject().asOWLNamedIndividual(), unused -> new HashSet<>())
              .add(axiom.getObject());
        }
      }
    });
    TermsToOwl toOwl = new TermsToOwl(compiled.terms);
    values.forEach((subject, literals) ->
        literals.forEach((value, literal) ->
            found
                .computeIfAbsent(
                    (OWLNamedIndividual) compiled.terms.getKey(subject), unused -> new HashSet<>())
                .add(
                    literal == TermTable.ABSENT
                        ? toLiteral(value)
                        : (OWLLiteral) toOwl.convert(literal))));
    return found;
  }

  /** Keeps the named individuals of the ontology. */
  Set<OWLNamedIndividual> toIndividuals(int[] terms) {
    return new LinkedHashSet<>(toIndividualList(terms));
  }

  List<OWLNamedIndividual> toIndividualList(int[] terms) {
    List<OWLNamedIndividual> individuals = new ArrayList<>(terms.length);
    for (int term : terms) {
      OWLNamedIndividual individual = toIndividual(term);
      if (individual != null) {
        individuals.add(individual);
      }
    }
    return individuals;
  }

  /** Returns null unless the term is a named individual of the ontology. */
  private OWLNamedIndividual toIndividual(int term) {
    Object key = compiled.terms.getKey(term);
    return key instanceof OWLNamedIndividual
            && (!compiled.isEdited() || snapshot.getIndividuals().contains(key))
        ? (OWLNamedIndividual) key
        : null;
  }

  /** Rules and keys apply to a named individual even if only the query mentions it. */
  private void requireNoRulesIfFresh(int term) {
    if (compiled.terms.getKind(term) == Kind.NAMED_INDIVIDUAL
        && !snapshot.getIndividuals().contains(compiled.terms.getKey(term))) {
      int[] axioms = compiled.preprocessor.describeIndividual(term);
      if (axioms == null || axioms.length > 0) {
        engine.refuseQuery("rules apply to an individual of the query");
      }
    }
  }
}
