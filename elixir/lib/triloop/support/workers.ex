defmodule Triloop.Support.Workers do
  @moduledoc "A task for each piece of work."

  @doc "Works on all items at once, and gives the results in order."
  @spec each([item, ...], (item -> result)) :: [result] when item: term(), result: term()
  def each([item | others], work) do
    tasks = Enum.map(others, fn other -> Task.async(fn -> work.(other) end) end)
    [work.(item) | Task.await_many(tasks, :infinity)]
  end

  @doc "Works in a task whose death does not spread, and kills it at the timeout."
  @spec isolated((-> result), timeout()) :: {:ok, result} | {:exit, term()} | nil
        when result: term()
  def isolated(work, timeout_ms) do
    task = Task.Supervisor.async_nolink(Triloop.Tasks, work)
    Task.yield(task, timeout_ms) || Task.shutdown(task, :brutal_kill)
  end
end
