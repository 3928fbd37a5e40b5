defmodule Triloop.Batch do
  @moduledoc "Jobs in, results out, a line each, with many conversations at once."

  alias Triloop.{Config, Console, Conversation, Fixtures, Inputs, Schema, Seams, Stop, Text}

  @schema Fixtures.load("schemas/job.schema")

  @doc "Writes each result as soon as it is ready. True if every job was answered."
  @spec run(Enumerable.t(), map(), pos_integer(), Seams.emit()) :: boolean()
  def run(lines, settings, concurrency, emit) do
    lines
    |> Stream.with_index(1)
    |> Stream.reject(fn {line, _number} -> line |> Inputs.without_bom() |> Text.blank?() end)
    |> Stream.map(fn {line, number} -> Inputs.parse_object(line, "line #{number}") end)
    |> Task.async_stream(&work(&1, settings, emit),
      max_concurrency: concurrency,
      ordered: false,
      timeout: :infinity
    )
    |> Enum.reduce(true, fn {:ok, stop}, answered? -> answered? and stop == :answer end)
  end

  defp work({:ok, job}, settings, emit), do: job |> run_job(settings, emit) |> write(job["id"])
  defp work(unreadable, _settings, _emit), do: write(unreadable, nil)

  defp write({:error, stop}, id), do: write({:ok, Conversation.result(stop)}, id)

  defp write({:ok, result}, id) do
    result |> Map.put(:id, id) |> Console.write_json()
    result.stop
  end

  defp run_job(job, settings, emit) do
    with :ok <- Config.check(Schema.problems(@schema, job, "job")),
         {:ok, agent} <- Triloop.start(Map.merge(settings, job["config"] || %{}), emit: emit) do
      agent |> Triloop.ask(job["question"]) |> tap(fn _result -> Triloop.stop(agent) end)
    end
  catch
    kind, reason ->
      Stop.failure(
        :internal,
        Text.say("error.internal", detail: Exception.format_banner(kind, reason))
      )
  end
end
