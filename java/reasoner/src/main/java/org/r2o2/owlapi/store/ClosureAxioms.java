package org.r2o2.owlapi.store;

import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermImporter;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.util.IntList;
import org.r2o2.owlapi.OwlToTerms;
import org.r2o2.owlapi.TermsToOwl;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLOntology;

/**
 * The logical axioms, or the declarations, of an imports closure at one moment. The set is
 * immutable. Those of a {@link LazyOntology} stay terms, which only an iteration converts.
 */
public final class ClosureAxioms extends AbstractSet<OWLAxiom> {
  private final boolean isLogical;

  /** Sorted by descending table size. An axiom may be in several parts. */
  private final List<TermAxioms> parts = new ArrayList<>();

  /** The distinct axioms that are in no part. */
  private final Collection<OWLAxiom> objects;

  private volatile Set<OWLAxiom> objectIndex;
  private volatile int size = -1;

  private ClosureAxioms(Collection<OWLOntology> closure, boolean isLogical) {
    this.isLogical = isLogical;
    objects = closure.size() == 1 ? new ArrayList<>() : new LinkedHashSet<>();
    for (OWLOntology member : closure) {
      if (member instanceof LazyOntology) {
        ((LazyOntology) member)
            .copyParts((stored, indexed) -> {
              parts.add(stored);
              addObjects(indexed);
            });
      } else {
        addObjects(member);
      }
    }
    parts.removeIf(TermAxioms::isEmpty);
    parts.sort(Comparator.comparingInt(part -> -part.terms.size()));
    if (!parts.isEmpty()) {
      objects.removeIf(axiom -> isStored(axiom));
    }
  }

  public static ClosureAxioms getLogicalAxioms(Collection<OWLOntology> closure) {
    return new ClosureAxioms(closure, true);
  }

  public static ClosureAxioms getDeclarations(Collection<OWLOntology> closure) {
    return new ClosureAxioms(closure, false);
  }

  @Override
  public boolean contains(Object object) {
    if (!(object instanceof OWLAxiom) || !includesType(((OWLAxiom) object).getAxiomType())) {
      return false;
    }
    if (objectIndex == null) {
      objectIndex = objects instanceof Set ? (Set<OWLAxiom>) objects : new HashSet<>(objects);
    }
    return objectIndex.contains(object) || isStored((OWLAxiom) object);
  }

  /** Converts every term, the first time. */
  @Override
  public int size() {
    if (size < 0) {
      size = (int) streamAxioms(this::includesKind, axiom -> true).count();
    }
    return size;
  }

  @Override
  public Iterator<OWLAxiom> iterator() {
    return stream().iterator();
  }

  @Override
  public Stream<OWLAxiom> stream() {
    return streamAxioms(this::includesKind, axiom -> true);
  }

  /** The axioms of one type; no term of another type is converted. */
  public Stream<OWLAxiom> streamAxioms(AxiomType<?> type) {
    return streamAxioms(
        TermAxioms.createFilter(type).and(this::includesKind),
        axiom -> axiom.getAxiomType() == type);
  }

  /** The axioms that have annotations; no other term is converted. */
  public Stream<OWLAxiom> streamAnnotatedAxioms() {
    List<OWLAxiom> axioms = new ArrayList<>(objects);
    for (TermAxioms part : parts) {
      TermsToOwl converter = new TermsToOwl(part.terms);
      for (int term : part.getAnnotatedTerms()) {
        if (includesKind(part.terms.getKind(term))) {
          axioms.addAll(part.createAxioms(term, converter));
        }
      }
    }
    return axioms.stream().filter(OWLAxiom::isAnnotated);
  }

  /** The axioms that are interned as one of {@code terms} in {@code table}, and perhaps others. */
  public Stream<OWLAxiom> streamCandidates(TermTable table, int[] terms) {
    Set<OWLAxiom> candidates = new LinkedHashSet<>(objects);
    for (OWLAxiom axiom : new TermsToOwl(table).<OWLAxiom>convertAll(terms)) {
      for (TermAxioms part : parts) {
        candidates.addAll(part.createAxioms(part.findTerm(axiom), new TermsToOwl(part.terms)));
      }
    }
    return candidates.stream();
  }

  /**
   * Creates a problem in a new table, for these logical axioms after an edit. The largest stored
   * table is copied as it is, so the new one may have terms that no axiom mentions.
   */
  public Problem createProblem(
      Task task,
      Set<OWLAxiom> removedAxioms,
      Collection<? extends OWLAxiom> addedAxioms,
      Collection<OWLClass> classes,
      Collection<OWLNamedIndividual> individuals) {
    TermTable terms = parts.isEmpty() ? new TermTable() : parts.get(0).terms.copy();
    OwlToTerms converter = new OwlToTerms(terms);
    int[] classTerms = converter.convertAll(classes);
    int[] individualTerms = converter.convertAll(individuals);
    IntList axiomTerms = new IntList();
    axiomTerms.reserve(terms.size());
    BitSet addedTerms = new BitSet();
    IntConsumer addTerm =
        term -> {
          if (!addedTerms.get(term)) {
            addedTerms.set(term);
            axiomTerms.add(term);
          }
        };
    for (TermAxioms part : parts) {
      TermAxioms remaining = removedAxioms.isEmpty() ? part : new TermAxioms(part);
      removedAxioms.forEach(remaining::remove);
      if (part == parts.get(0)) {
        remaining.forEachTerm(Kind::isAxiom, addTerm);
      } else {
        TermImporter importer = new TermImporter(part.terms, terms);
        remaining.forEachTerm(Kind::isAxiom, term -> addTerm.accept(importer.importTerm(term)));
      }
    }
    for (OWLAxiom axiom : objects) {
      if (removedAxioms.isEmpty() || !removedAxioms.contains(axiom)) {
        addTerm.accept(converter.convert(axiom));
      }
    }
    addedAxioms.forEach(axiom -> addTerm.accept(converter.convert(axiom)));
    return new Problem(task, terms, axiomTerms.toArray(), classTerms, individualTerms);
  }

  private void addObjects(OWLOntology ontology) {
    for (AxiomType<?> type : AxiomType.AXIOM_TYPES) {
      if (includesType(type)) {
        objects.addAll(ontology.getAxioms(type));
      }
    }
  }

  private boolean includesType(AxiomType<?> type) {
    return isLogical ? type.isLogical() : type == AxiomType.DECLARATION;
  }

  private boolean includesKind(Kind kind) {
    return kind.isAxiom() == isLogical;
  }

  private boolean isStored(OWLAxiom axiom) {
    for (TermAxioms part : parts) {
      if (part.contains(axiom)) {
        return true;
      }
    }
    return false;
  }

  private Stream<OWLAxiom> streamAxioms(
      Predicate<Kind> kindFilter, Predicate<OWLAxiom> objectFilter) {
    Stream<OWLAxiom> stored =
        parts.stream()
            .flatMap(part -> {
              TermsToOwl converter = new TermsToOwl(part.terms);
              return Arrays.stream(part.getTerms(kindFilter))
                  .mapToObj(term -> part.createAxioms(term, converter))
                  .flatMap(List::stream);
            });
    return Stream.concat(
        parts.size() > 1 ? stored.distinct() : stored, objects.stream().filter(objectFilter));
  }
}
