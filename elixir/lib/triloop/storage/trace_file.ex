defmodule Triloop.Storage.TraceFile do
  @moduledoc "The file of a trace, which many processes append to at once, and any may have torn."

  alias Triloop.Stop
  alias Triloop.Storage.{Journal, Lock}
  alias Triloop.Support.JSON

  @header_start ~s({"event":"start","format":"triloop-trace","id":")

  @spec random_id() :: String.t()
  def random_id, do: Base.encode16(:crypto.strong_rand_bytes(8), case: :lower)

  @doc "The id in the trace's header, which a new trace is given now."
  @spec identify(String.t()) :: {:ok, String.t()} | {:error, Stop.t()}
  def identify(path) do
    new = Map.merge(Journal.header("trace"), %{"event" => "start", "id" => random_id()})

    with {:ok, header} <- path |> header(new) |> Journal.writing(path),
         do: {:ok, JSON.as_string(header["id"])}
  end

  defp header(path, new) do
    line = JSON.encode(new) <> "\n"

    if Journal.device?(path) do
      with :ok <- write(path, line), do: {:ok, new}
    else
      with :ok <- write(path, ""),
           :ok <- mend(path, &unfinished?/1, fn -> File.write(path, line) end),
           {:ok, found} <- first_line(path),
           do: Journal.check_header(found, path, "trace")
    end
  end

  defp first_line(path) do
    File.open(path, [:read, :raw], fn file ->
      file |> IO.binread(4096) |> JSON.as_string() |> :binary.split("\n") |> hd()
    end)
  end

  defp unfinished?(path) do
    case {first_line(path), File.stat(path)} do
      {{:ok, line}, {:ok, %{size: size}}} when size == byte_size(line) ->
        (String.starts_with?(@header_start, line) or String.starts_with?(line, @header_start)) and
          not String.contains?(line, "}")

      _longer ->
        false
    end
  end

  @doc "False if it was not written. A torn line is ended first, or it would spoil this one."
  @spec append?(String.t(), map()) :: boolean()
  def append?(path, line) do
    mend(path, &torn?/1, fn -> write(path, "\n") end) == :ok and
      write(path, JSON.to_text(line) <> "\n") == :ok
  end

  defp torn?(path) do
    File.regular?(path, [:raw]) and
      File.open(path, [:read, :raw], &last_byte/1) not in [{:ok, {:ok, "\n"}}, {:ok, :empty}]
  end

  defp last_byte(file) do
    case :file.position(file, :eof) do
      {:ok, size} when size > 0 -> :file.pread(file, size - 1, 1)
      _nothing -> :empty
    end
  end

  # Of two that find the same thing wrong, one puts it right.
  defp mend(path, wrong?, put_right) do
    if wrong?.(path),
      do: Lock.hold(path, fn -> if wrong?.(path), do: put_right.(), else: :ok end),
      else: :ok
  end

  # One write to a file opened for appending, so that lines of several processes never mix.
  defp write(path, content), do: File.write(path, content, [:append, :raw])
end
