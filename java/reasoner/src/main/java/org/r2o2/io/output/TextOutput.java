package org.r2o2.io.output;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/**
 * Buffered UTF-8 output that takes no lock, and throws {@link UncheckedIOException}. Another thread
 * writes each full buffer while the next one fills.
 */
public final class TextOutput {
  private static final int BUFFER_BYTES = 1 << 19;

  private final OutputStream stream;
  private final BackgroundTask backgroundWrite = new BackgroundTask();
  private byte[] buffer = new byte[BUFFER_BYTES];
  private byte[] spareBuffer;
  private int size;

  public TextOutput(OutputStream stream) {
    this.stream = stream;
  }

  public static byte[] encode(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  public TextOutput append(String text) {
    return append(encode(text));
  }

  public TextOutput append(byte[] bytes) {
    int offset = 0;
    while (bytes.length - offset > buffer.length - size) {
      int length = buffer.length - size;
      System.arraycopy(bytes, offset, buffer, size, length);
      offset += length;
      size += length;
      swapBuffers();
    }
    System.arraycopy(bytes, offset, buffer, size, bytes.length - offset);
    size += bytes.length - offset;
    return this;
  }

  public void flush() {
    try {
      backgroundWrite.await();
      stream.write(buffer, 0, size);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    size = 0;
  }

  private void swapBuffers() {
    byte[] fullBuffer = buffer;
    try {
      backgroundWrite.start(() -> stream.write(fullBuffer));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    buffer = spareBuffer == null ? new byte[BUFFER_BYTES] : spareBuffer;
    spareBuffer = fullBuffer;
    size = 0;
  }
}
