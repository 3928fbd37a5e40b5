defmodule Triloop.Tools.Calculator do
  @moduledoc """
  Exact arithmetic, by a parser that knows numbers and signs and nothing else.

      sum     = product {("+" | "-") product}
      product = signed {("*" | "/") signed}
      signed  = ("+" | "-") signed | operand ["^" signed]
      operand = number | "(" sum ")"

  Each rule takes tokens, and gives its value with the tokens that are left. A value is a
  fraction, `{top, bottom}`.
  """

  alias Triloop.Support.{Fixtures, Text}

  @signs Fixtures.load("calculator")
  @depth Fixtures.limit("expression_depth")
  @too_large 10 ** Fixtures.limit("number_digits")
  @too_many_bits length(Integer.digits(@too_large, 2))

  @doc """
      iex> Triloop.Tools.Calculator.calculate("（0.1 + 0.2）× 10")
      {:ok, "3"}
  """
  @spec calculate(String.t()) :: {:ok, String.t()} | {:error, String.t()}
  def calculate(expression) do
    if Text.size(expression) > Fixtures.limit("expression_chars"),
      do: throw(past("long", "expression_chars"))

    case expression |> tokens() |> sum(0) do
      {value, []} -> {:ok, spell(value)}
      {_value, tokens} -> unexpected(tokens)
    end
  catch
    {:error, message} -> {:error, message}
  end

  defp tokens(expression) do
    plain =
      expression |> String.replace(Map.keys(@signs), &@signs[&1]) |> String.replace("**", "^")

    Regex.scan(~r/(?=\.?[0-9])([0-9]*)\.?([0-9]*)(?:[eE]([+-]?[0-9]+))?|[^ \t\r\n]/u, plain)
  end

  defp sum(tokens, depth), do: tokens |> product(depth) |> chain({"+", "-"}, &product(&1, depth))

  defp product(tokens, depth),
    do: tokens |> signed(depth) |> chain({"*", "/"}, &signed(&1, depth))

  defp chain({left, [[sign] | tokens]}, {one, other} = signs, rule) when sign in [one, other],
    do: tokens |> rule.() |> apply_to(left, sign) |> chain(signs, rule)

  defp chain(parsed, _signs, _rule), do: parsed

  defp signed(_tokens, depth) when depth > @depth, do: throw(past("deep", "expression_depth"))

  defp signed([[sign] | tokens], depth) when sign in ["+", "-"],
    do: tokens |> signed(depth + 1) |> apply_to({0, 1}, sign)

  defp signed(tokens, depth) do
    with {base, [["^"] | tokens]} <- operand(tokens, depth),
         do: tokens |> signed(depth + 1) |> apply_to(base, "^")
  end

  defp operand([["("] | tokens], depth) do
    case sum(tokens, depth + 1) do
      {value, [[")"] | tokens]} -> {value, tokens}
      {_value, tokens} -> throw(unexpected(tokens))
    end
  end

  defp operand([[_number, whole, decimals | exponent] | tokens], _depth) do
    scale = operate({10, 1}, "^", {String.to_integer(List.first(exponent, "0")), 1})
    digits = {String.to_integer(whole <> decimals), 10 ** byte_size(decimals)}
    {operate(digits, "*", scale), tokens}
  end

  defp operand(tokens, _depth), do: throw(unexpected(tokens))

  defp apply_to({right, tokens}, left, sign), do: {operate(left, sign, right), tokens}

  defp operate({a, b}, "+", {c, d}), do: fraction(a * d + c * b, b * d)
  defp operate({a, b}, "-", {c, d}), do: fraction(a * d - c * b, b * d)
  defp operate({a, b}, "*", {c, d}), do: fraction(a * c, b * d)
  defp operate({a, b}, "/", {c, d}), do: fraction(a * d, b * c)

  # Refuses a huge power before working it out: 9^9^9 would take hours.
  defp operate({a, b}, "^", {exponent, 1}) do
    bits = length(Integer.digits(max(abs(a), b), 2))

    cond do
      (bits - 1) * abs(exponent) > @too_many_bits -> throw(past("large", "number_digits"))
      exponent < 0 -> fraction(b ** -exponent, a ** -exponent)
      true -> fraction(a ** exponent, b ** exponent)
    end
  end

  defp operate(_base, "^", _fraction), do: throw({:error, Text.say("calculator.exponent")})

  defp fraction(_top, 0), do: throw({:error, Text.say("calculator.zero")})
  defp fraction(top, bottom) when bottom < 0, do: fraction(-top, -bottom)

  defp fraction(top, bottom) do
    common = Integer.gcd(top, bottom)
    {top, bottom} = {div(top, common), div(bottom, common)}
    if max(abs(top), bottom) >= @too_large, do: throw(past("large", "number_digits"))
    {top, bottom}
  end

  # Exact where the decimals end; otherwise rounded, to 15 significant places or more.
  defp spell({top, bottom}) when top < 0, do: "-" <> spell({-top, bottom})

  defp spell({top, bottom}) do
    ends? = rem(10 ** (4 * digits(bottom)), bottom) == 0
    places = if ends?, do: 4 * digits(bottom), else: 15 + max(0, digits(bottom) - digits(top))
    rounded = div(2 * top * 10 ** places + bottom, 2 * bottom)

    {whole, decimals} =
      "#{rounded}" |> String.pad_leading(places + 1, "0") |> String.split_at(-places)

    String.trim_trailing("#{whole}.#{String.trim_trailing(decimals, "0")}", ".")
  end

  defp digits(integer), do: byte_size(Integer.to_string(integer))

  defp unexpected([]), do: {:error, Text.say("calculator.unfinished")}
  defp unexpected([[token | _] | _]), do: {:error, Text.say("calculator.syntax", token: token)}

  defp past(problem, limit),
    do: {:error, Text.say("calculator.#{problem}", limit: Fixtures.limit(limit))}
end
