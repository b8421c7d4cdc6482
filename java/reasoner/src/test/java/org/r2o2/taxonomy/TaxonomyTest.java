package org.r2o2.taxonomy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.r2o2.Fixtures;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.OWLClass;

class TaxonomyTest {
  private static List<OWLClass> createClasses(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> Fixtures.createClass("C" + i))
        .collect(Collectors.toList());
  }

  @Test
  void isTheTransitiveReductionWithoutAuxiliaryClasses() {
    Random random = new Random(1);
    List<OWLClass> members = createClasses(7);
    List<OWLClass> all = createClasses(10);
    all.addAll(List.of(Owl.THING, Owl.NOTHING));
    for (int round = 0; round < 2000; round++) {
      TaxonomyBuilder<OWLClass> builder = TaxonomyBuilder.ofClasses(members);
      boolean[][] isSubsumed = new boolean[12][12];
      for (int edgeCount = random.nextInt(14); edgeCount > 0; edgeCount--) {
        int sub = random.nextInt(11);
        int sup = random.nextInt(12);
        builder.addSubsumption(all.get(sub), all.get(sup));
        isSubsumed[sub][sup] = true;
      }
      computeClosure(isSubsumed);
      Taxonomy<OWLClass> taxonomy = builder.build();

      assertEquals(!isSubsumed[10][11], taxonomy.isConsistent());
      int[] memberIndices = {0, 1, 2, 3, 4, 5, 6, 10, 11};
      BiPredicate<Integer, Integer> isStrictlySubsumed =
          (a, b) -> isSubsumed[a][b] && !isSubsumed[b][a];
      for (int sub : memberIndices) {
        for (int sup : memberIndices) {
          assertEquals(isSubsumed[sub][sup], taxonomy.isSubsumed(all.get(sub), all.get(sup)));
          boolean direct =
              isStrictlySubsumed.test(sub, sup)
                  && Arrays.stream(memberIndices)
                      .noneMatch(
                          m -> isStrictlySubsumed.test(sub, m) && isStrictlySubsumed.test(m, sup));
          assertEquals(
              direct,
              taxonomy.above(all.get(sub), true).contains(taxonomy.equivalents(all.get(sup))));
          assertEquals(
              direct,
              taxonomy.below(all.get(sup), true).contains(taxonomy.equivalents(all.get(sub))));
        }
      }
    }
  }

  private static void computeClosure(boolean[][] isSubsumed) {
    for (int i = 0; i < isSubsumed.length; i++) {
      isSubsumed[i][i] = true;
      isSubsumed[i][10] = true;
      isSubsumed[11][i] = true;
    }
    for (int via = 0; via < isSubsumed.length; via++) {
      for (boolean[] row : isSubsumed) {
        for (int sup = 0; sup < isSubsumed.length; sup++) {
          row[sup] |= row[via] && isSubsumed[via][sup];
        }
      }
    }
  }

  @Test
  void digestAndDifferencesDependOnTheHierarchyAlone() {
    List<OWLClass> classes = createClasses(3);
    Taxonomy<OWLClass> chain =
        TaxonomyBuilder.ofClasses(classes)
            .addSubsumption(classes.get(0), classes.get(1))
            .addSubsumption(classes.get(1), classes.get(2))
            .build();
    TaxonomyBuilder<OWLClass> redundant =
        TaxonomyBuilder.ofClasses(List.of(classes.get(2), classes.get(0), classes.get(1)));
    redundant
        .addSubsumption(classes.get(0), classes.get(2))
        .addSubsumption(classes.get(1), classes.get(2));
    Taxonomy<OWLClass> fork =
        TaxonomyBuilder.ofClasses(classes)
            .addSubsumption(classes.get(0), classes.get(2))
            .addSubsumption(classes.get(1), classes.get(2))
            .build();

    assertEquals(
        chain.digest(), redundant.addSubsumption(classes.get(0), classes.get(1)).build().digest());
    assertNotEquals(chain.digest(), fork.digest());
    assertEquals(
        List.of("urn:t#C0 SubClassOf urn:t#C1 only in the first"),
        ClassTaxonomies.differences(chain, fork, 10));
  }

  @Test
  void aVeryDeepHierarchyNeedsNoDeepStack() {
    List<OWLClass> chain = createClasses(200_000);
    TaxonomyBuilder<OWLClass> builder = TaxonomyBuilder.ofClasses(chain);
    for (int i = 1; i < chain.size(); i++) {
      builder.addSubsumption(chain.get(i - 1), chain.get(i));
    }
    assertEquals(chain.size(), builder.build().above(chain.get(0), false).size());
  }
}
