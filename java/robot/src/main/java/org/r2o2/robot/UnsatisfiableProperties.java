package org.r2o2.robot;

import java.util.ArrayList;
import java.util.List;
import org.r2o2.owlapi.FreshEntities;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.model.parameters.Imports;
import org.semanticweb.owlapi.reasoner.Node;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import org.semanticweb.owlapi.reasoner.impl.OWLObjectPropertyNode;

/** Answers ROBOT's coherence check, if possible without the object property hierarchy. */
final class UnsatisfiableProperties {
  private UnsatisfiableProperties() {}

  /**
   * One model in which every property is used shows that none is unsatisfiable. That test stays
   * within EL, whereas the property hierarchy involves the inverses.
   */
  static Node<OWLObjectPropertyExpression> findBottomNode(OWLReasoner reasoner) {
    OWLObjectProperty freshProperty = FreshEntities.createObjectProperty();
    List<OWLClassExpression> restrictions = new ArrayList<>();
    for (OWLObjectProperty property :
        reasoner.getRootOntology().getObjectPropertiesInSignature(Imports.INCLUDED)) {
      if (!property.isBuiltIn()) {
        restrictions.add(Owl.some(freshProperty, Owl.some(property, Owl.THING)));
      }
    }
    return reasoner.isSatisfiable(Owl.and(restrictions))
        ? new OWLObjectPropertyNode(Owl.FACTORY.getOWLBottomObjectProperty())
        : reasoner.getBottomObjectPropertyNode();
  }
}
