defmodule Triloop.Support.Workers do
  @moduledoc "A task for each piece of work."

  @doc "Works on all items at once, and gives the results in order. A `:cancel` reaches them all."
  @spec each([item, ...], (item -> result)) :: [result] when item: term(), result: term()
  def each([item], work), do: [work.(item)]

  def each(items, work) do
    tasks = Enum.map(items, fn item -> Task.async(fn -> work.(item) end) end)
    Enum.map(tasks, &await(&1, tasks))
  end

  defp await(%Task{ref: ref} = task, tasks) do
    receive do
      {^ref, result} ->
        Process.demonitor(ref, [:flush])
        result

      :cancel ->
        Enum.each([self() | Enum.map(tasks, & &1.pid)], &send(&1, :cancel))
        Task.await(task, :infinity)
    end
  end

  @doc "Works in a task whose death does not spread. It is killed at the timeout, or with the caller."
  @spec isolated((-> result), timeout()) :: {:ok, result} | {:exit, term()} | nil
        when result: term()
  def isolated(work, timeout_ms) do
    caller = self()

    task =
      Task.Supervisor.async_nolink(Triloop.Tasks, fn ->
        die_with(caller)
        work.()
      end)

    Task.yield(task, timeout_ms) || Task.shutdown(task, :brutal_kill)
  end

  # Half a link.
  defp die_with(caller) do
    worker = self()

    spawn(fn ->
      Enum.each([caller, worker], &Process.monitor/1)
      receive do: ({:DOWN, _watch, :process, _either, _why} -> Process.exit(worker, :kill))
    end)
  end
end
