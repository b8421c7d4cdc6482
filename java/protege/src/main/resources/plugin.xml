<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension id="reasoner" point="org.protege.editor.owl.inference_reasonerfactory">
    <name value="R2O2"/>
    <class value="org.r2o2.protege.ReasonerInfo"/>
  </extension>
  <extension id="preferences" point="org.protege.editor.owl.inference_preferences">
    <label value="R2O2"/>
    <class value="org.r2o2.protege.PreferencesTab"/>
  </extension>
  <extension id="proofs" point="org.protege.editor.owl.explanation">
    <name value="R2O2 proofs"/>
    <class value="org.r2o2.protege.ProofService"/>
  </extension>
  <extension id="inconsistency" point="org.protege.editor.owl.inconsistentOntologyExplanation">
    <name value="R2O2 proofs"/>
    <class value="org.r2o2.protege.InconsistencyProofPlugin"/>
  </extension>
</plugin>
