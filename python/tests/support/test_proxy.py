import pytest
from triloop.support.proxy import choose

PROXY = "http://proxy.test:3128"


@pytest.mark.parametrize(
    ("url", "environment", "proxy"),
    [
        ("http://api.test/v1", {"http_proxy": PROXY}, PROXY),
        ("https://api.test/v1", {"HTTPS_PROXY": "proxy.test:3128"}, PROXY),
        ("https://api.test/v1", {"http_proxy": PROXY}, None),
        ("http://LOCALHOST:1/v1", {"http_proxy": PROXY}, None),
        ("http://127.8.0.1/v1", {"http_proxy": PROXY}, None),
        ("http://[::1]:1/v1", {"http_proxy": PROXY}, None),
        ("http://a.api.test/v1", {"http_proxy": PROXY, "NO_PROXY": "other, .API.test"}, None),
        ("http://myapi.test/v1", {"http_proxy": PROXY, "no_proxy": "api.test"}, PROXY),
        ("http://api.test/v1", {"http_proxy": PROXY, "no_proxy": "*"}, None),
    ],
)
def test_the_proxy_follows_the_variables(url, environment, proxy):
    assert choose(url, environment) == proxy
