defmodule Triloop.Tools.MCP.Streamable do
  @moduledoc "The streamable HTTP transport: a POST for each message. Its reply is JSON, or events."

  @behaviour Triloop.Tools.MCP.RPC

  alias Triloop.Stop
  alias Triloop.Support.{Fixtures, HTTP, JSON, SSE, Text}
  alias Triloop.Tools.MCP.RPC

  @accept %{"accept" => "application/json, text/event-stream"}

  @impl true
  @spec connect(map()) :: {:ok, map()}
  def connect(settings), do: {:ok, settings}

  @impl true
  @spec open?(map()) :: true
  def open?(_settings), do: true

  # There is nothing to end. The server lets a session expire.
  @impl true
  @spec close(map()) :: :ok
  def close(_settings), do: :ok

  # A reply has the id of its session, if any, under `:session_id`.
  @impl true
  @spec exchange(map(), map(), map(), timeout()) :: RPC.result()
  def exchange(settings, message, headers, timeout_ms) do
    sent = settings["headers"] |> Map.new() |> Map.merge(@accept) |> Map.merge(headers)

    options = %{
      timeout_s: timeout_ms / 1000,
      ca_file: settings["ca_file"],
      headers: Map.to_list(sent)
    }

    send_back = &exchange(settings, &1, headers, timeout_ms)

    read = fn
      %{status: status} = response when status not in 200..299 -> refusal(response, headers)
      response -> reply_to(message, response, send_back)
    end

    with {:error, %Stop{code: code}} when code in [:connection, :timeout, :limit] <-
           HTTP.post(settings["url"], JSON.to_text(message), options, read),
         do: RPC.failure(code, limit: Fixtures.limit("event_bytes"))
  end

  defp reply_to(%{"id" => _, "method" => _} = request, response, send_back) do
    found = Enum.find_value(events(response), &awaited(&1, RPC.id_of(request), send_back))

    with {:ok, reply} <- found || RPC.failure(:no_reply),
         do: {:ok, Map.put(reply, :session_id, response.headers["mcp-session-id"])}
  end

  defp reply_to(_no_request, _response, _send_back), do: {:ok, %{}}

  defp events(%{headers: headers, chunks: chunks}) do
    if Map.get(headers, "content-type", "") =~ ~r"text/event-stream"i,
      do: SSE.events(chunks),
      else: [with({:ok, text} <- HTTP.read_text(chunks, "event_bytes"), do: {:event, "", text})]
  end

  defp awaited({:error, _failure} = error, _id, _send_back), do: error

  defp awaited({:event, _name, text}, id, send_back) do
    case RPC.parse(text) do
      {:reply, of, reply} when of == id or is_map_key(reply, "error") -> {:ok, reply}
      {:request, request} -> with {:ok, _} <- send_back.(RPC.answer(request)), do: nil
      _other -> nil
    end
  end

  defp refusal(%{status: status}, _sent) when status in [401, 403],
    do: RPC.failure(:unauthorized, status: status)

  defp refusal(%{status: status, headers: headers}, _sent) when status in 300..399,
    do: RPC.failure(:redirect, location: Text.excerpt(headers["location"] || ""))

  # The protocol says 404 for a session that the server has forgotten. Many servers say 400.
  defp refusal(%{status: status, chunks: chunks}, sent) do
    with {:ok, body} <- HTTP.read_text(chunks, "event_bytes") do
      {:error, failure} = RPC.failure(:status, status: status, detail: Text.excerpt(body))
      expired? = is_map_key(sent, "mcp-session-id") and status in [400, 404]
      {:error, if(expired?, do: %{failure | code: :expired}, else: failure)}
    end
  end
end
