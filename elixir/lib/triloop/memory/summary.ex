defmodule Triloop.Memory.Summary do
  @moduledoc "Turns that leave the window are folded into a running summary, by the model."

  alias Triloop.{Conversation, Memory, Reply, Stop}
  alias Triloop.Support.{Fixtures, Text}

  @spec turns_in(Conversation.t()) :: non_neg_integer()
  def turns_in(conversation), do: Map.get(conversation.notes, "summarized", 0)

  @doc "If it fails, the summary stays as it was, and a later turn tries again."
  @spec fold(Conversation.t(), pos_integer(), Memory.t()) :: Conversation.t()
  def fold(conversation, until, memory) do
    start = turns_in(conversation)
    count = min(until - start, Fixtures.limit("summary_turns"))
    request = request(conversation, Enum.slice(conversation.history, start, count), memory.config)
    memory.emit.(%{event: "request", purpose: "summary", body: request})
    {_tag, outcome} = memory.send.(request)
    conversation = Conversation.spend(conversation, outcome.usage)

    case outcome do
      %Reply{finish: :answer, calls: [], message: %{"content" => text}} ->
        summary = Text.cut(text, Fixtures.limit("summary_chars"))
        Conversation.note(conversation, %{"summary" => summary, "summarized" => start + count})

      %Stop{code: :context_overflow} when count > 1 ->
        fold(conversation, start + div(count, 2), memory)

      %Stop{reason: :error, message: message} ->
        memory.emit.(%{event: "warning", reason: Text.say("warning.summary", message: message)})
        %{conversation | summary_failed?: true}

      _no_summary ->
        %{conversation | summary_failed?: true}
    end
  end

  defp request(conversation, turns, config) do
    gists = Enum.map_join(turns, "\n\n", &Conversation.gist/1)
    task = Text.say("prompt.summary_task", summary: conversation.notes["summary"], turns: gists)

    messages = [
      %{"role" => "system", "content" => Text.say("prompt.summarizer")},
      %{"role" => "user", "content" => task}
    ]

    %{"model" => config.model, "messages" => messages, "stream" => false}
  end
end
