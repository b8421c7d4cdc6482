package org.r2o2.io.manchester;

import java.util.LinkedHashSet;
import java.util.Set;
import org.r2o2.io.manager.LoaderManager;
import org.semanticweb.owlapi.model.AddImport;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLImportsDeclaration;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyManager;

/** Parses the Prefix:, Ontology: and Import: sections, which may occur anywhere in a document. */
final class HeaderParser {
  private final TokenStream tokens;
  private final SymbolTable symbols;
  private final Set<IRI> imports = new LinkedHashSet<>();
  private IRI ontologyIri;
  private IRI versionIri;

  HeaderParser(TokenStream tokens, SymbolTable symbols) {
    this.tokens = tokens;
    this.symbols = symbols;
  }

  /** Parses what follows {@code keyword}. Returns false if it is not a header keyword. */
  boolean parseSection(Keyword keyword) {
    switch (keyword) {
      case PREFIX:
        parsePrefix();
        return true;
      case ONTOLOGY:
        IRI iri = parseOptionalIri();
        IRI version = parseOptionalIri();
        if (ontologyIri == null) {
          ontologyIri = iri;
          versionIri = version;
        }
        return true;
      case IMPORT:
        if (!symbols.isName(tokens.peek(0))) {
          throw tokens.createMismatchError("an IRI");
        }
        imports.add(symbols.resolveIri(tokens.peek(0)));
        tokens.next();
        return true;
      default:
        return false;
    }
  }

  /** Sets the ontology's IRIs, which a cyclic import needs, and then loads its imports. */
  void applyTo(OWLOntology ontology) {
    if (ontologyIri != null) {
      LoaderManager.setOntologyId(ontology, ontologyIri, versionIri);
    }
    OWLOntologyManager manager = ontology.getOWLOntologyManager();
    for (IRI iri : imports) {
      OWLImportsDeclaration declaration = manager.getOWLDataFactory().getOWLImportsDeclaration(iri);
      manager.applyChange(new AddImport(ontology, declaration));
      manager.makeLoadImportRequest(declaration, manager.getOntologyLoaderConfiguration());
    }
  }

  private void parsePrefix() {
    if (!TokenStream.endsWithColon(tokens.peek(0))) {
      throw tokens.createMismatchError("a prefix that ends with a colon");
    }
    String prefix = tokens.next();
    tokens.accept("=");
    IRI namespace = parseOptionalIri();
    if (namespace == null) {
      throw tokens.createMismatchError("an IRI in angle brackets");
    }
    symbols.setPrefix(prefix, namespace.toString());
  }

  private IRI parseOptionalIri() {
    return TokenStream.isFullIri(tokens.peek(0)) ? symbols.resolveIri(tokens.next()) : null;
  }
}
