defmodule Triloop.Agent do
  @moduledoc "An agent: a process that holds one conversation, and the loop's seams filled in."

  use GenServer, restart: :temporary

  alias Triloop.{Config, Conversation, Loop, Memory, Seams, Stop, Tool, Tools}
  alias Triloop.Memory.Tokens
  alias Triloop.Model.{Budget, Cache, Chat, Client, Rate, Reasoning, Retry}
  alias Triloop.Storage.{Facts, Store, Trace}
  alias Triloop.Tools.{Guard, Toolset}

  @type state :: %{
          seams: Seams.t(),
          conversation: Conversation.t(),
          trace: Trace.t(),
          file: String.t() | nil
        }

  @doc "Checks the settings, tools and files, in the caller's process."
  @spec assemble(map(), keyword()) :: {:ok, state()} | {:error, Stop.t()}
  def assemble(settings, options) do
    trace = Trace.new(options)
    emit = Trace.listener(trace, options[:emit] || fn _event -> :ok end)
    approve = options[:approve] || fn _name, _arguments -> false end

    with {:ok, config} <- Config.load(settings),
         config = %{config | user: options[:user], role: options[:role]},
         remember = &Facts.remember(config, &1),
         {:ok, offered} <- Toolset.assemble(config, options[:tools] || [], remember),
         {:ok, _facts} <- Facts.known(config) do
      seams = %Seams{
        complete: completer(config, offered, emit),
        run: runner(%Guard{offered: offered, config: config, approve: approve}, config, emit),
        emit: emit,
        max_steps: config.max_steps
      }

      conversation = Conversation.new(config.system)

      {:ok,
       %{seams: seams, conversation: conversation, trace: trace, file: options[:conversation]}}
    end
  end

  defp completer(config, offered, emit) do
    send =
      Client.completer(Chat, config, emit)
      |> Tokens.meter(config)
      |> reliably(config, emit)
      |> Reasoning.drop_rejected(emit)
      |> Cache.replies(config, emit)

    memory = %Memory{
      send: send,
      embed: Chat |> Client.embedder(config, emit) |> reliably(config, emit),
      read_facts: fn -> Facts.known(config) end,
      tools: offered,
      config: config,
      emit: Trace.as_sent(emit, &Chat.encode/1)
    }

    Budget.cap(&Memory.complete(&1, memory), config)
  end

  defp reliably(attempt, config, emit),
    do: attempt |> Trace.timed(emit) |> Rate.limit(config) |> Retry.wrap(config, emit)

  defp runner(guard, config, emit) do
    (&Tool.execute/1)
    |> Retry.wrap(config, emit)
    |> Cache.results(config)
    |> Tools.runner(guard, config, emit)
  end

  @spec start_link(state()) :: GenServer.on_start()
  def start_link(state), do: GenServer.start_link(__MODULE__, state)

  @impl true
  @spec init(state()) :: {:ok, state()}
  def init(state), do: {:ok, state}

  @impl true
  @spec handle_call({:ask, String.t()}, GenServer.from(), state()) :: {:reply, term(), state()}
  def handle_call({:ask, question}, _from, %{seams: seams} = state) do
    take_turn = Trace.turns(&Loop.ask(&1, question, seams), state.trace, seams.emit)

    case Store.around(state.conversation, state.file, take_turn) do
      {:ok, result, conversation} ->
        {:reply, {:ok, result}, %{state | conversation: conversation}}

      {:error, _stop} = refused ->
        {:reply, refused, state}
    end
  end
end
