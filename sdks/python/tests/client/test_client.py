"""What a real supervisor cannot be made to do: answer as a proxy, or as a later release."""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from godmode.client import ApiError, TaskFailedError

ENV = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2] / "src")}
FOLLOWED = {"id": "t1", "state": "succeeded", "output": 1, "continuedAs": None}


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        self.rfile.read(int(self.headers.get("content-length", 0)))
        self.server.requests.append((self.path, self.headers))
        status, body, headers = self.server.answers.pop(0)
        text = body if isinstance(body, str) else json.dumps(body)
        self.send_response(status)
        for name, value in {"content-length": len(text), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    do_GET = do_POST = answer


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.answers, server.requests = f"http://127.0.0.1:{server.server_port}", [], []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def ok(body, **headers):
    return 200, body, headers


def problem(status, code, headers=None):
    return status, {"code": code, "detail": "No."}, {"content-type": "application/problem+json", **(headers or {})}


def test_a_submit_is_repeated_with_one_idempotency_key(connect, server):
    cut_short = (200, "{", {"content-length": 99})
    server.answers = [(408, "{}", {}), (502, "<html>", {}), problem(429, "rate_limited"), cut_short, ok(FOLLOWED)]
    assert connect(server.url, "k", retry_for="forever").run("a") == 1
    assert len(server.requests) == 5
    assert len({headers["idempotency-key"] for _, headers in server.requests} - {None}) == 1


def test_run_goes_on_waiting_in_the_tasks_tenant(connect, server):
    running = ok({**FOLLOWED, "state": "running"})
    server.answers = [running, running, ok({**FOLLOWED, "state": "cancelled"})]
    with pytest.raises(TaskFailedError, match=r"^Task t1 cancelled$"):
        connect(server.url, "k", tenant="a").run("a", tenant="b")
    assert [path for path, _ in server.requests] == ["/v1/tasks?tenant=b", *["/v1/tasks/t1?tenant=b"] * 2]


def test_an_erased_output_is_not_given_as_none(connect, server):
    server.answers = [ok({**FOLLOWED, "output": None, "erased": True})]
    with pytest.raises(ApiError, match="erased"):
        connect(server.url, "k").run("a")


@pytest.mark.parametrize(
    ("answer", "call", "code"),
    [
        (problem(503, "unavailable"), lambda client: client.retry("t"), "unavailable"),
        (problem(503, "unavailable"), lambda client: client.resume_task("t"), "unavailable"),
        (problem(503, "unavailable"), lambda client: client.decide("a", approved=True), "unavailable"),
        (problem(500, "internal"), lambda client: client.get("t"), "internal"),
        (problem(429, "backlog_full", {"retry-after": 60}), lambda client: client.submit("a"), "backlog_full"),
        ((307, "", {"location": "/other"}), lambda client: client.get("t"), "unreachable"),
        (ok("<html>"), lambda client: client.get("t"), "unreachable"),
        (ok({"hello": 1}), lambda client: client.get("t"), "unreachable"),
        (ok("<html>"), lambda client: list(client.events("t")), "unreachable"),
    ],
)
def test_what_is_unsafe_or_useless_to_repeat_is_sent_once(connect, server, answer, call, code):
    server.answers = [answer]
    with pytest.raises(ApiError) as raised:
        call(connect(server.url, "k", retry_for="30s"))
    assert (raised.value.code, raised.value.status, len(server.requests)) == (code, answer[0], 1)


def test_an_outage_ends_in_an_error_that_names_the_url(connect, server):
    server.answers = [(200, "{", {"content-length": 99})] * 100
    with pytest.raises(ApiError, match=f"Cannot reach God Mode at {server.url}") as raised:
        connect(server.url, "k", retry_for="forever").wait("t", timeout="200ms")
    assert (raised.value.code, raised.value.status) == ("unreachable", 0)


def test_an_event_that_was_cut_short_is_asked_for_again(connect, server):
    data = json.dumps({"taskId": "t", "attempt": 1, "at": "2027-01-01T00:00:00.000Z", "data": {}})
    first, second = (f"id: {id}\nevent: new_kind\ndata: {data}\n\n" for id in (1, 2))
    stream = {"content-type": "text/event-stream"}
    server.answers = [(200, first + second[:-9], stream), (200, second, stream), (204, "", {})]
    assert [event.id for event in connect(server.url, "k").events("t")] == ["1", "2"]
    assert [path.partition("?")[2] for path, _ in server.requests][1:] == [f"cursor={id}&follow=true" for id in (1, 2)]


def test_new_fields_and_new_values_are_read(connect, server):
    step = {"name": "s", "kind": "new_kind", "state": "new_state", "attempt": 1, "output": None, "error": None}
    server.answers = [ok({**step, "startedAt": "2027-01-01T00:00:00.000Z", "finishedAt": None, "newField": 1})]
    found = connect(server.url, "k").step("t", "s")
    assert (found.kind, found.state, found.model_extra) == ("new_kind", "new_state", {"newField": 1})


def test_no_proxy_variable_or_cookie_changes_a_request(connect, server, monkeypatch):
    # As a proxy, the server would be asked for a whole URL.
    for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "GODMODE_URL"):
        monkeypatch.setenv(name, server.url)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("GODMODE_KEY", "first\n")
    server.answers = [(200, FOLLOWED, {"set-cookie": "a=b"}), ok(FOLLOWED)]
    client = connect()
    client.get("t")
    client.with_options(key="second").get("t")
    assert [(path, headers["authorization"], headers["cookie"]) for path, headers in server.requests] == [
        ("/v1/tasks/t", "Bearer first", None),
        ("/v1/tasks/t", "Bearer second", None),
    ]


def test_bad_settings_are_refused_without_showing_secrets(connect, server):
    for url in ("127.0.0.1:4700", "ftp://127.0.0.1", "http://", "http://me:hunter2@127.0.0.1"):
        with pytest.raises(ValueError, match="URL") as raised:
            connect(url)
        assert "hunter2" not in str(raised.value)
    with pytest.raises(ValueError, match="with a unit"):
        connect(server.url, retry_for=30)
    with pytest.raises(ApiError, match="authorization") as raised:
        connect(server.url, "hunter2\nx").get("t")
    assert "hunter2" not in str(raised.value)
    assert server.requests == []


def test_the_transport_is_imported_without_the_models():
    code = "import sys, godmode.client.transport; print('godmode.client.models' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], env=ENV, text=True) == "False\n"
