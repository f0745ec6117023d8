import asyncio
import gc
import itertools
import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from ..definition import Agent
from .channel import Message
from .lifecycle import Lifecycle

if TYPE_CHECKING:
    from ..client import AsyncClient

_ABANDONED_SECONDS = 30
"""A handler or a step that has ignored its cancel for this long is taken to run for ever."""
_LEAST_COLLECT_SECONDS = 0.25
_COLLECT_SHARE = 0.02


class Host:
    """This process in the role of a host: it keeps a file's persistent agents started and healthy."""

    def __init__(self, send: Callable[[Message], None], open_client: "Callable[[], AsyncClient]") -> None:
        self._send = send
        self._open_client = open_client
        self._lifecycles: dict[str, Lifecycle] = {}
        self._problems: dict[str, str | None] = {}
        self._is_stopping = False
        self._is_retiring = False
        self._running = 0
        self._collection: asyncio.TimerHandle | None = None
        self._collect_after = _LEAST_COLLECT_SECONDS
        # What the imports have made stays, so a collection need not look at it.
        gc.freeze()

    async def supervise(self, agent: Agent[object, object], health_every: float, *, has_siblings: bool) -> None:
        """If an agent that has siblings cannot start, only it is retried, so that the others keep serving."""

        def on_health(problem: str | None) -> None:
            self._problems[agent.name] = problem
            self._send({"type": "health", "agent": agent.name, "problem": problem})

        for tries in itertools.count():
            lifecycle = self._lifecycles[agent.name] = Lifecycle(agent, self._open_client)
            if self._is_stopping or not (why := await lifecycle.supervise(health_every, on_health)):
                return
            if not has_siblings or lifecycle.has_started:
                self._send({"type": "broken", "why": f'In "{agent.name}", {why}' if has_siblings else why})
                return
            on_health(why)
            await lifecycle.stop()
            await asyncio.sleep(min(0.1 * 2 ** min(tries, 10), 10))

    def report_blocked(self, why: str | None) -> None:
        """While the loop is blocked, tasks go to other workers. `None` says that it is free again."""
        for agent, problem in list(self._problems.items()):
            self._send({"type": "health", "agent": agent, "problem": why or problem})

    def note_began(self) -> None:
        self._running += 1

    def note_ended(self) -> None:
        self._running -= 1
        self._collection = self._collection or asyncio.get_running_loop().call_later(self._collect_after, self._collect)
        self._retire_if_due()

    async def watch_abandoned(self, stopped: Awaitable[object]) -> None:
        """Most code that ignores a cancel soon ends anyway, and a restart would lose the agents' state."""
        task = asyncio.ensure_future(stopped)
        await asyncio.wait([task], timeout=_ABANDONED_SECONDS)
        if not task.done():
            self._is_retiring = True
            self._retire_if_due()

    async def stop(self) -> list[str]:
        """Gives what went wrong."""
        self._is_stopping = True
        return [problem for problem in await asyncio.gather(*map(Lifecycle.stop, self._lifecycles.values())) if problem]

    def _collect(self) -> None:
        """What an ended attempt held lies in cycles, and Python's collector goes by their number, not their size."""
        began = time.perf_counter()
        gc.collect()
        self._collect_after = max(_LEAST_COLLECT_SECONDS, (time.perf_counter() - began) / _COLLECT_SHARE)
        self._collection = None

    def _retire_if_due(self) -> None:
        # A busy host would never come to be idle, and a retry or an undo may be waiting for it to end.
        if self._is_retiring:
            why = "A handler went on running long after its attempt was cancelled."
            self._send({"type": "retiring" if self._running else "broken", "why": why})
