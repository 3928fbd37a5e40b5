defmodule Triloop.Model.Client do
  @moduledoc "One attempt at a request to the model server, whether its reply is whole or streamed."

  alias Triloop.{Config, Seams, Stop}
  alias Triloop.Model.{Draft, Embeddings, Errors, Protocol}
  alias Triloop.Support.{HTTP, JSON, SSE, Text}

  # Keep-alive blanks and a byte order mark.
  @padding [0xEF, 0xBB, 0xBF | ~c" \t\r\n"]

  # The first byte of data, a comment, event, id or retry.
  @event_starts ~c"d:eir"

  @spec completer(Protocol.t(), Config.t(), Seams.emit()) :: Seams.send()
  def completer(protocol, config, emit) do
    fn request ->
      post(protocol, protocol.path(), protocol.encode(request), config, emit, fn body ->
        with {:ok, draft} <- protocol.decode(body), do: Draft.clean(draft, request["messages"])
      end)
    end
  end

  @spec embedder(Protocol.t(), Config.t(), Seams.emit()) :: Seams.send()
  def embedder(protocol, config, emit) do
    fn request ->
      post(protocol, "embeddings", request, config, emit, &Embeddings.clean(&1, request))
    end
  end

  defp post(protocol, path, body, %{api_key: key} = config, emit, clean) do
    url = Config.url(config, path)

    options = %{
      timeout_s: config.timeout_s,
      ca_file: config.ca_file,
      headers: Enum.uniq_by(config.headers ++ protocol.headers(key), &elem(&1, 0))
    }

    HTTP.post(url, JSON.to_text(body), options, fn response ->
      replied = with {:ok, body} <- read(protocol, response, emit), do: clean.(body)
      with {:unusable, text} <- replied, do: Errors.explain(protocol, url, response, text, key)
    end)
  end

  # Goes by the first byte, since servers ignore `stream` and mislabel what they send.
  defp read(protocol, %{status: status, chunks: chunks}, emit) do
    case Enum.find_value(chunks, &without_padding/1) do
      nil ->
        {:unusable, ""}

      <<byte, _::binary>> = first when byte in @event_starts and status in 200..299 ->
        [first] |> Stream.concat(chunks) |> read_stream(protocol, emit)

      first ->
        with {:ok, body} <- [first] |> Stream.concat(chunks) |> HTTP.read_text("reply_bytes"),
             do: parse(body, status)
    end
  end

  defp read_stream(chunks, protocol, emit) do
    with :cut <- protocol.assemble(SSE.events(chunks), &emit.(%{event: "text", text: &1})),
         do: Stop.failure(:bad_reply, Text.say("error.stream_cut"), temporary?: true)
  end

  defp without_padding(<<byte, rest::binary>>) when byte in @padding, do: without_padding(rest)
  defp without_padding(""), do: nil
  defp without_padding(chunk_or_error), do: chunk_or_error

  defp parse(body, status) do
    case JSON.decode_or_nil(body) do
      %{} = object when status in 200..299 -> {:ok, object}
      _other -> {:unusable, body}
    end
  end
end
