defmodule Triloop.CLI.Output do
  @moduledoc """
  Standard output or standard error. The BEAM's own writer does not tell when a write has failed.
  """

  use Agent

  @type stream :: :stdout | :stderr

  @spec start_link(stream()) :: Agent.on_start()
  def start_link(stream) do
    descriptor = if stream == :stdout, do: 1, else: 2

    open = fn ->
      tap(Port.open({:fd, descriptor, descriptor}, [:out, :binary]), &Process.unlink/1)
    end

    Agent.start_link(open, name: name(stream))
  end

  @doc "Returns when the text is written, or the stream is found closed or full."
  @spec write(stream(), String.t()) :: :ok | :gone
  def write(stream, text) do
    put = fn port ->
      send(port, {self(), {:command, text}})
      written(port)
    end

    Agent.get(name(stream), put, :infinity)
  end

  @spec gone?(stream()) :: boolean()
  def gone?(stream), do: Agent.get(name(stream), &written/1, :infinity) == :gone

  defp written(port, tries \\ 0) do
    case Port.info(port, :queue_size) do
      nil ->
        :gone

      {:queue_size, 0} ->
        :ok

      _writing ->
        if tries < 100, do: :erlang.yield(), else: Process.sleep(1)
        written(port, tries + 1)
    end
  end

  defp name(stream), do: Module.concat(__MODULE__, stream)
end
