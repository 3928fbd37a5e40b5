# An agent with a tool of your own. Run: scripts/run elixir/examples/own_tool.exs

stock = %{"umbrella" => 12, "raincoat" => 0}

count_stock = %Triloop.Tool{
  name: "count_stock",
  description: "Count how many of one product are in the shop.",
  parameters: %{
    "type" => "object",
    "properties" => %{"product" => %{"type" => "string", "examples" => ["umbrella"]}},
    "required" => ["product"],
    "additionalProperties" => false
  },
  function: fn %{"product" => product} ->
    with :error <- Map.fetch(stock, product),
         do: {:error, "The products are: #{Enum.join(Map.keys(stock), ", ")}."}
  end
}

{:ok, agent} = Triloop.start(%{"tools" => []}, tools: [count_stock])
{:ok, result} = Triloop.ask(agent, "Are there any umbrellas left?")
IO.puts(result.answer || inspect(result.error || result.stop))
