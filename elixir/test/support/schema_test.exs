defmodule Triloop.Support.SchemaTest do
  use ExUnit.Case, async: true

  @known ~w(type enum const anyOf minimum maximum minLength maxLength minItems maxItems properties) ++
           ~w(required items additionalProperties $schema $comment description title default)

  defp applies?(%{} = schema) do
    parts = Map.values(schema["properties"] || %{}) ++ List.wrap(schema["anyOf"])
    parts = [schema["items"], schema["additionalProperties"] | parts]
    Map.keys(schema) -- @known == [] and Enum.all?(parts, &applies?/1)
  end

  defp applies?(_boolean_or_absent), do: true

  @tag :suite
  test "the checker passes the official suite" do
    cases =
      for path <- Path.wildcard("../../shared/json-schema-suite/*.json"),
          %{"schema" => schema, "tests" => tests} <- JSON.decode!(File.read!(path)),
          %{"data" => data, "valid" => valid} <- tests,
          do: %{
            schema: schema,
            data: data,
            valid: valid,
            verdict: Triloop.Support.Schema.fits?(schema, data)
          }

    applicable = Enum.filter(cases, &applies?(&1.schema))
    assert length(applicable) > 300
    assert Enum.reject(applicable, &(&1.valid == &1.verdict)) == []
    assert Enum.filter(cases, &(&1.valid and not &1.verdict)) == []
  end
end
