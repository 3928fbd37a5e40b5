# The six tasks of docs/library.md. Run: scripts/run elixir/examples/library.exs

defmodule Library do
  @orders %{1 => "shipped", 2 => "packed"}

  def find_order do
    %Triloop.Tool{
      name: "find_order",
      description: "Look up the status of one order.",
      parameters: %{
        type: :object,
        properties: [number: %{type: :integer, description: "As printed on the receipt."}],
        required: [:number]
      },
      function: fn %{"number" => number} ->
        Map.get(
          @orders,
          number,
          {:error, "There is no such order. Ask the customer for the number."}
        )
      end
    }
  end

  def own_tool do
    support = {Triloop, name: Support, settings: [tools: []], tools: [find_order()]}
    {:ok, _supervisor} = Supervisor.start_link([support], strategy: :one_for_one)
    {:ok, result} = Triloop.ask(Support, "Where is order 1?")
    IO.puts("#{result.stop} #{result.answer}")
  end

  def history do
    {:ok, first} = Triloop.start(tools: [])
    {:ok, _result} = Triloop.ask(first, "I am Ann.")
    row = JSON.encode!(Triloop.messages(first))
    Triloop.stop(first)

    {:ok, second} = Triloop.start([tools: []], messages: JSON.decode!(row))
    {:ok, _result} = Triloop.ask(second, "Who am I?")
    IO.puts("#{length(Triloop.messages(second))} messages")
  end

  def events do
    {:ok, agent} = Triloop.start(tools: [], stream: true)
    Triloop.subscribe(agent)
    turn = Task.async(fn -> Triloop.ask(agent, "Hello!") end)
    show(agent)
    Task.await(turn)
  end

  # In a LiveView, these would be clauses of `handle_info/2`.
  defp show(agent) do
    receive do
      {:triloop, ^agent, %{event: "end"}} ->
        IO.puts("")

      {:triloop, ^agent, event} ->
        if event.event == "text", do: IO.write(event.text)
        show(agent)
    end
  end

  def cancel do
    search = %Triloop.Tool{
      name: "search_archive",
      description: "Search the archive, slowly.",
      parameters: %{type: :object, properties: %{}},
      function: fn _arguments -> Process.sleep(60_000) end
    }

    {:ok, agent} = Triloop.start([tools: []], tools: [search])
    :timer.apply_after(1000, Triloop, :cancel, [agent])
    {:ok, %{stop: :cancelled} = result} = Triloop.ask(agent, "Find my first order.")
    IO.puts(List.last(result.messages)["content"])
  end

  def pause do
    about = [name: "refund", description: "Refund one order.", function: fn _ -> "refunded" end]
    tools = [struct!(find_order(), about)]
    settings = [tools: [], needs_approval: ["refund"], on_approval: :pause]
    {:ok, asker} = Triloop.start(settings, tools: tools)
    {:ok, paused} = Triloop.ask(asker, "Refund order 1.")
    IO.puts("#{paused.stop} #{hd(paused.pending).name}")

    # Later, and perhaps on another node.
    {:ok, resumer} = Triloop.start(settings, tools: tools, messages: Triloop.messages(asker))
    {:ok, result} = Triloop.resume(resumer, Map.new(Triloop.pending(resumer), &{&1.id, true}))
    IO.puts(result.answer)
  end

  def mcp do
    clock = [command: "python3", args: ["python/examples/clock_server.py"]]
    {:ok, agent} = Triloop.start(tools: [], mcp_servers: [clock: clock])
    {:ok, result} = Triloop.ask(agent, "What time is it?")
    IO.puts(result.answer)
  end
end

Library.own_tool()
Library.history()
Library.events()
Library.cancel()
Library.pause()
Library.mcp()
