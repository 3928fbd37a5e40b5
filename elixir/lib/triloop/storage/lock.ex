defmodule Triloop.Storage.Lock do
  @moduledoc "One writer at a time, in any of the three languages: FILE.lock holds its process id."

  alias Triloop.Stop
  alias Triloop.Support.Fixtures

  @doc "Works under the lock, unless the file stays in use or the lock cannot be made."
  @spec hold(String.t(), (-> result)) :: result | {:error, Stop.t()} when result: term()
  def hold(path, work) do
    deadline = System.monotonic_time(:millisecond) + 1000 * Fixtures.limit("lock_wait_s")

    with :ok <- acquire(path, deadline) do
      janitor = remove_on_death(path <> ".lock")

      try do
        work.()
      after
        send(janitor, :done)
        File.rm(path <> ".lock")
      end
    end
  end

  # A killed process runs no `after`, and the id in the lock is that of the whole living BEAM.
  defp remove_on_death(lock) do
    holder = self()

    spawn(fn ->
      watch = Process.monitor(holder)

      receive do
        :done -> :ok
        {:DOWN, ^watch, :process, _holder, why} -> why == :noproc or File.rm(lock)
      end
    end)
  end

  defp acquire(path, deadline) do
    case File.write(path <> ".lock", System.pid() <> "\n", [:exclusive]) do
      :ok -> :ok
      {:error, :eexist} -> with :ok <- make_way(path, deadline), do: acquire(path, deadline)
      {:error, _reason} -> Stop.bad_input("file.unwritable", path: path <> ".lock")
    end
  end

  defp make_way(path, deadline) do
    lock = path <> ".lock"

    cond do
      # Two may find it stale at once. Only one may remove it, so the lock has a lock.
      stale?(lock) -> hold(lock, fn -> if stale?(lock), do: File.rm!(lock), else: :ok end)
      System.monotonic_time(:millisecond) > deadline -> Stop.bad_input("file.busy", path: path)
      true -> Process.sleep(20)
    end
  end

  # Its holder is gone, or died long ago between making it and writing to it.
  defp stale?(lock) do
    with {:ok, content} <- File.read(lock),
         {:ok, %{mtime: written_at}} <- File.stat(lock, time: :posix) do
      case Regex.run(~r/\A\s*([1-9][0-9]{0,8})\s*\z/, content) do
        [_content, holder] -> holder != System.pid() and gone?(holder)
        nil -> System.os_time(:second) - written_at > Fixtures.limit("empty_lock_s")
      end
    else
      {:error, _reason} -> false
    end
  end

  defp gone?(id) do
    {said, _status} = System.cmd("sh", ["-c", ~s(kill -0 "$0" 2>&1), id], env: [{"LC_ALL", "C"}])
    said =~ "No such process"
  end
end
