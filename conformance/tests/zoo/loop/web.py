"""HTTP."""

import json
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit


def post(url, body, headers):
    """The status, the headers and the text of the response."""
    place, data = urlsplit(url), json.dumps(body).encode()
    with closing(HTTPConnection(place.netloc, timeout=20)) as connection:
        connection.request("POST", place.path, data, {"Content-Type": "application/json"} | headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read().decode("utf-8-sig")
