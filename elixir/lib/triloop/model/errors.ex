defmodule Triloop.Model.Errors do
  @moduledoc "What a server's error means: whether to try again, when, and what to tell the person."

  alias Triloop.Model.Protocol
  alias Triloop.Stop
  alias Triloop.Support.{Fixtures, HTTP, JSON, Text, Waits}

  @doc "The failure that a response with this body stands for."
  @spec explain(Protocol.t(), String.t(), HTTP.response(), String.t(), String.t() | nil) ::
          {:error, Stop.t()}
  def explain(protocol, url, response, body, api_key) do
    error = find_error(JSON.decode_or_nil(body))
    detail = Enum.find([error["message"], error["detail"]], body, &(JSON.as_string(&1) != ""))
    detail = Text.excerpt(if api_key, do: String.replace(detail, api_key, "***"), else: detail)
    ok? = response.status in 200..299
    status = if ok?, do: inner_status(error["code"]), else: response.status

    message =
      Text.say("error.status", url: url, status: status || response.status, detail: detail)

    case protocol.classify(status, error, body) do
      _kind when ok? and error == %{} ->
        message = Text.say("error.bad_reply", url: url, detail: detail)
        Stop.failure(:bad_reply, Text.say("hint.url", message: message), temporary?: true)

      kind when kind in [:context_overflow, :unsupported_field] ->
        Stop.failure(kind, message)

      kind ->
        Stop.failure(:http_status, with_hint(message, status, detail, response.headers),
          temporary?: kind == :temporary,
          wait_s: Waits.asked_wait(response.headers, body)
        )
    end
  end

  # Errors come in a list, under "error", as a bare string, or flat.
  defp find_error(list) when is_list(list), do: list |> Enum.find(&is_map/1) |> find_error()
  defp find_error(%{"error" => %{} = inner}), do: inner

  defp find_error(%{"error" => text} = flat) when is_binary(text),
    do: Map.put_new(flat, "message", text)

  defp find_error(flat) when is_map_key(flat, "message") or is_map_key(flat, "detail"), do: flat
  defp find_error(_other), do: %{}

  defp inner_status(code) when code in 400..599, do: code

  defp inner_status(code),
    do: if(JSON.as_string(code) =~ ~r/\A[45][0-9][0-9]\z/, do: String.to_integer(code))

  @doc "`phrases` names a list in the shared data on providers."
  @spec mentions?(String.t(), String.t()) :: boolean()
  def mentions?(body, phrases),
    do: body |> String.downcase(:ascii) |> String.contains?(Fixtures.provider(phrases))

  defp with_hint(message, status, _detail, _headers) when status in [401, 403],
    do: Text.say("hint.key", message: message)

  defp with_hint(message, status, detail, _headers) when status in [404, 405],
    do: Text.say(if(detail =~ ~r/model/i, do: "hint.model", else: "hint.url"), message: message)

  defp with_hint(message, status, _detail, headers) when status in 300..399 do
    location = headers |> Map.get("location", "") |> String.replace_invalid() |> Text.excerpt()
    Text.say("hint.redirect", message: message, location: location)
  end

  defp with_hint(message, _status, _detail, _headers), do: message
end
