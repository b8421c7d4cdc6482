package org.r2o2.owlapi;

import static org.r2o2.core.ir.TermTable.ABSENT;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.preprocess.rewriting.PropertyAxiomPatterns;
import org.r2o2.core.preprocess.roles.RoleBox;
import org.r2o2.core.util.CancellationToken;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;

/**
 * A view of a {@link Problem} as OWL API objects, which are built on first use. It belongs to the
 * thread that may add terms to the problem's table.
 */
public final class OwlProblem {
  private final Problem problem;
  private final TermsToOwl converter;
  private List<OWLClass> classes;
  private List<OWLNamedIndividual> individuals;
  private Map<OWLObjectPropertyExpression, Integer> rolesByProperty;

  public OwlProblem(Problem problem) {
    this.problem = problem;
    converter = new TermsToOwl(problem.getTerms());
  }

  /** Interns logical axioms and entities in a new table. */
  public static Problem intern(
      Task task,
      Collection<? extends OWLAxiom> axioms,
      Collection<OWLClass> classes,
      Collection<OWLNamedIndividual> individuals) {
    TermTable terms = new TermTable();
    OwlToTerms converter = new OwlToTerms(terms);
    int[] classTerms = converter.convertAll(classes);
    int[] individualTerms = converter.convertAll(individuals);
    return new Problem(task, terms, converter.convertAll(axioms), classTerms, individualTerms);
  }

  public Problem getProblem() {
    return problem;
  }

  public Task getTask() {
    return problem.getTask();
  }

  /** A new list of the axioms. */
  public List<OWLAxiom> convertAxioms() {
    return converter.convertAll(problem.getAxioms());
  }

  /** A new list of the core axioms, with property characteristics in their derived forms. */
  public List<OWLAxiom> convertAxiomsToDerivedForms() {
    PropertyAxiomPatterns patterns = new PropertyAxiomPatterns(problem.getTerms());
    return converter.convertAll(
        Arrays.stream(problem.getAxioms()).map(patterns::restoreDerivedForm).toArray());
  }

  public List<OWLClass> getClasses() {
    if (classes == null) {
      classes = converter.convertAll(problem.getClasses());
    }
    return classes;
  }

  public List<OWLNamedIndividual> getIndividuals() {
    if (individuals == null) {
      individuals = converter.convertAll(problem.getIndividuals());
    }
    return individuals;
  }

  /** See {@link Problem#getConjectureClass}; null if there is none. */
  public OWLClass getConjectureClass() {
    return problem.getConjectureClass() == ABSENT
        ? null
        : converter.convert(problem.getConjectureClass());
  }

  /** The role of a property in the problem's role box, or {@link RoleBox#NO_ROLE}. */
  public int getRole(OWLObjectPropertyExpression property) {
    if (rolesByProperty == null) {
      rolesByProperty = new HashMap<>();
      RoleBox roleBox = getRoleBox();
      for (int term : roleBox.getProperties()) {
        rolesByProperty.put(converter.convert(term), roleBox.getRole(term));
      }
    }
    return rolesByProperty.getOrDefault(property, RoleBox.NO_ROLE);
  }

  /** A property expression with this role. */
  public OWLObjectPropertyExpression getProperty(int role) {
    return converter.convert(getRoleBox().getProperty(role));
  }

  private RoleBox getRoleBox() {
    return problem.getExpressivity(new CancellationToken()).getRoleBox();
  }
}
