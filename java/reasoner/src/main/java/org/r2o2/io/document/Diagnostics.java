package org.r2o2.io.document;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects the omissions and notices of one load, without duplicates. */
public final class Diagnostics {
  private final boolean lenient;
  private final Set<String> omissions = new LinkedHashSet<>();
  private final Set<String> notices = new LinkedHashSet<>();

  public Diagnostics(boolean lenient) {
    this.lenient = lenient;
  }

  public List<String> getOmissions() {
    return List.copyOf(omissions);
  }

  public List<String> getNotices() {
    return List.copyOf(notices);
  }

  public boolean isLenient() {
    return lenient;
  }

  /** Records the error as an omission if the load is lenient, and throws it otherwise. */
  public void omitOrThrow(DocumentException error) {
    if (!lenient) {
      throw error;
    }
    addOmission(error);
  }

  public void addOmission(DocumentException error) {
    omissions.add(error.getMessage().replace("\n", "; "));
  }

  /** Adds the omissions and notices of {@code source}. */
  public void addAll(Diagnostics source) {
    omissions.addAll(source.omissions);
    notices.addAll(source.notices);
  }

  public void addNotice(String text) {
    notices.add(text);
  }
}
