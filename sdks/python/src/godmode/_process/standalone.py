"""A process that runs one attempt with no worker, given only GODMODE_URL and GODMODE_KEY."""

import asyncio
import contextvars
import os
import signal
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, cast

from .._runtime import own_code
from .._runtime.executor import Attempt
from .._runtime.loop import AgentLoop
from .._values.recorded_errors import format_traceback
from .._wire import Assignment, StepRecord, TaskFields
from ..client.errors import ApiError
from ..client.transport import FOREVER, AsyncTransport, Call, Transport
from ..definition import Agent
from . import loader, tracing, watchdog
from .exchange import Exchange
from .gateway import route_model_calls
from .output import Output
from .runner import run_forever, run_once

if TYPE_CHECKING:
    from ..client import AsyncClient

_STDERR = 2
_ENDED = 401
_EXIT_TERMINATED = 128 + signal.SIGTERM
_EXIT_FATAL = 65
_GUARDS = ("allow", "approve", "budget", "limit")
_QUIET_SECONDS = 5
"""How long the supervisor may be away at the start before that is said."""


class _Record(Assignment):
    position: int


def _say(text: str) -> None:
    """Past `sys.stderr`, which leads to the task's logs."""
    with suppress(OSError):
        os.write(_STDERR, f"{text}\n".encode(errors="backslashreplace"))


def leave(code: int, why: str | None = None) -> NoReturn:
    """Python's own shutdown would run the `finally` blocks of a parked handler, and wait for its threads."""
    if why:
        _say(why)
    os._exit(code)


def _print(_level: str, text: str, task: TaskFields | None) -> None:
    # A task's lines are in its logs already, where the supervisor has taken its credentials out.
    if not task:
        _say(text)


def _load(file: Path) -> list[Agent[object, object]]:
    project = next((folder for folder in file.parents if (folder / "pyproject.toml").exists()), Path.cwd())
    try:
        return loader.load(file, project)
    except BaseException as error:
        path, line = own_code.place_of(error) or (file, 1)
        # Last, since an attempt's error has only the last lines.
        leave(1, f"{format_traceback(error)}\n{path}:{line}: The file failed while loading: {loader.explain(error)}")


def _choose(agents: list[Agent[object, object]], name: str, file: Path) -> Agent[object, object]:
    if found := [agent for agent in agents if agent.name == name or len(agents) == 1]:
        if guards := [field for field in _GUARDS if found[0].fields.get(field)]:
            remedy = "Move that to the definition of the image or the command, which is the one that is registered."
            leave(_EXIT_FATAL, f"{file} gives its agent `{guards[0]}`, which would not be enforced. {remedy}")
        return found[0]
    if not agents:
        leave(1, f"{file} defines no agent. Decorate a handler with @godmode.agent.")
    names = ", ".join(f'"{agent.name}"' for agent in agents)
    leave(1, f'The task is for "{name}", and {file} defines {names}. Give one of them that name.')


def _read_record(transport: Transport) -> _Record:
    def read(retry_for: float | None) -> _Record:
        return cast("_Record", transport.json(Call("GET", "/v1/attempt/record", is_slow=True, retry_for=retry_for)))

    try:
        return read(_QUIET_SECONDS)
    except ApiError as error:
        if 0 < error.status < 429:
            raise
        _say(f"{error}. Trying again.")
        return read(None)


class _Standalone:
    def __init__(self, transport: Transport, record: _Record, output: Output) -> None:
        self._loop = asyncio.get_running_loop()
        self._url = transport.url
        self._output = output
        self._exchange = Exchange(transport, record["position"], self._on_step, self._on_refusal)
        self._attempt = Attempt(record, self._exchange.send, lambda: AsyncTransport(self._url, ""))

    async def run(self, agent: Agent[object, object]) -> NoReturn:
        attempt, exchange = self._attempt, self._exchange
        for number in (signal.SIGTERM, signal.SIGINT):
            self._loop.add_signal_handler(number, attempt.abort, "The process was told to stop.")
        watchdog.watch(self._loop, lambda _, why: _say(why), lambda: None)
        exchange.start()
        tracing.enter_trace(attempt.assignment["traceparent"])
        outcome = await run_once(agent, attempt, self._open_client)
        for line in self._output.unfinished_lines(attempt):
            exchange.send({"type": "log", "message": line})
        # The process is stopped once its attempt has ended. These block the loop, so no more of the handler runs.
        tracing.flush_spans()
        if attempt.aborted_for is not None:
            # Whoever stopped it knows why, and ends the attempt: as timed out, for one, or as lost with its pod.
            exchange.flush()
            leave(_EXIT_TERMINATED, attempt.aborted_for)
        try:
            exchange.end(outcome, lingers=attempt.lingers_after(outcome))
        except ApiError as error:
            if error.status != _ENDED:
                leave(1, f"The supervisor refused the attempt's outcome: {error}")
        leave(0)

    def _on_step(self, step: StepRecord) -> None:
        self._loop.call_soon_threadsafe(self._attempt.receive, step)

    def _on_refusal(self, error: ApiError) -> None:
        if error.status != _ENDED:
            leave(1, f"The supervisor refused the attempt's report: {error}")
        why = "The task was cancelled, passed its deadline or was given to another worker."
        self._loop.call_soon_threadsafe(self._attempt.abort, why)

    def _open_client(self) -> "AsyncClient":
        from ..client import AsyncClient

        return AsyncClient(self._url, self._attempt.assignment["token"])


def run_file(file: Path) -> NoReturn:
    # A container's first process would otherwise ignore it.
    signal.signal(signal.SIGTERM, lambda *_: leave(_EXIT_TERMINATED))
    try:
        transport = Transport(retry_for=FOREVER)
    except ValueError as error:
        leave(1, str(error))
    token, traceparent = os.environ["GODMODE_KEY"], os.environ.get("TRACEPARENT")
    loop = AgentLoop()
    asyncio.set_event_loop(loop)
    output = Output(_print)
    route_model_calls(transport.url)
    agents = _load(file)
    try:
        record = _read_record(transport)
    except ApiError as error:
        leave(1, f"The attempt cannot be read with this GODMODE_KEY: {error}")
    record["token"], record["traceparent"] = token, traceparent or record["traceparent"]
    agent = _choose(agents, record["task"]["agent"], file)

    async def run() -> None:
        try:
            await _Standalone(transport, record, output).run(agent)
        except BaseException as error:
            leave(1, format_traceback(error))

    _running = loop.create_task(run(), context=contextvars.Context())
    run_forever(loop)
