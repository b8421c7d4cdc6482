package org.r2o2.bridge.corpus;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLNamedIndividual;

/** A digest that is equal for equal realisations. */
public final class TypeDigest {
  private TypeDigest() {}

  /** The SHA-256 of the sorted individuals with their sorted types, without owl:Thing. */
  public static String compute(Map<OWLNamedIndividual, Set<OWLClass>> types)
      throws NoSuchAlgorithmException {
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    types.entrySet().stream()
        .map(entry -> formatLine(entry.getKey(), entry.getValue()))
        .sorted()
        .forEachOrdered(line -> digest.update(line.getBytes(StandardCharsets.UTF_8)));
    return HexFormat.of().formatHex(digest.digest());
  }

  private static String formatLine(OWLNamedIndividual individual, Set<OWLClass> classes) {
    var names =
        classes.stream().filter(type -> !type.isOWLThing()).map(OWLClass::toStringID).sorted();
    return individual.toStringID() + " " + String.join(" ", names.toList()) + "\n";
  }
}
