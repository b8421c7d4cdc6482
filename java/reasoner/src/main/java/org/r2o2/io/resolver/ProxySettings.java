package org.r2o2.io.resolver;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.r2o2.io.document.DocumentException;

/** The variables http_proxy, https_proxy, all_proxy and no_proxy, in lower or upper case. */
public final class ProxySettings {
  private static final Pattern IPV4_BLOCK =
      Pattern.compile("((?:\\d{1,3}\\.){3}\\d{1,3})/(\\d\\d?)");

  private final Map<String, String> environment;

  public ProxySettings(Map<String, String> environment) {
    this.environment = environment;
  }

  /** The proxy for the URL, with any credentials, or null. */
  public URI findProxy(URI url) {
    String name = url.getScheme().toLowerCase(Locale.ROOT) + "_proxy";
    if (getVariable(name).isEmpty()) {
      name = "all_proxy";
    }
    String value = getVariable(name);
    if (value.isEmpty() || isExempt(url)) {
      return null;
    }
    try {
      URI proxy = new URI(value.contains("://") ? value : "http://" + value);
      if (proxy.getHost() != null && proxy.getScheme().matches("(?i)https?")) {
        return proxy;
      }
    } catch (URISyntaxException e) {
      // Neither the value nor the exception is shown, as they may hold a password.
      name += ", in which special characters must be percent-encoded,";
    }
    throw new DocumentException("the variable " + name + " is not the URL of an HTTP proxy");
  }

  private String getVariable(String name) {
    return environment
        .getOrDefault(name, environment.getOrDefault(name.toUpperCase(Locale.ROOT), ""))
        .strip();
  }

  private boolean isExempt(URI url) {
    String host = String.valueOf(url.getHost()).toLowerCase(Locale.ROOT);
    int defaultPort = url.getScheme().equalsIgnoreCase("https") ? 443 : 80;
    String endpoint = host + ":" + (url.getPort() < 0 ? defaultPort : url.getPort());
    for (String entry : getVariable("no_proxy").toLowerCase(Locale.ROOT).split("[,\\s]+")) {
      String suffix = "." + entry.replaceFirst("^\\*?\\.", "");
      if (entry.equals("*")
          || ("." + host).endsWith(suffix)
          || ("." + endpoint).endsWith(suffix)
          || host.equals("[" + entry + "]")
          || isInBlock(host, entry)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isInBlock(String host, String entry) {
    Matcher block = IPV4_BLOCK.matcher(entry);
    if (!block.matches() || !IPV4_BLOCK.matcher(host + "/0").matches()) {
      return false;
    }
    int hostBits = 32 - Math.min(32, Integer.parseInt(block.group(2)));
    return parseIpv4(host) >> hostBits == parseIpv4(block.group(1)) >> hostBits;
  }

  private static long parseIpv4(String address) {
    long value = 0;
    for (String octet : address.split("\\.")) {
      value = value << 8 | Integer.parseInt(octet);
    }
    return value;
  }
}
