defmodule Triloop.Adapter.JSON do
  @moduledoc "JSON, with Jason. This is the only module that knows it."

  @spec library() :: String.t()
  def library, do: "Jason #{Application.spec(:jason, :vsn)}"

  @doc "Reads one value, or gives the offset of the mistake. `object` makes one from its pairs."
  @spec decode(binary(), ([{String.t(), term()}] -> term())) ::
          {:ok, term()} | {:error, non_neg_integer()}
  def decode(text, object) do
    case Jason.decode(text, objects: :ordered_objects) do
      {:ok, value} -> {:ok, build(value, object)}
      {:error, error} -> {:error, error.position}
    end
  end

  defp build(%Jason.OrderedObject{values: pairs}, object),
    do: object.(for({key, item} <- pairs, do: {key, build(item, object)}))

  defp build(list, object) when is_list(list), do: Enum.map(list, &build(&1, object))
  defp build(value, _object), do: value

  @spec encode(term()) :: String.t()
  def encode(value), do: Jason.encode!(value)
end

defimpl Jason.Encoder, for: Triloop.Support.Ordered do
  @spec encode(Triloop.Support.Ordered.t(), Jason.Encode.opts()) :: iodata()
  def encode(object, options), do: Jason.Encode.keyword(object.pairs, options)
end
