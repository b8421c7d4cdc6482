package org.r2o2.ranking;

/** ONNX Runtime cannot be loaded on this platform, so no model can be evaluated. */
public final class ModelsUnavailableException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  ModelsUnavailableException(Throwable cause) {
    super("ONNX Runtime cannot run here: " + cause, cause);
  }
}
