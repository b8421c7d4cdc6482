package org.r2o2.io.manchester;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.semanticweb.owlapi.model.EntityType;

/** The keywords that start a frame or a section. In a document they end with a colon. */
public enum Keyword {
  PREFIX(true),
  ONTOLOGY(true),
  IMPORT(true),
  CLASS(EntityType.CLASS),
  OBJECT_PROPERTY(EntityType.OBJECT_PROPERTY),
  DATA_PROPERTY(EntityType.DATA_PROPERTY),
  ANNOTATION_PROPERTY(EntityType.ANNOTATION_PROPERTY),
  INDIVIDUAL(EntityType.NAMED_INDIVIDUAL),
  DATATYPE(EntityType.DATATYPE),
  EQUIVALENT_CLASSES(true),
  DISJOINT_CLASSES(true),
  EQUIVALENT_PROPERTIES(true),
  DISJOINT_PROPERTIES(true),
  SAME_INDIVIDUAL(true),
  DIFFERENT_INDIVIDUALS(true),
  RULE(true),
  VALUE_PARTITION(true),
  ANNOTATIONS,
  SUB_CLASS_OF,
  SUPER_CLASS_OF,
  EQUIVALENT_TO,
  DISJOINT_WITH,
  DISJOINT_UNION_OF,
  HAS_KEY,
  INDIVIDUALS,
  SUB_PROPERTY_OF,
  SUPER_PROPERTY_OF,
  SUB_PROPERTY_CHAIN,
  INVERSE_OF,
  DOMAIN,
  RANGE,
  CHARACTERISTICS,
  TYPES,
  FACTS,
  SAME_AS,
  DIFFERENT_FROM;

  private static final Map<String, Keyword> BY_TEXT = new HashMap<>();

  static {
    for (Keyword keyword : values()) {
      BY_TEXT.put(keyword.name().replace("_", "").toLowerCase(Locale.ROOT), keyword);
    }
  }

  private final boolean topLevel;
  private final EntityType<?> entityType;

  Keyword() {
    this(false);
  }

  Keyword(boolean topLevel) {
    this.topLevel = topLevel;
    entityType = null;
  }

  Keyword(EntityType<?> entityType) {
    topLevel = true;
    this.entityType = entityType;
  }

  /** The keyword that {@code token} spells in any case, with or without a colon; or null. */
  public static Keyword find(String token) {
    return BY_TEXT.get(stripColon(token).toLowerCase(Locale.ROOT));
  }

  public static String stripColon(String token) {
    return token.endsWith(":") ? token.substring(0, token.length() - 1) : token;
  }

  /** The type of the entity that this frame declares, or null. */
  public EntityType<?> getEntityType() {
    return entityType;
  }

  /** Whether the keyword is valid outside the frame of an entity. */
  boolean isTopLevel() {
    return topLevel;
  }
}
