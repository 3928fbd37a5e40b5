# An agent of your own. It needs only Elixir 1.18. Run: elixir agent.exs "Your question"

defmodule Model do
  @moduledoc "The server that runs the model."

  @base_url System.fetch_env!("LLM_BASE_URL")
  @model System.fetch_env!("LLM_MODEL")

  @doc "Sends the messages to the model, and returns the first choice of its reply."
  @spec complete([map()]) :: map()
  def complete(messages) do
    body = JSON.encode!(%{model: @model, messages: messages})
    request = {@base_url <> "/chat/completions", [], ~c"application/json", body}

    {:ok, {{_version, 200, _phrase}, _headers, reply}} =
      :httpc.request(:post, request, [timeout: 120_000], body_format: :binary)

    hd(JSON.decode!(reply)["choices"])
  end
end

defmodule Assistant do
  @moduledoc "From a question to its answer."

  @spec ask(String.t()) :: String.t()
  def ask(question) do
    Model.complete([%{"role" => "user", "content" => question}])["message"]["content"]
  end
end

{:ok, _started} = Application.ensure_all_started([:inets, :ssl])
System.argv() |> List.last() |> Assistant.ask() |> IO.puts()
