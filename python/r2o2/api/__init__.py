"""The methods of `r2o2.Ontology`, with one base class for each job."""
