defmodule Triloop.CLI.Input do
  @moduledoc """
  Standard input, read only when it is wanted.

  The BEAM's own reader would hold a line of any length, and go on reading after a cancel.
  """

  alias Triloop.Support.Fixtures

  @most Fixtures.limit("job_bytes")

  @doc "The bytes that come next, unless the time passes or the process `until` ends first."
  @spec read(pid() | nil, timeout()) :: binary() | :eof | :timeout | :cancelled
  def read(until, timeout \\ :infinity)
  def read(nil, _timeout), do: :cancelled

  def read(until, timeout) do
    {watch, port} = {Process.monitor(until), Port.open({:fd, 0, 0}, [:in, :eof, :binary])}
    Process.unlink(port)
    closed = Port.monitor(port)

    outcome =
      receive do
        {:DOWN, ^watch, _, _, _} -> :cancelled
        {^port, {:data, bytes}} -> bytes
        {^port, :eof} -> :eof
        {:DOWN, ^closed, _, _, _} -> :eof
      after
        timeout -> :timeout
      end

    Enum.each([watch, closed], &Process.demonitor(&1, [:flush]))
    close(port)
    with_late_bytes(outcome, port)
  end

  defp close(port) do
    Port.close(port)
  rescue
    ArgumentError -> :closed_by_a_hang_up
  end

  defp with_late_bytes(outcome, port) do
    receive do
      {^port, {:data, more}} when is_binary(outcome) -> with_late_bytes(outcome <> more, port)
      {^port, {:data, more}} when outcome == :timeout -> with_late_bytes(more, port)
      {^port, _other} -> with_late_bytes(outcome, port)
    after
      0 -> outcome
    end
  end

  @doc """
  The lines, and then `:cancelled` if a read was. `until` gives what to wait with.
  Of a line that is too long, only enough to show that is kept.
  """
  @spec lines((-> pid() | nil)) :: Enumerable.t()
  def lines(until) do
    next = fn
      :done -> {:halt, :done}
      start -> split(read(until.()), start)
    end

    Stream.resource(fn -> "" end, next, & &1)
  end

  defp split(:cancelled, _start), do: {[:cancelled], :done}
  defp split(:eof, start), do: {Enum.filter([start], &is_binary/1), :done}

  defp split(bytes, :too_long) do
    case :binary.split(bytes, "\n") do
      [_dropped] -> {[], :too_long}
      [_dropped, rest] -> split(rest, "")
    end
  end

  defp split(bytes, start) do
    [first | others] = :binary.split(bytes, "\n", [:global])
    {lines, [start]} = Enum.split([start <> first | others], -1)
    if byte_size(start) > @most, do: {lines ++ [start], :too_long}, else: {lines, start}
  end
end
