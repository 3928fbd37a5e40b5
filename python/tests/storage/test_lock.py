from concurrent.futures import ThreadPoolExecutor, wait

from triloop.storage.lock import locked


def test_a_lock_with_our_own_id_is_not_stale_while_another_thread_holds_it(tmp_path):
    path = str(tmp_path / "talk")

    def take():
        with locked(path):
            return "mine"

    with ThreadPoolExecutor() as pool, locked(path):
        waiter = pool.submit(take)
        assert wait([waiter], timeout=0.2).not_done
    assert waiter.result() == "mine"
