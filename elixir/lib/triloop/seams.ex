defmodule Triloop.Seams do
  @moduledoc "The three seams of the loop, and the values that cross them."

  alias Triloop.{Conversation, Reply, Stop}

  @enforce_keys [:complete, :run, :emit, :max_steps]
  defstruct @enforce_keys

  @type t :: %__MODULE__{complete: complete(), run: run(), emit: emit(), max_steps: pos_integer()}

  @typedoc "Asks the model for its next message. The conversation comes back with its memory."
  @type complete :: (Conversation.t() -> {replied(), Conversation.t()})

  @typedoc "Answers one call, perhaps on the last step. What goes wrong becomes text for the model."
  @type run :: (call(), boolean() -> outcome())

  @typedoc "Tells whoever listens that something happened."
  @type emit :: (map() -> term())

  @typedoc "What `complete` is made of: it takes the body of a request."
  @type send :: (map() -> replied())

  @type replied :: {:ok, Reply.t()} | {:error, Stop.t()}

  @typedoc "What the model asked for. `arguments` is nil when they were broken."
  @type call :: %{id: String.t(), name: String.t(), arguments: map() | nil}

  @typedoc "What came of a call: the text for the model, and perhaps the end of the turn."
  @type outcome :: %{text: String.t(), failed?: boolean(), stop: Stop.t() | nil}
end
