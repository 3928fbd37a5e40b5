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

  @doc "Refuses a damaged file. A torn last line was never finished, and is left out."
  @spec read(String.t(), String.t(), (map() -> boolean())) :: {:ok, t()} | {:error, Stop.t()}
  def read(path, kind, sound? \\ fn _record -> true end) do
    first_line = JSON.encode(header(kind))

    with {:ok, content} <- content(path, kind) do
      if String.starts_with?(first_line, content |> Inputs.without_bom() |> Text.trim()),
        do: {:ok, %__MODULE__{path: path, prefix: first_line <> "\n"}},
        else: content |> without_torn_line() |> parse(path, kind, sound?)
    end
  end

  defp content(path, kind) do
    cond do
      device?(path) -> Stop.bad_input("file.foreign", path: path, kind: kind)
      File.exists?(path) -> Inputs.read_bytes(path)
      true -> {:ok, ""}
    end
  end

  @doc "Or a pipe: it can be written to, but it keeps nothing, and reading it may never end."
  @spec device?(String.t()) :: boolean()
  def device?(path),
    do: match?({:ok, %{type: type}} when type in [:device, :other], File.stat(path))

  defp without_torn_line(content) do
    tail = content |> :binary.split("\n", [:global]) |> List.last()

    if tail == content or decode(tail),
      do: content,
      else: String.replace_suffix(content, tail, "")
  end

  defp parse(content, path, kind, sound?) do
    schema = Fixtures.load("schemas/#{kind}.schema")["$defs"]["record"]
    numbered = content |> :binary.split("\n", [:global]) |> Enum.with_index(1)

    {head, lines} =
      numbered |> Enum.reject(&Inputs.blank_line?(elem(&1, 0))) |> List.pop_at(0, {"", 1})

    records = for {line, number} <- lines, do: {decode(line), number}
    prefix = if String.ends_with?(content, "\n"), do: "", else: "\n"

    with {:ok, _header} <- check_header(elem(head, 0), path, kind) do
      case Enum.find(records, fn {record, _} ->
             not (Schema.fits?(schema, record) and sound?.(record))
           end) do
        nil ->
          records = Enum.map(records, &elem(&1, 0))

          {:ok,
           %__MODULE__{path: path, records: records, size: byte_size(content), prefix: prefix}}

        {_record, number} ->
          Stop.bad_input("file.damaged", source: "#{path}, line #{number},")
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
