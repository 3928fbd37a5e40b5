defmodule Triloop.CLI.Chat do
  @moduledoc "The questions of a chat: from a person at a terminal, or one from each line of the input."

  alias Triloop.CLI.{Input, Signals, Terminal}
  alias Triloop.Support.{Inputs, Text}

  @doc "Each is read when it is wanted. `:cancelled` means that a signal has ended the chat."
  @spec questions() :: Enumerable.t()
  def questions do
    all = if Terminal.present?(), do: Stream.unfold([], &from_person/1), else: from_lines()
    Stream.reject(all, &(is_binary(&1) and Text.blank?(&1)))
  end

  defp from_person(history) do
    case with(fuse when fuse != nil <- Signals.fuse(), do: Terminal.read_question(history, fuse)) do
      nil -> {:cancelled, history}
      :eof -> nil
      # Ctrl-C drops what has been typed.
      nothing when nothing in [:cancelled, ""] -> from_person(history)
      question -> {question, [question | history]}
    end
  end

  defp from_lines do
    Stream.map(Input.lines(&Signals.fuse/0), fn line ->
      if is_binary(line) and Signals.fuse(),
        do: line |> Inputs.without_bom() |> String.trim_trailing("\r"),
        else: :cancelled
    end)
  end
end
