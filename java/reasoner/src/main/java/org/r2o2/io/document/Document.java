package org.r2o2.io.document;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.tukaani.xz.XZInputStream;

/** The content of a file or download: decompressed, within the size limit and rereadable. */
public final class Document {
  public static final long MAX_CONTENT_BYTES = 4L << 30;

  /** For downloads and pipes, which are held in memory as they arrive. */
  public static final int MAX_TRANSFER_BYTES = 1 << 30;

  /** Content up to this size is decompressed once; longer content is measured, then streamed. */
  private static final int MAX_CACHED_BYTES = 64 << 20;

  private static final int BUFFER_BYTES = 1 << 16;
  private static final int XZ_MEMORY_KIB = 256 << 10;

  private interface StreamSupplier {
    InputStream open() throws IOException;
  }

  private final String name;
  private final URI location;
  private StreamSupplier content;
  private long size;

  /** Negative until an error needs it. */
  private long lastLineNumber = -1;

  private Document(String name, URI location) {
    this.name = name;
    this.location = location;
  }

  public static Document open(Path file) {
    Document document = new Document(Messages.formatPath(file), file.toUri());
    if (Files.isDirectory(file)) {
      throw document.createError("it is a directory, not a file");
    }
    try {
      if (Files.isRegularFile(file)) {
        return document.setContent(() -> Files.newInputStream(file), Files.size(file));
      }
      try (InputStream pipe = Files.newInputStream(file)) {
        return document.setContent(pipe.readNBytes(MAX_TRANSFER_BYTES + 1));
      }
    } catch (IOException e) {
      throw document.createError(Messages.describeCause(e), e);
    }
  }

  /** The first {@code length} bytes of a file's content, without decompressing the rest. */
  public static Document openHead(Path file, int length) {
    Document document = new Document(Messages.formatPath(file), file.toUri());
    StreamSupplier raw = () -> Files.newInputStream(file);
    try (InputStream in = findDecompressor(raw).open()) {
      return document.setContent(in.readNBytes(length));
    } catch (IOException e) {
      throw document.createError(Messages.describeCause(e), e);
    }
  }

  public static Document open(URI location, byte[] download) {
    Document document = new Document(Messages.abbreviate(location), location);
    try {
      return document.setContent(download);
    } catch (IOException e) {
      throw document.createError(Messages.describeCause(e), e);
    }
  }

  /** A document that is neither a file nor a download. {@code name} identifies it in errors. */
  public static Document ofText(String name, String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    Document document = new Document(name, URI.create("urn:r2o2:text"));
    document.content = () -> new ByteArrayInputStream(bytes);
    document.size = bytes.length;
    return document;
  }

  private Document setContent(byte[] raw) throws IOException {
    if (raw.length > MAX_TRANSFER_BYTES) {
      throw createError("it is larger than 1 GiB, the limit for a download or a pipe");
    }
    return setContent(() -> new ByteArrayInputStream(raw), raw.length);
  }

  /** The decompressed content, or {@code raw} itself if it is not compressed. */
  private static StreamSupplier findDecompressor(StreamSupplier raw) throws IOException {
    String magic;
    try (InputStream in = raw.open()) {
      magic = new String(in.readNBytes(6), StandardCharsets.ISO_8859_1);
    }
    if (magic.startsWith("\u001f\u008b")) {
      return () -> new GZIPInputStream(raw.open(), BUFFER_BYTES);
    }
    if (magic.equals("\u00fd7zXZ\0")) {
      return () -> new XZInputStream(new BufferedInputStream(raw.open()), XZ_MEMORY_KIB);
    }
    return raw;
  }

  private Document setContent(StreamSupplier raw, long rawSize) throws IOException {
    StreamSupplier decompressed = findDecompressor(raw);
    if (decompressed != raw) {
      measureContent(decompressed);
    } else {
      content = raw;
      size = rawSize;
    }
    if (size > MAX_CONTENT_BYTES) {
      throw createError(
          "its content is larger than the limit of " + (MAX_CONTENT_BYTES >> 30) + " GiB");
    }
    return this;
  }

  /** Detects corrupt or oversized content before a parser allocates memory for it. */
  private void measureContent(StreamSupplier decompressed) {
    try (InputStream in = decompressed.open()) {
      byte[] start = in.readNBytes(MAX_CACHED_BYTES);
      size = start.length;
      byte[] buffer = new byte[BUFFER_BYTES];
      for (int byteCount = in.read(buffer);
          byteCount >= 0 && size <= MAX_CONTENT_BYTES;
          byteCount = in.read(buffer)) {
        size += byteCount;
      }
      content = size == start.length ? () -> new ByteArrayInputStream(start) : decompressed;
    } catch (IOException e) {
      throw createError("cannot decompress it: " + Messages.describeCause(e), e);
    }
  }

  /** This document with its first {@code length} bytes replaced by {@code head}. */
  public Document replaceHead(byte[] head, long length) {
    Document edited = new Document(name, location);
    edited.size = size - length + head.length;
    edited.content =
        () -> {
          InputStream tail = length == size ? InputStream.nullInputStream() : content.open();
          if (length < size) {
            IOUtils.skipFully(tail, length);
          }
          return new SequenceInputStream(new ByteArrayInputStream(head), tail);
        };
    return edited;
  }

  public String getName() {
    return name;
  }

  public URI getLocation() {
    return location;
  }

  public long getSize() {
    return size;
  }

  public InputStream openStream() throws IOException {
    return new FilterInputStream(content.open()) {
      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        if (Thread.currentThread().isInterrupted()) {
          throw new CancellationException("loading was interrupted");
        }
        return super.read(buffer, offset, length);
      }
    };
  }

  /** The content as text, in which malformed bytes are an error. */
  public Reader openReader() throws IOException {
    BOMInputStream in = openWithoutBom();
    return new StrictReader(new InputStreamReader(in, getCharset(in).newDecoder()), this, null);
  }

  /**
   * As {@link #openReader}, for the parser of functional syntax, which ends a comment only at LF.
   */
  public Reader openFunctionalReader() throws IOException {
    BOMInputStream in = openWithoutBom();
    return new StrictReader(
        new InputStreamReader(in, getCharset(in).newDecoder()), this, new FunctionalLexer());
  }

  /** Replaces malformed bytes, for sniffing content that may be binary or Latin-1 XML. */
  public BufferedReader openLenientReader() throws IOException {
    BOMInputStream in = openWithoutBom();
    return new BufferedReader(new InputStreamReader(in, getCharset(in)));
  }

  public boolean endsWithLineBreak() throws IOException {
    int last = -1;
    try (Reader text = openReader()) {
      for (int c = text.read(); c >= 0; c = text.read()) {
        last = c;
      }
    }
    return last == '\n' || last == '\r';
  }

  private BOMInputStream openWithoutBom() throws IOException {
    return BOMInputStream.builder()
        .setInputStream(openStream())
        .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
        .get();
  }

  private static Charset getCharset(BOMInputStream in) throws IOException {
    return in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : StandardCharsets.UTF_8;
  }

  public DocumentException createError(String cause) {
    return createError(cause, null);
  }

  public DocumentException createError(String cause, Throwable detail) {
    return new DocumentException(name + ": " + cause, detail);
  }

  /** An error at {@code line}, counted from 1; a smaller value means an unknown line. */
  public DocumentException createError(long line, String cause) {
    if (line < 1) {
      return createError(cause);
    }
    boolean possiblyTruncated =
        line > 1 && !cause.contains("truncated") && getLastLineNumber() == line;
    String hint = possiblyTruncated ? "\nThe file ends on that line, so it may be truncated" : "";
    return new DocumentException(name + ", line " + line + ": " + cause + hint);
  }

  private long getLastLineNumber() {
    if (lastLineNumber < 0) {
      lastLineNumber = countLines();
    }
    return lastLineNumber;
  }

  /** The number of line feeds plus one, or 0 if the content is too large to scan. */
  private long countLines() {
    if (size > MAX_CACHED_BYTES) {
      return 0;
    }
    try (InputStream in = openStream()) {
      long line = 1;
      for (byte b : in.readAllBytes()) {
        line += b == '\n' ? 1 : 0;
      }
      return line;
    } catch (IOException e) {
      return 0;
    }
  }
}
