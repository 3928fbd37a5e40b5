defmodule Triloop.Reply do
  @moduledoc "A clean reply: what the loop hears from the model."

  defstruct [:message, :calls, :finish, :usage, :scale, :vectors]

  @typedoc """
  `finish` is `:answer`, `:truncated` or `:refused`. `scale` is the reported input as a percentage
  of our estimate. Embeddings are in `vectors`.
  """
  @type t :: %__MODULE__{}

  @spec answer(t()) :: String.t() | nil
  def answer(%__MODULE__{finish: :answer, message: message}), do: message["content"]
  def answer(_incomplete), do: nil
end
