defmodule Triloop.Prompt do
  @moduledoc "What the model is sent: the body of a chat completion request."

  alias Triloop.{Config, Conversation, JSON, Tool}

  @spec request(Conversation.t(), Config.t(), [Tool.t()]) :: map()
  def request(
        %Conversation{system: system, history: history, turn: turn, steps: steps},
        config,
        tools
      ) do
    JSON.without_nils(%{
      "model" => config.model,
      "messages" => [system | config.examples] ++ history ++ turn,
      "tools" => if(tools != [], do: Enum.map(tools, &Tool.definition/1)),
      "tool_choice" => if(tools != [], do: tool_choice(config.tool_choice, steps)),
      "temperature" => config.temperature,
      "max_tokens" => config.max_tokens,
      "stream" => config.stream,
      "stream_options" => if(config.stream, do: %{"include_usage" => true})
    })
  end

  # A forced call binds the first step only: otherwise the model could never answer.
  defp tool_choice("none", _steps), do: "none"
  defp tool_choice(choice, steps) when choice == "auto" or steps > 0, do: nil
  defp tool_choice("required", 0), do: "required"
  defp tool_choice(name, 0), do: %{"type" => "function", "function" => %{"name" => name}}
end
