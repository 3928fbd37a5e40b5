defmodule Triloop.Tools.Fields do
  @moduledoc "Keeps only the named fields of a tool's JSON result."

  alias Triloop.Support.JSON

  @doc """
      iex> Triloop.Tools.Fields.keep(~s({"items": [{"name": "a", "id": 1}], "page": 1}), ["items.name"])
      ~s({"items":[{"name":"a"}]})
  """
  @spec keep(String.t(), [String.t()]) :: String.t()
  def keep(result, []), do: result

  def keep(result, names) do
    case JSON.decode_or_nil(result) do
      value when is_map(value) or is_list(value) ->
        value |> keep_paths(Enum.map(names, &String.split(&1, "."))) |> JSON.encode()

      _not_json ->
        result
    end
  end

  defp keep_paths(list, paths) when is_list(list), do: Enum.map(list, &keep_paths(&1, paths))

  defp keep_paths(%{} = object, paths) do
    for {key, inner} <- Enum.group_by(paths, &hd/1, &tl/1), is_map_key(object, key), into: %{} do
      {key, if([] in inner, do: object[key], else: keep_paths(object[key], inner))}
    end
  end

  defp keep_paths(value, _paths), do: value
end
