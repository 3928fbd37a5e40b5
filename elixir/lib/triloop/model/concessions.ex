defmodule Triloop.Model.Concessions do
  @moduledoc """
  When a server rejects something that the agent added by itself, ask again without it.

  Some servers demand their reasoning back, and others reject it. So it is with a few fields too.
  """

  alias Triloop.{Config, Seams, Stop}
  alias Triloop.Support.Fixtures

  @reasoning_keys ["thoughts" | Fixtures.provider("reasoning_keys")]

  @doc "`outline` gives a request's fields as they are sent. A reply tells what was `conceded`."
  @spec wrap(Seams.send(), (map() -> map()), Config.t(), Seams.emit()) :: Seams.send()
  def wrap(send, outline, config, emit) do
    fn request ->
      case send.(request) do
        {:ok, reply} ->
          {:ok, %{reply | conceded: Map.get(request, "conceded", %{})}}

        {:error, %Stop{rejected: [_ | _] = fields, message: reason}} = rejection ->
          case concession(request, fields, changes(outline.(request), fields, config)) do
            {^request, _how} ->
              rejection

            {milder, how} ->
              emit.(Enum.into(how, %{event: "retry", reason: reason, wait_ms: 0}))
              wrap(send, outline, config, emit).(milder)
          end

        failed ->
          failed
      end
    end
  end

  defp concession(request, _fields, changes) when changes != %{},
    do: {Map.update(request, "conceded", changes, &Map.merge(&1, changes)), changes: changes}

  defp concession(request, fields, _no_changes) do
    keys = if "reasoning" in fields, do: @reasoning_keys, else: []
    {update_in(request, ["messages", Access.all()], &Map.drop(&1, keys)), without_reasoning: true}
  end

  # In the form of `extra_body`. What that sets is the user's, and is never changed.
  defp changes(sent, rejected, config) do
    for {field, other_name} <- Fixtures.provider("concessions")[config.protocol],
        field in rejected and is_map_key(sent, field),
        not is_map_key(config.extra_body, field),
        change <- [{field, nil} | List.wrap(other_name && {other_name, sent[field]})],
        into: %{},
        do: change
  end
end
