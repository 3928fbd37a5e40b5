# Kill one of a hundred conversations in mid-turn. Run: scripts/run elixir/examples/kill_one.exs

main = self()

wait = %Triloop.Tool{
  name: "wait",
  description: "Wait for a signal. Call this before you answer.",
  parameters: %{"type" => "object"},
  function: fn _arguments ->
    send(main, {:waiting, self()})
    receive do: (:go -> {:ok, "Go on."})
  end
}

agents = for _ <- 1..100, do: elem(Triloop.start(%{"tools" => []}, tools: [wait]), 1)

ask = fn agent ->
  try do
    {:ok, result} = Triloop.ask(agent, "Wait, then say hello.")
    result.stop
  catch
    :exit, {reason, _call} -> reason
  end
end

turns = for agent <- agents, do: Task.async(fn -> ask.(agent) end)

# Now all hundred are in the middle of a tool call.
tools = for _ <- agents, do: receive(do: ({:waiting, tool} -> tool))
Process.exit(Enum.random(agents), :kill)
Enum.each(tools, &send(&1, :go))

turns |> Task.await_many(:infinity) |> Enum.frequencies() |> Enum.sort() |> IO.inspect()
