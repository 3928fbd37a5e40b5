defmodule Triloop.Storage.Store do
  @moduledoc "A conversation's file: read before each turn, and one line longer after it."

  alias Triloop.{Conversation, Stop}
  alias Triloop.Storage.{Journal, Lock}
  alias Triloop.Support.History

  @type taken :: {:ok, Conversation.result(), Conversation.t()} | {:error, Stop.t()}

  @doc "Refuses, before the turn, a file that is damaged, in use or unwritable."
  @spec around(Conversation.t(), String.t() | nil, (Conversation.t() -> taken())) :: taken()
  def around(conversation, nil, take_turn), do: take_turn.(conversation)

  def around(conversation, path, take_turn) do
    Lock.hold(path, fn ->
      with {:ok, stored} <- Journal.read(path, "conversation", &turn?/1) do
        Journal.appending(stored, fn append ->
          with {:ok, result, conversation} <- take_turn.(restore(conversation, stored.records)),
               do: {:ok, save(result, conversation, append), conversation}
        end)
      end
    end)
  end

  defp turn?(%{"messages" => messages}) do
    {hd(messages)["role"], List.last(messages)["role"]} == {"user", "assistant"} and
      History.first_fault(messages) == nil
  end

  defp restore(conversation, records) do
    notes = Enum.reduce(records, %{}, &Map.merge(&2, Map.get(&1, "notes", %{})))
    %{conversation | history: Enum.map(records, & &1["messages"]), notes: notes, news: %{}}
  end

  defp save(result, conversation, append) do
    case append.(%{"messages" => conversation.turn, "notes" => conversation.news}) do
      :ok ->
        result

      {:error, stop} ->
        %{result | stop: :error, answer: nil, error: %{code: :storage, message: stop.message}}
    end
  end
end
