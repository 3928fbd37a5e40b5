defmodule Triloop.Tools do
  @moduledoc "The `run` seam: one call in, text for the model out, whatever goes wrong."

  alias Triloop.{Arguments, Config, Fixtures, JSON, Seams, Stop, Text, Tool}

  @doc "Makes `run` from `execute`, which takes a tool and its checked arguments."
  @spec runner(({Tool.t(), map()} -> Tool.result()), [Tool.t()], Config.t(), Seams.emit()) ::
          Seams.run()
  def runner(execute, offered, config, emit) do
    fn call, last_step? ->
      tool = Enum.find(offered, &(&1.name == call.name))

      with :ok <- permit(tool, call, last_step?, offered, config),
           {:ok, arguments} <- Arguments.checked(tool.parameters, call.arguments),
           {:ok, text} <- execute.({tool, arguments}) do
        succeeded(tool, text, config)
      else
        {:error, %Stop{cause: cause} = failure} ->
          if cause, do: emit.(%{event: "fault", name: call.name, detail: cause})
          failed(failure)
      end
    end
  end

  defp permit(tool, call, last_step?, offered, config) do
    cond do
      last_step? and !(tool && tool.ends) -> refuse("tool.not_run", [])
      config.tool_choice == "none" -> refuse("tool.turned_off", [])
      tool -> :ok
      true -> refuse("tool.unknown", name: Text.excerpt(call.name), tools: names(offered))
    end
  end

  defp refuse(text, values), do: Stop.failure(:tool, Text.say(text, values))

  defp names(tools), do: Enum.map_join(tools, ", ", & &1.name)

  defp succeeded(%Tool{ends: nil}, text, config),
    do: %{text: Text.cut(text, config.tool_result_chars), failed?: false, stop: nil}

  defp succeeded(%Tool{ends: reason}, text, _config),
    do: %{text: Text.say("tool.done"), failed?: false, stop: %Stop{reason: reason, answer: text}}

  defp failed(%Stop{message: message}) do
    error = message |> String.replace_invalid() |> Text.cut(Fixtures.limit("tool_error_chars"))
    %{text: JSON.encode(%{error: error}), failed?: true, stop: nil}
  end
end
