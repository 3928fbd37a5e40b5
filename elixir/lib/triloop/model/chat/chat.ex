defmodule Triloop.Model.Chat do
  @moduledoc "Chat completions. Requests are in its form already, so there is little to encode."

  @behaviour Triloop.Model.Protocol

  import Triloop.Model.Errors, only: [mentions?: 2]

  alias Triloop.Model.{Chat, Draft, Protocol}
  alias Triloop.Support.{Fixtures, HTTP, Waits}

  @impl true
  @spec path() :: String.t()
  def path, do: "chat/completions"

  @impl true
  @spec headers(String.t() | nil) :: HTTP.headers()
  def headers(nil), do: []
  def headers(api_key), do: [{"authorization", "Bearer " <> api_key}]

  # A stream reports its usage only when asked to.
  @impl true
  @spec encode(map()) :: map()
  def encode(%{"stream" => true} = request),
    do: Map.put(request, "stream_options", %{"include_usage" => true})

  def encode(request), do: request

  @impl true
  @spec decode(map()) :: {:ok, Draft.t()} | Protocol.failed()
  defdelegate decode(body), to: Chat.Completion

  @impl true
  @spec assemble(Enumerable.t(), Protocol.show()) :: {:ok, map()} | :cut | Protocol.failed()
  defdelegate assemble(events, show), to: Chat.Stream

  @impl true
  @spec classify(pos_integer() | nil, map(), String.t()) :: Protocol.error_kind()
  def classify(status, error, body) do
    cond do
      status != 429 and mentions?(body, "overflow_phrases") -> :context_overflow
      status in [400, 422] and rejects_reasoning?(body) -> :unsupported_field
      worth_retrying?(status, [error["code"], error["type"]]) -> :temporary
      true -> :final
    end
  end

  defp rejects_reasoning?(body),
    do: body =~ "reasoning" and mentions?(body, "unsupported_phrases")

  defp worth_retrying?(status, codes) do
    among? = fn list -> Enum.any?(codes, &(&1 in Fixtures.provider(list))) end

    not among?.("final_codes") and
      (among?.("temporary_codes") or is_nil(status) or Waits.temporary?(status))
  end
end
