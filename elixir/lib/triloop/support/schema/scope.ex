defmodule Triloop.Support.Schema.Scope do
  @moduledoc "Where a check stands: the schema that a `$ref` points into, and the work done so far."

  alias Triloop.Support.{Fixtures, JSON}

  @steps Fixtures.limit("check_steps")
  @depth Fixtures.limit("ref_depth")

  defstruct [:root, :steps, depth: 0]

  @type t :: %__MODULE__{}
  @type schema :: map() | boolean()

  @doc """
  Calls the function with a new scope, and gives `otherwise` if the check is given up.
  Only a `$ref` or a `pattern` can make one run that long.
  """
  @spec bounded(schema(), (t() -> result), result) :: result when result: term()
  def bounded(root, function, otherwise) do
    function.(%__MODULE__{root: root, steps: :atomics.new(1, [])})
  catch
    :too_complex -> otherwise
  end

  @spec spend(t(), non_neg_integer()) :: :ok
  def spend(scope, count),
    do: if(:atomics.add_get(scope.steps, 1, count) > @steps, do: throw(:too_complex), else: :ok)

  @spec visit(t()) :: :ok
  def visit(%{depth: 0}), do: :ok
  def visit(scope), do: spend(scope, Fixtures.limit("ref_steps"))

  @doc "The schemas that apply as well as this one, each with its scope."
  @spec joined(t(), map()) :: [{schema(), t()}]
  def joined(scope, schema) do
    parts = for part <- Map.get(schema, "allOf", []), do: {part, scope}

    case target(scope.root, schema["$ref"]) do
      nil -> parts
      _referred when scope.depth == @depth -> throw(:too_complex)
      referred -> [{referred, %{scope | depth: scope.depth + 1}} | parts]
    end
  end

  @doc "What a reference such as `#/$defs/city` points at, or nil if that is not within `root`."
  @spec target(schema(), String.t() | nil) :: term()
  def target(root, "#"), do: root

  def target(root, "#/" <> pointer),
    do: pointer |> URI.decode() |> String.split("/") |> Enum.reduce(root, &child/2)

  def target(_root, _elsewhere), do: nil

  defp child(key, list) when is_list(list),
    do: list |> Enum.with_index(&{"#{&2}", &1}) |> Map.new() |> Map.get(key)

  defp child(key, parent),
    do: JSON.as_object(parent)[key |> String.replace("~1", "/") |> String.replace("~0", "~")]
end
