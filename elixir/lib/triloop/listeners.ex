defmodule Triloop.Listeners do
  @moduledoc """
  The caller's `emit` and `warn`. A fault in one must not lose a turn whose tools have run.
  """

  alias Triloop.Support.Text

  @type warn :: (String.t() -> term())

  @doc "If it fails, there is nobody left to tell."
  @spec harmless_warn(warn()) :: warn()
  def harmless_warn(warn), do: &guarded(warn, &1, fn _detail -> :ok end)

  @spec harmless_emit((map() -> term()), warn()) :: (map() -> term())
  def harmless_emit(emit, warn) do
    fn event ->
      guarded(emit, event, &warn.(Text.say("warning.emit", event: event.event, detail: &1)))
    end
  end

  defp guarded(listener, news, on_fault) do
    listener.(news)
  catch
    kind, reason -> on_fault.(Exception.format_banner(kind, reason, __STACKTRACE__))
  end
end
