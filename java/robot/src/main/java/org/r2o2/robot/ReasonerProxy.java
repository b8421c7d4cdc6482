package org.r2o2.robot;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.r2o2.R2O2Reasoner;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/**
 * Presents a reasoner to ROBOT's operations. The reason operation drops the axioms of a generator
 * whose query fails and continues, so this class records the first failure.
 */
final class ReasonerProxy implements InvocationHandler {
  private final R2O2Reasoner reasoner;
  private RuntimeException firstFailure;

  ReasonerProxy(R2O2Reasoner reasoner) {
    this.reasoner = reasoner;
  }

  OWLReasoner asReasoner() {
    return (OWLReasoner)
        Proxy.newProxyInstance(
            ReasonerProxy.class.getClassLoader(), new Class<?>[] {OWLReasoner.class}, this);
  }

  void throwIfFailed() {
    if (firstFailure != null) {
      throw firstFailure;
    }
  }

  @Override
  public Object invoke(Object proxy, Method query, Object[] arguments) {
    throwIfFailed();
    try {
      return answerQuery(query, arguments);
    } catch (RuntimeException e) {
      firstFailure = e;
      throw e;
    }
  }

  private Object answerQuery(Method query, Object[] arguments) {
    switch (query.getName()) {
      case "precomputeInferences":
        // Each query computes what it needs, which is less than ROBOT asks for here.
        return null;
      case "getBottomObjectPropertyNode":
        return UnsatisfiableProperties.findBottomNode(reasoner);
      default:
        return invokeReasoner(query, arguments);
    }
  }

  private Object invokeReasoner(Method query, Object[] arguments) {
    try {
      return query.invoke(reasoner, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error) {
        throw (Error) e.getCause();
      }
      throw (RuntimeException) e.getCause();
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
