defmodule Triloop.Model.Chat.Stream do
  @moduledoc "A streamed reply: its text is shown as it comes, and nothing counts until it is whole."

  import Triloop.Support.JSON, only: [as_object: 1, as_string: 1]

  alias Triloop.Model.Chat.{Completion, Fragments}
  alias Triloop.Model.Protocol
  alias Triloop.Stop
  alias Triloop.Support.JSON

  @doc "The completion that the server would have sent without streaming, unless it was cut."
  @spec assemble(Enumerable.t(), Protocol.show()) :: {:ok, map()} | :cut | Protocol.failed()
  def assemble(events, show) do
    events
    |> Enum.reduce_while(%{deltas: [], finish: nil, usage: nil}, &absorb(&1, &2, show))
    |> completion()
  end

  defp absorb({:event, _name, "[DONE]"}, so_far, _show),
    do: {:halt, %{so_far | finish: so_far.finish || "stop"}}

  defp absorb({:event, name, data}, so_far, show) do
    with %{} = chunk when name != "error" <- JSON.decode_or_nil(data),
         {:ok, choice} <- Completion.first_choice(chunk) do
      delta = as_object(choice["delta"])
      text = Completion.text_of(delta["content"])
      if text not in [nil, ""], do: show.(text)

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
  defp absorb({:error, %Stop{temporary?: true}}, so_far, _show) when so_far.finish != nil,
    do: {:halt, so_far}

  defp absorb({:error, _failure} = error, _so_far, _show), do: {:halt, error}

  defp completion(%{finish: nil}), do: :cut

  defp completion(%{deltas: deltas, finish: finish, usage: usage}) do
    with {:ok, message} <- deltas |> Enum.reverse() |> Fragments.merge() do
      {:ok,
       %{"choices" => [%{"message" => message, "finish_reason" => finish}], "usage" => usage}}
    end
  end

  defp completion(failed), do: failed
end
