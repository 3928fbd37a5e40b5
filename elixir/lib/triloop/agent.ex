defmodule Triloop.Agent do
  @moduledoc "An agent: a process that holds one conversation, and the loop's seams filled in."

  use GenServer, restart: :temporary

  alias Triloop.{Answer, Config, Conversation, Loop, Memory, Seams, Stop, Tool, Tools}
  alias Triloop.Memory.Tokens
  alias Triloop.Model.{Budget, Cache, Chat, Client, Concessions, Messages, Rate, Responses, Retry}
  alias Triloop.Storage.{Facts, Store, Trace}
  alias Triloop.Support.{Cancel, Secrets}
  alias Triloop.Tools.{Guard, Toolset}

  @protocols %{"chat" => Chat, "responses" => Responses, "messages" => Messages}
  @options [:approve, :conversation, :emit, :role, :tools, :trace, :user]

  @type state :: %{
          seams: Seams.t(),
          conversation: Conversation.t(),
          answer_schema: map() | nil,
          trace: Trace.t(),
          secrets: Secrets.t(),
          file: String.t() | nil
        }

  @doc "Checks the settings, tools and files, in the caller's process."
  @spec assemble(map(), keyword()) :: {:ok, state()} | {:error, Stop.t()}
  def assemble(settings, options) do
    trace = Trace.new(options)
    traced = Trace.listener(trace, options[:emit] || fn _event -> :ok end)
    approve = options[:approve] || fn _name, _arguments -> false end

    with :ok <- check_options(Keyword.keys(options)),
         {:ok, config} <- Config.load(settings),
         config = %{config | user: options[:user], role: options[:role]},
         remember = &Facts.remember(config, &1),
         {:ok, offered} <- Toolset.assemble(config, options[:tools] || [], remember),
         {:ok, _facts} <- Facts.known(config) do
      secrets = Secrets.new(config.secrets)
      emit = Secrets.listener(traced, secrets)

      seams = %Seams{
        complete: completer(config, offered, emit),
        run: runner(%Guard{offered: offered, config: config, approve: approve}, config, emit),
        emit: emit,
        max_steps: config.max_steps
      }

      conversation = Conversation.new(config.system)

      {:ok,
       %{seams: seams, conversation: conversation, answer_schema: config.answer_schema, trace: trace, secrets: secrets, file: options[:conversation]}}
    end
  end

  defp check_options(given) do
    case Enum.reject(given, &(&1 in @options)) do
      [] -> :ok
      [stray | _] -> Stop.bad_input("input.option", name: stray, known: Enum.join(@options, ", "))
    end
  end

  defp completer(config, offered, emit) do
    protocol = @protocols[config.protocol]
    outline = &Client.outline(&1, protocol, config)

    send =
      Client.completer(protocol, config, emit)
      |> Tokens.meter(config)
      |> reliably(config, emit)
      |> Concessions.wrap(outline, config, emit)
      |> Cache.replies(config, emit)

    memory = %Memory{
      send: send,
      embed: protocol |> Client.embedder(config, emit) |> reliably(config, emit),
      read_facts: fn -> Facts.known(config) end,
      tools: offered,
      config: config,
      emit: Trace.as_sent(emit, outline)
    }

    complete =
      (&Memory.complete(&1, memory))
      |> Budget.cap(config)
      |> Answer.check_replies(config.answer_schema)

    &Cancel.unless_cancelled(fn -> complete.(&1) end, {Cancel.stop(), &1})
  end

  defp reliably(attempt, config, emit),
    do: attempt |> Trace.timed(emit) |> Rate.limit(config) |> Retry.wrap(config, emit)

  defp runner(guard, config, emit) do
    execute = (&Tool.execute/1) |> Retry.wrap(config, emit) |> Cache.results(config)

    (&Cancel.unless_cancelled(fn -> execute.(&1) end, Cancel.stop()))
    |> Tools.runner(guard, config, emit)
    |> Answer.check_calls(config.answer_schema)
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
    taken = Store.around(state.conversation, state.file, &blanked(take_turn.(&1), state.secrets))
    Cancel.forget()

    case taken do
      {:ok, result, conversation} -> {:reply, {:ok, Answer.with_value(result, state.answer_schema)}, %{state | conversation: conversation}}
      {:error, %Stop{reason: :cancelled} = stop} -> {:reply, {:ok, Conversation.result(stop)}, state}
      {:error, _stop} = refused -> {:reply, refused, state}
    end
  end

  # Between turns there is nothing to cancel.
  @impl true
  @spec handle_info(term(), state()) :: {:noreply, state()}
  def handle_info(_message, state), do: {:noreply, state}

  # What a turn leaves behind: its result, and what is stored.
  defp blanked({:ok, result, conversation}, secrets) do
    [turn, news] = Secrets.in_data([conversation.turn, conversation.news], secrets)
    history = List.replace_at(conversation.history, -1, turn)
    {:ok, Secrets.in_result(result, secrets), %{conversation | turn: turn, news: news, history: history}}
  end

  defp blanked(refused, _secrets), do: refused
end
