defmodule Triloop.Tools.MCP.Server do
  @moduledoc """
  A server, which the agents of one node share. It starts when needed, and again if it dies.
  """

  use Agent, restart: :temporary

  alias Triloop.Stop
  alias Triloop.Tools.MCP.{RPC, Session, Stdio, Streamable}

  @type opened :: {:ok, Session.t()} | {:error, Stop.t()}

  @doc "The process keeps what came of the last start, and until when a failure is not retried."
  @spec start_link(map()) :: Agent.on_start()
  def start_link(settings), do: Agent.start_link(fn -> {nil, nil} end, name: name(settings))

  defp name(settings), do: {:via, Registry, {Triloop.MCPNames, settings}}

  @doc "A failed start is not tried again at once, or every job would wait."
  @spec session(map(), Session.t() | nil) :: opened()
  def session(settings, expired \\ nil) do
    DynamicSupervisor.start_child(Triloop.MCPServers, {__MODULE__, settings})

    refresh = fn last ->
      {opened, _rests_until} =
        now = if usable?(last, expired), do: last, else: start(settings, last)

      {opened, now}
    end

    Agent.get_and_update(name(settings), refresh, :infinity)
  catch
    :exit, _closed -> RPC.failure(:ended)
  end

  defp usable?({{:ok, session}, _}, expired), do: session != expired and Session.open?(session)

  defp usable?({{:error, _failure}, rests_until}, _expired),
    do: Session.in_seconds(0) < rests_until

  defp usable?(_never_started, _expired), do: false

  defp start(settings, last) do
    with {{:ok, session}, _} <- last, do: Session.close(session)
    opened = Session.open(if(settings["url"], do: Streamable, else: Stdio), settings)
    {opened, Session.in_seconds(RPC.bounds()["rest_s"])}
  end

  @doc "A call is sent again only if the server turned it away, not knowing the session."
  @spec call(map(), map(), map()) :: RPC.result()
  def call(settings, tool, arguments) do
    deadline = Session.in_seconds(settings["timeout_s"])

    with {:ok, first} <- session(settings),
         {:error, %Stop{code: :expired}} <- Session.call(first, tool, arguments, deadline),
         {:ok, second} <- session(settings, first),
         do: Session.call(second, tool, arguments, deadline)
  end
end
