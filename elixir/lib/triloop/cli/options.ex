defmodule Triloop.CLI.Options do
  @moduledoc "The words of a command line, as a map."

  alias Triloop.Stop
  alias Triloop.Support.{Fixtures, Text}

  @switches Enum.map([:stream, :json, :batch, :version, :verbose, :help], &{&1, :boolean})
  @valued [concurrency: :integer, approve: :keep, deny: :keep] ++
            Enum.map([:config, :conversation, :trace, :user, :role], &{&1, :string})
  @defaults Map.new(@switches, fn {switch, _} -> {switch, false} end)
  @most Fixtures.limit("concurrency")

  @spec parse([String.t()]) :: {:ok, map()} | {:error, Stop.t()}
  def parse(words) do
    case OptionParser.parse(words, strict: @switches ++ @valued, aliases: [v: :verbose, h: :help]) do
      {_options, _questions, [{name, _value} | _]} ->
        misuse("usage.option", name: name)

      {_options, [_, _ | _], []} ->
        misuse("usage.question")

      {options, question, []} ->
        decided = for {how, id} <- options, how in [:approve, :deny], do: {id, how == :approve}
        given = [concurrency: 8, question: List.first(question), decisions: Map.new(decided)]

        if decided == Enum.uniq_by(decided, &elem(&1, 0)),
          do: check(Enum.into(given ++ options, @defaults)),
          else: misuse("usage.decided_twice")
    end
  end

  defp check(%{batch: true, question: question}) when question != nil, do: misuse("usage.batch")

  defp check(options)
       when options.decisions != %{} and (options.batch or options.question != nil),
       do: misuse("usage.decisions")

  defp check(%{concurrency: n}) when n not in 1..@most,
    do: misuse("usage.concurrency", limit: @most)

  defp check(%{question: nil, batch: false} = options) when options.decisions == %{},
    do: {:ok, Map.put(options, :chat?, true)}

  defp check(options), do: {:ok, Map.put(options, :chat?, false)}

  defp misuse(text, values \\ []),
    do: Stop.bad_input("input.usage", detail: Text.say(text, values))
end
