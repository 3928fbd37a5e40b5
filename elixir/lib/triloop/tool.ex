defmodule Triloop.Tool do
  @moduledoc """
  A tool, a call of it and its outcome, and one attempt at running it.

  `function` takes the checked arguments. It gives `{:ok, result}` with text or a JSON value, or
  `{:error, message}` to tell the model what to correct. Only an idempotent tool is ever run
  again or cached. `keep_fields` names what the model sees of a JSON result. `ends` is the stop
  that a successful call brings.
  """

  alias Triloop.Stop
  alias Triloop.Support.{Fixtures, JSON, Text, Workers}

  @timeout_s Fixtures.load("schemas/tool.schema")["properties"]["timeout_s"]["default"]

  @enforce_keys [:name, :description, :parameters, :function]
  defstruct @enforce_keys ++
              [timeout_s: @timeout_s, idempotent: false, keep_fields: [], ends: nil, url: nil]

  @type t :: %__MODULE__{}
  @type work :: (map() -> {:ok, term()} | {:error, String.t() | Stop.t()})
  @type result :: {:ok, String.t()} | {:error, Stop.t()}
  @type execute :: ({t(), map()} -> result())

  @typedoc "What the model asked for. `arguments` is nil when they were broken."
  @type call :: %{id: String.t(), name: String.t(), arguments: map() | nil}

  @typedoc "What came of a call: the text for the model, and perhaps the end of the turn."
  @type outcome :: %{text: String.t(), failed?: boolean(), stop: Stop.t() | nil}

  @doc "A tool from a definition with string keys."
  @spec new(map(), work()) :: t()
  def new(definition, function) do
    fields =
      for field <- [:name, :description, :parameters, :timeout_s, :idempotent, :keep_fields, :url],
          {:ok, value} <- [Map.fetch(definition, "#{field}")],
          do: {field, value}

    struct!(__MODULE__, [function: function] ++ fields)
  end

  @spec definition(t()) :: map()
  def definition(tool) do
    about = %{"name" => tool.name, "description" => tool.description}
    %{"type" => "function", "function" => Map.put(about, "parameters", tool.parameters)}
  end

  @doc "Runs the tool in a task of its own, which is killed at the timeout."
  @spec execute({t(), map()}) :: result()
  def execute({tool, arguments}) do
    result =
      case Workers.isolated(fn -> result(tool, arguments) end, round(tool.timeout_s * 1000)) do
        {:ok, result} ->
          result

        {:exit, why} ->
          Stop.failure(:tool, Text.say("tool.crashed"), cause: Exception.format_exit(why))

        nil ->
          timed_out(tool)
      end

    with {:error, failure} <- result,
         do: {:error, %{failure | temporary?: failure.temporary? and tool.idempotent}}
  end

  defp result(tool, arguments) do
    case tool.function.(arguments) do
      {:ok, text} when is_binary(text) -> {:ok, String.replace_invalid(text)}
      {:ok, value} -> {:ok, value |> JSON.encode() |> String.replace_invalid()}
      {:error, %Stop{} = failure} -> {:error, failure}
      {:error, message} when is_binary(message) -> Stop.failure(:tool, message)
    end
  end

  @spec timed_out(t()) :: {:error, Stop.t()}
  def timed_out(tool) do
    message = Text.say("tool.timeout", seconds: JSON.encode(tool.timeout_s))
    Stop.failure(:tool, message, temporary?: true)
  end
end
