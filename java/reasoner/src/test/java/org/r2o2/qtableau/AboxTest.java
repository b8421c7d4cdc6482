package org.r2o2.qtableau;

import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.BitSet;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.FreshEntities;

class AboxTest {
  /** Each individual gets every unabsorbed axiom, which can take long and fill the heap. */
  @Test
  void buildLabelsChecksCancellation() {
    UnfoldingRules rules = new UnfoldingRules(new BitSet[0]);
    rules.globalConcepts.add(rules.concepts.createAtom());
    CancellationToken cancellation = new CancellationToken();
    Abox abox = new Abox(rules, new ResourceLimits(Long.MAX_VALUE, 0, cancellation));
    abox.internIndividual(FreshEntities.createNamedIndividual());
    cancellation.cancel();
    assertThrows(CancellationException.class, abox::buildLabels);
  }

  @Test
  void stepWithManyPartsChecksCancellation() {
    CancellationToken cancellation = new CancellationToken();
    ResourceLimits limits = new ResourceLimits(Long.MAX_VALUE, 0, cancellation);
    cancellation.cancel();
    assertThrows(CancellationException.class, () -> limits.recordStep(1000));
  }
}
