defmodule Triloop.Model.Calls do
  @moduledoc "Tool calls as servers send them, made fit to run and to send back."

  import Triloop.Support.JSON, only: [as_object: 1, as_string: 1]

  alias Triloop.{Stop, Tool}
  alias Triloop.Support.{Fixtures, JSON, Text}

  @most Fixtures.limit("calls_in_reply")

  @doc "Each call twice: as the history keeps it, and as it is run. `cut?` if the reply was."
  @spec clean([map()], [map()], boolean()) :: {:ok, [map()], [Tool.call()]} | {:error, Stop.t()}
  def clean(sent, _history, _cut?) when length(sent) > @most,
    do: Stop.past_limit("calls_in_reply")

  def clean(sent, history, cut?) do
    {stored, calls} =
      sent |> Enum.zip_with(ids(sent, history), &clean_call(&1, &2, cut?)) |> Enum.unzip()

    {:ok, stored, calls}
  end

  defp clean_call(sent, id, cut?) do
    function = as_object(sent["function"])
    name = as_string(function["name"])
    {text, arguments} = read_arguments(function["arguments"], cut?)

    stored = %{
      "id" => id,
      "type" => "function",
      "function" => %{"name" => safe(name), "arguments" => text},
      "extra_content" => sent["extra_content"]
    }

    {JSON.without_nils(stored), %{id: id, name: name, arguments: arguments}}
  end

  # Keeps each id unless it is empty or repeated.
  defp ids(sent, history) do
    given = Enum.map(sent, &as_string(&1["id"]))

    Enum.reduce(given, [], fn id, ids ->
      usable? = id != "" and id not in ids
      ids ++ [if(usable?, do: id, else: fresh_id(ids ++ given, history))]
    end)
  end

  # Mistral wants nine letters and digits.
  defp fresh_id(ids, history) do
    taken = MapSet.new(ids ++ Enum.map(history, & &1["tool_call_id"]))

    Stream.iterate(1, &(&1 + 1))
    |> Stream.map(&("call" <> String.pad_leading("#{&1}", 5, "0")))
    |> Enum.find(&(&1 not in taken))
  end

  defp safe(""), do: "unnamed"

  defp safe(name) do
    for point <- name |> to_charlist() |> Enum.take(64), into: "" do
      if point in ?a..?z or point in ?A..?Z or point in ~c"0123456789-", do: <<point>>, else: "_"
    end
  end

  # The text to send back, and the object that it spells, which is nil if it was broken.
  defp read_arguments(text, cut?) when is_binary(text) do
    case JSON.decode_or_nil(text) do
      %{} = arguments -> {JSON.mend_surrogates(text), arguments}
      other -> text |> Text.trim() |> mend(other, cut?)
    end
  end

  defp read_arguments(value, cut?), do: read_arguments(JSON.encode(value), cut?)

  defp mend(text, _value, cut?) when text in ["", "null"], do: {"{}", if(not cut?, do: %{})}

  defp mend(text, value, _cut?) do
    arguments =
      [as_string(value), after_placeholder(text), half_of_repeat(text)]
      |> Enum.map(&JSON.decode_or_nil/1)
      |> Enum.find(&is_map/1)

    {JSON.encode(arguments || %{}), arguments}
  end

  defp after_placeholder("{}" <> rest), do: rest
  defp after_placeholder(_text), do: ""

  defp half_of_repeat(text) do
    half = binary_part(text, 0, div(byte_size(text), 2))
    if text == half <> half, do: half, else: ""
  end
end
