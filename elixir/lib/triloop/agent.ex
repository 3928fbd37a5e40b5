defmodule Triloop.Agent do
  @moduledoc "An agent: a process that holds one conversation, and the loop's seams filled in."

  use GenServer, restart: :temporary

  alias Triloop.{Client, Config, Conversation, Loop, Prompt, Reasoning, Retry}
  alias Triloop.{Seams, Stop, Tool, Tools, Toolset}

  @type state :: {Seams.t(), Conversation.t()}

  @doc "Checks the settings and tools, in the caller's process."
  @spec assemble(map(), keyword()) :: {:ok, state()} | {:error, Stop.t()}
  def assemble(settings, options) do
    emit = Keyword.get(options, :emit, fn _event -> :ok end)

    with {:ok, config} <- Config.load(settings),
         {:ok, offered} <- Toolset.assemble(config, Keyword.get(options, :tools, [])) do
      send = Client.sender(config, emit) |> Retry.wrap(config, emit) |> Reasoning.drop_rejected()
      execute = Retry.wrap(&Tool.execute/1, config, emit)

      seams = %Seams{
        complete: &{send.(Prompt.request(&1, config, offered)), &1},
        run: Tools.runner(execute, offered, config, emit),
        emit: emit,
        max_steps: config.max_steps
      }

      {:ok, {seams, Conversation.new(config.system)}}
    end
  end

  @spec start_link(state()) :: GenServer.on_start()
  def start_link(state), do: GenServer.start_link(__MODULE__, state)

  @impl true
  @spec init(state()) :: {:ok, state()}
  def init(state), do: {:ok, state}

  @impl true
  @spec handle_call({:ask, String.t()}, GenServer.from(), state()) :: {:reply, term(), state()}
  def handle_call({:ask, question}, _from, {seams, conversation}) do
    {result, conversation} = Loop.ask(conversation, question, seams)
    {:reply, {:ok, result}, {seams, conversation}}
  end
end
