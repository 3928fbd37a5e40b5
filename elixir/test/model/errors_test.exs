defmodule Triloop.Model.ErrorsTest do
  use ExUnit.Case, async: true

  alias Triloop.Model.Errors

  defp classified(status, body) do
    {:error, failure} = Errors.explain("url", %{status: status, headers: %{}}, body, nil)
    {failure.code, failure.temporary?}
  end

  test "an error is classified" do
    assert classified(400, "Over the context length") == {:context_overflow, false}
    assert classified(400, "reasoning is unsupported") == {:unsupported_field, false}
    assert classified(429, "Over the context length") == {:http_status, true}
    assert classified(429, ~s({"error": {"code": "insufficient_quota"}})) == {:http_status, false}
  end
end
