defmodule Triloop.Model.Protocol do
  @moduledoc """
  A protocol: all that the client must know of one way to talk to a model.

  The rest of the agent knows requests and messages in one form only, that of chat completions.
  """

  alias Triloop.Model.Draft
  alias Triloop.Stop
  alias Triloop.Support.HTTP

  @typedoc "A module with this behaviour."
  @type t :: module()

  @typedoc "The server sent this body in place of a reply."
  @type unusable :: {:unusable, String.t()}

  @type failed :: {:error, Stop.t()} | unusable()
  @type show :: (String.t() -> term())
  @type error_kind :: :context_overflow | :unsupported_field | :temporary | :final

  @doc "What follows the base URL."
  @callback path() :: String.t()

  @doc "The headers that the server wants."
  @callback headers(api_key :: String.t() | nil) :: HTTP.headers()

  @doc "The body that is posted."
  @callback encode(request :: map()) :: map()

  @doc "What the body of a reply says."
  @callback decode(body :: map()) :: {:ok, Draft.t()} | failed()

  @doc "The body that a stream spells. Its text is shown as it comes."
  @callback assemble(events :: Enumerable.t(), show()) :: {:ok, map()} | :cut | failed()

  @doc "The kind of an error, from its status, if it has one, its object and the whole body."
  @callback classify(status :: pos_integer() | nil, error :: map(), body :: String.t()) ::
              error_kind()
end
