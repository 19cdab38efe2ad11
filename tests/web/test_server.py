"""`elevens web`: what it serves, and to whom."""

import json
import socket
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from elevens_cli.web.interface import MAX_REQUEST_BYTES

SOLVE = json.dumps({"call": "solve", "source": {"text": "12"}})


@pytest.fixture
def send(served):
    def exchange(path, body=None, **headers):
        with closing(HTTPConnection(urlsplit(served).netloc, timeout=60)) as connection:
            connection.request("POST" if body else "GET", path, body, headers)
            response = connection.getresponse()
            return response.status, response.headers, response.read()

    return exchange


def test_it_serves_the_app_to_its_own_page(send, served):
    assert served.startswith("http://127.0.0.1:")
    status, headers, page = send("/")
    assert status == 200 and b"app.js" in page
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "javascript" in send("/app.js")[1]["Content-Type"]
    reply = json.loads(send("/call", SOLVE, Origin=served.rstrip("/"))[2])
    assert reply["story"]["verdict"] == "Winnable"


@pytest.mark.parametrize(
    "header",
    [
        {"Host": "example.invalid"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://example.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(send, header):
    assert send("/call", SOLVE, **header)[0] == send("/", **header)[0] == 403


def test_only_the_apps_own_files_are_served(send):
    assert send("/../server.py")[0] == send("/%2e%2e/server.py")[0] == 404


def test_a_request_has_a_largest_size(send):
    assert send("/call", b" " * (MAX_REQUEST_BYTES + 1))[0] == 413


def test_a_port_that_is_taken_gets_a_message(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}: " in cli("web", "--port", port, "--no-browser").refusal
