defmodule Triloop.CLI.Jobs do
  @moduledoc "One job of a batch: from its line to its result, whatever goes wrong."

  alias Triloop.{Config, Conversation, Seams, Stop}
  alias Triloop.CLI.{Console, Signals}
  alias Triloop.Support.{Fixtures, Headers, Inputs, JSON, Ordered, Schema, Secrets, Text}

  @schema Fixtures.load("schemas/job.schema")
  @most Fixtures.limit("job_bytes")

  @doc "A job with its defaults, or with its mistake."
  @spec read(binary(), String.t(), map()) :: map()
  def read(line, source, _defaults) when byte_size(line) > @most,
    do: %{mistake: Stop.bad_input("input.long_line", source: source, limit: @most)}

  def read(line, source, defaults) do
    case Inputs.parse_object(line, source, &JSON.decode_in_order/1) do
      {:ok, job} ->
        with_defaults(job, check(job, source), defaults)

      mistake ->
        %{mistake: mistake}
    end
  end

  defp check(job, source) do
    with :ok <- Config.check(Schema.problems(@schema, Ordered.forget(job), "#{source}: job")) do
      if is_map_key(job, "question") == is_map_key(job, "decisions"),
        do: Stop.bad_input("input.job", source: source),
        else: :ok
    end
  end

  defp with_defaults(job, :ok, defaults) do
    config = Map.merge(defaults["config"], job["config"] || %{})
    defaults |> Map.merge(job) |> Map.put("config", config)
  end

  defp with_defaults(job, mistake, _defaults), do: %{"id" => job["id"], mistake: mistake}

  @spec start_agent(map(), keyword()) :: {:ok, pid()} | {:error, Stop.t()}
  def start_agent(%{"config" => config} = job, options) do
    context = for key <- [:conversation, :trace, :user, :role], do: {key, job["#{key}"]}
    start = fn -> Triloop.start(config, [warn: &Console.complain/1] ++ context ++ options) end

    cond do
      config["on_approval"] == "pause" and !job["conversation"] -> Stop.bad_input("pause.no_file")
      config["mcp_servers"] -> Signals.unless_signalled(start)
      true -> start.()
    end
  end

  @spec take_turn(pid(), map()) :: Triloop.taken()
  def take_turn(agent, %{"decisions" => decisions}),
    do: Signals.cancelling(agent, fn -> Triloop.resume(agent, decisions) end)

  def take_turn(agent, %{"question" => question}),
    do: Signals.cancelling(agent, fn -> Triloop.ask(agent, question) end)

  @spec result(map(), Seams.emit() | nil) :: Conversation.result()
  def result(job, emit) do
    case run(job, emit) do
      {:ok, result} -> result
      {:error, stop} -> Conversation.result(stop)
    end
  end

  defp run(%{mistake: mistake}, _emit), do: mistake

  defp run(job, emit) do
    with {:ok, agent} <- start_agent(job, emit: emit),
         do: agent |> take_turn(job) |> tap(fn _result -> Triloop.stop(agent) end)
  catch
    kind, reason -> Stop.failure(:internal, internal(kind, reason))
  end

  @doc "A fault of our own has not passed the agent's blanking."
  @spec internal(Exception.kind(), term()) :: String.t()
  def internal(kind, reason) do
    "error.internal"
    |> Text.say(detail: Exception.format_banner(kind, reason))
    |> Secrets.in_diagnostic(Secrets.new(Headers.secrets(["${LLM_API_KEY}"])))
  end
end
