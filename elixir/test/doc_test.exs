defmodule Triloop.DocTest do
  use ExUnit.Case, async: true

  doctest Triloop.Arguments
  doctest Triloop.Calculator
  doctest Triloop.Fields
  doctest Triloop.JSON
  doctest Triloop.Schema
  doctest Triloop.SSE
  doctest Triloop.Text
  doctest Triloop.Tokens
end
