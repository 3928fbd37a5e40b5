defmodule Triloop.Tools.MCP.Listing do
  @moduledoc """
  From what a server lists to what a model's API accepts. One odd tool would fail every request.
  """

  alias Triloop.Support.{Fixtures, JSON, Ordered, Schema, Text}
  alias Triloop.Tools.MCP.RPC

  @spec legal(String.t()) :: String.t()
  def legal(name), do: String.replace(name, ~r/[^A-Za-z0-9_-]/u, "_")

  @doc "SERVER__TOOL for each pair. One that is too long, or clashes, ends in a digest."
  @spec names([[String.t()]], [String.t()]) :: [String.t()]
  def names(pairs, taken) do
    written = Enum.map(pairs, &Enum.join(&1, "__"))
    as_written = Enum.frequencies(taken ++ written)
    as_legal = Enum.frequencies(taken ++ Enum.map(written, &legal/1))
    most = RPC.bounds()["name_chars"]

    Enum.zip_with(pairs, written, fn pair, whole ->
      plain = legal(whole)
      uses = if plain == whole, do: as_written, else: as_legal

      if byte_size(plain) <= most and uses[plain] == 1,
        do: plain,
        else:
          "#{binary_slice(plain, 0, most - 9)}_#{binary_slice(Text.digest(JSON.encode(pair)), 0, 8)}"
    end)
  end

  @doc "Go writes an empty list or map as null."
  @spec input_schema(map()) :: term()
  def input_schema(%{"inputSchema" => %{} = schema}), do: JSON.without_nils(schema)
  def input_schema(tool), do: with(nil <- tool["inputSchema"], do: %{})

  @doc "Why this tool cannot be offered."
  @spec flaw(map()) :: String.t() | nil
  def flaw(tool) do
    schema = Ordered.forget(input_schema(tool))

    cond do
      JSON.as_string(tool["name"]) == "" ->
        Text.say("mcp.no_name")

      not is_map(schema) or Map.get(schema, "type", "object") != "object" ->
        Text.say("mcp.no_object")

      Text.size(JSON.encode(schema)) > RPC.bounds()["schema_chars"] ->
        Text.say("mcp.long_schema", RPC.bounds())

      true ->
        explain(Schema.mistakes(schema, "inputSchema"))
    end
  end

  defp explain([]), do: nil
  defp explain(mistakes), do: Text.say("input.invalid", problems: Schema.summary(mistakes))

  @doc "The description and parameters. What may not be at a schema's top is told in words."
  @spec definition(map()) :: map()
  def definition(tool) do
    {moved, kept} = Map.split(input_schema(tool), Fixtures.load("mcp")["not_at_the_top"])
    about = Text.cut(JSON.as_string(tool["description"]), RPC.bounds()["description_chars"])
    also = Text.say("mcp.also", description: about, schema: JSON.encode(moved))

    %{
      "description" => if(moved == %{}, do: about, else: also),
      "parameters" => with_items(Enum.into(kept, %{"type" => "object", "properties" => %{}}))
    }
  end

  # An array must have one schema for its items.
  defp with_items(list) when is_list(list), do: Enum.map(list, &with_items/1)

  defp with_items(%{} = object) do
    mended = Ordered.map(object, &with_items/1)

    if "array" in List.wrap(Map.get(object, "type")),
      do: Map.put(mended, "items", JSON.as_object(mended["items"])),
      else: mended
  end

  defp with_items(value), do: value
end
