package org.r2o2.ranking;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/** The ONNX Runtime sessions of one model directory. No other class uses that API. */
final class OnnxSessions {
  private static final String INPUT = "features";
  private static final int SHUTDOWN_TIMEOUT_SECONDS = 5;

  /** Held in every native call. A prediction is too short to be worth running in parallel. */
  private static final Lock NATIVE_LOCK = new ReentrantLock();

  private static OrtEnvironment environment;

  private final ModelDirectory directory;
  private final Function<String, byte[]> fileReader;
  private final Map<String, OrtSession> sessions = new HashMap<>();

  OnnxSessions(ModelDirectory directory, Function<String, byte[]> fileReader) {
    this.directory = directory;
    this.fileReader = fileReader;
  }

  /** Loads the native library. Propagates its failures, including {@link LinkageError}. */
  static void loadRuntime() {
    // At exit, wait for a call in progress and block new ones. Otherwise a daemon thread could
    // leave a partly unpacked library on disk, or use the runtime during its shutdown.
    Runtime.getRuntime().addShutdownHook(new Thread(OnnxSessions::awaitCalls, "r2o2-onnx-exit"));
    NATIVE_LOCK.lock();
    try {
      environment = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL, "r2o2");
      // On Windows it would otherwise report each session to the system's diagnostics.
      environment.setTelemetry(false);
    } catch (OrtException e) {
      throw new IllegalStateException("cannot turn off ONNX Runtime's telemetry", e);
    } finally {
      deleteUnpackedLibraries();
      NATIVE_LOCK.unlock();
    }
  }

  /** Runs a model on one row, opening its session on first use. */
  float[] run(String file, float[] features, int outputSize) {
    NATIVE_LOCK.lock();
    try (OnnxTensor input = OnnxTensor.createTensor(environment, new float[][] {features});
        OrtSession.Result result = getSession(file).run(Map.of(INPUT, input))) {
      FloatBuffer values =
          result.get(0) instanceof OnnxTensor
              ? ((OnnxTensor) result.get(0)).getFloatBuffer()
              : null;
      if (values == null || values.remaining() != outputSize) {
        throw directory.createException(
            file + " has an output size other than " + outputSize, null);
      }
      float[] output = new float[outputSize];
      values.get(output);
      return output;
    } catch (OrtException e) {
      throw directory.createException(
          "ONNX Runtime rejects " + file + " (" + e.getMessage() + ")", e);
    } finally {
      NATIVE_LOCK.unlock();
    }
  }

  /** Frees the sessions' native memory. A later {@link #run} opens them again. */
  void closeSessions() {
    NATIVE_LOCK.lock();
    try {
      for (OrtSession session : sessions.values()) {
        session.close();
      }
    } catch (OrtException e) {
      LoggerFactory.getLogger(OnnxSessions.class).debug("Cannot close a session", e);
    } finally {
      sessions.clear();
      NATIVE_LOCK.unlock();
    }
  }

  private OrtSession getSession(String file) throws OrtException {
    OrtSession session = sessions.get(file);
    if (session == null) {
      try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
        options.setIntraOpNumThreads(1);
        options.setCPUArenaAllocator(false);
        // Optimising these small graphs would take longer than all of their runs.
        options.setOptimizationLevel(OrtSession.SessionOptions.OptLevel.NO_OPT);
        session = environment.createSession(fileReader.apply(file), options);
      }
      sessions.put(file, session);
    }
    return session;
  }

  private static void awaitCalls() {
    try {
      NATIVE_LOCK.tryLock(SHUTDOWN_TIMEOUT_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * ONNX Runtime unpacks its libraries into a temporary directory, and at exit tries to delete the
   * directory before them, which fails. Once loaded they are not needed on disk, except on Windows.
   */
  private static void deleteUnpackedLibraries() {
    try {
      Field field = Class.forName("ai.onnxruntime.OnnxRuntime").getDeclaredField("tempDirectory");
      field.setAccessible(true);
      Path libraryDirectory = (Path) field.get(null);
      for (String library : List.of("onnxruntime", "onnxruntime4j_jni")) {
        Files.deleteIfExists(libraryDirectory.resolve(System.mapLibraryName(library)));
      }
    } catch (ReflectiveOperationException | IOException | RuntimeException | LinkageError e) {
      LoggerFactory.getLogger(OnnxSessions.class)
          .debug("Cannot delete ONNX Runtime's libraries", e);
    }
  }
}
