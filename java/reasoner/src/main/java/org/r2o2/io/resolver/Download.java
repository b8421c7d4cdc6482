package org.r2o2.io.resolver;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.http.ConnectionClosedException;
import org.apache.http.Header;
import org.apache.http.HttpEntity;
import org.apache.http.HttpHost;
import org.apache.http.HttpStatus;
import org.apache.http.TruncatedChunkException;
import org.apache.http.auth.AuthScope;
import org.apache.http.auth.UsernamePasswordCredentials;
import org.apache.http.client.CredentialsProvider;
import org.apache.http.client.config.RequestConfig;
import org.apache.http.client.methods.CloseableHttpResponse;
import org.apache.http.client.methods.HttpGet;
import org.apache.http.impl.client.BasicCredentialsProvider;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.HttpClientBuilder;
import org.apache.http.impl.client.HttpClients;
import org.r2o2.io.document.Document;
import org.r2o2.io.document.DocumentException;
import org.r2o2.io.document.Locations;
import org.r2o2.io.document.Messages;

/** One HTTP download, with a timeout that covers DNS resolution, redirects and the body. */
final class Download implements Callable<Document> {
  private static final int MAX_REDIRECT_COUNT = 10;

  private final URI initialLocation;
  private final String mediaTypes;
  private final ProxySettings proxies;
  private final int timeoutMillis;
  private final long startNanos = System.nanoTime();

  private Download(
      URI initialLocation, String mediaTypes, Duration timeout, ProxySettings proxies) {
    this.initialLocation = initialLocation;
    this.proxies = proxies;
    this.mediaTypes = mediaTypes;
    timeoutMillis = (int) Math.max(1, Math.min(TimeUnit.MILLISECONDS.convert(timeout), 1 << 30));
  }

  static Document fetch(URI location, String mediaTypes, Duration timeout, ProxySettings proxies) {
    Download download = new Download(location, mediaTypes, timeout, proxies);
    FutureTask<Document> task = new FutureTask<>(download);
    Thread thread = new Thread(task, "r2o2-download");
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get(download.timeoutMillis, TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      throw download.createTimeoutError();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof DocumentException) {
        throw (DocumentException) e.getCause();
      }
      throw e.getCause() instanceof InterruptedIOException
          ? download.createTimeoutError()
          : download.createError(Messages.describeCause(e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("loading was interrupted");
    } finally {
      task.cancel(true);
    }
  }

  @Override
  public Document call() throws IOException {
    URI location = initialLocation;
    for (int redirectCount = 0; redirectCount <= MAX_REDIRECT_COUNT; redirectCount++) {
      try (CloseableHttpClient client = createClient(location);
          CloseableHttpResponse response = client.execute(createRequest(location))) {
        int status = response.getStatusLine().getStatusCode();
        if (status == HttpStatus.SC_OK) {
          return Document.open(
              Locations.removeCredentials(location), readBody(response.getEntity()));
        }
        Header next = response.getFirstHeader("Location");
        if (status / 100 != 3 || next == null) {
          String source =
              status == HttpStatus.SC_PROXY_AUTHENTICATION_REQUIRED ? "proxy" : "server";
          throw createError("the " + source + " answered with HTTP status " + status);
        }
        URI target = Locations.resolve(location, next.getValue());
        if (isDowngrade(location, target)) {
          throw createError(
              "it redirects from https to the unencrypted " + Messages.abbreviate(target));
        }
        location = target;
      }
    }
    throw createError("more than " + MAX_REDIRECT_COUNT + " redirects");
  }

  static boolean isDowngrade(URI source, URI target) {
    return "https".equalsIgnoreCase(source.getScheme())
        && "http".equalsIgnoreCase(target.getScheme());
  }

  /**
   * The JDK's clients send a proxy's password for an https URL only if a system property is
   * changed, which would affect the whole process. The OWL API already depends on Apache's client.
   */
  private CloseableHttpClient createClient(URI location) {
    if (!String.valueOf(location.getScheme()).matches("(?i)https?")) {
      throw createError("only http and https addresses can be fetched");
    }
    CredentialsProvider credentials = new BasicCredentialsProvider();
    HttpClientBuilder builder =
        HttpClients.custom()
            .useSystemProperties()
            .disableRedirectHandling()
            .disableContentCompression()
            .disableCookieManagement()
            .setDefaultCredentialsProvider(credentials);
    URI proxy = proxies.findProxy(location);
    if (proxy != null) {
      HttpHost host = new HttpHost(proxy.getHost(), proxy.getPort(), proxy.getScheme());
      builder.setProxy(host);
      if (proxy.getUserInfo() != null) {
        String[] parts = proxy.getUserInfo().split(":", 2);
        credentials.setCredentials(
            new AuthScope(host),
            new UsernamePasswordCredentials(parts[0], parts.length > 1 ? parts[1] : ""));
      }
    }
    return builder.build();
  }

  private HttpGet createRequest(URI location) {
    HttpGet request = new HttpGet(location);
    request.setConfig(
        RequestConfig.custom()
            .setConnectTimeout(getRemainingMillis())
            .setSocketTimeout(getRemainingMillis())
            .setNormalizeUri(false)
            .build());
    request.setHeader("Accept", mediaTypes);
    request.setHeader("Accept-Encoding", "gzip");
    return request;
  }

  /** The stream is left open: closing it would read the rest, and closing the response aborts. */
  private byte[] readBody(HttpEntity entity) throws IOException {
    long contentLength = entity.getContentLength();
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    byte[] buffer = new byte[1 << 16];
    InputStream in = entity.getContent();
    try {
      for (int byteCount = in.read(buffer); byteCount >= 0; byteCount = in.read(buffer)) {
        if (Math.max(contentLength, body.size() + byteCount) > Document.MAX_TRANSFER_BYTES) {
          throw createError("it is larger than 1 GiB, the limit for a download");
        }
        getRemainingMillis();
        body.write(buffer, 0, byteCount);
      }
    } catch (ConnectionClosedException | TruncatedChunkException e) {
      throw new EOFException();
    }
    return body.toByteArray();
  }

  /** Throws if the timeout has expired or the download was cancelled. */
  private int getRemainingMillis() {
    long remainingMillis =
        timeoutMillis - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    if (remainingMillis <= 0 || Thread.currentThread().isInterrupted()) {
      throw createTimeoutError();
    }
    return (int) remainingMillis;
  }

  private DocumentException createTimeoutError() {
    return createError("the download exceeded the timeout of " + timeoutMillis / 1000.0 + " s");
  }

  private DocumentException createError(String cause) {
    return new DocumentException(Messages.abbreviate(initialLocation) + ": " + cause);
  }
}
