defmodule Triloop.Support.Schema do
  @moduledoc "The part of JSON Schema that the agents enforce. Other keywords are passed over."

  alias Triloop.Support.{Fixtures, JSON, Text}

  @type t :: map() | boolean()

  @keywords ~w(type enum const anyOf minimum maximum minLength maxLength minItems maxItems)

  @doc """
  Says what is wrong with the value at `path`, a sentence for each fault.

      iex> Triloop.Support.Schema.problems(%{"items" => %{"minimum" => 1}}, [1, 0], "days")
      ["days[1] must be at least 1"]
  """
  @spec problems(t(), term(), String.t()) :: [String.t()]
  def problems(true, _value, _path), do: []
  def problems(false, _value, path), do: [Text.say("schema.false", path: path)]

  def problems(schema, value, path) do
    for keyword <- @keywords,
        is_map_key(schema, keyword),
        not holds?(keyword, schema[keyword], value) do
      Text.say("schema.#{keyword}", path: path, wanted: JSON.encode(schema[keyword]))
    end ++ inner_problems(schema, value, path)
  end

  defp holds?("type", wanted, value), do: Enum.any?(List.wrap(wanted), &a?(&1, value))
  defp holds?("enum", wanted, value), do: JSON.encode(value) in Enum.map(wanted, &JSON.encode/1)
  defp holds?("const", wanted, value), do: JSON.encode(value) == JSON.encode(wanted)
  defp holds?("anyOf", wanted, value), do: Enum.any?(wanted, &fits?(&1, value))
  defp holds?("minimum", wanted, value) when is_number(value), do: value >= wanted
  defp holds?("maximum", wanted, value) when is_number(value), do: value <= wanted
  defp holds?("minLength", wanted, value) when is_binary(value), do: Text.size(value) >= wanted
  defp holds?("maxLength", wanted, value) when is_binary(value), do: Text.size(value) <= wanted
  defp holds?("minItems", wanted, value) when is_list(value), do: length(value) >= wanted
  defp holds?("maxItems", wanted, value) when is_list(value), do: length(value) <= wanted
  defp holds?(_keyword, _wanted, _other_type), do: true

  defp a?("string", value), do: is_binary(value)
  defp a?("number", value), do: is_number(value)
  defp a?("integer", value), do: is_number(value) and value == trunc(value)
  defp a?("boolean", value), do: is_boolean(value)
  defp a?("array", value), do: is_list(value)
  defp a?("object", value), do: is_map(value)
  defp a?("null", value), do: is_nil(value)

  defp inner_problems(schema, %{} = object, path) do
    for key <- Map.get(schema, "required", []), not is_map_key(object, key) do
      Text.say("schema.required", path: "#{path}.#{key}")
    end ++ Enum.flat_map(Enum.sort(object), &property_problems(schema, &1, path))
  end

  defp inner_problems(schema, list, path) when is_list(list) do
    list
    |> Enum.with_index(&problems(for_items(schema), &1, "#{path}[#{&2}]"))
    |> Enum.concat()
  end

  defp inner_problems(_schema, _value, _path), do: []

  defp property_problems(schema, {key, value}, path) do
    known = Map.get(schema, "properties", %{})

    case for_property(schema, key) do
      false when not is_map_key(known, key) ->
        names = known |> Map.keys() |> Enum.sort() |> Enum.join(", ")
        [Text.say("schema.unknown", path: "#{path}.#{key}", known: names)]

      part ->
        problems(part, value, "#{path}.#{key}")
    end
  end

  @spec for_property(map(), String.t()) :: t()
  def for_property(%{"properties" => known}, key) when is_map_key(known, key), do: known[key]
  def for_property(%{"patternProperties" => _not_enforced}, _key), do: true
  def for_property(schema, _key), do: Map.get(schema, "additionalProperties", true)

  @spec for_items(map()) :: t()
  def for_items(%{"prefixItems" => _not_enforced}), do: true
  def for_items(schema), do: Map.get(schema, "items", true)

  @spec fits?(t(), term()) :: boolean()
  def fits?(schema, value), do: problems(schema, value, "") == []

  @doc "The first few problems, on one line."
  @spec summary([String.t()]) :: String.t()
  def summary(found), do: found |> Enum.take(Fixtures.limit("problems_shown")) |> Enum.join("; ")
end
