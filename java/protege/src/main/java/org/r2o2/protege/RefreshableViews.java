package org.r2o2.protege;

import java.awt.Window;
import java.lang.StackWalker.StackFrame;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import javax.swing.JComponent;
import org.protege.editor.owl.model.hierarchy.IndividualsByInferredTypeHierarchyProvider;
import org.protege.editor.owl.model.hierarchy.property.InferredObjectPropertyHierarchyProvider;
import org.protege.editor.owl.ui.frame.OWLFrameSection;
import org.protege.editor.owl.ui.framelist.OWLFrameList;
import org.protege.editor.owl.ui.renderer.OWLCellRenderer;
import org.protege.editor.owl.ui.tree.OWLObjectTree;
import org.protege.editor.owl.ui.view.individual.OWLInferredMemberListViewComponent;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/**
 * The callers that only display a result and can be made to query again. Each is identified by its
 * class on the call stack, because {@link OWLReasoner} has no asynchronous methods.
 *
 * <p>Protégé's own refresh events are no substitute: they collapse the inferred class tree, switch
 * tabs and repeat the DL query.
 */
final class RefreshableViews {
  static final Class<?> PROPERTY_TREE = InferredObjectPropertyHierarchyProvider.class;
  static final Class<?> INDIVIDUAL_TREE = IndividualsByInferredTypeHierarchyProvider.class;

  private static final Class<?> INSTANCE_LIST = OWLInferredMemberListViewComponent.class;
  private static final Class<?> RENDERER = OWLCellRenderer.class;
  private static final Set<Class<?>> VIEW_CLASSES =
      Set.of(PROPERTY_TREE, INDIVIDUAL_TREE, INSTANCE_LIST, RENDERER);
  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private RefreshableViews() {}

  /** Returns the view that the current thread is filling or painting, or null. */
  static Class<?> findCallingView() {
    return STACK.walk(frames ->
        frames.map(RefreshableViews::toView).filter(Objects::nonNull).findFirst().orElse(null));
  }

  /** Makes every instance of {@code view} repeat its queries. */
  static void refreshView(Class<?> view, OWLReasoner currentReasoner) {
    if (view == RENDERER) {
      repaintWindows();
    } else if (view == INSTANCE_LIST) {
      SwingComponents.findAll(INSTANCE_LIST).forEach(RefreshableViews::refillInstanceList);
    } else if (view == PROPERTY_TREE || view == INDIVIDUAL_TREE) {
      for (OWLObjectTree<?> tree : SwingComponents.findAll(OWLObjectTree.class)) {
        if (view.isInstance(tree.getProvider())) {
          reloadTree(tree, currentReasoner);
        }
      }
    } else {
      for (OWLFrameList<?> list : SwingComponents.findAll(OWLFrameList.class)) {
        refillSections(list, view);
      }
    }
  }

  static void repaintWindows() {
    Arrays.stream(Window.getWindows()).forEach(Window::repaint);
  }

  private static Class<?> toView(StackFrame frame) {
    Class<?> type = frame.getDeclaringClass();
    if (VIEW_CLASSES.contains(type)
        || OWLFrameSection.class.isAssignableFrom(type)
            && frame.getMethodName().equals("refillInferred")) {
      return type;
    }
    // Any other plugin's renderer: a dialog must not open during a paint.
    return type == JComponent.class && frame.getMethodName().equals("paint") ? RENDERER : null;
  }

  private static void reloadTree(OWLObjectTree<?> tree, OWLReasoner reasoner) {
    Object provider = tree.getProvider();
    if (provider instanceof IndividualsByInferredTypeHierarchyProvider) {
      ((IndividualsByInferredTypeHierarchyProvider) provider).setReasoner(reasoner);
    } else {
      tree.reload();
    }
  }

  private static <R> void refillSections(OWLFrameList<R> list, Class<?> sectionClass) {
    if (list.getFrame().getFrameSections().stream().anyMatch(sectionClass::isInstance)) {
      list.setRootObject(list.getRootObject());
    }
  }

  /** The view has no public method and no model event that refills it. */
  private static void refillInstanceList(Object list) {
    try {
      Method refill = INSTANCE_LIST.getDeclaredMethod("refill");
      refill.setAccessible(true);
      refill.invoke(list);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot refill " + INSTANCE_LIST.getName(), e);
    }
  }
}
