defmodule Triloop.Model.Chat.Stream do
  @moduledoc "A streamed reply: its text is shown as it comes, and nothing counts until it is whole."

  import Triloop.Support.JSON, only: [as_object: 1, as_string: 1]

  alias Triloop.{Reply, Seams, Stop}
  alias Triloop.Model.Chat.Fragments
  alias Triloop.Support.{JSON, Text}

  @doc "The completion that the server would have sent without streaming."
  @spec assemble(Enumerable.t(), Seams.emit()) ::
          {:ok, map()} | {:error, Stop.t()} | Reply.unusable()
  def assemble(events, emit) do
    events
    |> Enum.reduce_while(%{deltas: [], finish: nil, usage: nil}, &absorb(&1, &2, emit))
    |> completion()
  end

  defp absorb({:event, _name, "[DONE]"}, so_far, _emit),
    do: {:halt, %{so_far | finish: so_far.finish || "stop"}}

  defp absorb({:event, name, data}, so_far, emit) do
    with %{} = chunk when name != "error" <- JSON.decode_or_nil(data),
         {:ok, choice} <- Reply.first_choice(chunk) do
      delta = as_object(choice["delta"])
      text = Reply.text_of(delta["content"])
      if text not in [nil, ""], do: emit.(%{event: "text", text: text})

      {:cont,
       %{
         deltas: [delta | so_far.deltas],
         finish: with("" <- as_string(choice["finish_reason"]), do: so_far.finish),
         usage: if(as_object(chunk["usage"]) == %{}, do: so_far.usage, else: chunk["usage"])
       }}
    else
      {:unusable, _error} = unusable -> {:halt, unusable}
      _not_a_chunk -> {:halt, {:unusable, data}}
    end
  end

  # Once the reply has finished, a lost connection costs only the usage.
  defp absorb({:error, %Stop{temporary?: true}}, so_far, _emit) when so_far.finish != nil,
    do: {:halt, so_far}

  defp absorb({:error, _failure} = error, _so_far, _emit), do: {:halt, error}

  defp completion(%{finish: nil}),
    do: Stop.failure(:bad_reply, Text.say("error.stream_cut"), temporary?: true)

  defp completion(%{deltas: deltas, finish: finish, usage: usage}) do
    with {:ok, message} <- deltas |> Enum.reverse() |> Fragments.merge() do
      {:ok,
       %{"choices" => [%{"message" => message, "finish_reason" => finish}], "usage" => usage}}
    end
  end

  defp completion(failed), do: failed
end
