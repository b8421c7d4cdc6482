package org.r2o2.io;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands a grammar into random axioms that the OWL API can write in Manchester syntax. */
public final class RandomFunctionalSyntax {
  private static final int MAX_DEPTH = 4;
  private static final Pattern NONTERMINAL = Pattern.compile("\\$(\\w+)");

  /** The first alternative is not recursive. Names are punned, and some spell keywords. */
  private static final String GRAMMAR =
      """
      Class = :A | :B | :Thing | :Not | :value | :Range | :r | <http://other/1> | owl:Thing
      Role = :r | :s | :o | :only | <http://other/r>
      Data = :d | :e | :value | :min | :A
      Note = :note | rdfs:label | rdfs:comment
      Ind = :a | :b | :A | :true | :r
      Datatype = xsd:string | xsd:integer | xsd:dateTime | rdfs:Literal | :T
      Literal = "a" | "\\"#*\\\\" | "é"@fr-CA | "-12345678901"^^xsd:integer | "1.50"^^xsd:decimal | "1.0E-5"^^xsd:float | "2"^^xsd:double | "false"^^xsd:boolean | "x"^^:T
      Inverse = $Role | $Role | ObjectInverseOf($Role)
      Count = 0 | 1 | 12
      Range = $Datatype | DataComplementOf($Range) | DataUnionOf(xsd:long $Range) | DataIntersectionOf(xsd:long $Range) | DataOneOf($Literal $Literal) | DatatypeRestriction(xsd:int xsd:minInclusive "1"^^xsd:integer xsd:maxExclusive "9"^^xsd:int) | DatatypeRestriction(xsd:string xsd:pattern "[a>]" xsd:length "1"^^xsd:integer)
      Expr = $Class | $Class | ObjectIntersectionOf(:X $Expr $Expr) | ObjectUnionOf(:X $Expr $Expr) | ObjectComplementOf($Expr) | ObjectOneOf($Ind $Ind) | ObjectSomeValuesFrom($Inverse $Expr) | ObjectAllValuesFrom($Inverse $Expr) | ObjectHasValue($Inverse $Ind) | ObjectHasSelf($Inverse) | Object$BoundCardinality | DataSomeValuesFrom($Data $Range) | DataAllValuesFrom($Data $Range) | DataHasValue($Data $Literal) | DataMinCardinality($Count $Data $Range) | DataMaxCardinality($Count $Data) | DataExactCardinality($Count $Data $Range)
      BoundCardinality = MinCardinality($Count $Inverse) | MaxCardinality($Count $Inverse $Expr) | ExactCardinality($Count $Inverse $Expr)
      Value = $Literal | <http://other/page>
      Ann = | | Annotation($Note $Value) | Annotation($Ann $Note $Value) Annotation(rdfs:seeAlso :A)
      Characteristic = FunctionalObjectProperty | InverseFunctionalObjectProperty | SymmetricObjectProperty | AsymmetricObjectProperty | TransitiveObjectProperty | ReflexiveObjectProperty | IrreflexiveObjectProperty
      Arg = Variable(<urn:swrl:var#x>) | Variable(:y) | :a
      Var = Variable(<urn:swrl:var#v>)
      Atom = ClassAtom($Expr $Arg) | ObjectPropertyAtom($Role $Arg $Arg) | DataPropertyAtom($Data $Arg $Var) | DataPropertyAtom($Data $Arg $Literal) | DataRangeAtom($Range $Var) | SameIndividualAtom($Arg $Arg) | DifferentIndividualsAtom($Arg $Arg) | BuiltInAtom(<http://www.w3.org/2003/11/swrlb#equal> $Var $Var)
      ClassAxiom = SubClassOf($Ann $Expr $Expr) | EquivalentClasses($Ann :Y $Expr) | DisjointClasses($Ann :Y $Expr) | EquivalentClasses($Ann :Y :Z $Expr) | DisjointClasses($Ann :Y :Z $Expr) | DisjointUnion(:Y :Z $Expr) | HasKey($Ann :Y ($Inverse) ($Data))
      RoleAxiom = SubObjectPropertyOf($Ann $Inverse $Inverse) | SubObjectPropertyOf($Ann ObjectPropertyChain($Inverse $Inverse) $Role) | EquivalentObjectProperties($Ann :t $Role) | DisjointObjectProperties($Ann :t :u $Inverse) | InverseObjectProperties(:t $Role) | $Characteristic($Ann $Inverse) | ObjectPropertyDomain($Ann $Inverse $Expr) | ObjectPropertyRange($Ann $Inverse $Expr)
      DataAxiom = SubDataPropertyOf($Ann $Data $Data) | EquivalentDataProperties($Ann :f :g $Data) | DisjointDataProperties($Ann :f $Data) | FunctionalDataProperty($Ann $Data) | DataPropertyDomain($Ann $Data $Expr) | DataPropertyRange($Ann $Data $Range) | DatatypeDefinition(:U $Range)
      Assertion = ClassAssertion($Ann $Expr $Ind) | ObjectPropertyAssertion($Ann $Role $Ind $Ind) | NegativeObjectPropertyAssertion($Ann $Role $Ind $Ind) | DataPropertyAssertion($Ann $Data $Ind $Literal) | NegativeDataPropertyAssertion($Ann $Data $Ind $Literal) | SameIndividual($Ann :c $Ind) | DifferentIndividuals($Ann :c :i $Ind)
      NoteAxiom = Declaration(Class(:W)) AnnotationAssertion($Ann $Note :W $Value) | SubAnnotationPropertyOf(:note rdfs:label) | AnnotationPropertyDomain(:note :A) | AnnotationPropertyRange(:note xsd:string)
      Axiom = $ClassAxiom | $RoleAxiom | $DataAxiom | $Assertion | $NoteAxiom | DLSafeRule(Body($Atom $Atom) Head($Atom))
      """;

  private final Map<String, String[]> productions = new HashMap<>();
  private final Random random;

  public RandomFunctionalSyntax(long seed) {
    random = new Random(seed);
    GRAMMAR
        .lines()
        .map(line -> line.split(" =", 2))
        .forEach(rule -> productions.put(rule[0], rule[1].split("\\|")));
  }

  public String generateAxioms(int count) {
    return expandTemplate("$Axiom\n".repeat(count), 0);
  }

  private String expandTemplate(String template, int depth) {
    return NONTERMINAL
        .matcher(template)
        .replaceAll(match -> {
          String[] alternatives = productions.get(match.group(1));
          String alternative =
              alternatives[depth > MAX_DEPTH ? 0 : random.nextInt(alternatives.length)];
          return Matcher.quoteReplacement(expandTemplate(alternative.strip(), depth + 1));
        });
  }
}
