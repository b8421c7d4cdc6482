package org.r2o2.bridge;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.r2o2.R2O2Reasoner;
import org.r2o2.io.BadInputException;
import org.r2o2.syntax.Vocabulary;
import org.semanticweb.owlapi.model.EntityType;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.parameters.Imports;

/** The hierarchies of the named properties, without the inverses that the OWL API's contain. */
final class PropertyQueries {
  private final ReasonerSession session;
  private final R2O2Reasoner reasoner;

  PropertyQueries(ReasonerSession session) {
    this.session = session;
    reasoner = session.reasoner;
  }

  /** Returns the object or data property that {@code name} denotes. */
  OWLEntity getProperty(String name) {
    Vocabulary vocabulary = session.editor.vocabulary;
    OWLEntity objectProperty = vocabulary.findEntity(name, EntityType.OBJECT_PROPERTY);
    OWLEntity dataProperty = vocabulary.findEntity(name, EntityType.DATA_PROPERTY);
    if (objectProperty == null && dataProperty == null) {
      throw new BadInputException("the ontology has no property called \"" + name + "\"");
    }
    if (objectProperty != null && dataProperty != null) {
      throw new BadInputException("\"" + name + "\" names both an object and a data property");
    }
    return objectProperty != null ? objectProperty : dataProperty;
  }

  /** Returns the properties strictly above or below, without the equivalents of the bottom one. */
  Set<OWLEntity> findRelatives(OWLEntity property, boolean above, boolean direct) {
    Set<OWLEntity> relatives = findAllRelatives(property, above);
    if (direct) {
      // The reasoner's direct neighbour may be an inverse that has no name.
      Set<OWLEntity> indirect = new HashSet<>();
      for (OWLEntity relative : relatives) {
        if (!indirect.contains(relative)) {
          indirect.addAll(findAllRelatives(relative, above));
        }
      }
      relatives.removeAll(indirect);
    }
    return relatives;
  }

  Set<OWLEntity> findEquivalents(OWLEntity property) {
    return retainNamed(
        property.isOWLObjectProperty()
            ? reasoner.getEquivalentObjectProperties(property.asOWLObjectProperty()).getEntities()
            : reasoner.getEquivalentDataProperties(property.asOWLDataProperty()).getEntities());
  }

  Set<OWLEntity> findInverses(String name) {
    var property = session.editor.vocabulary.getEntity(name, EntityType.OBJECT_PROPERTY);
    return retainNamed(reasoner.getInverseObjectProperties(property).getEntities());
  }

  /** Returns the direct superproperties of every property in the signature. */
  EntityRelation computeHierarchy() {
    EntityRelation hierarchy = new EntityRelation();
    Stream.<OWLEntity>concat(
            session.ontology.getObjectPropertiesInSignature(Imports.INCLUDED).stream(),
            session.ontology.getDataPropertiesInSignature(Imports.INCLUDED).stream())
        .forEach(property -> hierarchy.add(property, findRelatives(property, true, true)));
    return hierarchy;
  }

  private Set<OWLEntity> findAllRelatives(OWLEntity property, boolean above) {
    Set<OWLObject> relatives = new HashSet<>();
    var nodes =
        property.isOWLObjectProperty()
            ? above
                ? reasoner.getSuperObjectProperties(property.asOWLObjectProperty(), false)
                : reasoner.getSubObjectProperties(property.asOWLObjectProperty(), false)
            : above
                ? reasoner.getSuperDataProperties(property.asOWLDataProperty(), false)
                : reasoner.getSubDataProperties(property.asOWLDataProperty(), false);
    for (var node : nodes) {
      if (!node.isBottomNode()) {
        relatives.addAll(node.getEntities());
      }
    }
    return retainNamed(relatives);
  }

  private static Set<OWLEntity> retainNamed(Set<? extends OWLObject> expressions) {
    return expressions.stream()
        .filter(OWLEntity.class::isInstance)
        .map(OWLEntity.class::cast)
        .collect(Collectors.toCollection(HashSet::new));
  }
}
