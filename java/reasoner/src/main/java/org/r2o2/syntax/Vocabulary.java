package org.r2o2.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.r2o2.io.BadInputException;
import org.r2o2.io.Labels;
import org.r2o2.io.manchester.TokenStream;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.EntityType;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotationAssertionAxiom;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;
import org.semanticweb.owlapi.vocab.Namespaces;

/** Finds an ontology's entities by IRI, CURIE, label or the last part of their IRI. */
public final class Vocabulary {
  private static final String OBO_NAMESPACE = "http://purl.obolibrary.org/obo/";
  private static final Map<String, String> STANDARD_PREFIXES =
      Map.of(
          "owl", Namespaces.OWL.toString(),
          "rdf", Namespaces.RDF.toString(),
          "rdfs", Namespaces.RDFS.toString(),
          "xsd", Namespaces.XSD.toString());
  private static final Pattern OBO_ID = Pattern.compile("[A-Za-z]+:\\d+");
  private static final int MAX_LISTED_CANDIDATES = 5;

  private final OWLOntology ontology;
  private final Labels labels;
  private final SignatureCache signature;
  private final Function<String, String> namespaces;
  private final Set<OWLEntity> pendingDeclarations = new HashSet<>();

  /** Indexes labels in every language and short forms. Null until a name is looked up. */
  private Map<String, Set<IRI>> irisByName;

  /** Whether an indexed entity has a malformed IRI with a space. */
  private boolean hasIriWithSpace;

  /** {@code namespaces} maps a prefix to its namespace, or to null if it is unknown. */
  public Vocabulary(OWLOntology ontology, Function<String, String> namespaces) {
    this.ontology = ontology;
    this.namespaces = namespaces;
    labels = new Labels(ontology);
    signature = new SignatureCache(ontology);
    ontology.getOWLOntologyManager().addOntologyChangeListener(this::indexAdditions);
  }

  /**
   * Returns the entity of {@code type} that {@code name} denotes, or null.
   *
   * @throws BadInputException if {@code name} is ambiguous
   */
  public <E extends OWLEntity> E findEntity(String name, EntityType<E> type) {
    List<E> candidates = findCandidates(name, type);
    if (candidates.size() > 1) {
      throw new BadInputException(
          TokenStream.quoteForMessage(name)
              + " is ambiguous; use one of "
              + candidates.stream()
                  .map(Vocabulary::formatFullIri)
                  .sorted()
                  .limit(MAX_LISTED_CANDIDATES)
                  .collect(Collectors.joining(", ")));
    }
    return candidates.isEmpty() ? null : candidates.get(0);
  }

  /** As {@link #findEntity}, but an unknown name is an error too. */
  public <E extends OWLEntity> E getEntity(String name, EntityType<E> type) {
    E entity = findEntity(name, type);
    if (entity == null) {
      throw new BadInputException(
          "the ontology has no "
              + type.getPrintName().toLowerCase(Locale.ROOT)
              + " called "
              + TokenStream.quoteForMessage(name));
    }
    return entity;
  }

  /** The first unambiguous name of {@code entity}: its label, its short form or its full IRI. */
  public String getDisplayName(OWLEntity entity) {
    String iri = entity.getIRI().toString();
    for (Map.Entry<String, String> prefix : STANDARD_PREFIXES.entrySet()) {
      if (iri.startsWith(prefix.getValue())) {
        return prefix.getKey() + ":" + iri.substring(prefix.getValue().length());
      }
    }
    for (String name : List.of(labels.of(entity), Labels.getShortForm(iri))) {
      if (findCandidates(name, entity.getEntityType()).equals(List.of(entity))) {
        return QueryNames.quoteIfNeeded(name);
      }
    }
    return formatFullIri(entity);
  }

  /** Makes an entity resolvable before it is added. A bare name takes the default prefix. */
  <E extends OWLEntity> E declare(String name, EntityType<E> type) {
    E entity = findEntity(name, type);
    if (entity == null) {
      String iri = expandName(name.contains(":") ? name : ":" + name);
      if (iri == null && name.matches("(?i)[a-z][a-z0-9+.-]*://.+|urn:.+")) {
        iri = name;
      }
      if (iri == null || !iri.matches("[A-Za-z][A-Za-z0-9+.-]*:[^\\s<>\"]+")) {
        throw new BadInputException(
            "cannot make an IRI of "
                + TokenStream.quoteForMessage(name)
                + "; use <IRI> or a known prefix");
      }
      entity = Owl.FACTORY.getOWLEntity(type, IRI.create(iri));
      pendingDeclarations.add(entity);
      indexShortForm(entity);
    }
    return entity;
  }

  /** Discards pending declarations, so that only the ontology's signature is resolvable. */
  public void clearPendingDeclarations() {
    pendingDeclarations.clear();
  }

  private <E extends OWLEntity> List<E> findCandidates(String name, EntityType<E> type) {

    if (name.indexOf(':') >= 0) {
      // A whole expression is also looked up as a name, and must not fill the cache with misses.
      E entity = isPossibleIri(name) ? findByIri(name, type) : null;
      if (entity != null || name.startsWith("<")) {
        return entity == null ? List.of() : List.of(entity);
      }
    }
    List<E> entities = new ArrayList<>(1);
    for (IRI iri : getNameIndex().getOrDefault(name, Set.of())) {
      E entity = findInSignature(iri, type);
      if (entity != null) {
        entities.add(entity);
      }
    }
    return entities;
  }

  private boolean isPossibleIri(String name) {
    return name.indexOf(' ') < 0 || !name.contains("> ") && (irisByName == null || hasIriWithSpace);
  }

  private <E extends OWLEntity> E findByIri(String name, EntityType<E> type) {
    E entity = name.startsWith("<") ? null : findInSignature(name, type);
    String expanded = entity == null ? expandName(name) : null;
    return expanded == null ? entity : findInSignature(expanded, type);
  }

  private <E extends OWLEntity> E findInSignature(Object iri, EntityType<E> type) {
    E entity = signature.findEntity(iri, type);
    if (entity != null || pendingDeclarations.isEmpty()) {
      return entity;
    }
    E pending = Owl.FACTORY.getOWLEntity(type, IRI.create(iri.toString()));
    return pendingDeclarations.contains(pending) ? pending : null;
  }

  /** Expands a bracketed IRI, a CURIE or an OBO identifier such as GO:0008150; otherwise null. */
  String expandName(String name) {
    if (name.startsWith("<") && name.endsWith(">")) {
      return name.substring(1, name.length() - 1);
    }
    int colon = name.indexOf(':');
    String prefix = name.substring(0, colon);
    String local = name.substring(colon + 1);
    String namespace =
        STANDARD_PREFIXES.containsKey(prefix)
            ? STANDARD_PREFIXES.get(prefix)
            : namespaces.apply(prefix);
    if (namespace != null) {
      return namespace + local;
    }
    return OBO_ID.matcher(name).matches() ? OBO_NAMESPACE + prefix + "_" + local : null;
  }

  private Map<String, Set<IRI>> getNameIndex() {
    if (irisByName == null) {
      irisByName = new HashMap<>();
      indexName("Thing", Owl.THING.getIRI());
      indexName("Nothing", Owl.NOTHING.getIRI());
      for (OWLOntology member : ontology.getImportsClosure()) {
        Stream.of(
                member.getClassesInSignature(),
                member.getObjectPropertiesInSignature(),
                member.getDataPropertiesInSignature(),
                member.getIndividualsInSignature(),
                member.getDatatypesInSignature())
            .flatMap(Set::stream)
            .forEach(this::indexShortForm);
        member.getAxioms(AxiomType.ANNOTATION_ASSERTION).forEach(this::indexLabel);
      }
    }
    return irisByName;
  }

  /** A removed label needs a new index; a removed entity is filtered out at each lookup. */
  private void indexAdditions(List<? extends OWLOntologyChange> changes) {
    for (OWLOntologyChange change : changes) {
      if (irisByName == null || !change.isAxiomChange()) {
        continue;
      }
      OWLAxiom axiom = change.getAxiom();
      if (change.isAddAxiom()) {
        axiom.getSignature().forEach(this::indexShortForm);
        indexLabel(axiom);
      } else if (isLabel(axiom)) {
        irisByName = null;
      }
    }
  }

  private static boolean isLabel(OWLAxiom axiom) {
    return axiom instanceof OWLAnnotationAssertionAxiom
        && ((OWLAnnotationAssertionAxiom) axiom).getProperty().isLabel();
  }

  private void indexLabel(OWLAxiom axiom) {
    if (isLabel(axiom)) {
      OWLAnnotationAssertionAxiom label = (OWLAnnotationAssertionAxiom) axiom;
      if (label.getSubject() instanceof IRI && label.getValue() instanceof OWLLiteral) {
        indexName(((OWLLiteral) label.getValue()).getLiteral(), (IRI) label.getSubject());
      }
    }
  }

  private void indexShortForm(OWLEntity entity) {
    String iri = entity.getIRI().toString();
    hasIriWithSpace |= iri.indexOf(' ') >= 0;
    indexName(Labels.getShortForm(iri), entity.getIRI());
  }

  private void indexName(String name, IRI iri) {
    // Most names have one IRI, for which an immutable singleton takes the least memory.
    Set<IRI> iris = getNameIndex().putIfAbsent(name, Set.of(iri));
    if (iris != null && !iris.contains(iri)) {
      Set<IRI> extended = iris.size() == 1 ? new HashSet<>(iris) : iris;
      extended.add(iri);
      irisByName.put(name, extended);
    }
  }

  private static String formatFullIri(OWLEntity entity) {
    return "<" + entity.getIRI() + ">";
  }
}
