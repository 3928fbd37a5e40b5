defmodule Triloop.ReleasedTest do
  @moduledoc "Small programs, as they were written against 0.1.0. They must go on working unchanged."

  use ExUnit.Case, async: true

  alias Triloop.{Stop, TestServer, Tool}

  @about %{"name" => "add", "description" => "Adds.", "parameters" => %{"type" => "object"}}
  @call %{
    "id" => "c1",
    "type" => "function",
    "function" => %{"name" => "add", "arguments" => "{}"}
  }
  @asking %{"role" => "assistant", "content" => nil, "tool_calls" => [@call]}
  @answer %{"role" => "assistant", "content" => "5"}

  test "an agent with its own tool answers, and is stopped" do
    add = %Tool{
      name: "add",
      description: "Adds.",
      parameters: %{},
      function: fn _ -> {:ok, 5} end
    }

    settings = %{"model" => "m", "system" => "Be brief.", "tools" => []}
    settings = Map.put(settings, "base_url", TestServer.serve([@asking, @answer]))
    {:ok, agent} = Triloop.start(settings, tools: [add])

    messages = [
      %{"role" => "system", "content" => "Be brief."},
      %{"role" => "user", "content" => "2+3?"},
      @asking,
      %{"role" => "tool", "tool_call_id" => "c1", "content" => "5"},
      @answer
    ]

    usage = %{prompt_tokens: 0, completion_tokens: 0}
    result = %{stop: :answer, answer: "5", steps: 2, messages: messages, usage: usage, error: nil}
    assert Triloop.ask(agent, "2+3?") == {:ok, result}
    assert {:error, %Stop{code: :bad_input}} = Triloop.ask(agent, " ")
    assert Triloop.stop(agent) == :ok
  end

  test "a tool is made, described and run by hand" do
    tool = Tool.new(@about, &{:ok, &1["a"] + 3})
    assert Tool.definition(tool) == %{"type" => "function", "function" => @about}
    assert Tool.execute({tool, %{"a" => 2}}) == {:ok, "5"}
    assert {:error, %Stop{code: :tool, temporary?: true}} = Tool.timed_out(tool)
  end

  test "failures are made by hand" do
    assert Stop.failure(:mine, "No.", wait_s: 1) ==
             {:error, %Stop{reason: :error, code: :mine, message: "No.", wait_s: 1}}

    assert {:error, %Stop{code: :bad_input}} = Stop.bad_input("input.no_question")
    assert {:error, %Stop{code: :limit}} = Stop.past_limit("facts")
  end
end
