defmodule Triloop.Model.Errors do
  @moduledoc "What a server's error means: whether to try again, when, and what to tell the person."

  alias Triloop.Stop
  alias Triloop.Support.{Fixtures, HTTP, JSON, Text}

  @doc "The failure that a response with this body stands for."
  @spec explain(String.t(), HTTP.response(), String.t(), String.t() | nil) :: {:error, Stop.t()}
  def explain(url, response, body, api_key) do
    error = find_error(JSON.decode_or_nil(body))
    detail = Enum.find([error["message"], error["detail"]], body, &(JSON.as_string(&1) != ""))
    detail = Text.excerpt(if api_key, do: String.replace(detail, api_key, "***"), else: detail)
    ok? = response.status in 200..299
    status = if ok?, do: inner_status(error["code"]), else: response.status

    message =
      Text.say("error.status", url: url, status: status || response.status, detail: detail)

    cond do
      ok? and error == %{} ->
        message = Text.say("error.bad_reply", url: url, detail: detail)
        Stop.failure(:bad_reply, Text.say("hint.url", message: message), temporary?: true)

      status != 429 and mentions?(body, "overflow_phrases") ->
        Stop.failure(:context_overflow, message)

      status in [400, 422] and body =~ "reasoning" and mentions?(body, "unsupported_phrases") ->
        Stop.failure(:unsupported_field, message)

      true ->
        Stop.failure(:http_status, with_hint(message, status, detail, response.headers),
          temporary?: worth_retrying?(status, [error["code"], error["type"]]),
          wait_s: asked_wait(response.headers, body)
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

  defp mentions?(body, phrases),
    do: body |> String.downcase(:ascii) |> String.contains?(Fixtures.provider(phrases))

  defp worth_retrying?(status, codes) do
    among? = fn list -> Enum.any?(codes, &(&1 in Fixtures.provider(list))) end

    not among?.("final_codes") and
      (among?.("temporary_codes") or is_nil(status) or temporary?(status))
  end

  @spec temporary?(pos_integer()) :: boolean()
  def temporary?(status), do: status >= 500 or status in Fixtures.provider("temporary_statuses")

  defp with_hint(message, status, _detail, _headers) when status in [401, 403],
    do: Text.say("hint.key", message: message)

  defp with_hint(message, status, detail, _headers) when status in [404, 405],
    do: Text.say(if(detail =~ ~r/model/i, do: "hint.model", else: "hint.url"), message: message)

  defp with_hint(message, status, _detail, headers) when status in 300..399 do
    location = headers |> Map.get("location", "") |> String.replace_invalid() |> Text.excerpt()
    Text.say("hint.redirect", message: message, location: location)
  end

  defp with_hint(message, _status, _detail, _headers), do: message

  @doc "The seconds that the server asks for, in any of four ways; otherwise 0."
  @spec asked_wait(map(), String.t()) :: number()
  def asked_wait(headers, body) do
    retry_after = Map.get(headers, "retry-after", "")
    delay = Regex.run(~r/"retryDelay" *: *"([0-9.]+)s"/, body) || [""]

    number(Map.get(headers, "retry-after-ms", ""), 1000) || number(retry_after, 1) ||
      seconds_until(retry_after) || number(List.last(delay), 1) || 0
  end

  defp number(text, divisor) do
    if text =~ ~r/\A[0-9]{1,15}(\.[0-9]{1,15})?\z/, do: elem(Float.parse(text), 0) / divisor
  end

  defp seconds_until(date) do
    moment =
      date |> to_charlist() |> :httpd_util.convert_request_date() |> NaiveDateTime.from_erl!()

    max(0, NaiveDateTime.diff(moment, NaiveDateTime.utc_now(), :millisecond) / 1000)
  rescue
    _not_a_date -> nil
  end
end
