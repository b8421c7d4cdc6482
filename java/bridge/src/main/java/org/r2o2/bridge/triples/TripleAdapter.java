package org.r2o2.bridge.triples;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.r2o2.core.util.DirectMappedCache;
import org.r2o2.queries.AssertionHandler;
import org.semanticweb.owlapi.model.EntityType;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.reasoner.ReasonerInterruptedException;

/** Maps assertions to triples and counts them. An interrupt of its creator's thread stops it. */
public final class TripleAdapter implements AssertionHandler {
  private static final Map<EntityType<?>, RdfTerm> TYPE_TERMS = new ConcurrentHashMap<>();

  private final TripleHandler target;
  private final boolean declaresIndividuals;
  private final Thread creator = Thread.currentThread();
  private final Map<OWLEntity, RdfTerm> schemaTerms = new LinkedHashMap<>();
  private final DirectMappedCache<OWLNamedIndividual, RdfTerm> valueTerms =
      new DirectMappedCache<>(12, RdfTerm::of);
  private RdfTerm subjectTerm;

  private long individualCount;
  private long typeCount;
  private long objectValueCount;
  private long dataValueCount;
  private long sameAsCount;
  private volatile long publishedCount;

  public TripleAdapter(TripleHandler target, boolean declaresIndividuals) {
    this.target = target;
    this.declaresIndividuals = declaresIndividuals;
  }

  static RdfTerm getTypeTerm(EntityType<?> type) {
    return TYPE_TERMS.computeIfAbsent(type, RdfTerm::of);
  }

  @Override
  public void startIndividual(OWLNamedIndividual subject) {
    if (creator.isInterrupted()) {
      throw new ReasonerInterruptedException("interrupted");
    }
    individualCount++;
    publishedCount = countAssertions();
    subjectTerm = RdfTerm.of(subject);
    if (declaresIndividuals) {
      target.handleDeclaration(subjectTerm, EntityType.NAMED_INDIVIDUAL);
    }
  }

  @Override
  public void handleType(OWLNamedIndividual subject, OWLClass type) {
    typeCount++;
    target.handleTriple(subjectTerm, RdfTerm.TYPE, getSchemaTerm(type));
  }

  @Override
  public void handleObjectValue(
      OWLNamedIndividual subject, OWLObjectProperty property, OWLNamedIndividual value) {
    objectValueCount++;
    target.handleTriple(subjectTerm, getSchemaTerm(property), valueTerms.get(value));
  }

  @Override
  public void handleDataValue(
      OWLNamedIndividual subject, OWLDataProperty property, OWLLiteral value) {
    dataValueCount++;
    target.handleTriple(subjectTerm, getSchemaTerm(property), RdfTerm.of(value));
  }

  @Override
  public void handleSameIndividual(OWLNamedIndividual subject, OWLNamedIndividual other) {
    sameAsCount++;
    target.handleTriple(subjectTerm, RdfTerm.SAME_AS, RdfTerm.of(other));
  }

  /** Declares the classes and properties that the assertions so far have used. */
  public void declareSchema() {
    schemaTerms.forEach((entity, term) -> target.handleDeclaration(term, entity.getEntityType()));
  }

  /** The number of assertions before the current individual. Any thread may call this. */
  public long getProgress() {
    return publishedCount;
  }

  public Map<String, Long> getCounts() {
    Map<String, Long> counts = new LinkedHashMap<>();
    counts.put("individuals", individualCount);
    counts.put("assertions", countAssertions());
    counts.put("types", typeCount);
    counts.put("object_values", objectValueCount);
    counts.put("data_values", dataValueCount);
    counts.put("same_as", sameAsCount);
    return counts;
  }

  private long countAssertions() {
    return typeCount + objectValueCount + dataValueCount + sameAsCount;
  }

  private RdfTerm getSchemaTerm(OWLEntity entity) {
    return schemaTerms.computeIfAbsent(entity, RdfTerm::of);
  }
}
