defmodule Triloop.Support.History do
  @moduledoc """
  Is a list of messages one that a server accepts? For histories that the agent did not make.
  """

  alias Triloop.Support.{JSON, Text}

  @doc "The index of the first message that is out of place or malformed."
  @spec first_fault([term()]) :: non_neg_integer() | nil
  def first_fault(messages), do: walk(messages, [], 0)

  defp walk([], [], _index), do: nil
  defp walk([], _waiting, index), do: index - 1

  defp walk(
         [%{"role" => "tool", "tool_call_id" => id, "content" => text} | rest],
         [id | ids],
         index
       )
       when is_binary(text),
       do: walk(rest, ids, index + 1)

  defp walk(
         [%{"role" => "assistant", "tool_calls" => [_ | _] = calls} = message | rest],
         [],
         index
       ) do
    ids = for call <- calls, call?(call), uniq: true, do: call["id"]
    content? = is_nil(message["content"]) or is_binary(message["content"])
    if content? and length(ids) == length(calls), do: walk(rest, ids, index + 1), else: index
  end

  defp walk([%{"role" => role, "content" => text} = message | rest], [], index)
       when role in ["user", "assistant"] and is_binary(text) and
              not is_map_key(message, "tool_calls"),
       do: if(Text.blank?(text), do: index, else: walk(rest, [], index + 1))

  defp walk(_messages, _waiting, index), do: index

  defp call?(%{"type" => "function", "id" => id, "function" => %{} = function}) do
    JSON.as_string(id) != "" and
      JSON.as_string(function["name"]) =~ ~r/\A[A-Za-z0-9_-]{1,64}\z/ and
      is_map(JSON.decode_or_nil(JSON.as_string(function["arguments"])))
  end

  defp call?(_other), do: false
end
