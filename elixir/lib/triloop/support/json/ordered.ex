defmodule Triloop.Support.Ordered do
  @moduledoc """
  A JSON object that keeps the order of its keys, as a map does not.

  A schema's properties need one: a model writes them in the order in which it reads them.
  """

  defstruct pairs: []

  @type t :: %__MODULE__{pairs: [{String.t(), term()}]}

  @doc "Of a repeated key, the last value counts."
  @spec new([{String.t(), term()}]) :: t()
  def new(pairs) do
    values = Map.new(pairs)
    %__MODULE__{pairs: for({key, _value} <- pairs, uniq: true, do: {key, values[key]})}
  end

  @doc "Changes each value of an object of either kind."
  @spec map(object, (term() -> term())) :: object when object: t() | map()
  def map(%__MODULE__{pairs: pairs}, change),
    do: %__MODULE__{pairs: for({key, value} <- pairs, do: {key, change.(value)})}

  def map(%{} = object, change), do: :maps.map(fn _key, value -> change.(value) end, object)

  @doc "The value with a map in place of each of these."
  @spec forget(term()) :: term()
  def forget(%__MODULE__{pairs: pairs}), do: forget(Map.new(pairs))
  def forget(%{} = object), do: map(object, &forget/1)
  def forget(list) when is_list(list), do: Enum.map(list, &forget/1)
  def forget(value), do: value
end
