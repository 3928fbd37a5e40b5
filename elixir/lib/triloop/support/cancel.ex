defmodule Triloop.Support.Cancel do
  @moduledoc """
  Cancelling. The message `:cancel` ends each of a turn's own waits, and kills a task that runs
  other code.

  Whoever receives that message puts it back, so that it also ends the later waits of the turn.
  """

  alias Triloop.Stop
  alias Triloop.Support.Text

  @doc "What `work` gives, or else `instead` as soon as the turn is cancelled."
  @spec unless_cancelled((-> result), instead) :: result | instead
        when result: term(), instead: term()
  def unless_cancelled(work, instead) do
    if sleep(0) == :ok, do: work |> Task.async() |> await(instead), else: instead
  end

  defp await(%Task{ref: ref} = task, instead) do
    receive do
      {^ref, result} ->
        Task.ignore(task)
        result

      :cancel ->
        send(self(), :cancel)
        with {:ok, result} <- Task.shutdown(task, :brutal_kill), do: result, else: (_ -> instead)
    end
  end

  @doc "Around `complete`, so that a turn that is cancelled takes no further step."
  @spec check_first((conversation -> {replied, conversation})) ::
          (conversation -> {replied | {:error, Stop.t()}, conversation})
        when conversation: term(), replied: term()
  def check_first(complete), do: &if(sleep(0) == :ok, do: complete.(&1), else: {stop(), &1})

  @doc "For a `receive` of your own that has taken the message."
  @spec heard() :: {:error, Stop.t()}
  def heard do
    send(self(), :cancel)
    stop()
  end

  @spec sleep(timeout()) :: :ok | {:error, Stop.t()}
  def sleep(ms) do
    receive do
      :cancel -> heard()
    after
      ms -> :ok
    end
  end

  @doc "A wait that a cancel cut short. The message is for the model, if a call was waiting."
  @spec stop() :: {:error, Stop.t()}
  def stop, do: {:error, %Stop{reason: :cancelled, message: Text.say("tool.cancelled")}}

  @doc "At the end of a turn, so that the next one is not cancelled too."
  @spec forget() :: :ok
  def forget do
    receive do
      :cancel -> forget()
    after
      0 -> :ok
    end
  end
end
