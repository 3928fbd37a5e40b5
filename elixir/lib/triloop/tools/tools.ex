defmodule Triloop.Tools do
  @moduledoc "The `run` seam: one call in, text for the model out, whatever goes wrong."

  alias Triloop.{Config, Seams, Stop, Tool}
  alias Triloop.Support.{Fixtures, JSON, Text}
  alias Triloop.Tools.{Arguments, Fields, Guard}

  @doc "Makes `run` from `execute`, which takes a tool and its checked arguments."
  @spec runner(Tool.execute(), Guard.t(), Config.t(), Seams.emit()) :: Seams.run()
  def runner(execute, guard, config, emit) do
    fn call, last_step? ->
      guard = if call[:approved?], do: Guard.approving(guard), else: guard

      {ms, {outcome, details}} =
        :timer.tc(fn -> run(call, last_step?, execute, guard, config) end, :millisecond)

      emit.(Enum.into(details, %{event: "tool", id: call.id, name: call.name, ms: ms}))
      outcome
    end
  end

  defp run(call, last_step?, execute, guard, config) do
    with {:ok, tool} <- Guard.permit(guard, call, last_step?),
         {:ok, arguments} <- Arguments.checked(tool.parameters, call.arguments) do
      case with(:ok <- Guard.screen(guard, tool, arguments), do: execute.({tool, arguments})) do
        {:ok, text} -> {succeeded(tool, text, config), [arguments: arguments]}
        {:error, failure} -> failed(failure, arguments: arguments)
      end
    else
      {:error, failure} -> failed(failure, [])
    end
  end

  defp succeeded(%Tool{ends: nil} = tool, text, config) do
    shown = text |> Fields.keep(tool.keep_fields) |> Text.cut(config.tool_result_chars)
    %{text: shown, failed?: false, stop: nil}
  end

  defp succeeded(%Tool{ends: reason}, text, _config),
    do: %{text: Text.say("tool.done"), failed?: false, stop: %Stop{reason: reason, answer: text}}

  defp failed(%Stop{code: code, message: message, cause: cause} = failure, details) do
    error = message |> String.replace_invalid() |> Text.cut(Fixtures.limit("tool_error_chars"))
    about = %{event: if(code == :denied, do: "denial", else: "tool"), error: error, cause: cause}
    stop = if failure.reason == :cancelled, do: failure

    {%{text: JSON.encode(%{error: error}), failed?: true, stop: stop},
     Enum.into(details, JSON.without_nils(about))}
  end
end
