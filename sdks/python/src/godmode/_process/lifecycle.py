import asyncio
import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from .._durations import format_ms
from .._limits import shorten
from .._runtime.loop import call
from .._values.recorded_errors import message_of
from ..definition import Agent

if TYPE_CHECKING:
    from ..client import AsyncClient

_FAILED_CHECKS_BEFORE_RESTART = 3
_SHORTEST_CHECK = 1
_STOP_TIMEOUT = 5


class Lifecycle:
    """One run of a persistent agent, from its `start` to its `stop`. A method gives what went wrong, or `None`."""

    def __init__(self, agent: Agent[object, object], open_client: "Callable[[], AsyncClient]") -> None:
        self.has_started = False
        self._hooks = cast("dict[str, Callable[..., object]]", agent.fields)
        self._open_client = open_client
        self._is_stopping = False

    async def start(self) -> str | None:
        wants_client = "start" in self._hooks and inspect.signature(self._hooks["start"]).parameters
        problem = await self._call("start", None, *([self._open_client()] if wants_client else []))
        self.has_started = problem is None
        return problem

    async def supervise(self, every: float, on_health: Callable[[str | None], None]) -> str | None:
        """Starts the agent and checks it every so many seconds, until it needs a restart or is stopped."""
        if problem := await self.start():
            return problem
        on_health(None)
        failed_checks = 0
        while "health" in self._hooks and failed_checks < _FAILED_CHECKS_BEFORE_RESTART:
            await asyncio.sleep(every)
            problem = None if self._is_stopping else await self._call("health", max(every, _SHORTEST_CHECK))
            if self._is_stopping:
                return None
            if problem or failed_checks:
                on_health(problem)
            failed_checks = failed_checks + 1 if problem else 0
        return problem

    async def stop(self) -> str | None:
        if self._is_stopping:
            return None
        self._is_stopping = True
        return await self._call("stop", _STOP_TIMEOUT)

    async def _call(self, hook: str, limit: float | None, *args: object) -> str | None:
        if hook not in self._hooks:
            return None
        task = asyncio.create_task(call(self._hooks[hook], *args))
        await asyncio.wait([task], timeout=limit)
        if task.cancel():
            return f"{hook}() did not return within {format_ms((limit or 0) * 1000)}."
        if error := asyncio.CancelledError() if task.cancelled() else task.exception():
            return shorten(f"{hook}() raised {type(error).__name__}: {message_of(error)}")
        return "health() returned False." if hook == "health" and task.result() is False else None
