import math
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import NamedTuple

from ._results import TrialError


class WaitResult(NamedTuple):
    outcome: str
    value: object = None
    after_ms: float = 0


Resolve = Callable[[WaitResult], None]


@dataclass(eq=False)
class OpenWait:
    name: str
    kind: str
    ends_at: float = math.inf
    """On the simulated clock. Infinite while nothing is known to end it."""
    end: Callable[[], None] = lambda: None


class Scheduler:
    """
    Runs a trial's attempts one at a time, so that every run takes the same course. When no task can run, it moves the
    simulated clock to the wait that ends first. It ends one wait at a time, so that every replay is tried.
    """

    def __init__(self) -> None:
        self.now = 0.0
        self.waits: dict[OpenWait, None] = {}
        self.ready: deque[Callable[[], Awaitable[None]]] = deque()

    async def run_until_idle(self) -> None:
        await self.run_until(math.inf, lambda: False)
        if self.waits:
            names = '", "'.join(wait.name for wait in self.waits if wait.kind in ("signal", "approval"))
            raise TrialError(f'The task would wait for ever for "{names}". Add it to `signals` or `approvals`.')

    async def run_until(self, time: float, must_stop: Callable[[], bool]) -> None:
        while not must_stop():
            if self.ready:
                await self.ready.popleft()()
                continue
            first = min(self.waits, key=lambda wait: wait.ends_at, default=None)
            if not first or first.ends_at >= time:
                return
            self.now = max(self.now, first.ends_at)
            first.end()
