defmodule Triloop.Model.Client do
  @moduledoc "One attempt at a request to the model server, whether its reply is whole or streamed."

  alias Triloop.{Config, Reply, Seams}
  alias Triloop.Model.Errors
  alias Triloop.Support.{HTTP, JSON, SSE}

  # Keep-alive blanks and a byte order mark.
  @padding [0xEF, 0xBB, 0xBF | ~c" \t\r\n"]

  # The first byte of data, a comment, event, id or retry.
  @event_starts ~c"d:eir"

  @spec completer(Config.t(), Seams.emit()) :: Seams.send()
  def completer(config, emit), do: sender("chat/completions", &Reply.clean/2, config, emit)

  @spec embedder(Config.t(), Seams.emit()) :: Seams.send()
  def embedder(config, emit), do: sender("embeddings", &Reply.clean_vectors/2, config, emit)

  defp sender(path, clean, config, emit) do
    url = Config.url(config, path)

    fn request ->
      HTTP.post(url, JSON.to_text(request), config, fn response ->
        replied =
          with {:ok, completion} <- read(response, emit), do: clean.(completion, request)

        with {:unusable, body} <- replied, do: Errors.explain(url, response, body, config.api_key)
      end)
    end
  end

  # Goes by the first byte, since servers ignore `stream` and mislabel what they send.
  defp read(%{status: status, chunks: chunks}, emit) do
    case Enum.find_value(chunks, &without_padding/1) do
      nil ->
        {:unusable, ""}

      <<byte, _::binary>> = first when byte in @event_starts and status in 200..299 ->
        [first]
        |> Stream.concat(chunks)
        |> SSE.events()
        |> Triloop.Model.Chat.Stream.assemble(emit)

      first ->
        with {:ok, body} <- [first] |> Stream.concat(chunks) |> HTTP.read_text("reply_bytes"),
             do: parse(body, status)
    end
  end

  defp without_padding(<<byte, rest::binary>>) when byte in @padding, do: without_padding(rest)
  defp without_padding(""), do: nil
  defp without_padding(chunk_or_error), do: chunk_or_error

  defp parse(body, status) do
    case JSON.decode_or_nil(body) do
      %{} = completion when status in 200..299 -> {:ok, completion}
      _other -> {:unusable, body}
    end
  end
end
