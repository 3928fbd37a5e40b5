defmodule Triloop.CLI.Batch do
  @moduledoc "Jobs in, results out, a line each, with many conversations at once."

  alias Triloop.{Config, Conversation, Seams, Stop}
  alias Triloop.CLI.Console
  alias Triloop.Support.{Fixtures, Inputs, Schema, Text}

  @schema Fixtures.load("schemas/job.schema")

  @doc "`defaults` is a job without its question. True if every job was answered."
  @spec run(Enumerable.t(), map(), pos_integer(), Seams.emit()) :: boolean()
  def run(lines, defaults, concurrency, emit) do
    lines
    |> Stream.with_index(1)
    |> Stream.reject(fn {line, _number} -> Inputs.blank_line?(line) end)
    |> Stream.map(fn {line, number} -> read(line, "line #{number}", defaults) end)
    |> Stream.transform(%{}, &queue/2)
    |> Task.async_stream(&work(&1, emit),
      max_concurrency: concurrency,
      ordered: false,
      timeout: :infinity
    )
    |> Enum.reduce(true, fn {:ok, stop}, answered? -> answered? and stop == :answer end)
  end

  @spec start_agent(map(), keyword()) :: {:ok, pid()} | {:error, Stop.t()}
  def start_agent(job, options) do
    context = for key <- [:conversation, :trace, :user, :role], do: {key, job["#{key}"]}
    Triloop.start(job["config"], context ++ options)
  end

  # A job with its defaults, or with its mistake.
  defp read(line, source, defaults) do
    case Inputs.parse_object(line, source) do
      {:ok, job} ->
        verdict = Config.check(Schema.problems(@schema, job, "#{source}: job"))
        with_defaults(job, verdict, defaults)

      mistake ->
        %{mistake: mistake}
    end
  end

  defp with_defaults(job, :ok, defaults) do
    config = Map.merge(defaults["config"], job["config"] || %{})
    defaults |> Map.merge(job) |> Map.put("config", config)
  end

  defp with_defaults(job, mistake, _defaults), do: %{"id" => job["id"], mistake: mistake}

  # The jobs of one conversation run in order. Each has a ticket, a process that lives until the
  # job is done, and waits for the death of the ticket before it.
  defp queue(%{"conversation" => path} = job, latest) when is_binary(path) do
    ticket = spawn(fn -> receive(do: (:done -> :ok)) end)
    {before, latest} = Map.get_and_update(latest, Path.expand(path), &{&1, ticket})
    {[{job, before, ticket}], Map.filter(latest, fn {_path, each} -> Process.alive?(each) end)}
  end

  defp queue(job, latest), do: {[{job, nil, nil}], latest}

  defp work({job, before, ticket}, emit) do
    if watch = before && Process.monitor(before),
      do: receive(do: ({:DOWN, ^watch, _, _, _} -> :ok))

    result =
      case run_job(job, emit) do
        {:ok, result} -> result
        {:error, stop} -> Conversation.result(stop)
      end

    result |> Map.put(:id, job["id"]) |> Console.write_json()
    if ticket, do: send(ticket, :done)
    result.stop
  end

  defp run_job(%{mistake: mistake}, _emit), do: mistake

  defp run_job(job, emit) do
    with {:ok, agent} <- start_agent(job, emit: emit),
         do: agent |> Triloop.ask(job["question"]) |> tap(fn _result -> Triloop.stop(agent) end)
  catch
    kind, reason ->
      detail = Exception.format_banner(kind, reason)
      Stop.failure(:internal, Text.say("error.internal", detail: detail))
  end
end
