defmodule Triloop.Model.Draft do
  @moduledoc """
  What a server replied, in any protocol, made into a clean reply. Past here are no quirks.
  """

  alias Triloop.{Reply, Stop}
  alias Triloop.Model.Calls
  alias Triloop.Support.{JSON, Text}

  @enforce_keys [:content, :calls, :echoed, :finish, :usage]
  defstruct @enforce_keys

  @typedoc """
  A reply in the chat form, not yet checked. `finish` is `:answer`, `:truncated` or `:refused`.
  `echoed` has the keys, such as reasoning, that stay with the message and go back to the server.
  """
  @type t :: %__MODULE__{}

  @spec clean(t(), [map()]) :: {:ok, Reply.t()} | {:error, Stop.t()}
  def clean(%__MODULE__{finish: finish, usage: usage} = draft, history) do
    wanted = if finish == :refused, do: [], else: draft.calls

    with {:ok, stored, calls} <- Calls.clean(wanted, history, finish == :truncated) do
      not_empty(%Reply{
        message: message(draft, stored),
        calls: calls,
        finish: finish,
        usage: usage
      })
    end
  end

  defp message(%{content: content, echoed: echoed}, stored_calls) do
    if stored_calls != [] or not Text.blank?(content) do
      calls = if stored_calls != [], do: %{"tool_calls" => stored_calls}, else: %{}
      echoed |> Map.merge(calls) |> Map.merge(%{"role" => "assistant", "content" => content})
    end
  end

  defp not_empty(%{message: nil, finish: :answer, usage: usage}),
    do: Stop.failure(:bad_reply, Text.say("error.empty"), temporary?: true, usage: usage)

  defp not_empty(reply), do: {:ok, reply}

  @doc "The counts of prompt and completion tokens, where they can be believed."
  @spec usage_of(term()) :: Triloop.Conversation.usage()
  def usage_of(reported) do
    for kind <- [:prompt_tokens, :completion_tokens],
        count = JSON.as_object(reported)["#{kind}"],
        count in 0..0x7FFFFFFF,
        into: %{},
        do: {kind, count}
  end
end
