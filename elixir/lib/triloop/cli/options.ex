defmodule Triloop.CLI.Options do
  @moduledoc "The words of a command line, as a map."

  alias Triloop.Stop
  alias Triloop.Support.{Fixtures, Text}

  @switches Enum.map([:stream, :json, :batch, :version, :verbose, :help], &{&1, :boolean})
  @valued [concurrency: :integer] ++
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
        check(Enum.into([concurrency: 8, question: List.first(question)] ++ options, @defaults))
    end
  end

  defp check(%{batch: true, question: question}) when question != nil, do: misuse("usage.batch")

  defp check(%{concurrency: n}) when n not in 1..@most,
    do: misuse("usage.concurrency", limit: @most)

  defp check(options), do: {:ok, options}

  defp misuse(text, values \\ []),
    do: Stop.bad_input("input.usage", detail: Text.say(text, values))
end
