defmodule Triloop.Tools.Arguments do
  @moduledoc "From the arguments that a model wrote to those that a tool gets."

  import Triloop.Support.Schema, only: [fits?: 2]

  alias Triloop.Stop
  alias Triloop.Support.{JSON, Schema, Text}

  @doc """
  The arguments with defaults and conversions, or an error that says what to correct.

      iex> Triloop.Tools.Arguments.checked(%{"properties" => %{"n" => %{"type" => "integer"}}}, %{"n" => "5"})
      {:ok, %{"n" => 5}}
  """
  @spec checked(map(), map() | nil) :: {:ok, map()} | {:error, Stop.t()}
  def checked(_schema, nil), do: Stop.failure(:tool, Text.say("tool.broken_arguments"))

  def checked(schema, arguments) do
    prepared = prepare(schema, arguments)

    case Schema.problems(schema, prepared, "arguments") do
      [] ->
        {:ok, prepared}

      found ->
        Stop.failure(:tool, Text.say("tool.invalid_arguments", problems: Schema.summary(found)))
    end
  end

  defp prepare(schema, value) when is_boolean(schema), do: value

  defp prepare(schema, value),
    do: value |> convert(schema) |> choose(Map.get(schema, "anyOf", [])) |> prepare_parts(schema)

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

  # Prepares for an option that fits already, else for the first that can be made to.
  defp choose(value, options) do
    candidates = with [] <- Enum.filter(options, &fits?(&1, value)), do: options
    results = for option <- candidates, fits?(option, result = prepare(option, value)), do: result
    List.first(results, value)
  end

  defp prepare_parts(%{} = object, schema) do
    for {key, item} <- object, into: defaults(schema) do
      {key, prepare(Schema.for_property(schema, key), item)}
    end
  end

  defp prepare_parts(list, schema) when is_list(list),
    do: Enum.map(list, &prepare(Schema.for_items(schema), &1))

  defp prepare_parts(value, _schema), do: value

  defp defaults(schema) do
    for {key, %{"default" => default} = part} <- Map.get(schema, "properties", %{}),
        fits?(part, default),
        into: %{},
        do: {key, default}
  end
end
