defmodule Triloop.Support.Proxy do
  @moduledoc "Which proxy, if any, a request goes through. Libraries differ, so the agents decide."

  alias Triloop.Support.Fixtures

  @spec choose(URI.t(), (String.t() -> String.t() | nil)) :: URI.t() | nil
  def choose(%URI{scheme: scheme, host: host}, environment) do
    address = variable("#{scheme}_proxy", environment)
    host = String.downcase(host)

    cond do
      address == "" or host =~ Fixtures.pattern("loopback") -> nil
      exempt?(host, variable("no_proxy", environment)) -> nil
      String.contains?(address, "://") -> parse(address)
      true -> parse("http://" <> address)
    end
  end

  defp variable(name, environment) do
    [name, String.upcase(name)] |> Enum.map(environment) |> Enum.find("", &(&1 not in [nil, ""]))
  end

  defp exempt?(host, no_proxy) do
    no_proxy
    |> String.downcase()
    |> String.split([",", " "], trim: true)
    |> Enum.map(&String.trim_leading(&1, "."))
    |> Enum.any?(&(&1 in ["*", host] or String.ends_with?(host, "." <> &1)))
  end

  defp parse(address), do: Map.update!(URI.parse(address), :userinfo, &(&1 && URI.decode(&1)))
end
