defmodule Triloop.Pause do
  @moduledoc """
  A step that needs a person's yes can wait for it, even while no process is running.

  The last message of a paused turn has the key `"pause"`, which holds all that it takes to go on.
  """

  alias Triloop.{Conversation, Seams, Stop, Tool}
  alias Triloop.Support.{JSON, Text}

  @doc "Around `complete`. `pending` picks the calls of a step that need a decision."
  @spec wrap(Seams.complete(), ([Tool.call()], boolean() -> [map()]), pos_integer()) ::
          Seams.complete()
  def wrap(complete, pending, max_steps) do
    fn conversation ->
      with {{:ok, reply}, conversation} = replied <- complete.(conversation) do
        case pending.(reply.calls, conversation.steps + 1 >= max_steps) do
          [] -> replied
          awaited -> {{:ok, paused(reply, awaited, conversation)}, conversation}
        end
      end
    end
  end

  defp paused(reply, pending, conversation) do
    usage = Conversation.add_usage(conversation.usage, reply.usage)

    pause = %{
      "pending" => pending,
      "broken" => Enum.map(reply.calls -- calls_in(reply.message), & &1.id),
      "usage" => usage |> Map.take([:prompt_tokens, :completion_tokens]) |> JSON.from_code()
    }

    %{reply | message: Map.put(reply.message, "pause", pause), calls: [], finish: :paused}
  end

  @doc "All the calls of the paused step, if it is the pending ones that are decided."
  @spec decided_calls([map()] | nil, map()) :: {:ok, [Tool.call()]} | {:error, Stop.t()}
  def decided_calls(paused, decisions) do
    case List.last(paused || []) do
      %{"pause" => pause} = message when not is_map_key(pause, "decided") ->
        ids = Enum.map(pause["pending"], & &1["id"])
        given = for {id, yes?} <- decisions, do: is_boolean(yes?) && id

        if Enum.sort(given) == Enum.sort(ids),
          do: {:ok, Enum.map(calls_in(message), &decided(&1, pause["broken"], decisions))},
          else: Stop.bad_input("pause.decisions", ids: Enum.join(ids, ", "))

      _nothing_awaited ->
        Stop.bad_input("pause.nothing")
    end
  end

  defp decided(call, broken, decisions) do
    if call.id in broken,
      do: %{call | arguments: nil},
      else: Map.put(call, :approved?, decisions[call.id])
  end

  @doc "The conversation whose paused turn is the one under way again."
  @spec reopen(Conversation.t()) :: Conversation.t()
  def reopen(%{paused: paused} = conversation) do
    {%{"usage" => usage}, turn} = pop_mark(paused)

    %{
      Conversation.begin(conversation)
      | paused: nil,
        turn: turn,
        steps: Enum.count(turn, &(&1["role"] == "assistant")),
        usage: Map.new(usage, fn {kind, count} -> {String.to_existing_atom(kind), count} end)
    }
  end

  @doc "The turn, finished without running anything."
  @spec abandoned([map()]) :: [map()]
  def abandoned(paused) do
    {pause, turn} = pop_mark(paused)

    answers =
      for %{"id" => id} <- List.last(turn)["tool_calls"] do
        content = JSON.encode(%{error: Text.say(why_not(pause, id))})
        %{"role" => "tool", "tool_call_id" => id, "content" => content}
      end

    turn ++ answers ++ [%{"role" => "assistant", "content" => Text.say("stop.paused")}]
  end

  # A pause that was decided is still here only if its resumer died.
  defp why_not(%{"decided" => decisions}, id),
    do: if(decisions[id] == false, do: "tool.not_approved", else: "tool.interrupted")

  defp why_not(%{"pending" => calls}, id),
    do:
      if(Enum.any?(calls, &(&1["id"] == id)), do: "tool.not_approved", else: "tool.step_not_run")

  defp pop_mark(paused), do: pop_in(paused, [Access.at(-1), "pause"])

  defp calls_in(message) do
    for %{"id" => id, "function" => function} <- message["tool_calls"],
        do: %{
          id: id,
          name: function["name"],
          arguments: JSON.decode_or_nil(function["arguments"])
        }
  end
end
