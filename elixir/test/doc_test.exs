defmodule Triloop.DocTest do
  use ExUnit.Case, async: true

  doctest Triloop.Arguments
  doctest Triloop.Calculator
  doctest Triloop.JSON
  doctest Triloop.Schema
  doctest Triloop.SSE
  doctest Triloop.Text
end
