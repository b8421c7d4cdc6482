package org.r2o2.io.output;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;

/** Syncs a growing file in the background, so that the final sync has little left to do. */
final class SyncingStream extends FilterOutputStream {
  private static final long SYNC_INTERVAL_BYTES = 32 << 20;

  private final FileChannel channel;
  private final BackgroundTask backgroundSync = new BackgroundTask();
  private long unsyncedBytes;

  SyncingStream(FileChannel channel) {
    super(Channels.newOutputStream(channel));
    this.channel = channel;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    out.write(bytes, offset, length);
    unsyncedBytes += length;
    if (unsyncedBytes >= SYNC_INTERVAL_BYTES && backgroundSync.isIdle()) {
      unsyncedBytes = 0;
      backgroundSync.start(() -> channel.force(false));
    }
  }

  /** Returns once all the content is on the disk. */
  void sync() throws IOException {
    backgroundSync.await();
    channel.force(false);
  }
}
