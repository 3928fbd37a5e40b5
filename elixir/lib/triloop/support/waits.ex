defmodule Triloop.Support.Waits do
  @moduledoc "Whether a server that said no is worth asking again, and how long it wants us to wait."

  alias Triloop.Support.Fixtures

  @spec temporary?(pos_integer()) :: boolean()
  def temporary?(status), do: status >= 500 or status in Fixtures.provider("temporary_statuses")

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
