defmodule Triloop.Memory.Window do
  @moduledoc "Which messages are sent. A turn goes whole, and so does a call with its results."

  alias Triloop.{Config, Conversation}
  alias Triloop.Memory.Tokens

  @typedoc "The turns from `first_turn` on, then the current one without its first few steps."
  @type t :: %{
          first_turn: non_neg_integer(),
          skipped_steps: non_neg_integer(),
          drop_tool_steps: boolean()
        }

  @spec messages(Conversation.t(), t()) :: [map()]
  def messages(%{history: history, turn: turn}, window) do
    earlier = history |> Enum.drop(window.first_turn) |> Enum.flat_map(&shown(&1, window))
    earlier ++ skipping(turn, window.skipped_steps)
  end

  @doc "The largest window within the limits. `frame` is the request with no history in it."
  @spec fit(Conversation.t(), map(), non_neg_integer(), Config.t()) :: t()
  def fit(%{history: history, turn: turn} = conversation, frame, floor, config) do
    newest_first = history |> Enum.drop(floor) |> Enum.reverse() |> Enum.map(&shown(&1, config))

    slots =
      config.history_messages && config.history_messages - length(config.examples) - length(turn)

    allowed = Tokens.allowed(conversation, config)
    room = allowed && allowed - Tokens.in_request(frame) - Tokens.in_all(turn)
    kept = newest_first |> take_within(slots, &length/1) |> take_within(room, &Tokens.in_all/1)

    %{
      first_turn: length(history) - length(kept),
      skipped_steps: if(room, do: steps_to_skip(steps(turn), room), else: 0),
      drop_tool_steps: config.drop_tool_steps
    }
  end

  defp take_within(turns, nil = _no_limit, _size), do: turns
  defp take_within([], _room, _size), do: []

  defp take_within([turn | older], room, size) do
    left = room - size.(turn)
    if left < 0, do: [], else: [turn | take_within(older, left, size)]
  end

  defp steps_to_skip([step | [_ | _] = later], room) when room < 0,
    do: 1 + steps_to_skip(later, room + Tokens.in_all(step))

  defp steps_to_skip(_steps, _room), do: 0

  @doc "Without half of the earlier turns, or else without one more step. The last step stays."
  @spec smaller(Conversation.t(), t()) :: t() | nil
  def smaller(%{history: history}, %{first_turn: first} = window) when length(history) > first,
    do: %{window | first_turn: first + div(length(history) - first + 1, 2)}

  def smaller(%{turn: turn}, %{skipped_steps: skipped} = window),
    do: if(skipped + 1 < length(steps(turn)), do: %{window | skipped_steps: skipped + 1})

  defp shown(turn, %{drop_tool_steps: true}), do: [hd(turn), List.last(turn)]
  defp shown(turn, _whole), do: turn

  defp skipping(turn, 0), do: turn
  defp skipping(turn, skipped), do: [hd(turn) | Enum.concat(Enum.drop(steps(turn), skipped))]

  # Each assistant message with its results.
  defp steps([_question | rest]),
    do: rest |> Enum.chunk_by(& &1["role"]) |> Enum.chunk_every(2) |> Enum.map(&Enum.concat/1)
end
