defmodule Triloop.Support.Fixtures do
  @moduledoc "What the three agents agree on, compiled in from the data files that they share."

  @folder Path.expand("../../../fixtures", __DIR__)
  @names ~w(calculator keys limits patterns providers regex sample_data texts tools) ++
           Enum.map(~w(config conversation facts job keywords tool), &"schemas/#{&1}.schema")

  @spec load(String.t()) :: map()
  for name <- @names do
    @external_resource path = Path.join(@folder, name <> ".json")
    {:ok, content} = path |> File.read!() |> Triloop.Adapter.JSON.decode()
    def load(unquote(name)), do: unquote(Macro.escape(content))
  end

  @external_resource usage = Path.join(@folder, "usage.txt")
  @spec usage() :: String.t()
  def usage, do: unquote(File.read!(usage))

  @spec limit(String.t()) :: pos_integer()
  def limit(name), do: Map.fetch!(load("limits"), name)

  @spec provider(String.t()) :: term()
  def provider(name), do: Map.fetch!(load("providers"), name)

  @spec pattern(String.t()) :: Regex.t()
  def pattern(name), do: Regex.compile!(load("patterns")[name], [:dollar_endonly])
end
