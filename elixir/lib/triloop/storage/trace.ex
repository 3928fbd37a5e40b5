defmodule Triloop.Storage.Trace do
  @moduledoc """
  The audit trail: every event as a line of JSON, with who and when.

  A message is written once. A request names the window that it saw, so the file grows linearly.
  """

  alias Triloop.{Conversation, Seams, Stop}
  alias Triloop.Storage.TraceFile

  @typedoc "Where the lines go and whom they name, or nil if there is no trace."
  @type t :: %{path: String.t(), who: map(), lost: :atomics.atomics_ref()} | nil

  @spec new(keyword()) :: t()
  def new(options) do
    if path = options[:trace] do
      name = if file = options[:conversation], do: Path.absname(file), else: TraceFile.random_id()
      who = %{conversation: name, user: options[:user], role: options[:role]}
      %{path: path, who: who, lost: :atomics.new(1, [])}
    end
  end

  @doc "Listens at the `emit` seam, and passes each event on."
  @spec listener(t(), Seams.emit()) :: Seams.emit()
  def listener(nil, emit), do: emit
  def listener(trace, emit), do: &(&1 |> tap(fn event -> write(trace, event) end) |> emit.())

  defp write(_trace, %{event: "text"}), do: :ok

  defp write(%{path: path, who: who} = trace, event) do
    line =
      event |> Map.merge(who) |> Map.put(:at, DateTime.to_iso8601(DateTime.utc_now(:millisecond)))

    if whole?(trace) and not TraceFile.append?(path, line), do: :atomics.put(trace.lost, 1, 1)
  end

  # Once a line is lost, the rest of its turn would make no sense.
  defp whole?(trace), do: :atomics.get(trace.lost, 1) == 0

  @doc "Tells of the start and the end of a turn."
  @spec around(Conversation.t(), t(), Seams.emit(), (-> taken)) :: taken
        when taken: {:ok, Conversation.result(), Conversation.t()} | {:error, Stop.t()}
  def around(conversation, trace, emit, take_turn) do
    with {:ok, mark} <- catch_up(conversation, trace, emit),
         emit.(%{event: "turn", turn: length(conversation.history)}),
         :ok <- check_whole(trace),
         start = System.monotonic_time(:millisecond),
         {:ok, result, conversation} <- take_turn.() do
      ending = %{event: "end", ms: System.monotonic_time(:millisecond) - start}
      emit.(result |> Map.take([:stop, :steps, :usage]) |> Map.merge(ending))
      {:ok, result, note_traced(conversation, trace, mark)}
    end
  end

  # Earlier turns are written first, unless this very trace has them all.
  defp catch_up(_conversation, nil, _emit), do: {:ok, nil}

  defp catch_up(%{history: history, notes: notes}, trace, emit) do
    :atomics.put(trace.lost, 1, 0)

    with {:ok, id} <- TraceFile.identify(trace.path) do
      mark = "#{id} #{trace.who.conversation}"

      if history != [] and notes["traced"] != "#{mark} #{length(history)}",
        do: emit.(%{event: "history", turns: history})

      {:ok, mark}
    end
  end

  defp check_whole(trace) do
    if trace && not whole?(trace),
      do: Stop.bad_input("file.unwritable", path: trace.path),
      else: :ok
  end

  defp note_traced(conversation, nil, _mark), do: conversation

  defp note_traced(conversation, trace, mark) do
    case check_whole(trace) do
      :ok ->
        Conversation.note(conversation, %{"traced" => "#{mark} #{length(conversation.history)}"})

      {:error, stop} ->
        tap(conversation, fn _ -> IO.binwrite(:stderr, stop.message <> "\n") end)
    end
  end

  @doc "Spells each request to the model as `encode` does, so that a trace holds what was sent."
  @spec as_sent(Seams.emit(), (map() -> map())) :: Seams.emit()
  def as_sent(emit, encode) do
    fn
      %{purpose: purpose} = event when purpose in ["step", "summary"] ->
        emit.(%{event | body: encode.(event.body)})

      event ->
        emit.(event)
    end
  end

  @doc "Tells how each attempt at a request went."
  @spec timed(Seams.send(), Seams.emit()) :: Seams.send()
  def timed(send, emit) do
    fn request ->
      {ms, {tag, outcome}} = :timer.tc(send, [request], :millisecond)
      emit.(Enum.into(account(outcome), %{event: "reply", usage: outcome.usage, ms: ms}))
      {tag, outcome}
    end
  end

  defp account(%Stop{message: message}), do: [error: message]
  defp account(%{raw_usage: raw} = reply) when raw in [nil, %{}], do: [finish: reply.finish]
  defp account(reply), do: [finish: reply.finish, raw_usage: reply.raw_usage]
end
