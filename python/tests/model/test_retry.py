import pytest
from triloop.config import Config
from triloop.model.retry import Retry
from triloop.stop import Failure


def test_waits_double_up_to_the_cap_with_jitter():
    def busy():
        raise Failure("http_status", "Busy.", temporary=True)

    waits, config = [], Config.load({"model": "m", "retries": 6, "retry_base_s": 2})
    with pytest.raises(Failure):
        Retry(busy, config, lambda event: None, sleep=waits.append)()
    shares = [wait / most for wait, most in zip(waits, [2, 4, 8, 16, 30, 30])]
    assert len(set(shares)) == 6
    assert all(0.75 <= share <= 1 for share in shares)
