# Asks a question, and prints each line of some files as it runs, and each event as it comes.
# Usage: scripts/run tracer.exs QUESTION FILE...

defmodule Tracer do
  def load(file) do
    file
    |> File.read!()
    |> Code.string_to_quoted!()
    |> Macro.prewalk(fn
      {kind, meta, [head, body]} when kind in [:def, :defp] ->
        {kind, meta, [head, Macro.postwalk(body, &trace(&1, file))]}

      other ->
        other
    end)
    |> Code.compile_quoted(file)
  end

  def pass(value, place) do
    IO.puts(place)
    value
  end

  # A line runs when a stage of a pipeline, or a statement of a block or clause, begins.
  defp trace({:|>, meta, [value, stage]}, file),
    do: {:|>, meta, [passing(value, file, meta), stage]}

  defp trace({:->, meta, [head, body]}, file), do: {:->, meta, [head, block(body, file)]}
  defp trace({key, body}, file) when key in [:do, :else], do: {key, block(body, file)}
  defp trace(other, _file), do: other

  defp block({:__block__, meta, statements}, file),
    do: {:__block__, meta, Enum.flat_map(statements, &statement(&1, file))}

  defp block(clauses, _file) when is_list(clauses), do: clauses
  defp block(statement, file), do: {:__block__, [], statement(statement, file)}

  defp statement({form, meta, _} = statement, file) when form != :|>,
    do: [passing(nil, file, meta), statement]

  defp statement(other, _file), do: [other]

  defp passing(value, file, meta),
    do: quote(do: Tracer.pass(unquote(value), unquote("#{file}:#{meta[:line]}")))
end

[question | files] = System.argv()
Code.put_compiler_option(:ignore_module_conflict, true)
Enum.each(files, &Tracer.load/1)

{:ok, agent} = Triloop.start(%{}, emit: &IO.puts(&1.event))
{:ok, _result} = Triloop.ask(agent, question)
