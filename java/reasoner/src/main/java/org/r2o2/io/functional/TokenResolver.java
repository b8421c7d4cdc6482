package org.r2o2.io.functional;

import static org.r2o2.io.functional.ByteLexer.require;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.ir.Kind;
import org.r2o2.io.manager.IriFactory;
import org.r2o2.owlapi.OwlToTerms;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotationProperty;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLDatatype;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.vocab.Namespaces;

/** Resolves tokens to IRIs, entities and leaves as the OWL API's parser does, once for each. */
final class TokenResolver {
  private final OWLDataFactory factory;
  private final OwlToTerms converter;
  private final boolean acceptsBlankNodes;
  private final IriFactory iris = new IriFactory();
  private final Map<String, String> namespaces = new HashMap<>();
  private boolean hasBlankNodes;

  TokenResolver(OWLDataFactory factory, OwlToTerms converter, boolean acceptsBlankNodes) {
    this.factory = factory;
    this.converter = converter;
    this.acceptsBlankNodes = acceptsBlankNodes;
    for (Namespaces standard :
        List.of(Namespaces.OWL, Namespaces.RDF, Namespaces.RDFS, Namespaces.XML, Namespaces.XSD)) {
      namespaces.put(standard.getPrefixName() + ":", standard.toString());
    }
  }

  /** Whether any blank node label has been resolved. */
  boolean hasBlankNodes() {
    return hasBlankNodes;
  }

  void definePrefix(Token prefix, Token namespace) {
    require(namespace.bytes[0] == '<');
    namespaces.put(decode(prefix), createIri(namespace).toString());
  }

  IRI getIri(Token token) {
    if (token.iri == null) {
      token.iri = createIri(token);
    }
    return token.iri;
  }

  /** An individual may be anonymous. */
  int getLeaf(Token token, Kind kind) {
    if (token.leafKind != kind) {
      token.leaf = converter.convert(createEntity(token, kind));
      token.leafKind = kind;
    }
    return token.leaf;
  }

  OWLAnnotationProperty getAnnotationProperty(Token token) {
    if (!(token.object instanceof OWLAnnotationProperty)) {
      token.object = factory.getOWLAnnotationProperty(getIri(token));
    }
    return (OWLAnnotationProperty) token.object;
  }

  OWLDatatype getDatatype(Token token) {
    if (!(token.object instanceof OWLDatatype)) {
      token.object = factory.getOWLDatatype(getIri(token));
    }
    return (OWLDatatype) token.object;
  }

  /** The IRI or anonymous individual that is the subject or value of an annotation. */
  OWLObject getResource(Token token) {
    if (!token.isBlankNode()) {
      return getIri(token);
    }
    require(acceptsBlankNodes && token.bytes[token.bytes.length - 1] != ':');
    if (token.object == null) {
      decode(token);
      hasBlankNodes = true;
      token.object = factory.getOWLAnonymousIndividual();
    }
    return token.object;
  }

  /** Accepts only a primary tag of up to three letters, which no keyword can be mistaken for. */
  String getLanguageTag(Token token) {
    byte[] tag = token.bytes;
    require(tag.length <= 3 || tag[2] == '-' || tag[3] == '-');
    for (byte next : tag) {
      require(next == '-' || next > 0 && Character.isLetterOrDigit(next));
    }
    return decode(token);
  }

  private OWLObject createEntity(Token token, Kind kind) {
    switch (kind) {
      case CLASS:
        return factory.getOWLClass(getIri(token));
      case OBJECT_PROPERTY:
        return factory.getOWLObjectProperty(getIri(token));
      case DATA_PROPERTY:
        return factory.getOWLDataProperty(getIri(token));
      case DATATYPE:
        return getDatatype(token);
      default:
        return token.isBlankNode()
            ? getResource(token)
            : factory.getOWLNamedIndividual(getIri(token));
    }
  }

  private IRI createIri(Token token) {
    if (token.bytes[0] == '<') {
      String text = ByteLexer.decode(token.bytes, 1, token.bytes.length - 1);
      require(!text.isBlank());
      IRI iri = createIri(text);
      return iri.isAbsolute() ? iri : createIri(namespaces.getOrDefault(":", "") + text);
    }
    String name = decode(token);
    int localStart = name.indexOf(':') + 1;
    String namespace = namespaces.get(name.substring(0, localStart));
    require(localStart > 0 && namespace != null && !name.endsWith(":") && !token.isBlankNode());
    return createIri(namespace.concat(name.substring(localStart)));
  }

  /** The OWL API trims leading white space, or fails on it. */
  private IRI createIri(String text) {
    require(!Character.isWhitespace(text.charAt(0)));
    return iris.createIri(text);
  }

  private static String decode(Token token) {
    return ByteLexer.decode(token.bytes, 0, token.bytes.length);
  }
}
