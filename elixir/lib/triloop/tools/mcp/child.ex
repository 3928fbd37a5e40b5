defmodule Triloop.Tools.MCP.Child do
  @moduledoc """
  A server's process, and the watchdog that ends it when the agent ends, even by a kill.

  The BEAM starts each in a session of its own, where Ctrl-C does not reach.
  """

  alias Triloop.Support.Fixtures

  @type t :: %{port: port(), watchdog: port()}

  @doc "The caller gets the server's output as messages of `port`."
  @spec start(map()) :: t()
  def start(%{"cwd" => folder, "command" => command, "args" => arguments, "env" => env}) do
    port = script("launch", [folder, command | arguments], env, [:eof])
    {:os_pid, group} = Port.info(port, :os_pid)
    %{port: port, watchdog: script("watchdog", ["#{group}"], %{}, [:exit_status])}
  end

  defp script(name, words, env, options) do
    hidden = Map.drop(System.get_env(), Fixtures.load("mcp")["inherited"] ++ Map.keys(env))

    variables =
      for({key, _value} <- hidden, do: {to_charlist(key), false}) ++
        for {key, value} <- env, do: {to_charlist(key), to_charlist(value)}

    arguments = ["-c", "exec 2>/dev/null\n" <> Fixtures.text("mcp-#{name}.sh"), "sh" | words]
    basics = [:binary, args: arguments, env: variables, busy_limits_port: :disabled]
    Port.open({:spawn_executable, "/bin/sh"}, basics ++ options)
  end

  @doc "Never waits, even for a server that has stopped reading."
  @spec send_line(t(), String.t()) :: term()
  def send_line(%{port: port}, line), do: send(port, {self(), {:command, [line, "\n"]}})

  @doc "The bytes that the server has written so far, whether or not the caller has seen them."
  @spec written(t()) :: non_neg_integer()
  def written(%{port: port}), do: elem(Port.info(port, :input) || {:input, 0}, 1)

  @doc "The watchdog sees to it that the server has gone within about two seconds."
  @spec stop(t()) :: term()
  def stop(%{port: port, watchdog: watchdog}) do
    Process.unlink(port)
    Port.info(port) && :erlang.exit(port, :kill)
    send(watchdog, {self(), {:command, "\n"}})
  end

  @spec await_end(t()) :: :ok
  def await_end(%{watchdog: watchdog}) do
    watch = Port.monitor(watchdog)
    receive do: ({:DOWN, ^watch, :port, _port, _why} -> :ok)
  end
end
