defmodule Triloop.Tools.MCP.Routing do
  @moduledoc """
  The headers in which a modern request repeats parts of its body, for a gateway to route by.
  """

  alias Triloop.Support.{Fixtures, JSON}

  @spec headers(String.t(), map(), term()) :: map()
  def headers(method, params, schema) do
    pairs = [{"mcp-method", method}, {"mcp-name", params["name"]}]

    for {name, value} <- pairs ++ marked(schema, params["arguments"]),
        value != nil,
        into: %{},
        do: {name, spelled(value)}
  end

  defp marked(%{"properties" => %{} = parts}, %{} = value),
    do: Enum.flat_map(parts, fn {key, part} -> marked(part, value[key]) end)

  defp marked(%{"x-mcp-header" => name}, value) when is_binary(name) and not is_map(value) do
    if name =~ ~r/\A[A-Za-z0-9!#$%&'*+.^_`|~-]+\z/,
      do: [{"mcp-param-" <> String.downcase(name), value}],
      else: []
  end

  defp marked(_schema, _value), do: []

  defp spelled(text) when is_binary(text) do
    plain = Fixtures.regex(Fixtures.load("mcp")["plain_header"])
    if text =~ plain, do: text, else: "=?base64?#{Base.encode64(text)}?="
  end

  defp spelled(value), do: spelled(JSON.encode(value))
end
