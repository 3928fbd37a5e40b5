defmodule Triloop.Support.Schema.Syntax do
  @moduledoc "Reads a `pattern`, in the subset of ECMAScript's syntax that the three agents share."

  alias Triloop.Support.{Fixtures, Text}
  alias Triloop.Support.Schema.Pattern

  @syntax Fixtures.load("regex")
  @depth Fixtures.limit("pattern_depth")
  @anchors %{"^" => :start, "$" => :end, "\\b" => :edge, "\\B" => :no_edge}
  @classes @syntax["classes"]
  @categories @syntax["categories"]
  @controls @syntax["controls"]

  defguardp is_set(unit) when is_map_key(@classes, unit) or is_map_key(@categories, unit)

  @doc "Nil if the pattern is outside the subset."
  @spec parse(String.t()) :: Pattern.piece() | nil
  def parse(source) do
    if Text.size(source) > Fixtures.limit("pattern_chars"), do: throw(:outside)

    case source |> split("#{@syntax["token"]}|#{@syntax["unit"]}") |> either([[]], 0) do
      {pattern, []} -> pattern
      _stray_bracket -> nil
    end
  catch
    :outside -> nil
  end

  defp split(source, regex),
    do: regex |> Regex.compile!("su") |> Regex.scan(source) |> Enum.concat()

  # Reads up to a closing bracket, or to the end.
  defp either(["|" | tokens], branches, depth), do: either(tokens, [[] | branches], depth)

  defp either([token | tokens], [branch | others], depth) when token != ")" do
    {piece, tokens} = token |> piece(tokens, depth) |> counted()
    either(tokens, [[piece | branch] | others], depth)
  end

  defp either(tokens, branches, _depth),
    do: {{:either, Enum.map(branches, &Enum.reverse/1)}, tokens}

  defp piece("(" <> _kind, _tokens, @depth), do: throw(:outside)

  defp piece("(" <> kind, tokens, depth) do
    case either(tokens, [[]], depth + 1) do
      {inner, [")" | tokens]} when kind in ["?=", "?!"] -> {{:ahead, inner, kind == "?="}, tokens}
      {inner, [")" | tokens]} -> {inner, tokens}
      _unclosed -> throw(:outside)
    end
  end

  defp piece(token, tokens, _depth), do: {single(token), tokens}

  defp counted({piece, [<<sign, _lazy::binary>> | tokens]}) when sign in ~c"*+?" do
    [least, most] = @syntax["counts"][<<sign>>]
    {{:repeat, piece, least, most}, tokens}
  end

  defp counted({piece, ["{" <> count | tokens]}) when count != "" do
    case Integer.parse(count) do
      {least, "}" <> _lazy} -> {{:repeat, piece, least, least}, tokens}
      {least, ",}" <> _lazy} -> {{:repeat, piece, least, nil}, tokens}
      {least, "," <> most} -> {{:repeat, piece, least, elem(Integer.parse(most), 0)}, tokens}
    end
  end

  defp counted(once), do: once

  defp single(token) when is_map_key(@anchors, token), do: {:anchor, @anchors[token]}

  defp single(<<sign, _::binary>> = token) when sign in ~c"*+?{" or token == "[",
    do: throw(:outside)

  defp single("."), do: single(@syntax["any"])
  defp single("[" <> _ = token), do: {:char, class(token)}
  defp single(unit), do: {:char, member(unit)}

  defp class("[^" <> inside) do
    allows? = any_of(inside)
    &(not allows?.(&1))
  end

  defp class("[" <> inside), do: any_of(inside)

  defp any_of(inside) do
    tests = inside |> binary_slice(0..-2//1) |> split(@syntax["unit"]) |> members()
    fn code -> Enum.any?(tests, & &1.(code)) end
  end

  defp members([from, "-", to | units]) when not is_set(from) and not is_set(to),
    do: [between(code(from), code(to)) | members(units)]

  defp members([unit | units]), do: [member(unit) | members(units)]
  defp members([]), do: []

  defp member(unit) when is_map_key(@classes, unit), do: class(@classes[unit])

  defp member(unit) when is_map_key(@categories, unit) do
    category = Regex.compile!("\\p{#{@categories[unit]}}", "u")
    &(<<&1::utf8>> =~ category)
  end

  defp member(unit), do: between(code(unit), code(unit))

  defp between(low, high), do: &(low <= &1 and &1 <= high)

  defp code(unit) when is_map_key(@controls, unit), do: @controls[unit]

  defp code(<<?\\, u, hex::binary>>) when u in ~c"ux" and hex != "",
    do: String.to_integer(hex, 16)

  defp code(<<?\\, c::utf8>>) when c not in ?a..?z and c not in ?A..?Z and c not in ?0..?9, do: c
  defp code(<<c::utf8>>) when c != ?\\, do: c
  defp code(_unit), do: throw(:outside)
end
