defmodule Triloop.Turn do
  @moduledoc """
  What surrounds the loop in every turn: the file, a pause, the trace, and blanking secrets.
  """

  alias Triloop.{Conversation, Loop, Pause, Stop}
  alias Triloop.Storage.{Store, Trace}
  alias Triloop.Support.Secrets

  @enforce_keys [:seams, :file, :trace, :secrets]
  defstruct @enforce_keys

  @type t :: %__MODULE__{}
  @type task :: {:ask, String.t()} | {:resume, map()}

  @spec take(t(), Conversation.t(), task()) ::
          {:ok, Conversation.result(), Conversation.t()} | {:error, Stop.t()}
  def take(around, conversation, task),
    do: Store.open(conversation, around.file, &begin(task, &1, around, &2))

  defp begin({:ask, question}, conversation, around, save) do
    with {:ok, conversation} <- without_pause(conversation, save) do
      recorded(conversation, around, save, fn ->
        {result, conversation} = Loop.ask(conversation, question, around.seams)
        {:ok, result, conversation}
      end)
    end
  end

  defp begin({:resume, decisions}, conversation, %{seams: seams} = around, save) do
    with {:ok, calls} <- Pause.decided_calls(conversation.paused, decisions) do
      recorded(conversation, around, save, fn ->
        # First, so that no crash runs a tool twice.
        with :ok <- save.(%{"decisions" => decisions}) do
          conversation = Pause.reopen(conversation)
          Enum.each(conversation.turn, &seams.emit.(%{event: "message", message: &1}))
          {result, conversation} = Loop.go_on(conversation, calls, seams)
          {:ok, result, conversation}
        end
      end)
    end
  end

  defp without_pause(%{paused: nil} = conversation, _save), do: {:ok, conversation}

  defp without_pause(%{paused: paused, history: history} = conversation, save) do
    closed = Pause.abandoned(paused)

    with :ok <- save.(Store.record(closed, %{})),
         do: {:ok, %{conversation | paused: nil, history: history ++ [closed]}}
  end

  defp recorded(before, around, save, take_turn) do
    with {:ok, result, conversation} <-
           Trace.around(before, around.trace, around.seams.emit, take_turn) do
      conversation = blanked(conversation, around.secrets)
      saved = save.(Store.record(conversation.turn, conversation.news))
      {:ok, result |> unless_lost(saved) |> Secrets.in_result(around.secrets), conversation}
    end
  end

  defp blanked(conversation, secrets) do
    [turn, news] = Secrets.in_data([conversation.turn, conversation.news], secrets)
    conversation = %{conversation | turn: turn, news: news}

    if conversation.paused,
      do: %{conversation | paused: turn},
      else: update_in(conversation.history, &List.replace_at(&1, -1, turn))
  end

  defp unless_lost(result, :ok), do: result

  defp unless_lost(result, {:error, stop}) do
    error = %{code: :storage, message: stop.message}
    Map.delete(%{result | stop: :error, answer: nil, error: error}, :pending)
  end
end
