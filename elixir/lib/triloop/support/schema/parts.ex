defmodule Triloop.Support.Schema.Parts do
  @moduledoc "The schemas within a schema."

  alias Triloop.Support.{Fixtures, JSON}
  alias Triloop.Support.Schema.{Scope, Syntax}

  @keywords Fixtures.load("schemas/keywords.schema")
  @understood Map.keys(@keywords["properties"]) ++ @keywords["$defs"]["note"]["enum"]

  @spec for_property(map(), String.t()) :: Scope.schema()
  def for_property(%{"properties" => known}, key) when is_map_key(known, key), do: known[key]
  def for_property(%{"patternProperties" => _not_enforced}, _key), do: true
  def for_property(schema, _key), do: Map.get(schema, "additionalProperties", true)

  @spec for_items(map()) :: Scope.schema()
  def for_items(%{"prefixItems" => _not_enforced}), do: true
  def for_items(%{"items" => tuple}) when is_list(tuple), do: true
  def for_items(schema), do: Map.get(schema, "items", true)

  @doc """
  Looks at this schema and each that it holds or refers to, outer ones first.
  Gives the first value but nil or false that the function gives for a schema and its path.
  """
  @spec find_value(term(), term(), String.t(), (term(), String.t() -> term())) :: term()
  def find_value(schema, root, path, function),
    do: search(:queue.from_list([{path, schema}]), %{}, root, function)

  defp search(waiting, followed, root, function) do
    with {{:value, {path, schema}}, waiting} <- :queue.out(waiting),
         nil <- function.(schema, path) || nil do
      schema = JSON.as_object(schema)
      referred = if !followed[schema["$ref"]], do: Scope.target(root, schema["$ref"])
      parts = for {key, part} <- inner(schema), do: {"#{path}.#{key}", part}
      more = if referred == nil, do: parts, else: parts ++ [{path, referred}]

      more
      |> Enum.reduce(waiting, &:queue.in/2)
      |> search(Map.put(followed, schema["$ref"], true), root, function)
    else
      {:empty, _queue} -> nil
      found -> found
    end
  end

  defp inner(schema) do
    singles =
      for key <- ["items", "additionalProperties"],
          is_map_key(schema, key) and not (key == "items" and is_list(schema[key])),
          do: {key, schema[key]}

    options = for key <- ~w(allOf anyOf oneOf), part <- Map.get(schema, key, []), do: {key, part}
    Enum.sort(Map.get(schema, "properties", %{})) ++ singles ++ options
  end

  @doc "Whether a check passes over none of this schema's own keywords."
  @spec enforced?(map(), Scope.schema()) :: boolean()
  def enforced?(schema, root) do
    Enum.all?(schema, fn
      {"$ref", reference} -> Scope.target(root, reference) != nil
      {"pattern", source} -> Syntax.parse(source) != nil
      {"items", items} -> not is_list(items)
      {"exclusiveM" <> _, true} -> false
      {keyword, _wanted} -> keyword in @understood
    end)
  end
end
