defmodule Triloop.Support.SchemaTest do
  use ExUnit.Case, async: true

  alias Triloop.Support.Schema.Parts
  alias Triloop.Tools.Arguments

  defp applies?(schema) do
    !Parts.find_value(schema, schema, "", fn part, _path ->
      is_map(part) and not Parts.enforced?(part, schema)
    end)
  end

  test "a schema is enforced however it is spelled" do
    schema = %{properties: %{n: %{type: :integer}}, required: [:n]}
    assert Arguments.checked(schema, %{"n" => "5"}) == {:ok, %{"n" => 5}}

    assert {:error, %{message: "Not run: arguments.n is required."}} =
             Arguments.checked(schema, %{})
  end

  @tag :suite
  test "the checker passes the official suite" do
    cases =
      for path <- Path.wildcard("../../shared/json-schema-suite/**/*.json"),
          %{"schema" => schema, "tests" => tests} <- JSON.decode!(File.read!(path)),
          %{"data" => data, "valid" => valid} <- tests,
          do: %{
            schema: schema,
            data: data,
            valid: valid,
            verdict: Triloop.Support.Schema.fits?(schema, data)
          }

    applicable = Enum.filter(cases, &applies?(&1.schema))
    assert length(applicable) == 405
    assert Enum.reject(applicable, &(&1.valid == &1.verdict)) == []
    assert Enum.filter(cases, &(&1.valid and not &1.verdict)) == []
  end
end
