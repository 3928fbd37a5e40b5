# An agent of your own. It needs only Elixir 1.18. Run: elixir agent.exs "Your question"

defmodule Tools do
  @moduledoc "What the model may ask for."

  @notes System.get_env("NOTES_DIR", "notes")
  @tools %{
    "read_note" => {"Read a note.", %{"name" => "Such as shopping.txt"}}
  }

  @doc "What the model is told about each tool. All their parameters are strings."
  @spec definitions() :: [map()]
  def definitions do
    for {name, {description, parameters}} <- @tools do
      properties =
        Map.new(parameters, fn {key, text} -> {key, %{type: :string, description: text}} end)

      schema = %{type: :object, properties: properties, required: Map.keys(parameters)}
      %{name: name, description: description, parameters: schema}
    end
  end

  @doc "Runs the tool that a call names, and returns the message that answers the call."
  @spec run(map()) :: map()
  def run(%{"id" => id, "function" => %{"name" => name, "arguments" => arguments}}) do
    content =
      case call(name, JSON.decode!(arguments)) do
        {:ok, result} -> result
        {:error, reason} -> "Error: #{reason}"
      end

    %{"role" => "tool", "tool_call_id" => id, "content" => content}
  end

  @doc "A server refuses a conversation in which a call's arguments are not a JSON object."
  @spec repair(map()) :: map()
  def repair(call) do
    case JSON.decode(call["function"]["arguments"]) do
      {:ok, %{}} -> call
      _broken -> put_in(call["function"]["arguments"], "{}")
    end
  end

  defp call("read_note", %{"name" => name}) when is_binary(name) do
    with {:error, reason} <- File.read(Path.join(@notes, name)),
         do: {:error, "The note #{name} cannot be read: #{:file.format_error(reason)}."}
  end

  defp call(name, _arguments) when is_map_key(@tools, name) do
    {_description, parameters} = @tools[name]
    {:error, "#{name} takes a JSON object with these strings: #{names(parameters)}."}
  end

  defp call(name, _arguments),
    do: {:error, "There is no tool #{name}. The tools are: #{names(@tools)}."}

  defp names(map), do: map |> Map.keys() |> Enum.join(", ")
end

defmodule Model do
  @moduledoc "The server that runs the model."

  @base_url System.fetch_env!("LLM_BASE_URL")
  @model System.fetch_env!("LLM_MODEL")

  @doc "Sends the messages to the model, and returns the first choice of its reply."
  @spec complete([map()]) :: map()
  def complete(messages) do
    tools = for tool <- Tools.definitions(), do: %{type: :function, function: tool}
    body = JSON.encode!(%{model: @model, messages: messages, tools: tools})
    request = {@base_url <> "/chat/completions", [], ~c"application/json", body}

    {:ok, {{_version, 200, _phrase}, _headers, reply}} =
      :httpc.request(:post, request, [timeout: 120_000], body_format: :binary)

    hd(JSON.decode!(reply)["choices"])
  end
end

defmodule Assistant do
  @moduledoc "From a question to its answer."

  @max_steps 10

  @doc "Goes round until the model answers."
  @spec ask(String.t()) :: {:ok, String.t()} | {:error, String.t()}
  def ask(question), do: loop([%{"role" => "user", "content" => question}], 1)

  defp loop(messages, step) do
    case Model.complete(messages) do
      %{"finish_reason" => "length"} ->
        {:error, "The reply was cut short."}

      %{"message" => %{"tool_calls" => [_ | _]}} when step == @max_steps ->
        {:error, "The model had no answer after #{step} steps."}

      %{"message" => %{"tool_calls" => [_ | _]} = message} ->
        loop(messages ++ act(message), step + 1)

      %{"message" => %{"content" => answer}} ->
        {:ok, answer}
    end
  end

  defp act(message) do
    calls = Enum.map(message["tool_calls"], &Tools.repair/1)
    [%{message | "tool_calls" => calls} | Enum.map(calls, &Tools.run/1)]
  end
end

{:ok, _started} = Application.ensure_all_started([:inets, :ssl])

case Assistant.ask(List.last(System.argv())) do
  {:ok, answer} ->
    IO.puts(answer)

  {:error, reason} ->
    IO.puts(:stderr, reason)
    System.halt(1)
end
