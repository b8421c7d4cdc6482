package org.r2o2.core.engine;

import java.util.Arrays;
import org.r2o2.core.clauses.IncompleteException;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;

/** Computes the hierarchy of object properties. */
public final class PropertyReasoner {
  private final Engine engine;

  PropertyReasoner(Engine engine) {
    this.engine = engine;
  }

  /**
   * Takes a marker M with M ⊑ ∀s⁻.X(s) for each property s. Then r ⊑ s exactly if ∃r.M ⊑ X(s). This
   * adds terms to the table.
   *
   * @param properties each named property followed by its inverse
   * @return by index, the indexes of the superproperties; null for a property that is empty
   */
  public int[][] findSuperProperties(int[] properties) {
    boolean hasAnonymousComponent = engine.hasAnonymousComponent();
    TermTable terms = engine.terms;
    return engine.runQuery(() -> {
      if (!hasAnonymousComponent) {
        throw new IncompleteException("nominals may make a property universal");
      }
      int firstQueryClass = engine.clauses.size();
      int[] universals = new int[properties.length];
      for (int i = 0; i < properties.length; i++) {
        int queryClass = terms.createFresh(Kind.CLASS);
        engine.clausifier.signature.declareClass(queryClass);
        universals[i] = terms.intern(Kind.ALL, properties[i ^ 1], queryClass);
      }
      int marker = terms.intern(Kind.AND, universals);
      int[] roots =
          Arrays.stream(properties)
              .map(property -> engine.compileQuery(terms.intern(Kind.SOME, property, marker), true))
              .toArray();
      int[][] superProperties = new int[properties.length][];
      for (int i = 0; i < roots.length; i++) {
        Subsumers subsumers =
            new SubsumerSearch(engine, engine.saturator.getContext(roots[i]), roots[i])
                .findSubsumers(atom -> atom >= firstQueryClass);
        if (!subsumers.isUnsatisfiable()) {
          superProperties[i] =
              Arrays.stream(subsumers.getClasses(engine.clauses).toSortedSet())
                  .filter(atom -> atom >= firstQueryClass)
                  .map(atom -> atom - firstQueryClass)
                  .toArray();
        }
      }
      return superProperties;
    });
  }
}
