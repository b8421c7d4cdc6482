package org.r2o2.io.output;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;
import org.r2o2.io.document.Messages;

/** Replaces a file atomically, so that readers never see partial content. */
public final class AtomicFile {
  private static final int MAX_LINK_COUNT = 40;

  /** Produces the bytes of a file. */
  public interface Content {
    /** {@code stream} is unbuffered, and must be left open. */
    void writeTo(OutputStream stream) throws IOException;
  }

  private AtomicFile() {}

  /** Whether the path is a device, a pipe or an open descriptor, which cannot be replaced. */
  public static boolean isStream(Path path) {
    return path.toString().matches("/dev/(stdout|stderr|fd/\\d+)|/proc/self/fd/\\d+")
        || Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
  }

  public static void check(Path path) throws IOException {
    if (isStream(path)) {
      return;
    }
    Path target = followLinks(path);
    if (Files.isDirectory(target)) {
      throw new IOException("it is a directory");
    }
    Path directory = target.getParent();
    if (!Files.isDirectory(directory)) {
      throw new IOException("the directory " + Messages.formatPath(directory) + " does not exist");
    }
    if (!Files.isWritable(directory)) {
      throw new IOException("the directory " + Messages.formatPath(directory) + " is not writable");
    }
    if (Files.exists(target) && !Files.isWritable(target)) {
      throw new IOException("it is read-only");
    }
  }

  public static void write(Path path, byte[] content) throws IOException {
    write(path, stream -> stream.write(content));
  }

  /** If {@code content} throws, the file stays as it was. */
  public static void write(Path path, Content content) throws IOException {
    if (path.toString().equals("/dev/stdout")) {
      // Opening the path again would not advance the offset of a redirected standard output.
      content.writeTo(new FileOutputStream(FileDescriptor.out));
      return;
    }
    if (isStream(path)) {
      try (OutputStream stream = Files.newOutputStream(path, StandardOpenOption.APPEND)) {
        content.writeTo(stream);
      }
      return;
    }
    Path target = followLinks(path);
    // Files.createTempFile would leave a new file readable by its owner alone.
    // The command finds the files of a process that has died by its id.
    String suffix = Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp";
    Path temporaryFile =
        target.resolveSibling(".r2o2-" + ProcessHandle.current().pid() + "-" + suffix);
    FileChannel channel =
        FileChannel.open(temporaryFile, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    try {
      try (channel) {
        PosixFileAttributeView previousAttributes =
            Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (previousAttributes != null && Files.exists(target)) {
          Files.setPosixFilePermissions(
              temporaryFile, previousAttributes.readAttributes().permissions());
        }
        SyncingStream stream = new SyncingStream(channel);
        content.writeTo(stream);
        stream.sync();
      }
      Files.move(temporaryFile, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporaryFile);
    }
  }

  /** The final target of a symbolic link, which need not exist yet. */
  private static Path followLinks(Path path) throws IOException {
    Path target = path.toAbsolutePath();
    for (int linkCount = 0; Files.isSymbolicLink(target); linkCount++) {
      if (linkCount == MAX_LINK_COUNT) {
        throw new IOException("its symbolic links form a loop");
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }
}
