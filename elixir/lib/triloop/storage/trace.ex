defmodule Triloop.Storage.Trace do
  @moduledoc """
  The audit trail: every event as a line of JSON, with who and when.

  A message is written once. A request names the window that it saw, so the file grows linearly.
  """

  alias Triloop.{Conversation, Seams, Stop}
  alias Triloop.Storage.{Journal, Store}
  alias Triloop.Support.{JSON, Text}

  @typedoc "Where the lines go and whom they name, or nil if there is no trace."
  @type t :: %{path: String.t(), who: map()} | nil

  @spec new(keyword()) :: t()
  def new(options) do
    if path = options[:trace] do
      name = if file = options[:conversation], do: Path.absname(file), else: random_id()
      %{path: path, who: %{conversation: name, user: options[:user], role: options[:role]}}
    end
  end

  @doc "Listens at the `emit` seam, and passes each event on."
  @spec listener(t(), Seams.emit()) :: Seams.emit()
  def listener(nil, emit), do: emit
  def listener(trace, emit), do: &(&1 |> tap(fn event -> write(trace, event) end) |> emit.())

  defp write(_trace, %{event: "text"}), do: :ok

  defp write(%{path: path, who: who}, event) do
    line =
      event |> Map.merge(who) |> Map.put(:at, DateTime.to_iso8601(DateTime.utc_now(:millisecond)))

    with {:error, _reason} when event.event == "end" <- append(path, line),
         do: IO.puts(:stderr, Text.say("file.unwritable", path: path))
  end

  # One write to a file opened for appending, so that lines of several processes never mix.
  defp append(path, line), do: File.write(path, JSON.to_text(line) <> "\n", [:append, :raw])

  @doc "Tells of the start and the end of each turn."
  @spec turns((Conversation.t() -> {Conversation.result(), Conversation.t()}), t(), Seams.emit()) ::
          (Conversation.t() -> Store.taken())
  def turns(take_turn, trace, emit) do
    fn conversation ->
      with {:ok, conversation} <- catch_up(conversation, trace, emit) do
        emit.(%{event: "turn", turn: length(conversation.history)})
        {ms, {result, conversation}} = :timer.tc(take_turn, [conversation], :millisecond)

        emit.(%{
          event: "end",
          stop: result.stop,
          steps: result.steps,
          usage: result.usage,
          ms: ms
        })

        {:ok, result, conversation}
      end
    end
  end

  # Earlier turns are written first, unless this very trace has them all.
  defp catch_up(conversation, nil, _emit), do: {:ok, conversation}

  defp catch_up(%{history: history, notes: notes} = conversation, trace, emit) do
    with {:ok, %{"id" => id}} <- header(trace.path) do
      mark = &"#{id} #{trace.who.conversation} #{length(history) + &1}"

      if history != [] and notes["traced"] != mark.(0),
        do: emit.(%{event: "history", turns: history})

      {:ok, Conversation.note(conversation, %{"traced" => mark.(1)})}
    end
  end

  # A new trace is given its header now.
  defp header(path) do
    new = Map.merge(Journal.header("trace"), %{"event" => "start", "id" => random_id()})

    case File.stat(path) do
      {:ok, %{type: :regular, access: :read_write, size: size}} when size > 0 ->
        with {:ok, found} <-
               path |> File.stream!() |> Enum.at(0) |> Journal.check_header(path, "trace"),
             do: {:ok, Map.put_new(found, "id", "")}

      _absent_or_empty ->
        if append(path, new) == :ok,
          do: {:ok, new},
          else: Stop.bad_input("file.unwritable", path: path)
    end
  end

  defp random_id, do: Base.encode16(:rand.bytes(8), case: :lower)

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
      how = if tag == :ok, do: [finish: outcome.finish], else: [error: outcome.message]
      emit.(Enum.into(how, %{event: "reply", usage: outcome.usage, ms: ms}))
      {tag, outcome}
    end
  end
end
