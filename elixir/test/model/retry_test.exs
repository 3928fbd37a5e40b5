defmodule Triloop.Model.RetryTest do
  use ExUnit.Case, async: true

  alias Triloop.{Config, Stop}
  alias Triloop.Model.Retry

  test "waits double, with jitter" do
    busy = fn _request -> Stop.failure(:http_status, "Busy.", temporary?: true) end
    send = Retry.wrap(busy, %Config{retries: 3, retry_base_s: 0.04}, &send(self(), &1))
    assert {:error, %Stop{message: "Busy."}} = send.(%{})

    for expected <- [30..40, 60..80, 120..160] do
      assert_received %{event: "retry", wait_ms: wait_ms}
      assert wait_ms in expected
    end

    refute_received %{event: "retry"}
  end
end
