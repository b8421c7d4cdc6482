package org.r2o2.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.r2o2.io.resolver.ProxySettings;
import org.semanticweb.owlapi.model.OWLOntology;

/** Proxies, credentials and TLS. Every URL that is loaded names a server of this test. */
class DownloadTest {
  private static final InetSocketAddress LOOPBACK =
      new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0);
  private static final String AUTHORIZATION =
      "Basic " + Base64.getEncoder().encodeToString("me:s3cr@t".getBytes(StandardCharsets.UTF_8));

  private final List<String> requests = new CopyOnWriteArrayList<>();
  private HttpServer origin;
  private HttpServer proxy;

  @TempDir Path directory;

  @BeforeEach
  void startServers() throws IOException {
    origin = HttpServer.create(LOOPBACK, 0, "/", exchange -> sendOntology(exchange, "origin"));
    proxy =
        HttpServer.create(
            LOOPBACK,
            0,
            "/",
            exchange -> {
              if (AUTHORIZATION.equals(
                  exchange.getRequestHeaders().getFirst("Proxy-Authorization"))) {
                sendOntology(exchange, "proxy");
              } else {
                exchange.getResponseHeaders().add("Proxy-Authenticate", "Basic realm=\"test\"");
                exchange.sendResponseHeaders(407, -1);
                exchange.close();
              }
            });
    origin.start();
    proxy.start();
  }

  @AfterEach
  void stopServers() {
    origin.stop(0);
    proxy.stop(0);
  }

  private void sendOntology(HttpExchange exchange, String server) throws IOException {
    requests.add(server);
    exchange.sendResponseHeaders(exchange.getRequestURI().getPath().equals("/o") ? 200 : 404, 0);
    exchange
        .getResponseBody()
        .write(Samples.BY_SYNTAX.get("turtle").getBytes(StandardCharsets.UTF_8));
    exchange.close();
  }

  private static String getEndpoint(HttpServer server) {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  private OWLOntology loadImport(String url, Map<String, String> environment) {
    Path main =
        Samples.writeFile(
            directory.resolve("a.ofn"), Samples.wrapFunctional("Import(<" + url + ">)"));
    return new OntologyLoader().environment(environment).load(main);
  }

  private void assertFailsWithoutPassword(
      String url, Map<String, String> environment, String cause) {
    var error = assertThrows(BadInputException.class, () -> loadImport(url, environment));
    StringWriter trace = new StringWriter();
    error.printStackTrace(new PrintWriter(trace));
    assertTrue(error.getMessage().contains(cause), error.getMessage());
    assertFalse(trace.toString().contains("s3cr"), trace.toString());
  }

  @ParameterizedTest
  @CsvSource({
    "http_proxy, '', proxy",
    "HTTP_PROXY, '', proxy",
    "all_proxy, '', proxy",
    "https_proxy, '', origin",
    "http_proxy, 127.0.0.1, origin"
  })
  void usesTheProxyThatTheVariablesSelect(String variable, String exempt, String expected) {
    String url = "http://" + getEndpoint(origin) + "/o";
    OWLOntology ontology =
        loadImport(
            url, Map.of(variable, "http://me:s3cr%40t@" + getEndpoint(proxy), "NO_PROXY", exempt));
    assertEquals(List.of(expected), requests);
    assertEquals(List.of("Downloaded " + url), LoadReport.of(ontology).getNotices());
  }

  @ParameterizedTest
  @CsvSource({
    "*, true",
    "'a.test, example.test', true",
    ".example.test, true",
    "www.example.test:443, true",
    "www.example.test:80, false",
    "ample.test, false",
    "10.0.0.0/8, false"
  })
  void matchesNoProxyByDomainAndPort(String exempt, boolean expected) {
    ProxySettings proxies =
        new ProxySettings(Map.of("https_proxy", "proxy.test:3128", "no_proxy", exempt));
    assertEquals(expected, proxies.findProxy(URI.create("https://www.example.test/o")) == null);
  }

  @Test
  void neverShowsAPassword() {
    String url = "http://me:s3cret@" + getEndpoint(origin);
    assertEquals(
        List.of("Downloaded http://" + getEndpoint(origin) + "/o"),
        LoadReport.of(loadImport(url + "/o", Map.of())).getNotices());
    assertFailsWithoutPassword(url + "/absent", Map.of(), "404");
    assertFailsWithoutPassword(
        url + "/o", Map.of("http_proxy", "http://me:s3cret@" + getEndpoint(proxy)), "407");
    assertFailsWithoutPassword(
        url + "/o", Map.of("http_proxy", "http://me:s3cr et@" + getEndpoint(proxy)), "http_proxy");
  }

  @Test
  void tunnelsHttpsThroughAProxyAndRejectsARedirectToHttp() throws Exception {
    SSLContext previous = SSLContext.getDefault();
    SSLContext context = createSslContext();
    HttpsServer secure = HttpsServer.create(LOOPBACK, 0);
    secure.setHttpsConfigurator(new HttpsConfigurator(context));
    secure.createContext("/o", exchange -> sendOntology(exchange, "secure"));
    secure.createContext(
        "/downgrade",
        exchange -> {
          exchange.getResponseHeaders().add("Location", "http://" + getEndpoint(origin) + "/o");
          exchange.sendResponseHeaders(302, -1);
          exchange.close();
        });
    secure.start();
    SSLContext.setDefault(context);
    try (ServerSocket tunnel = new ServerSocket(0, 0, LOOPBACK.getAddress())) {
      Thread.ofVirtual().start(() -> serveTunnel(tunnel, secure.getAddress()));
      String site = "https://" + getEndpoint(secure);
      loadImport(
          site + "/o", Map.of("https_proxy", "me:s3cr%40t@127.0.0.1:" + tunnel.getLocalPort()));
      assertFailsWithoutPassword(site + "/downgrade", Map.of(), "from https");
      assertEquals(List.of("tunnel", "secure"), requests);
    } finally {
      SSLContext.setDefault(previous);
      secure.stop(0);
    }
  }

  /** Answers CONNECT with 407 until it has the credentials, and then relays one connection. */
  private void serveTunnel(ServerSocket tunnel, InetSocketAddress target) {
    while (!tunnel.isClosed()) {
      try (Socket client = tunnel.accept()) {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n") < 0 && head.length() < 10_000) {
          head.append((char) client.getInputStream().read());
        }
        boolean authorized = head.indexOf(AUTHORIZATION) >= 0;
        String status =
            authorized ? "200 OK" : "407 No\r\nProxy-Authenticate: Basic\r\nConnection: close";
        client
            .getOutputStream()
            .write(("HTTP/1.1 " + status + "\r\n\r\n").getBytes(StandardCharsets.UTF_8));
        if (authorized) {
          requests.add("tunnel");
          try (Socket server = new Socket(target.getAddress(), target.getPort())) {
            Thread.ofVirtual()
                .start(
                    new FutureTask<>(
                        () -> server.getInputStream().transferTo(client.getOutputStream())));
            client.getInputStream().transferTo(server.getOutputStream());
          }
        }
      } catch (IOException e) {
        return;
      }
    }
  }

  private SSLContext createSslContext() throws Exception {
    Path store = directory.resolve("keys.p12");
    Process keytool =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=test",
                "-ext",
                "san=ip:127.0.0.1",
                "-storepass",
                "password",
                "-keystore",
                store.toString())
            .start();
    assertEquals(0, keytool.waitFor());
    KeyStore keys = KeyStore.getInstance(store.toFile(), "password".toCharArray());
    KeyManagerFactory keyManagers = KeyManagerFactory.getInstance("PKIX");
    keyManagers.init(keys, "password".toCharArray());
    TrustManagerFactory trustManagers = TrustManagerFactory.getInstance("PKIX");
    trustManagers.init(keys);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keyManagers.getKeyManagers(), trustManagers.getTrustManagers(), null);
    return context;
  }
}
