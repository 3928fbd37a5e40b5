defmodule Triloop.Support.ProxyTest do
  use ExUnit.Case, async: true

  @http %{"http_proxy" => "http://proxy.test:3128"}

  defp proxy(url, environment) do
    with %URI{} = uri <- Triloop.Support.Proxy.choose(URI.parse(url), &environment[&1]),
         do: {uri.host, uri.port}
  end

  test "the proxy follows the variables" do
    assert proxy("http://api.test/v1", @http) == {"proxy.test", 3128}

    assert proxy("https://api.test/v1", %{"HTTPS_PROXY" => "proxy.test:3128"}) ==
             {"proxy.test", 3128}

    assert proxy("https://api.test/v1", @http) == nil
    assert proxy("http://LOCALHOST:1/v1", @http) == nil
    assert proxy("http://127.8.0.1/v1", @http) == nil
    assert proxy("http://[::1]:1/v1", @http) == nil
    assert proxy("http://a.api.test/v1", Map.put(@http, "NO_PROXY", "other, .API.test")) == nil

    assert proxy("http://myapi.test/v1", Map.put(@http, "no_proxy", "api.test")) ==
             {"proxy.test", 3128}

    assert proxy("http://api.test/v1", Map.put(@http, "no_proxy", "*")) == nil
  end
end
