package org.r2o2.bridge;

import java.util.List;
import java.util.Map;
import org.r2o2.io.Labels;
import org.semanticweb.owlapi.model.OWLEntity;

/**
 * Writes replies as JSON in ASCII. JPype converts one string far faster than many objects, and
 * loading a JSON library would slow every command's start.
 */
final class Json {
  private final StringBuilder text = new StringBuilder();
  private final Labels labels;

  private Json(Labels labels) {
    this.labels = labels;
  }

  /** Takes maps, iterables, strings, numbers, booleans and null. An entity is [IRI, label]. */
  static String of(Object value, Labels labels) {
    Json json = new Json(labels);
    json.appendValue(value);
    return json.text.toString();
  }

  private void appendValue(Object value) {
    if (value instanceof OWLEntity entity) {
      appendArray(List.of(entity.getIRI().toString(), labels.of(entity)));
    } else if (value instanceof String string) {
      appendString(string);
    } else if (value instanceof Iterable<?> elements) {
      appendArray(elements);
    } else if (value instanceof Map<?, ?> map) {
      appendObject(map);
    } else {
      text.append(value);
    }
  }

  private void appendArray(Iterable<?> elements) {
    String separator = "";
    text.append('[');
    for (Object element : elements) {
      text.append(separator);
      appendValue(element);
      separator = ",";
    }
    text.append(']');
  }

  private void appendObject(Map<?, ?> map) {
    String separator = "";
    text.append('{');
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      text.append(separator);
      appendString((String) entry.getKey());
      text.append(':');
      appendValue(entry.getValue());
      separator = ",";
    }
    text.append('}');
  }

  private void appendString(String string) {
    text.append('"');
    for (int i = 0; i < string.length(); i++) {
      char c = string.charAt(i);
      if (c < ' ' || c > '~' || c == '"' || c == '\\') {
        text.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
      } else {
        text.append(c);
      }
    }
    text.append('"');
  }
}
