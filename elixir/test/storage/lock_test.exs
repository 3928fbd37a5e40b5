defmodule Triloop.Storage.LockTest do
  use ExUnit.Case, async: true

  alias Triloop.Storage.Lock

  test "the lock of a killed holder is free for the next" do
    path = Path.join(System.tmp_dir!(), "triloop-lock-#{System.pid()}")
    test = self()

    holder =
      spawn(fn ->
        Lock.hold(path, fn ->
          send(test, :holding)
          Process.sleep(:infinity)
        end)
      end)

    assert_receive :holding, 5000
    assert File.read!(path <> ".lock") == System.pid() <> "\n"
    Process.exit(holder, :kill)
    assert Lock.hold(path, fn -> :mine end) == :mine
  end

  test "a lock with our own id is not stale while another process here holds it" do
    path = Path.join(System.tmp_dir!(), "triloop-held-#{System.pid()}")

    waiter =
      Lock.hold(path, fn ->
        waiter = Task.async(fn -> Lock.hold(path, fn -> :mine end) end)
        assert Task.yield(waiter, 200) == nil
        waiter
      end)

    assert Task.await(waiter) == :mine
  end
end
