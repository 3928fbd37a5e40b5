defmodule Triloop.CLI do
  @moduledoc "Where the launcher starts the BEAM."

  @spec main() :: no_return()
  def main do
    # The second core loads what every run needs, while this one starts the applications.
    spawn(:code, :ensure_modules_loaded, [[Enum, String, Stream, Base, :re, :unicode_util]])
    {:ok, _started} = Application.ensure_all_started(:triloop)
    :logger.set_primary_config(:level, :none)
    Enum.each([:stdout, :stderr], &Triloop.CLI.Output.start_link/1)
    words = Enum.map(:init.get_plain_arguments(), &List.to_string/1)
    System.halt(Triloop.CLI.Command.exit_status(words))
  end
end
