"""What the test kit does, and does not do, to the process of the test."""

import asyncio
import logging
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import anthropic
import httpx
import httpx2
import openai
import pydantic_ai
import pytest

import godmode
from godmode import agent
from godmode.testing import TrialError, try_agent

HELLO = [{"role": "user", "content": "Hello"}]


@agent
async def double(n: int, ctx) -> int:
    await ctx.sleep("nap", "1d")
    return await ctx.step("double", lambda: n * 2)


def state_of_process():
    sending = (httpx.HTTPTransport.handle_request, httpx2.AsyncHTTPTransport.handle_async_request)
    output = (sys.stdout, sys.stderr, logging.getLogger().level, logging.Logger.callHandlers)
    return asyncio.wait, dict(os.environ), signal.getsignal(signal.SIGINT), sys.get_asyncgen_hooks(), sending, output


def test_leaves_the_process_as_it_was(monkeypatch):
    monkeypatch.setenv("GEMINI_API_KEY", "mine")
    before = state_of_process()
    assert try_agent(double, 1).output == 2
    with pytest.raises(TrialError):
        try_agent(double, 1, signals={"unused": 1})
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda n: try_agent(double, n).output, range(4))) == [0, 2, 4, 6]
    assert state_of_process() == before


def test_works_inside_a_running_loop():
    async def main():
        loop = asyncio.get_running_loop()
        output = try_agent(double, 2).output
        await asyncio.sleep(0)
        return output, asyncio.get_running_loop() is loop

    assert asyncio.run(main()) == (4, True)


def test_a_trial_inside_a_trial_is_refused():
    outer = agent(name="outer")(lambda: try_agent(double, 1))
    assert "inside a trial" in try_agent(outer).error.message


def test_an_exit_in_a_handlers_task_fails_only_the_task():
    async def leave():
        sys.exit(3)

    @agent
    async def exits():
        await asyncio.create_task(leave())

    assert "sys.exit(3)" in try_agent(exits).error.message


def run_script(code):
    env = {**os.environ, "PYTHONPATH": str(Path(godmode.__file__).parents[1])}
    return subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("knows_header", [True, False])
def test_a_parked_handlers_finally_never_runs(knows_header):
    result = run_script(f"""
import asyncio, contextlib, gc, os
from godmode import agent
from godmode._runtime import coroutines
from godmode.testing import try_agent

coroutines._KNOWS_HEADER &= {knows_header}

@contextlib.asynccontextmanager
async def held(write=os.write):
    try:
        yield
    finally:
        write(1, b"released")

async def wait(ctx, name, write=os.write):
    try:
        async with held():
            await ctx.wait_for(name)
    finally:
        write(1, b"finally")

@agent
async def waits(ctx):
    await ctx.sleep("nap", "1s")
    await asyncio.gather(wait(ctx, "a"), wait(ctx, "b"))

print(try_agent(waits, cancel_at="a").state)
gc.collect()
""")
    assert (result.stdout, result.stderr) == ("cancelled\n", "")


def test_ctrl_c_stops_the_trial_and_is_not_retried():
    result = run_script("""
import asyncio, os, signal
from godmode import agent
from godmode.testing import try_agent

signal.signal(signal.SIGINT, signal.default_int_handler)

@agent
async def interrupted():
    os.write(1, b"ran ")
    signal.raise_signal(signal.SIGINT)
    await asyncio.Event().wait()

try:
    try_agent(interrupted)
except KeyboardInterrupt:
    print("stopped")
""")
    assert result.stdout == "ran stopped\n"


@pytest.fixture
def provider():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["content-length"]))
            server.paths.append(self.path)
            self.send_response(200)
            self.send_header("content-type", "application/json")
            self.end_headers()
            self.wfile.write(b"{}")

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.paths, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_a_client_that_was_made_before_reaches_no_provider(provider):
    gpt = openai.OpenAI(base_url=f"{provider.url}/v1", api_key="key")
    claude = anthropic.AsyncAnthropic(base_url=provider.url, api_key="key")
    calls = [
        lambda: gpt.responses.create(model="m", input="Hello"),
        lambda: claude.messages.create(model="m", max_tokens=1, messages=HELLO),
        lambda: httpx.post(f"{provider.url}/v1/chat/completions", json={}, trust_env=False),
    ]

    @agent
    async def asks(index: int):
        with suppress(Exception):
            await calls[index]()

    for index in range(len(calls)):
        with pytest.raises(TrialError, match="called a model"):
            try_agent(asks, index)
    assert provider.paths == []
    try_agent(asks, 2, live_models=True)
    assert provider.paths == ["/v1/chat/completions"]


def test_other_requests_go_through_and_no_real_key_is_seen(provider, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "real")
    monkeypatch.setenv("OPENAI_BASE_URL", provider.url)

    @agent
    def posts():
        httpx.post(f"{provider.url}/surveys/1/responses", json={}, trust_env=False)
        client = openai.OpenAI()
        return [client.api_key, client.base_url.host, client.base_url.port == provider.server_port]

    assert try_agent(posts).output == ["godmode-placeholder-key", "127.0.0.1", False]
    assert provider.paths == ["/surveys/1/responses"]


def test_a_frameworks_own_model_is_refused():
    @agent
    async def support(prompt: str) -> str:
        return (await pydantic_ai.Agent("openai:gpt-4o").run(prompt)).output

    with pytest.raises(TrialError, match=r"called a model at 127\.0\.0\.1"):
        try_agent(support, "Refund me")
