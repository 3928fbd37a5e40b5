defmodule Triloop.Storage.VectorFile do
  @moduledoc """
  FILE.vectors, beside a conversation's file. It is only a cache, so no fault of it is an error.

  After a header, each embedding has its key, its size and its numbers, all little-endian.
  """

  alias Triloop.Conversation
  alias Triloop.Support.{Fixtures, JSON, Vectors}

  @header ~s({"format":"triloop-vectors","version":1}\n)

  @doc "The embeddings, and where the next one goes."
  @spec read(String.t()) :: {map(), non_neg_integer()}
  def read(path) do
    case File.read(path <> ".vectors") do
      {:ok, @header <> entries = content} ->
        {found, torn} = entries(entries, [])
        {Map.new(found), byte_size(content) - byte_size(torn)}

      _none ->
        {%{}, 0}
    end
  end

  defp entries(<<key::binary-16, n::32-little, vector::binary-size(4 * n), rest::binary>>, found),
    do: entries(rest, [{key, vector} | found])

  defp entries(torn, found), do: {found, torn}

  @spec append(String.t(), non_neg_integer(), map()) :: term()
  def append(_path, _size, none) when none == %{}, do: :ok

  def append(path, size, vectors) do
    entries = for {key, each} <- vectors, do: [key, <<div(byte_size(each), 4)::32-little>>, each]

    File.open(path <> ".vectors", [:read, :write, :raw], fn file ->
      with true <-
             String.starts_with?(@header, JSON.as_string(IO.binread(file, byte_size(@header)))),
           {:ok, ^size} <- :file.position(file, size),
           :ok <- :file.truncate(file),
           do: :file.write(file, [if(size == 0, do: @header, else: "") | entries])
    end)
  end

  @doc "A conversation's line, with an empty list for each embedding."
  @spec without_noted(binary()) :: binary()
  def without_noted(line) do
    cuts = for {_turn, _model, start, stop} <- notes(line, 0), at <- [start, stop], do: at

    for [from, to] <- Enum.chunk_every([0 | cuts] ++ [byte_size(line)], 2) do
      binary_part(line, from, to - from)
    end
    |> IO.iodata_to_binary()
  end

  @doc "The embeddings in a conversation's own notes."
  @spec noted(String.t(), [[map()]]) :: map()
  def noted(path, history) do
    turns = List.to_tuple(history)

    for line <- File.stream!(path), {turn, model, start, stop} <- notes(line, 0), into: %{} do
      numbers = JSON.decode_or_nil(binary_part(line, start - 1, stop - start + 2))

      {Conversation.vector_key(elem(turns, String.to_integer(turn)), model),
       Vectors.unit(numbers)}
    end
  rescue
    _damaged -> %{}
  end

  # A conversation's own notes may have embeddings too, as JSON: most of such a file, and slow to
  # read. Gives the turn and model of each, and where its numbers begin and end.
  defp notes(line, from) do
    note = Fixtures.regex(~S/"vector ([0-9]+) ([^"\\]*)":\s*\[/)

    with [{at, size}, turn, model] <- Regex.run(note, line, offset: from, return: :index),
         {stop, 1} <- :binary.match(line, "]", scope: {at + size, byte_size(line) - at - size}) do
      [{:binary.part(line, turn), :binary.part(line, model), at + size, stop} | notes(line, stop)]
    else
      _no_more -> []
    end
  end
end
