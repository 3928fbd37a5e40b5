defmodule Triloop do
  @moduledoc """
  A tool-calling LLM agent. Each conversation is a supervised process.

      {:ok, agent} = Triloop.start(%{"model" => "qwen3"})
      {:ok, result} = Triloop.ask(agent, "Do I need an umbrella in Paris?")
      IO.puts(result.answer)

  Start reading at `Triloop.Loop`, then see how `Triloop.Agent` puts it together.
  """

  alias Triloop.{Agent, Conversation, Stop}
  alias Triloop.Support.{Fixtures, Text}

  @longest_question Fixtures.limit("question_bytes")

  @doc """
  Starts a conversation. `settings` has the keys of a config file, as strings.

  ## Options

    * `:tools` - `Triloop.Tool` structs, offered beside those that the settings name
    * `:emit` - a function that hears every event
    * `:approve` - asked with the name and arguments of each call that needs a person's yes
    * `:conversation`, `:trace`, `:user` and `:role` - as on the command line
  """
  @spec start(map(), keyword()) ::
          {:ok, pid()} | {:error, Stop.t()}
  def start(settings \\ %{}, options \\ []) do
    with {:ok, state} <- Agent.assemble(settings, options) do
      DynamicSupervisor.start_child(Triloop.Conversations, {Agent, state})
    end
  end

  @doc "Takes one turn. The conversation remembers it when you ask again."
  @spec ask(pid(), String.t()) :: {:ok, Conversation.result()} | {:error, Stop.t()}
  def ask(_agent, question) when byte_size(question) > @longest_question,
    do: Stop.bad_input("input.long_question", limit: @longest_question)

  def ask(agent, question) do
    if Text.blank?(question),
      do: Stop.bad_input("input.no_question"),
      else: GenServer.call(agent, {:ask, String.replace_invalid(question)}, :infinity)
  end

  @doc "Ends the turn under way, if there is one. Its `ask/2` gives a result that says `:cancelled`."
  @spec cancel(pid()) :: :ok
  def cancel(agent) do
    send(agent, :cancel)
    :ok
  end

  @doc "Ends a conversation."
  @spec stop(pid()) :: :ok
  def stop(agent), do: GenServer.stop(agent)
end
