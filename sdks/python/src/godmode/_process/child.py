"""The process that Python agents run in, as a host or as a runner. Its worker controls it over a pipe."""

import asyncio
import contextvars
import os
import resource
import signal
import threading
from collections import deque
from collections.abc import Coroutine
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, NotRequired, TypedDict, cast

from .._journal.outcomes import failure
from .._runtime import own_code
from .._runtime.executor import Attempt
from .._runtime.loop import AgentLoop
from .._values.recorded_errors import format_traceback
from .._wire import Assignment, Outcome, Report, StepRecord, TaskFields
from ..definition import Agent
from . import loader, tracing, watchdog
from .channel import Channel, Message
from .describe import describe
from .gateway import route_model_calls
from .host import Host
from .output import Output
from .runner import run_forever, run_once

if TYPE_CHECKING:
    from ..client import AsyncClient
    from ..client.transport import AsyncTransport

_MAX_BUFFERED_RESULT_CHARS = 1024
_LOAD_SHARE = 0.9
"""An import that hangs is reported from here, with its line, before the worker gives up."""


class _LoadRequest(TypedDict):
    bundle: str
    project: str
    timeoutMs: int
    tracing: bool
    url: str
    key: NotRequired[str]
    describe: NotRequired[bool]


class Child:
    def __init__(self, loop: AgentLoop) -> None:
        self._loop = loop
        self._channel = Channel(loop, self._handle)
        self._output = Output(self._print)
        self._agents: dict[str, Agent[object, object]] = {}
        self._attempts: dict[str, Attempt] = {}
        self._tasks: set[asyncio.Task[object]] = set()
        self._credential_notices: deque[asyncio.Event] = deque()
        self._host: Host | None = None
        self._requested: asyncio.Future[_LoadRequest] = loop.create_future()

    def run(self) -> NoReturn:
        self._load(self._loop.run_until_complete(self._requested))
        watchdog.watch(
            self._loop, self._report_blocked, lambda: self._host.report_blocked(None) if self._host else None
        )
        run_forever(self._loop)

    def _load(self, request: _LoadRequest) -> None:
        """With no loop running, since a module may call `asyncio.run` as it is imported."""
        file = Path(request["bundle"])
        seconds = request["timeoutMs"] / 1000 * _LOAD_SHARE

        def refuse(message: str, place: own_code.Place | None, stack: str = "") -> None:
            path, line = place or (str(file), 1)
            self._channel.send(
                {"type": "unloadable", "message": message, "stack": stack, "place": {"file": path, "line": line}}
            )

        slow = f"The file did not load within {seconds:.0f}s. Move slow work into the agent's `start`."
        timer = threading.Timer(seconds, lambda: refuse(slow, own_code.place_of_main_thread()))
        route_model_calls(request["url"])
        timer.start()
        try:
            agents = loader.load(file, Path(request["project"]))
            self._agents = {agent.name: agent for agent in reversed(agents)}
            if request["tracing"]:
                tracing.forward_spans(lambda span: self._channel.send({"type": "span", "span": span}))
            loaded: Message = {"type": "loaded", "descriptions": []}
            if request.get("describe"):
                loaded |= {"descriptions": [describe(agent) for agent in agents], "python": own_code.describe_process()}
            self._channel.send(loaded)
        except BaseException as error:
            refuse(loader.explain(error), own_code.place_of(error), format_traceback(error))
        finally:
            timer.cancel()

    def _handle(self, message: Message) -> None:
        attempt = self._attempts.get(cast("str", message.get("key")))
        match message["type"]:
            case "step" if attempt:
                attempt.receive(cast("StepRecord", message["step"]))
            case "run":
                self._accept(cast("Assignment", message["assignment"]))
            case "abort" if attempt:
                attempt.abort(str(message["why"]))
            case "credential noted":
                self._credential_notices.popleft().set()
            case "load":
                self._requested.set_result(cast("_LoadRequest", message))
            case "start":
                self._start(cast("list[dict[str, str | int]]", message["agents"]))
            case "stop":
                self._spawn(self._stop())

    def _start(self, agents: list[dict[str, str | int]]) -> None:
        host = self._host = Host(self._channel.send, self._open_client)
        for each in agents:
            if agent := self._agents.get(str(each["name"])):
                self._spawn(host.supervise(agent, int(each["healthEvery"]) / 1000, has_siblings=len(agents) > 1))
            else:
                self._channel.send({"type": "broken", "why": _no_longer_defined(each["name"])})

    def _accept(self, assignment: Assignment) -> None:
        key = _key_of(assignment)

        def send(report: Report) -> None:
            # To run a small step again that took under 1 ms costs less than to send it alone.
            is_slight = report["type"] == "step" and cast("float", report["ms"]) < 1
            can_wait = is_slight and len(cast("str", report["result"])) < _MAX_BUFFERED_RESULT_CHARS
            (self._channel.send_soon if can_wait else self._channel.send)(
                {"type": "message", "key": key, "message": report}
            )

        def on_begin() -> None:
            self._channel.send({"type": "began", "key": key})

        on_credential = partial(self._announce_credential, key)
        attempt = Attempt(assignment, send, lambda: self._transport, on_credential=on_credential, on_begin=on_begin)
        self._attempts[key] = attempt
        self._spawn(self._run(key, attempt))

    async def _run(self, key: str, attempt: Attempt) -> None:
        name, host = attempt.assignment["task"]["agent"], self._host
        tracing.enter_trace(attempt.assignment["traceparent"])
        usage = resource.getrusage(resource.RUSAGE_SELF)
        if host:
            host.note_began()
        outcome: Outcome
        if not (agent := self._agents.get(name)):
            outcome = failure("agent_error", _no_longer_defined(name), retryable=True)
        else:
            outcome = await (
                attempt.run(agent) if host else run_once(agent, attempt, lambda: self._open_client(attempt))
            )
        for line in self._output.unfinished_lines(attempt):
            self._channel.send({"type": "message", "key": key, "message": {"type": "log", "message": line}})
        end: Message = {"type": "end", "key": key, "outcome": outcome, "lingers": attempt.lingers_after(outcome)}
        self._channel.send(end if host else {**end, "usage": _usage_since(usage)})
        del self._attempts[key]
        if host:
            host.note_ended()
            if end["lingers"] or attempt.aborted_for:
                self._spawn(host.watch_abandoned(asyncio.gather(attempt.stopped(), attempt.handler_stopped())))
        if end["lingers"]:
            await attempt.stopped()
            self._channel.send({"type": "stopped", "key": key})

    async def _stop(self) -> NoReturn:
        for problem in await self._host.stop() if self._host else ():
            self._print("warn", problem, None)
        os._exit(0)

    def _report_blocked(self, attempt: Attempt | None, why: str) -> None:
        if attempt:
            self._channel.send(
                {"type": "message", "key": _key_of(attempt.assignment), "message": {"type": "log", "message": why}}
            )
        if self._host:
            self._host.report_blocked(why)

    async def _announce_credential(self, key: str, value: str) -> None:
        """The worker keeps credentials out of what this process sends, so it must learn of each before the agent."""
        self._credential_notices.append(noted := asyncio.Event())
        self._channel.send({"type": "credential", "key": key, "value": value})
        await noted.wait()

    @cached_property
    def _transport(self) -> "AsyncTransport":
        from ..client.transport import AsyncTransport

        return AsyncTransport(self._requested.result()["url"], "")

    def _open_client(self, attempt: Attempt | None = None) -> "AsyncClient":
        """With the worker's key, or in a sandbox, which has none, with the attempt's token."""
        from ..client import AsyncClient

        request = self._requested.result()
        return AsyncClient(request["url"], request.get("key", attempt.assignment["token"] if attempt else ""))

    def _print(self, level: str, text: str, task: TaskFields | None) -> None:
        message: Message = {"type": "print", "level": level, "text": text}
        self._channel.send({**message, "task": {"taskId": task["id"], "traceId": task["traceId"]}} if task else message)

    def _spawn(self, work: Coroutine[object, object, object]) -> None:
        self._tasks.add(task := self._loop.create_task(work, context=contextvars.Context()))
        task.add_done_callback(self._tasks.discard)


def main() -> NoReturn:
    # A service manager may signal every process at once. The worker then drains, and stops this process itself.
    signal.signal(signal.SIGTERM, lambda *_: None)
    loop = AgentLoop()
    asyncio.set_event_loop(loop)
    Child(loop).run()


def _key_of(assignment: Assignment) -> str:
    return f"{assignment['task']['id']}_{assignment['task']['attempt']}"


def _no_longer_defined(agent: object) -> str:
    return f'The file no longer defines "{agent}" when it is loaded again.'


def _usage_since(before: resource.struct_rusage) -> dict[str, float]:
    """The worker measures the memory."""
    now = resource.getrusage(resource.RUSAGE_SELF)
    return {"cpuMs": (now.ru_utime + now.ru_stime - before.ru_utime - before.ru_stime) * 1000, "memoryBytes": 0}
