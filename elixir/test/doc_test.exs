defmodule Triloop.DocTest do
  use ExUnit.Case, async: true

  doctest Triloop.Tools.Arguments
  doctest Triloop.Tools.Calculator
  doctest Triloop.Tools.Fields
  doctest Triloop.Support.JSON
  doctest Triloop.Support.Schema
  doctest Triloop.Support.SSE
  doctest Triloop.Support.Text
  doctest Triloop.Memory.Tokens
end
