defmodule Triloop.Support.Schema.Pattern do
  @moduledoc """
  Matches a pattern without backtracking, which is what lets a regular expression hang.

  Each piece takes all the places in the text where it may start, and gives those where it may end.
  """

  alias Triloop.Support.Schema.Scope

  @type piece ::
          {:char, (char() -> boolean())}
          | {:anchor, :start | :end | :edge | :no_edge}
          | {:ahead, piece(), boolean()}
          | {:either, [[piece()]]}
          | {:repeat, piece(), non_neg_integer(), non_neg_integer() | nil}

  @spec found?(piece(), String.t(), Scope.t()) :: boolean()
  def found?(pattern, text, scope) do
    codes = text |> String.to_charlist() |> List.to_tuple()
    advance(Enum.to_list(0..tuple_size(codes)), pattern, %{text: codes, scope: scope}) != []
  end

  defp advance([], _piece, _search), do: []

  defp advance(starts, piece, search) do
    Scope.spend(search.scope, length(starts))
    ends(starts, piece, search)
  end

  defp ends(starts, {:char, allows?}, %{text: text}),
    do: for(at <- starts, at < tuple_size(text), allows?.(elem(text, at)), do: at + 1)

  defp ends(starts, {:anchor, anchor}, search),
    do: Enum.filter(starts, &holds?(anchor, search.text, &1))

  defp ends(starts, {:ahead, piece, wanted}, search),
    do: Enum.reject(starts, &(Enum.empty?(advance([&1], piece, search)) == wanted))

  defp ends(starts, {:either, branches}, search),
    do: branches |> Enum.flat_map(&follow(starts, &1, search)) |> Enum.uniq()

  defp ends(starts, {:repeat, _piece, _least, _most} = piece, search),
    do: starts |> repeat(piece, 0, MapSet.new(), search) |> MapSet.to_list()

  defp follow([_ | _] = places, [piece | rest], search),
    do: places |> advance(piece, search) |> follow(rest, search)

  defp follow(places, _branch, _search), do: places

  defp repeat(fresh, {:repeat, inner, least, most} = piece, count, reached, search) do
    reached = if count >= least, do: Enum.into(fresh, reached), else: reached

    if fresh == [] or count == most do
      reached
    else
      fresh
      |> advance(inner, search)
      |> Enum.reject(&MapSet.member?(reached, &1))
      |> repeat(piece, count + 1, reached, search)
    end
  end

  defp holds?(:start, _text, at), do: at == 0
  defp holds?(:end, text, at), do: at == tuple_size(text)
  defp holds?(:edge, text, at), do: word?(text, at - 1) != word?(text, at)
  defp holds?(:no_edge, text, at), do: not holds?(:edge, text, at)

  defp word?(text, at) when at < 0 or at == tuple_size(text), do: false
  defp word?(text, at), do: Enum.any?([?a..?z, ?A..?Z, ?0..?9, [?_]], &(elem(text, at) in &1))
end
