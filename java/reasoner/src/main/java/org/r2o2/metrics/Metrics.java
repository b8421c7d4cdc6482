package org.r2o2.metrics;

import java.util.Collection;
import java.util.List;
import org.semanticweb.owlapi.model.OWLAxiom;

/** The 91 ontology metrics of Kang, Li and Krishnaswamy, which docs/metrics.md defines. */
public final class Metrics {
  /** The metrics' names, in the order of {@link #of} and of the measurement table's columns. */
  public static final List<String> NAMES =
      List.of(
          ("SOV ENR TIP EOG RCH CYC GCI HGCI ESUB DSUB CSUB SUPECHN SUBECHN SUBCCHN SUPDCHN"
                  + " DSUPECHN DSUBECHN DSUBCCHN DSUPDCHN ELCLSPRT ELAXPRT HLC RHLC IHR IIR ITR IND"
                  + " aNOC mNOC tNOC aCID mCID tCID aCOD mCOD tCOD aDIT mDIT tDIT aNOP mNOP tNOP ENUM"
                  + " ENUMP NEG NEGP CONJ CONJP DISJ DISJP UF UFP EF EFP VALUE VALUEP SELF SELFP MNCAR"
                  + " MNCARP MXCAR MXCARP CAR CARP OBP OBPP DTP DTPP FUN FUNP SYM SYMP TRN TRNP IFUN"
                  + " IFUNP ASYM ASYMP REFLE REFLEP IRREF IRREFP SUBP EQVP DISP INV DOMN RANG CHN CHNP"
                  + " ELPROP")
              .split(" "));

  private Metrics() {}

  /**
   * Measures an ontology in time linear in its size. The order of the axioms does not matter.
   *
   * @param axioms the imports closure without duplicates; only declarations and logical axioms
   *     count
   * @return finite values in the order of {@link #NAMES}
   * @throws java.util.concurrent.CancellationException soon after the thread is interrupted; its
   *     interrupt status stays set
   */
  public static double[] of(Collection<? extends OWLAxiom> axioms) {
    AxiomReader reader = new AxiomReader(axioms);
    MetricValues values = new MetricValues();
    GraphMetrics.measure(reader.terms, values);
    ExpressionMetrics.measure(reader, values);
    PropertyMetrics.measure(reader.terms, values);
    double[] vector = new double[NAMES.size()];
    for (int i = 0; i < vector.length; i++) {
      vector[i] = values.get(NAMES.get(i));
    }
    return vector;
  }
}
