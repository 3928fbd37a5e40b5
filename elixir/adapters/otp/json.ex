defmodule Triloop.Adapter.JSON do
  @moduledoc "JSON, with Elixir's own module, for where Jason is out of reach."

  @spec library() :: String.t()
  def library, do: "Elixir's JSON"

  @doc "Reads one value with string keys, or gives the offset of the mistake."
  @spec decode(binary()) :: {:ok, term()} | {:error, non_neg_integer()}
  def decode(text) do
    case JSON.decode(text, nil, object_finish: &last_key_wins/2) do
      {:error, reason} -> {:error, elem(reason, 1)}
      {value, nil, ""} -> {:ok, value}
      {_value, nil, rest} -> {:error, byte_size(text) - byte_size(rest)}
    end
  end

  # Of a repeated key JSON keeps the first. Servers and the other agents keep the last.
  defp last_key_wins(pairs, outer), do: {pairs |> Enum.reverse() |> Map.new(), outer}

  @spec encode(term()) :: String.t()
  def encode(value), do: JSON.encode!(value)
end
