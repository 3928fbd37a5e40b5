defmodule Triloop.MixProject do
  use Mix.Project

  def project do
    [
      app: :triloop,
      version: "0.1.0",
      elixir: "~> 1.18",
      description: "A small tool-calling LLM agent",
      elixirc_paths: ["lib", "adapters/#{adapters()}"],
      prune_code_paths: libraries() != :code_path,
      deps: deps(libraries())
    ]
  end

  def application do
    [
      mod: {Triloop.Application, []},
      extra_applications: [:logger, :crypto, :ssl] ++ found(libraries())
    ]
  end

  # Mix stops at a prompt when it sees a Hex dependency and has no Hex.
  defp libraries do
    cond do
      System.get_env("TRILOOP_HEX") != "no" and Code.ensure_loaded?(Hex) -> :hex
      Enum.all?([:req, :jason], &is_list(:code.lib_dir(&1))) -> :code_path
      true -> :otp
    end
  end

  defp deps(:hex), do: [{:req, "~> 0.7.3"}, {:jason, "~> 1.4.5"}]
  defp deps(_other), do: []

  defp adapters, do: if(libraries() == :otp, do: "otp", else: "req")

  defp found(:hex), do: []
  defp found(:code_path), do: [:req, :jason]
  defp found(:otp), do: [:inets]
end
