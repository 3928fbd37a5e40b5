defmodule Triloop.Adapter.JSON do
  @moduledoc "JSON, with Jason. This is the only module that knows it."

  @spec library() :: String.t()
  def library, do: "Jason #{Application.spec(:jason, :vsn)}"

  @doc "Reads one value with string keys, or gives the offset of the mistake."
  @spec decode(binary()) :: {:ok, term()} | {:error, non_neg_integer()}
  def decode(text) do
    case Jason.decode(text, objects: :ordered_objects) do
      {:ok, value} -> {:ok, last_key_wins(value)}
      {:error, error} -> {:error, error.position}
    end
  end

  # Of a repeated key Jason keeps the first. Servers and the other agents keep the last.
  defp last_key_wins(%Jason.OrderedObject{values: pairs}),
    do: Map.new(pairs, fn {key, item} -> {key, last_key_wins(item)} end)

  defp last_key_wins(list) when is_list(list), do: Enum.map(list, &last_key_wins/1)
  defp last_key_wins(value), do: value

  @spec encode(term()) :: String.t()
  def encode(value), do: Jason.encode!(value)
end
