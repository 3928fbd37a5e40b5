defmodule Triloop.Model.Chat.Completion do
  @moduledoc "The body of a reply, as the many servers of chat completions send it."

  import Triloop.Support.JSON, only: [as_object: 1, as_objects: 1, as_string: 1]

  alias Triloop.Model.{Draft, Protocol}
  alias Triloop.Stop
  alias Triloop.Support.{Fixtures, JSON, Text}

  @echoed ["extra_content" | Fixtures.provider("reasoning_keys")]

  @spec decode(map()) :: {:ok, Draft.t()} | Protocol.failed()
  def decode(completion) do
    usage = Draft.usage_of(completion["usage"])

    with {:ok, choice} when choice != %{} <- first_choice(completion),
         {:ok, finish} <- finish(choice, usage) do
      {:ok, draft(as_object(choice["message"]), finish, usage)}
    else
      {:ok, _no_choice} -> {:unusable, JSON.encode(completion)}
      failed -> failed
    end
  end

  defp draft(sent, finish, usage) do
    refused? = not Text.blank?(as_string(sent["refusal"]))

    %Draft{
      content: if(refused?, do: sent["refusal"], else: text_of(sent["content"])),
      calls: as_objects(sent["tool_calls"]),
      echoed: sent |> Map.take(@echoed) |> JSON.without_nils(),
      finish: if(refused?, do: :refused, else: finish),
      usage: usage
    }
  end

  @doc "Of a completion or a chunk of one. Either can hold an error, even under a 200."
  @spec first_choice(map()) :: {:ok, map()} | Protocol.unusable()
  def first_choice(completion) do
    choice = List.first(as_objects(completion["choices"]), %{})

    case Enum.find(
           [completion["error"], choice["error"]],
           &(as_object(&1) != %{} or as_string(&1) != "")
         ) do
      nil -> {:ok, choice}
      error -> {:unusable, JSON.encode(%{error: error})}
    end
  end

  @doc "Content is a string, a list of parts, or nothing."
  @spec text_of(term()) :: String.t() | nil
  def text_of(text) when is_binary(text), do: text

  def text_of(parts) when is_list(parts),
    do: for(%{"type" => "text", "text" => text} <- parts, into: "", do: as_string(text))

  def text_of(_nothing), do: nil

  defp finish(choice, usage) do
    reason = choice["finish_reason"] |> as_string() |> String.downcase(:ascii)
    message = fn -> Text.say("error.finish_reason", reason: reason) end

    case Fixtures.provider("finish_reasons")[reason] do
      nil -> {:ok, :answer}
      "truncated" -> {:ok, :truncated}
      "refused" -> {:ok, :refused}
      "interrupted" -> Stop.failure(:bad_reply, message.(), temporary?: true, usage: usage)
      "overflow" -> Stop.failure(:context_overflow, message.(), usage: usage)
    end
  end
end
