defmodule Triloop.Memory.Recall do
  @moduledoc "Turns outside the window come back when their embeddings are near the question's."

  alias Triloop.{Conversation, Memory, Stop}
  alias Triloop.Support.{Fixtures, Text}

  @doc "Puts the gists of the nearest turns before `until` in `recalled`, oldest first."
  @spec nearest(Conversation.t(), pos_integer(), Memory.t()) :: Conversation.t()
  def nearest(%{history: history, turn: [question | _]} = conversation, until, memory) do
    turns =
      history
      |> Enum.take(until)
      |> Enum.with_index(&{"vector #{&2} #{memory.config.recall_model}", &1})

    {keys, missing} =
      turns |> Enum.reject(&is_map_key(conversation.notes, elem(&1, 0))) |> Enum.unzip()

    asked = Text.cut(question["content"], Fixtures.limit("gist_chars"))
    texts = Enum.map(missing, &Conversation.gist/1) ++ [asked]

    case embed(texts, Fixtures.limit("embedded_at_once"), [], conversation, memory) do
      {:ok, vectors, conversation} ->
        conversation = Conversation.note(conversation, Map.new(Enum.zip(keys, vectors)))

        scored =
          for {key, turn} <- turns,
              do: {similarity(List.last(vectors), conversation.notes[key]), turn}

        %{conversation | recalled: best(scored, memory.config)}

      {:error, conversation} ->
        conversation
    end
  end

  # In batches, which are halved for as long as the server finds them too large.
  defp embed([], _size, vectors, conversation, _memory), do: {:ok, vectors, conversation}

  defp embed(texts, size, vectors, conversation, memory) do
    {batch, later} = Enum.split(texts, size)
    request = %{"model" => memory.config.recall_model, "input" => batch}
    memory.emit.(%{event: "request", purpose: "recall", body: request})

    case memory.embed.(request) do
      {:ok, reply} ->
        conversation = Conversation.spend(conversation, reply.usage)
        embed(later, size, vectors ++ reply.vectors, conversation, memory)

      {:error, %Stop{code: :context_overflow}} when length(batch) > 1 ->
        embed(texts, div(length(batch), 2), vectors, conversation, memory)

      {:error, %Stop{reason: :cancelled}} ->
        {:error, conversation}

      {:error, %Stop{message: message}} ->
        memory.emit.(%{event: "warning", reason: Text.say("warning.recall", message: message)})
        {:error, conversation}
    end
  end

  defp best(scored, config) do
    for(
      {{score, turn}, index} <- Enum.with_index(scored),
      score >= config.recall_similarity,
      do: {score, index, turn}
    )
    |> Enum.sort(:desc)
    |> Enum.take(config.recall_count)
    |> List.keysort(1)
    |> Enum.map(fn {_score, _index, turn} -> Conversation.gist(turn) end)
  end

  # The cosine, rounded so that the three agents rank alike.
  defp similarity(one, other) do
    lengths = :math.sqrt(dot(one, one)) * :math.sqrt(dot(other, other))
    if lengths == 0, do: 0.0, else: round(1.0e6 * dot(one, other) / lengths) / 1.0e6
  end

  defp dot(one, other), do: Enum.zip_reduce(one, other, 0, &(&1 * &2 + &3))
end
