defmodule Triloop.Tools.Arguments do
  @moduledoc "From the arguments that a model wrote to those that a tool gets."

  import Triloop.Support.Schema, only: [fits?: 2, fits_within?: 3]

  alias Triloop.Stop
  alias Triloop.Support.{JSON, Schema, Text}
  alias Triloop.Support.Schema.{Parts, Scope}

  @doc """
  The arguments with defaults and conversions, or an error that says what to correct.

      iex> Triloop.Tools.Arguments.checked(%{"properties" => %{"n" => %{"type" => "integer"}}}, %{"n" => "5"})
      {:ok, %{"n" => 5}}
  """
  @spec checked(map(), map() | nil) :: {:ok, map()} | {:error, Stop.t()}
  def checked(_schema, nil), do: Stop.failure(:tool, Text.say("tool.broken_arguments"))

  def checked(schema, arguments) do
    schema = Schema.plain(schema)
    prepared = with_conversions(schema, arguments)
    found = Schema.problems(schema, prepared, "arguments")

    cond do
      found == [] ->
        {:ok, prepared}

      # A default broke another part's rule.
      prepared != arguments and fits?(schema, arguments) ->
        {:ok, arguments}

      true ->
        Stop.failure(:tool, Text.say("tool.invalid_arguments", problems: Schema.summary(found)))
    end
  end

  defp with_conversions(schema, arguments),
    do:
      Scope.bounded(
        Schema.plain(schema),
        &prepare(arguments, Schema.plain(schema), &1),
        arguments
      )

  defp prepare(value, schema, _scope) when is_boolean(schema), do: value

  defp prepare(value, schema, scope) do
    Scope.visit(scope)

    value
    |> convert(schema)
    |> prepare_joined(Scope.joined(scope, schema))
    |> choose(Map.get(schema, "anyOf", []), scope)
    |> choose(Map.get(schema, "oneOf", []), scope)
    |> prepare_parts(schema, scope)
  end

  # Reads "5" as 5, or 5 as "5", but only where that mends a value of the wrong kind.
  defp convert(value, schema) do
    kind = Map.take(schema, ["type", "enum", "const"])
    other = if not fits?(kind, value), do: other_reading(value)
    if other != nil and fits?(kind, other), do: other, else: value
  end

  defp other_reading(integer) when is_integer(integer), do: Integer.to_string(integer)

  defp other_reading(text) when is_binary(text),
    do: with(spelled when is_binary(spelled) <- JSON.decode_or_nil(text), do: nil)

  defp other_reading(_value), do: nil

  defp prepare_joined(value, parts),
    do: Enum.reduce(parts, value, fn {part, scope}, value -> prepare(value, part, scope) end)

  # Prepares for an option that fits already, else for the first that can be made to.
  defp choose(value, options, scope) do
    candidates = with [] <- Enum.filter(options, &fits_within?(scope, &1, value)), do: options

    Enum.reduce_while(candidates, value, fn option, value ->
      prepared = prepare(value, option, scope)
      if fits_within?(scope, option, prepared), do: {:halt, prepared}, else: {:cont, value}
    end)
  end

  defp prepare_parts(%{} = object, schema, scope) do
    for {key, item} <- object, into: defaults(schema, scope) do
      {key, prepare(item, Parts.for_property(schema, key), scope)}
    end
  end

  defp prepare_parts(list, schema, scope) when is_list(list),
    do: Enum.map(list, &prepare(&1, Parts.for_items(schema), scope))

  defp prepare_parts(value, _schema, _scope), do: value

  defp defaults(schema, scope) do
    for {key, %{"default" => default} = part} <- Map.get(schema, "properties", %{}),
        fits_within?(scope, part, default),
        into: %{},
        do: {key, default}
  end
end
