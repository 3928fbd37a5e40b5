defmodule Triloop.Storage.Journal do
  @moduledoc "A file of JSON lines that only grows: a header with its version, then a record a line."

  alias Triloop.Stop
  alias Triloop.Support.{Fixtures, Inputs, JSON, Schema, Text}

  defstruct [:path, records: [], size: 0, prefix: ""]

  @typedoc "The next record goes at `size`, after `prefix`: a header or a line end, if missing."
  @type t :: %__MODULE__{}
  @type append :: (map() -> :ok | {:error, Stop.t()})

  @spec header(String.t()) :: map()
  def header(kind), do: %{"format" => "triloop-#{kind}", "version" => 1}

  @spec check_header(binary(), String.t(), String.t()) :: {:ok, map()} | {:error, Stop.t()}
  def check_header(line, path, kind) do
    case decode(line) do
      %{"format" => "triloop-" <> ^kind, "version" => version} = found
      when version == 1 or {kind, version} == {"conversation", 2} ->
        {:ok, found}

      %{"format" => "triloop-" <> ^kind} = found ->
        Stop.bad_input("file.newer", path: path, version: JSON.encode(found["version"]))

      _other ->
        Stop.bad_input("file.foreign", path: path, kind: kind)
    end
  end

  @doc """
  Refuses a damaged file. A torn last line was never finished, and is left out. The option
  `:sound?` judges a record, and `:shorten` takes out of a line what is not worth parsing.
  """
  @spec read(String.t(), String.t(), keyword()) :: {:ok, t()} | {:error, Stop.t()}
  def read(path, kind, options \\ []) do
    first_line = JSON.encode(header(kind))

    with {:ok, lines} <- lines(path, kind, options[:shorten] || (& &1)) do
      {lines, size} = without_torn_line(lines, File.exists?(path) && File.stat!(path).size)
      filled = lines |> Enum.with_index(1) |> Enum.reject(&Inputs.blank_line?(elem(&1, 0)))
      start = filled |> Enum.take(2) |> Enum.map_join(&elem(&1, 0))

      if String.starts_with?(first_line, start |> Inputs.without_bom() |> Text.trim()) do
        {:ok, %__MODULE__{path: path, prefix: first_line <> "\n"}}
      else
        prefix = if String.ends_with?(List.last(lines), "\n"), do: "", else: "\n"

        with {:ok, records} <- parse(filled, path, kind, options[:sound?] || (& &1)),
             do: {:ok, %__MODULE__{path: path, records: records, size: size, prefix: prefix}}
      end
    end
  end

  defp lines(path, kind, shorten) do
    whole = &if(String.ends_with?(&1, "\n"), do: shorten.(&1), else: &1)

    cond do
      device?(path) -> Stop.bad_input("file.foreign", path: path, kind: kind)
      File.exists?(path) -> {:ok, path |> File.stream!(read_ahead: 0x10000) |> Enum.map(whole)}
      true -> {:ok, []}
    end
  rescue
    _unreadable in [File.Error, IO.StreamError] ->
      Stop.bad_input("input.unreadable", source: path)
  end

  @doc "Or a pipe: it can be written to, but it keeps nothing, and reading it may never end."
  @spec device?(String.t()) :: boolean()
  def device?(path),
    do: match?({:ok, %{type: type}} when type in [:device, :other], File.stat(path))

  defp without_torn_line([_header, _ | _] = lines, size) do
    {earlier, [tail]} = Enum.split(lines, -1)
    whole? = String.ends_with?(tail, "\n") or decode(tail) != nil
    if whole?, do: {lines, size}, else: {earlier, size - byte_size(tail)}
  end

  defp without_torn_line(lines, size), do: {lines, size}

  defp parse([{head, _number} | lines], path, kind, sound?) do
    schema = Fixtures.load("schemas/#{kind}.schema")["$defs"]["record"]
    records = for {line, number} <- lines, do: {decode(line), number}
    damaged? = fn {record, _number} -> !(Schema.fits?(schema, record) && sound?.(record)) end

    with {:ok, _header} <- check_header(head, path, kind) do
      case Enum.find(records, damaged?) do
        nil -> {:ok, Enum.map(records, &elem(&1, 0))}
        {_record, number} -> Stop.bad_input("file.damaged", source: "#{path}, line #{number},")
      end
    end
  end

  defp decode(line) do
    case Inputs.parse_object(line, "", &JSON.decode/1) do
      {:ok, object} -> object
      {:error, _stop} -> nil
    end
  end

  @doc """
  Opens and tries the file now, so that no work is done for a record that cannot be stored.
  `work` is given a function that puts a record on the disk. The caller holds the lock.
  """
  @spec appending(t(), (append() -> result)) :: result | {:error, Stop.t()} when result: term()
  def appending(%__MODULE__{path: path, size: size, prefix: prefix}, work) do
    opened =
      File.open(path, [:read, :write, :raw], fn file ->
        next_at = :counters.new(1, [])
        :counters.put(next_at, 1, size)

        append = fn record ->
          at = :counters.get(next_at, 1)
          content = [if(at == size, do: prefix, else: ""), JSON.to_text(record), "\n"]

          with :ok <- writing(put(file, at, content), path),
               :ok <- writing(:file.sync(file), path),
               do: :counters.add(next_at, 1, IO.iodata_length(content))
        end

        with :ok <- writing(put(file, size, " "), path),
             :ok <- writing(put(file, size, ""), path),
             do: work.(append)
      end)

    with {:ok, result} <- writing(opened, path), do: result
  end

  defp put(file, size, content) do
    with {:ok, ^size} <- :file.position(file, size),
         :ok <- :file.truncate(file),
         do: :file.write(file, content)
  end

  @doc "From 1 to 2: the only byte of a journal that is ever overwritten."
  @spec raise_version(String.t()) :: :ok | {:error, Stop.t()}
  def raise_version(path) do
    raised =
      File.open(path, [:read, :write, :raw], fn file ->
        case Regex.run(~r/\A[^}]*"version"\s*:\s*(?=1)/, JSON.as_string(IO.binread(file, 4096))) do
          [head] -> :file.pwrite(file, byte_size(head), "2")
          nil -> :ok
        end
      end)

    writing(with({:ok, written} <- raised, do: written), path)
  end

  @doc "Puts an error of the system in our own words."
  @spec writing(result, String.t()) :: result | {:error, Stop.t()} when result: term()
  def writing({:error, reason}, path) when is_atom(reason),
    do: Stop.bad_input("file.unwritable", path: path)

  def writing(result, _path), do: result
end
