defmodule Triloop.CLI.Editor do
  @moduledoc """
  A line being typed, as a value. The BEAM lends its line editor only to its own shell.

  `left` and `right` are the characters on each side of the cursor, the nearest first.
  `older` and `newer` are the history on each side of this line.
  """

  alias Triloop.Support.Fixtures

  @actions Fixtures.load("keys")

  defstruct left: [], right: [], older: [], newer: [], state: :typing

  @type t :: %__MODULE__{state: :typing | :pasting | :entered | :closed}

  @doc "The line after these keys. Enter makes it `:entered`, unless it is part of a paste."
  @spec type(t(), String.t()) :: t()
  def type(line, typed) do
    for [key] <- Regex.scan(~r/\e[\[O][0-9;]*[@-~]|\r\n|./su, typed),
        reduce: line,
        do: (line -> press(line, @actions[key] || key))
  end

  @spec text(t()) :: String.t()
  def text(line), do: line.left |> Enum.reverse(line.right) |> Enum.join()

  defp press(%{state: :entered} = line, key),
    do: press(%{line | state: :typing, left: ["\n" | line.left]}, key)

  defp press(%{state: :pasting} = line, "enter"), do: %{line | left: ["\n" | line.left]}
  defp press(line, "enter"), do: %{line | state: :entered}
  defp press(line, "paste_start"), do: %{line | state: :pasting}
  defp press(line, "paste_end"), do: %{line | state: :typing}

  defp press(%{left: [c | left]} = line, "left"),
    do: %{line | left: left, right: [c | line.right]}

  defp press(%{right: [c | right]} = line, "right"),
    do: %{line | left: [c | line.left], right: right}

  defp press(line, "home"), do: %{line | left: [], right: Enum.reverse(line.left, line.right)}
  defp press(line, "end"), do: %{line | left: Enum.reverse(line.right, line.left), right: []}

  defp press(%{older: [recalled | older]} = line, "older"),
    do: recall(%{line | older: older, newer: [text(line) | line.newer]}, recalled)

  defp press(%{newer: [recalled | newer]} = line, "newer"),
    do: recall(%{line | newer: newer, older: [text(line) | line.older]}, recalled)

  defp press(line, "erase"), do: %{line | left: Enum.drop(line.left, 1)}
  defp press(line, "erase_before"), do: %{line | left: []}
  defp press(line, "erase_after"), do: %{line | right: []}

  defp press(line, "erase_word"),
    do: %{
      line
      | left: line.left |> Enum.drop_while(&(&1 == " ")) |> Enum.drop_while(&(&1 != " "))
    }

  defp press(%{left: [], right: []} = line, "delete_or_close"), do: %{line | state: :closed}
  defp press(line, "delete" <> _or_close), do: %{line | right: Enum.drop(line.right, 1)}

  defp press(line, <<point::utf8>> = character) when point >= ?\s or point == ?\t,
    do: %{line | left: [character | line.left]}

  defp press(line, _nothing_to_do), do: line

  defp recall(line, text), do: %{line | left: Enum.reverse(String.codepoints(text)), right: []}

  @doc "As much as fits in one row, on each side of the cursor."
  @spec view(t(), pos_integer()) :: {String.t(), String.t()}
  def view(line, room) do
    left = fitting(line.left, room - length(Enum.take(line.right, 10)))
    right = fitting(line.right, room - Enum.sum_by(left, &width/1))
    {shown(Enum.reverse(left)), shown(right)}
  end

  defp fitting([character | rest], room) when room > 1,
    do: [character | fitting(rest, room - width(character))]

  defp fitting(_characters, _room), do: []

  # Never too little: any character beyond the alphabets may be a wide one.
  defp width(<<point::utf8>>), do: if(point < 0x1100, do: 1, else: 2)

  defp shown(characters),
    do: characters |> Enum.join() |> String.replace("\n", "¶") |> String.replace(~r/\p{Cc}/u, " ")
end
