defmodule Triloop.Model.Reasoning do
  @moduledoc """
  Some servers demand their reasoning back, and others reject it. Echo it until one objects.
  """

  alias Triloop.{Seams, Stop}
  alias Triloop.Support.Fixtures

  @spec drop_rejected(Seams.send(), Seams.emit()) :: Seams.send()
  def drop_rejected(send, emit) do
    fn request ->
      with {:error, %Stop{code: :unsupported_field, message: reason}} = rejected <- send.(request) do
        case without_reasoning(request) do
          ^request ->
            rejected

          stripped ->
            emit.(%{event: "retry", reason: reason, wait_ms: 0, without_reasoning: true})
            send.(stripped)
        end
      end
    end
  end

  defp without_reasoning(request) do
    keys = Fixtures.provider("reasoning_keys")
    update_in(request, ["messages", Access.all()], &Map.drop(&1, keys))
  end
end
