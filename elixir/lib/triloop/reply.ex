defmodule Triloop.Reply do
  @moduledoc "From whatever a server sent to a clean reply. Past here, no provider has quirks."

  import Triloop.Support.JSON, only: [as_object: 1, as_objects: 1, as_string: 1]

  alias Triloop.Stop
  alias Triloop.Model.Calls
  alias Triloop.Support.{Fixtures, JSON, Schema, Text}

  @echoed ["extra_content" | Fixtures.provider("reasoning_keys")]

  defstruct [:message, :calls, :finish, :usage, :scale, :vectors]

  @typedoc """
  `finish` is `:answer`, `:truncated` or `:refused`. `scale` is the reported input as a percentage
  of our estimate. Embeddings are in `vectors`.
  """
  @type t :: %__MODULE__{}

  @typedoc "The server sent this body in place of a completion."
  @type unusable :: {:unusable, String.t()}

  @spec answer(t()) :: String.t() | nil
  def answer(%__MODULE__{finish: :answer, message: message}), do: message["content"]
  def answer(_incomplete), do: nil

  @spec clean(map(), map()) :: {:ok, t()} | {:error, Stop.t()} | unusable()
  def clean(completion, request) do
    usage = usage(as_object(completion["usage"]))

    with {:ok, choice} when choice != %{} <- first_choice(completion),
         {:ok, finish} <- finish(choice, usage),
         {finish, sent} = heed_refusal(finish, as_object(choice["message"])),
         wanted = as_objects(sent["tool_calls"]),
         {:ok, stored, calls} <- Calls.clean(wanted, request["messages"], finish == :truncated) do
      not_empty(%__MODULE__{
        message: message(sent, stored),
        calls: calls,
        finish: finish,
        usage: usage
      })
    else
      {:ok, _no_choice} -> {:unusable, JSON.encode(completion)}
      failed -> failed
    end
  end

  @doc "The reply to a request for embeddings: one vector for each input, in their order."
  @spec clean_vectors(map(), map()) :: {:ok, t()} | unusable()
  def clean_vectors(body, %{"input" => input}) do
    rows =
      body["data"]
      |> as_objects()
      |> Enum.with_index(&{Map.get(&1, "index", &2), &1["embedding"]})

    vectors = Enum.with_index(input, fn _text, index -> Map.new(rows)[index] end)

    usage = usage(as_object(body["usage"]))

    if Schema.fits?(Fixtures.provider("vectors"), vectors),
      do: {:ok, %__MODULE__{finish: :answer, usage: usage, vectors: vectors}},
      else: {:unusable, JSON.encode(body)}
  end

  @doc "Of a completion or a chunk of one. Either can hold an error, even under a 200."
  @spec first_choice(map()) :: {:ok, map()} | unusable()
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

  defp usage(reported) do
    for kind <- [:prompt_tokens, :completion_tokens],
        count = reported["#{kind}"],
        count in 0..0x7FFFFFFF,
        into: %{},
        do: {kind, count}
  end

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

  defp heed_refusal(finish, sent) do
    cond do
      not Text.blank?(as_string(sent["refusal"])) ->
        {:refused, Map.merge(sent, %{"content" => sent["refusal"], "tool_calls" => nil})}

      finish == :refused ->
        {:refused, Map.delete(sent, "tool_calls")}

      true ->
        {finish, sent}
    end
  end

  defp message(sent, stored_calls) do
    content = text_of(sent["content"])

    if stored_calls != [] or not Text.blank?(content) do
      sent
      |> Map.take(@echoed)
      |> Map.put("tool_calls", if(stored_calls != [], do: stored_calls))
      |> JSON.without_nils()
      |> Map.merge(%{"role" => "assistant", "content" => content})
    end
  end

  defp not_empty(%{message: nil, finish: :answer, usage: usage}),
    do: Stop.failure(:bad_reply, Text.say("error.empty"), temporary?: true, usage: usage)

  defp not_empty(reply), do: {:ok, reply}
end
