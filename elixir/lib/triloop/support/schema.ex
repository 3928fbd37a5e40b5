defmodule Triloop.Support.Schema do
  @moduledoc "Checks a value against a schema. Keywords that are not named here are passed over."

  alias Triloop.Support.{Fixtures, JSON, Ordered, Text}
  alias Triloop.Support.Schema.{Parts, Pattern, Scope, Syntax}

  @type t :: Scope.schema()

  @keywords ~w(type enum const anyOf oneOf minimum maximum exclusiveMinimum exclusiveMaximum) ++
              ~w(minLength maxLength pattern minItems maxItems)

  @doc """
  Says what is wrong with the value at `path`, a sentence for each of the first few faults.

      iex> Triloop.Support.Schema.problems(%{"items" => %{"minimum" => 1}}, [1, 0], "days")
      ["days[1] must be at least 1"]
  """
  @spec problems(t(), term(), String.t()) :: [String.t()]
  def problems(schema, value, path) do
    first_few =
      &(&1 |> faults(schema, value, path) |> Enum.take(Fixtures.limit("problems_shown")))

    Scope.bounded(schema, first_few, nil) || [Text.say("schema.too_complex", path: path)]
  end

  @spec fits?(t(), term()) :: boolean()
  def fits?(schema, value), do: problems(schema, value, "") == []

  @doc "For a part of a larger schema, inside `Scope.bounded/3`."
  @spec fits_within?(Scope.t(), t(), term()) :: boolean()
  def fits_within?(scope, schema, value), do: scope |> faults(schema, value, "") |> Enum.empty?()

  @doc "A schema in the form that the checks take: with string keys, and with maps for objects."
  @spec plain(term()) :: term()
  def plain(schema), do: schema |> JSON.from_code() |> Ordered.forget()

  @doc "What is wrong with the schema itself. Check nothing against one that has a mistake."
  @spec mistakes(term(), String.t()) :: [String.t()]
  def mistakes(schema, path) do
    keywords = Fixtures.load("schemas/keywords.schema")
    Parts.find_value(schema, schema, path, &with([] <- problems(keywords, &1, &2), do: nil)) || []
  end

  @doc "The problems, on one line."
  @spec summary([String.t()]) :: String.t()
  def summary(found), do: Enum.join(found, "; ")

  # A stream, since the first fault is often all that is needed.
  defp faults(_scope, true, _value, _path), do: []
  defp faults(_scope, false, _value, path), do: [Text.say("schema.false", path: path)]

  defp faults(scope, schema, value, path) do
    Scope.visit(scope)

    own =
      for keyword <- @keywords,
          is_map_key(schema, keyword),
          not holds?(keyword, schema[keyword], value, scope),
          do: Text.say("schema.#{keyword}", path: path, wanted: JSON.encode(schema[keyword]))

    joined =
      for {part, inner} <- Scope.joined(scope, schema),
          do: Stream.flat_map([part], &faults(inner, &1, value, path))

    case joined ++ inner_faults(scope, schema, value, path) do
      [] -> own
      more -> Stream.concat([own | more])
    end
  end

  defp inner_faults(scope, schema, %{} = object, path)
       when is_map_key(schema, "properties") or is_map_key(schema, "required") or
              is_map_key(schema, "additionalProperties") do
    missing =
      for key <- Map.get(schema, "required", []),
          not is_map_key(object, key),
          do: Text.say("schema.required", path: "#{path}.#{key}")

    # Plain values first: a tag then rules out an option before its whole tree is searched.
    pairs = Enum.sort_by(object, fn {key, item} -> {is_map(item) or is_list(item), key} end)
    [missing, Stream.flat_map(pairs, &property_faults(scope, schema, &1, path))]
  end

  defp inner_faults(scope, schema, list, path) when is_list(list) do
    check = fn {item, n} -> faults(scope, Parts.for_items(schema), item, "#{path}[#{n}]") end
    [list |> Enum.with_index() |> Stream.flat_map(check)]
  end

  defp inner_faults(_scope, _schema, _value, _path), do: []

  defp property_faults(scope, schema, {key, value}, path) do
    known = Map.get(schema, "properties", %{})

    case Parts.for_property(schema, key) do
      false when not is_map_key(known, key) ->
        names = known |> Map.keys() |> Enum.sort() |> Enum.join(", ")
        [Text.say("schema.unknown", path: "#{path}.#{key}", known: names)]

      part ->
        faults(scope, part, value, "#{path}.#{key}")
    end
  end

  defp holds?("anyOf", options, value, scope),
    do: Enum.any?(options, &fits_within?(scope, &1, value))

  # An option may seem to fit only for a keyword that is passed over. It counts as no second.
  defp holds?("oneOf", options, value, scope) do
    case Enum.filter(options, &fits_within?(scope, &1, value)) do
      [_, _ | _] = several -> Enum.count(several, &certain?(&1, scope.root)) < 2
      fitting -> fitting != []
    end
  end

  defp holds?("pattern", source, text, scope) when is_binary(text) do
    Scope.spend(scope, Text.size(source) + Text.size(text))
    pattern = Syntax.parse(source)
    pattern == nil or Pattern.found?(pattern, text, scope)
  end

  defp holds?(keyword, wanted, value, _scope), do: holds?(keyword, wanted, value)

  defp holds?("type", wanted, value), do: Enum.any?(List.wrap(wanted), &a?(&1, value))
  defp holds?("enum", wanted, value), do: JSON.encode(value) in Enum.map(wanted, &JSON.encode/1)
  defp holds?("const", wanted, value), do: JSON.encode(value) == JSON.encode(wanted)
  defp holds?(_bound, wanted, _value) when not is_number(wanted), do: true
  defp holds?("minimum", wanted, value) when is_number(value), do: value >= wanted
  defp holds?("maximum", wanted, value) when is_number(value), do: value <= wanted
  defp holds?("exclusiveMinimum", wanted, value) when is_number(value), do: value > wanted
  defp holds?("exclusiveMaximum", wanted, value) when is_number(value), do: value < wanted
  defp holds?("minLength", wanted, value) when is_binary(value), do: Text.size(value) >= wanted
  defp holds?("maxLength", wanted, value) when is_binary(value), do: Text.size(value) <= wanted
  defp holds?("minItems", wanted, value) when is_list(value), do: length(value) >= wanted
  defp holds?("maxItems", wanted, value) when is_list(value), do: length(value) <= wanted
  defp holds?(_keyword, _wanted, _other_type), do: true

  defp certain?(option, root) do
    !Parts.find_value(option, root, "", fn part, _path ->
      not Parts.enforced?(JSON.as_object(part), root)
    end)
  end

  defp a?("string", value), do: is_binary(value)
  defp a?("number", value), do: is_number(value)
  defp a?("integer", value), do: is_number(value) and value == trunc(value)
  defp a?("boolean", value), do: is_boolean(value)
  defp a?("array", value), do: is_list(value)
  defp a?("object", value), do: is_map(value)
  defp a?("null", value), do: is_nil(value)
end
