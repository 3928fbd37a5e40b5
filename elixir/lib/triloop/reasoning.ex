defmodule Triloop.Reasoning do
  @moduledoc """
  Some servers demand their reasoning back, and others reject it. Echo it until one objects.
  """

  alias Triloop.{Fixtures, Seams, Stop}

  @spec drop_rejected(Seams.send()) :: Seams.send()
  def drop_rejected(send) do
    fn request ->
      with {:error, %Stop{code: :unsupported_field}} = rejected <- send.(request) do
        case without_reasoning(request) do
          ^request -> rejected
          stripped -> send.(stripped)
        end
      end
    end
  end

  defp without_reasoning(request) do
    keys = Fixtures.provider("reasoning_keys")
    update_in(request, ["messages", Access.all()], &Map.drop(&1, keys))
  end
end
