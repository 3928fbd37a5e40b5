defmodule Triloop.Model.Formats do
  @moduledoc "An answer's schema, as the servers' structured output takes it."

  alias Triloop.Support.Fixtures

  # The keywords that hold schemas: by name, in a list, or just one.
  @named ~w(properties $defs definitions)
  @listed ~w(anyOf oneOf allOf prefixItems)
  @single ~w(items additionalProperties)

  @doc "It is strict where it can be: every object has fixed properties, and requires them all."
  @spec for_openai(map()) :: map()
  def for_openai(schema) do
    objects = schema |> parts() |> Enum.filter(&object?/1)
    strict? = schema["type"] == "object" and Enum.all?(objects, &fixed?/1)
    %{"name" => "answer", "schema" => schema, "strict" => strict?}
  end

  @doc "With no bounds, and every object closed. Nil if that would shut out the wanted answer."
  @spec for_anthropic(map()) :: map() | nil
  def for_anthropic(schema) do
    closed = closed(schema)
    if closed != %{} and not Enum.any?(parts(schema), &must_stay_open?/1), do: closed
  end

  defp closed(schema) do
    kept =
      schema
      |> places()
      |> Enum.reduce(schema, &update_in(&2, &1, fn child -> closed(child) end))
      |> Map.drop(Fixtures.provider("messages_rejected_keywords"))

    if object?(schema), do: Map.put(kept, "additionalProperties", false), else: kept
  end

  defp fixed?(schema),
    do: schema["additionalProperties"] == false and named(schema) == required(schema)

  defp must_stay_open?(%{"allOf" => _parts}), do: true

  defp must_stay_open?(schema) do
    takes_others? = Map.get(schema, "additionalProperties", Enum.empty?(named(schema))) != false
    object?(schema) and (takes_others? or not MapSet.subset?(required(schema), named(schema)))
  end

  defp named(schema), do: schema |> Map.get("properties", %{}) |> Map.keys() |> MapSet.new()
  defp required(schema), do: schema |> Map.get("required", []) |> MapSet.new()

  defp object?(schema),
    do: is_map_key(schema, "properties") or "object" in List.wrap(schema["type"])

  # The schema, and all those in it.
  defp parts(schema), do: [schema | Enum.flat_map(places(schema), &parts(get_in(schema, &1)))]

  # The paths to the schemas that are directly in this one.
  defp places(schema) do
    Enum.flat_map(schema, fn
      {key, %{} = children} when key in @named ->
        for {name, %{}} <- children, do: [key, name]

      {key, children} when key in @listed and is_list(children) ->
        for {%{}, index} <- Enum.with_index(children), do: [key, Access.at(index)]

      {key, %{}} when key in @single ->
        [[key]]

      _other ->
        []
    end)
  end
end
