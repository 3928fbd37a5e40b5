defmodule Triloop.CLI.Command do
  @moduledoc "The command line: one question, a chat, or a batch."

  alias Triloop.{Adapter, Config}
  alias Triloop.CLI.{Batch, Console, Options}
  alias Triloop.Support.{Fixtures, Inputs, Text}

  @doc "Does what the words of a command line ask."
  @spec exit_status([String.t()]) :: 0..2
  def exit_status(words) do
    case with({:ok, options} <- Options.parse(words), do: run(options)) do
      {:ok, answered?} -> if answered?, do: 0, else: 1
      {:error, stop} -> fail(stop.message, 2)
    end
  catch
    kind, reason ->
      fail(Text.say("error.internal", detail: Exception.format_banner(kind, reason)), 1)
  end

  defp fail(message, status) do
    Console.complain(message)
    status
  end

  defp run(%{help: true}), do: {:ok, Console.write(:stdout, Fixtures.usage()) == :ok}
  defp run(%{version: true}), do: {:ok, Console.write(:stdout, version()) == :ok}

  defp run(options) do
    {:ok, console} = Console.start_link(options.verbose)

    context =
      for key <- [:conversation, :trace, :user, :role], into: %{}, do: {"#{key}", options[key]}

    with {:ok, settings} <- settings(options),
         do: run(options, Map.put(context, "config", settings), console)
  end

  defp run(%{batch: true} = options, job, console) do
    emit = if options.verbose, do: &Console.listen(console, &1), else: fn _event -> :ok end
    {:ok, Batch.run(IO.binstream(:stdio, :line), job, options.concurrency, emit)}
  end

  defp run(options, job, console) do
    person = [emit: &Console.listen(console, &1), approve: &Console.approve(console, &1, &2)]

    with {:ok, agent} <- Batch.start_agent(job, person) do
      Enum.reduce_while(questions(options), {:ok, true}, fn question, {:ok, answered?} ->
        case Triloop.ask(agent, question) do
          {:ok, result} ->
            Console.show(console, result, options.json)
            {:cont, {:ok, answered? and result.stop == :answer}}

          bad_input ->
            {:halt, bad_input}
        end
      end)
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

  defp questions(%{question: nil}) do
    Stream.repeatedly(&read_line/0)
    |> Stream.take_while(&is_binary/1)
    |> Stream.map(&(&1 |> Inputs.without_bom() |> String.replace(~r/[\r\n]+\z/, "")))
    |> Stream.reject(&Text.blank?/1)
  end

  defp questions(%{question: question}), do: [question]

  defp read_line do
    if Console.terminal?(:stdin), do: Console.write(:stderr, "> ")
    IO.binread(:line)
  end

  defp version do
    "triloop #{Application.spec(:triloop, :vsn)}: Elixir #{System.version()}, " <>
      "OTP #{System.otp_release()}, #{Adapter.HTTP.library()}, #{Adapter.JSON.library()}\n"
  end
end
