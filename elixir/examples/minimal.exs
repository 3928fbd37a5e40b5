# A whole agent in one file. Run: scripts/run elixir/examples/minimal.exs "Rain in Paris?"

defmodule Wire do
  @moduledoc "Req and Jason, or OTP's own where Hex is out of reach. Both take and give maps."

  if Code.ensure_loaded?(Req) do
    def post!(url, key, body) do
      {:ok, _started} = Application.ensure_all_started(:req)

      %{status: 200, body: reply} =
        Req.post!(url, json: body, auth: {:bearer, key}, receive_timeout: 120_000)

      reply
    end

    defdelegate encode!(value), to: Jason
    defdelegate decode!(text), to: Jason
  else
    def post!(url, key, body) do
      {:ok, _started} = Application.ensure_all_started([:inets, :ssl])

      request =
        {url, [{~c"authorization", "Bearer " <> key}], ~c"application/json", encode!(body)}

      {:ok, {{_, 200, _}, _, reply}} = :httpc.request(:post, request, [timeout: 120_000], [])
      reply |> IO.iodata_to_binary() |> decode!()
    end

    defdelegate encode!(value), to: JSON
    defdelegate decode!(text), to: JSON
  end
end

defmodule Minimal do
  @base_url System.get_env("LLM_BASE_URL", "http://localhost:11434/v1")
  @model System.get_env("LLM_MODEL")
  @api_key System.get_env("LLM_API_KEY", "none")
  @max_steps 5

  # What the model is told about the tool. It never sees the code.
  @tools [
    %{
      type: "function",
      function: %{
        name: "get_current_weather",
        description: "Get today's weather in one city. The figures are sample data.",
        parameters: %{type: "object", properties: %{city: %{type: "string"}}, required: ["city"]}
      }
    }
  ]

  def call_function("get_current_weather", %{"city" => city}),
    do: %{city: city, condition: if(city in ~w(Paris Beijing 北京), do: "rain", else: "sunny")}

  def give_up(reason) do
    IO.puts(:stderr, reason)
    System.halt(1)
  end

  @doc "Sends the whole history, and gives the reply's first choice."
  def complete(messages) do
    body = %{model: @model, messages: messages, tools: @tools}
    %{"choices" => [choice | _]} = Wire.post!(@base_url <> "/chat/completions", @api_key, body)
    choice
  end

  @doc "Runs the tool that a call names, and gives the message that answers the call."
  def run(%{"id" => id, "function" => %{"name" => name, "arguments" => arguments}}) do
    result = call_function(name, Wire.decode!(arguments))
    %{role: "tool", tool_call_id: id, content: Wire.encode!(result)}
  end

  def ask(question) do
    system = %{role: "system", content: "Use the tools for facts."}
    loop([system, %{role: "user", content: question}], 1)
  end

  @doc "Goes round until the model answers."
  def loop(_messages, step) when step > @max_steps, do: give_up("The step limit was reached.")

  def loop(messages, step) do
    case complete(messages) do
      %{"message" => %{"tool_calls" => [_ | _] = calls} = message} ->
        loop(messages ++ [message | Enum.map(calls, &run/1)], step + 1)

      %{"finish_reason" => "length"} ->
        give_up("The answer was cut short.")

      %{"message" => %{"content" => answer}} ->
        answer
    end
  end
end

IO.puts(Minimal.ask(List.last(System.argv())))
