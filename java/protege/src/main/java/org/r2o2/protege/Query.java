package org.r2o2.protege;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.semanticweb.owlapi.reasoner.Node;
import org.semanticweb.owlapi.reasoner.NodeSet;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import org.semanticweb.owlapi.reasoner.impl.OWLClassNode;
import org.semanticweb.owlapi.reasoner.impl.OWLClassNodeSet;

/** A method of {@link OWLReasoner} with its arguments. Equal queries have equal results. */
final class Query {
  /** The descriptions that cannot be derived from the method name. */
  private static final Map<String, String> DESCRIPTIONS =
      Map.of(
          "getBottomObjectPropertyNode", "unsatisfiable properties",
          "getSubObjectProperties", "object property hierarchy",
          "getSuperObjectProperties", "object property hierarchy",
          "getEquivalentObjectProperties", "object property hierarchy",
          "getInverseObjectProperties", "object property hierarchy",
          "getSuperDataProperties", "data property hierarchy",
          "getEquivalentDataProperties", "data property hierarchy",
          "getSubClasses", "subclasses or disjoint classes",
          "getSuperClasses", "superclasses",
          "isSatisfiable", "satisfiability");

  private final Method method;
  private final Object[] arguments;

  Query(Method method, Object... arguments) {
    this.method = method;
    this.arguments = arguments == null ? new Object[0] : arguments;
  }

  /** Creates a query for the method {@code name}, which must not be overloaded. */
  static Query of(String name, Object... arguments) {
    return new Query(
        Arrays.stream(OWLReasoner.class.getMethods())
            .filter(method -> method.getName().equals(name))
            .findFirst()
            .orElseThrow(),
        arguments);
  }

  String getName() {
    return method.getName();
  }

  /** Returns null if the method has no parameter at {@code index}. */
  Object getArgument(int index) {
    return index < arguments.length ? arguments[index] : null;
  }

  /** Names the kind of inference for the user, such as "object property values". */
  String getDescription() {
    String words = getName().replaceAll("(?=[A-Z])", " ").replaceFirst("^(get|is) ", "");
    return DESCRIPTIONS.getOrDefault(getName(), words.toLowerCase(Locale.ROOT));
  }

  Object execute(OWLReasoner reasoner) {
    try {
      return method.invoke(reasoner, arguments);
    } catch (InvocationTargetException e) {
      throw ReasonerCall.toUnchecked(e.getCause());
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Creates the result with which a view displays no inference. */
  Object createPlaceholder() {
    Class<?> type = method.getReturnType();
    // An empty node or node set serves for every entity type.
    if (type == NodeSet.class) {
      return new OWLClassNodeSet();
    }
    if (type == Node.class) {
      return new OWLClassNode();
    }
    if (type == Set.class) {
      return new HashSet<>();
    }
    return !getName().equals("isEntailed");
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Query
        && method.equals(((Query) other).method)
        && Arrays.equals(arguments, ((Query) other).arguments);
  }

  @Override
  public int hashCode() {
    return 31 * method.hashCode() + Arrays.hashCode(arguments);
  }
}
