defmodule Triloop.CLI.Command do
  @moduledoc "The command line: one question, a chat, or a batch."

  alias Triloop.{Adapter, Config}
  alias Triloop.CLI.{Batch, Chat, Console, Jobs, Options, Output, Signals, Terminal}
  alias Triloop.Support.{Fixtures, Inputs, Text}

  @doc "Does what the words of a command line ask."
  @spec exit_status([String.t()]) :: 0..2
  def exit_status(words) do
    case with({:ok, options} <- Options.parse(words), do: run(options)) do
      {:ok, answered?} -> status(answered?, Output.gone?(:stdout))
      {:error, %{reason: :cancelled}} -> 1
      {:error, stop} -> fail(stop.message, 2)
    end
  catch
    kind, reason -> fail(Jobs.internal(kind, reason), 1)
  after
    Triloop.close_mcp_servers()
  end

  defp status(_answered?, true = _output_gone?), do: fail(Text.say("error.output"), 1)
  defp status(answered?, false), do: if(answered?, do: 0, else: 1)

  defp fail(message, status) do
    Console.complain(message)
    status
  end

  defp run(%{help: true}), do: {:ok, Console.write(:stdout, Fixtures.text("usage.txt")) == :ok}
  defp run(%{version: true}), do: {:ok, Console.write(:stdout, version()) == :ok}

  defp run(options) do
    {:ok, _signals} = Signals.listen(options.chat?)
    {:ok, console} = Console.start_link(options.verbose)

    context =
      for key <- [:conversation, :trace, :user, :role], into: %{}, do: {"#{key}", options[key]}

    with {:ok, settings} <- settings(options),
         do: run(options, Map.put(context, "config", settings), console)
  end

  defp run(%{batch: true} = options, job, console) do
    emit = if options.verbose, do: &Console.listen(console, &1)
    {:ok, Batch.run(job, options.concurrency, emit)}
  end

  defp run(options, job, console) do
    person = [emit: &Console.listen(console, &1), approve: &Terminal.approve(console, &1, &2)]
    show = &Console.show(console, &1, options.json)

    with {:ok, agent} <- Jobs.start_agent(job, person),
         do: Enum.reduce_while(tasks(options), {:ok, true}, &take_turn(&1, &2, agent, show))
  end

  defp tasks(%{chat?: true}), do: Stream.map(Chat.questions(), &%{"question" => &1})
  defp tasks(%{question: nil, decisions: decisions}), do: [%{"decisions" => decisions}]
  defp tasks(%{question: question}), do: [%{"question" => question}]

  defp take_turn(%{"question" => :cancelled}, _so_far, _agent, _show), do: {:halt, {:ok, false}}

  defp take_turn(task, {:ok, answered?}, agent, show) do
    case Jobs.take_turn(agent, task) do
      {:ok, result} ->
        show.(result)

        {if(Output.gone?(:stdout), do: :halt, else: :cont),
         {:ok, answered? and result.stop == :answer}}

      bad_input ->
        {:halt, bad_input}
    end
  end

  # Flags, over the environment, over the config file.
  defp settings(options) do
    flags = if options.stream, do: %{"stream" => true}, else: %{}

    with {:ok, saved} <- saved(options[:config]),
         do: {:ok, saved |> Map.merge(Config.environment()) |> Map.merge(flags)}
  end

  defp saved(nil), do: {:ok, %{}}

  defp saved(path) do
    with {:ok, saved} <- Inputs.read_object(path), do: Config.checked(saved, "#{path}: config")
  end

  defp version do
    "triloop #{Application.spec(:triloop, :vsn)}: Elixir #{System.version()}, " <>
      "OTP #{System.otp_release()}, #{Adapter.HTTP.library()}, #{Adapter.JSON.library()}\n"
  end
end
