defmodule Triloop.Support.Text do
  @moduledoc """
  The project's own wording, and ways to shorten other people's.

  `String` counts graphemes, and the other agents count code points. So does this one.
  """

  alias Triloop.Support.Fixtures

  @spec say(String.t(), Enumerable.t()) :: String.t()
  def say(key, values \\ []) do
    fillings = Map.new(values, fn {name, value} -> {"{#{name}}", value} end)
    text = Map.fetch!(Fixtures.load("texts"), key)
    String.replace(text, Map.keys(fillings), &to_string(fillings[&1]))
  end

  @spec blank?(String.t() | nil) :: boolean()
  def blank?(<<byte, rest::binary>>), do: byte in ~c" \t\r\n" and blank?(rest)
  def blank?(_empty), do: true

  @spec trim(String.t()) :: String.t()
  def trim(text), do: String.replace(text, ~r/\A[ \t\r\n]+|(?<![ \t\r\n])[ \t\r\n]++\z/, "")

  @spec size(String.t()) :: non_neg_integer()
  def size(text), do: for(<<_::utf8 <- text>>, reduce: 0, do: (count -> count + 1))

  @doc """
  Shortens to at most `limit` code points, the mark of the cut included.

      iex> Triloop.Support.Text.cut("北京今天需要带伞吗？真的？", 10)
      "北京今天…[cut]"
  """
  @spec cut(String.t(), pos_integer()) :: String.t()
  def cut(text, limit) do
    if byte_size(text) <= limit or size(text) <= limit do
      text
    else
      mark = say("tool.cut")
      kept = text |> Stream.unfold(&String.next_codepoint/1) |> Enum.take(limit - size(mark))
      Enum.join(kept) <> mark
    end
  end

  @doc "SHA-256, in hexadecimal digits."
  @spec digest(iodata()) :: String.t()
  def digest(text), do: Base.encode16(:crypto.hash(:sha256, text), case: :lower)

  @doc "One short line, to quote in an error."
  @spec excerpt(String.t()) :: String.t()
  def excerpt(text) do
    text
    |> String.splitter([" ", "\t", "\r", "\n"], trim: true)
    |> Enum.take(Fixtures.limit("excerpt_chars"))
    |> Enum.join(" ")
    |> cut(Fixtures.limit("excerpt_chars"))
  end
end
