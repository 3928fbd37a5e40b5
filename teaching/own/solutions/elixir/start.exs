# An agent of your own. It needs only Elixir 1.18. Run: elixir agent.exs "Your question"

question = List.last(System.argv())
IO.puts("I cannot answer this yet: #{question}")
