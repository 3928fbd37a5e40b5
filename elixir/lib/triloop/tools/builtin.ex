defmodule Triloop.Tools.Builtin do
  @moduledoc "The tools that a config can name. Their definitions are shared data."

  alias Triloop.Support.{Fixtures, JSON, Text}
  alias Triloop.Tool
  alias Triloop.Tools.Calculator

  @definitions "tools.json" |> Fixtures.text() |> JSON.decode_in_order() |> elem(1)
  @samples Fixtures.load("sample_data")
  @ends %{"answer" => :answer, "handoff" => :handoff}

  @spec names() :: [String.t()]
  def names, do: @definitions |> Map.keys() |> Enum.sort()

  @spec tool(String.t(), Tool.work()) :: Tool.t()
  def tool(name, remember) do
    function = if name == "remember", do: remember, else: &call(name, &1)
    definition = Map.put(@definitions[name], "name", name)
    %{Tool.new(definition, function) | ends: @ends[definition["ends"]]}
  end

  defp call("get_current_weather", %{"city" => city}), do: look_up("weather", "city", city)
  defp call("get_product_price", %{"product_id" => id}), do: look_up("products", "product_id", id)
  defp call("calculator", %{"expression" => expression}), do: Calculator.calculate(expression)
  defp call("finish", %{"answer" => answer}), do: last_words(answer)
  defp call("handoff", %{"reason" => reason}), do: last_words(reason)

  defp call("plan", %{"steps" => steps}) do
    lines = for step <- steps, do: "[#{if step["done"], do: "x", else: " "}] #{step["step"]}\n"
    {:ok, Enum.join(lines) <> Text.say("tool.plan", left: Enum.count(steps, &(not &1["done"])))}
  end

  defp look_up(table, key, name) do
    wanted = name |> Text.trim() |> String.downcase()

    case Enum.find(
           @samples[table],
           &(wanted in Enum.map(&1["names"], fn n -> String.downcase(n) end))
         ) do
      %{"names" => [title | _], "facts" => facts} ->
        {:ok, Map.merge(facts, %{key => title, "note" => @samples["note"]})}

      nil ->
        known = Enum.map_join(@samples[table], ", ", &hd(&1["names"]))
        {:error, Text.say("tool.not_found", name: Text.excerpt(name), known: known)}
    end
  end

  defp last_words(text),
    do: if(Text.blank?(text), do: {:error, Text.say("tool.blank")}, else: {:ok, text})
end
