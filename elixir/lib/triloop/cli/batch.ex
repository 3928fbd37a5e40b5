defmodule Triloop.CLI.Batch do
  @moduledoc """
  Jobs in, results out, a line each, with many conversations at once.

  A lane is the jobs of one conversation. It takes one slot, and runs them in order.
  """

  alias Triloop.CLI.{Console, Input, Jobs, Signals}
  alias Triloop.Seams
  alias Triloop.Support.{Fixtures, Inputs}

  @most_waiting Fixtures.limit("waiting_jobs")

  defstruct [:slots, :emit, lanes: %{}, waiting: 0, answered?: true]

  @doc "`defaults` is a job without its question. True if every job was answered."
  @spec run(map(), pos_integer(), Seams.emit() | nil) :: boolean()
  def run(defaults, concurrency, emit) do
    {main, fuse} = {self(), Signals.fuse()}
    spawn_link(fn -> read(defaults, fuse, main) end)
    serve(%__MODULE__{slots: slots(concurrency), emit: emit}) and Signals.fuse() != nil
  end

  # No more jobs at once than there are file descriptors for.
  defp slots(concurrency) do
    descriptors = :check_io |> :erlang.system_info() |> List.flatten() |> Keyword.get(:max_fds)
    spare = descriptors - Fixtures.limit("files_reserved")
    spare |> div(Fixtures.limit("files_per_job")) |> min(concurrency) |> max(1)
  end

  # It reads on only when its last job has been taken.
  defp read(defaults, fuse, main) do
    Input.lines(fn -> fuse end)
    |> Stream.take_while(fn line -> is_binary(line) and Process.alive?(fuse) end)
    |> Stream.with_index(1)
    |> Stream.reject(fn {line, _number} -> Inputs.blank_line?(line) end)
    |> Enum.each(fn {line, number} ->
      send(main, {:job, self(), Jobs.read(line, "line #{number}", defaults)})
      receive do: (:taken -> :ok)
    end)

    send(main, :no_more_jobs)
  end

  defp serve(batch) do
    receive do
      {:job, reader, job} ->
        lane = if path = job["conversation"], do: Path.expand(path), else: make_ref()
        batch |> add(lane, job) |> tap(fn _batch -> send(reader, :taken) end) |> serve()

      {:done, lane, answered?} ->
        batch |> next_in(lane, answered?) |> serve()

      # The BEAM's boot process traps exits, and unread messages would slow every `receive`.
      {:EXIT, _job, :normal} ->
        serve(batch)

      :no_more_jobs ->
        drain(batch)
    end
  end

  defp drain(%{lanes: lanes} = batch) when lanes == %{}, do: batch.answered?
  defp drain(batch), do: batch |> await_one() |> drain()

  defp add(%{lanes: lanes, waiting: waiting} = batch, lane, job)
       when is_map_key(lanes, lane) and waiting < @most_waiting,
       do: %{batch | lanes: Map.update!(lanes, lane, &(&1 ++ [job])), waiting: waiting + 1}

  defp add(%{lanes: lanes, slots: slots} = batch, lane, job)
       when not is_map_key(lanes, lane) and map_size(lanes) < slots,
       do: start(batch, lane, [job])

  defp add(full, lane, job), do: full |> await_one() |> add(lane, job)

  defp await_one(batch),
    do: receive(do: ({:done, lane, answered?} -> next_in(batch, lane, answered?)))

  defp next_in(batch, lane, answered?) do
    batch = %{batch | answered?: batch.answered? and answered?}

    case batch.lanes[lane] do
      [] -> %{batch | lanes: Map.delete(batch.lanes, lane)}
      jobs -> start(%{batch | waiting: batch.waiting - 1}, lane, jobs)
    end
  end

  defp start(%{emit: emit} = batch, lane, [job | later]) do
    main = self()
    spawn_link(fn -> send(main, {:done, lane, Signals.fuse() != nil and answer(job, emit)}) end)
    put_in(batch.lanes[lane], later)
  end

  defp answer(job, emit) do
    result = Jobs.result(job, emit)
    with :gone <- result |> Map.put(:id, job["id"]) |> Console.write_json(), do: Signals.end_all()
    result.stop == :answer
  end
end
