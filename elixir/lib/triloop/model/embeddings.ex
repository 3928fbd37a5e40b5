defmodule Triloop.Model.Embeddings do
  @moduledoc "The reply to a request for embeddings."

  alias Triloop.Model.{Draft, Protocol}
  alias Triloop.Reply
  alias Triloop.Support.{Fixtures, JSON, Schema}

  @doc "One vector for each input, in their order."
  @spec clean(map(), map()) :: {:ok, Reply.t()} | Protocol.unusable()
  def clean(body, %{"input" => input}) do
    by_index =
      body["data"]
      |> JSON.as_objects()
      |> Enum.with_index(&{Map.get(&1, "index", &2), &1["embedding"]})
      |> Map.new()

    vectors = Enum.with_index(input, fn _text, index -> by_index[index] end)

    if Schema.fits?(Fixtures.provider("vectors"), vectors),
      do: {:ok, %Reply{finish: :answer, usage: Draft.usage_of(body["usage"]), vectors: vectors}},
      else: {:unusable, JSON.encode(body)}
  end
end
