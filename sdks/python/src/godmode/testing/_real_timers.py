"""An asyncio timer keeps an attempt from parking. Meanwhile other tasks must run, and waits end, as on a server."""

import asyncio
import contextvars
from collections.abc import Callable

from .._runtime.timers import Timer
from ._scheduler import Scheduler


class RealTimers:
    """Keeps the simulated clock in step with one attempt's timers."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._context = contextvars.copy_context()
        self._due: dict[Timer, float] = {}
        """On the simulated clock."""
        self._others: asyncio.Task[None] | None = None

    def run_others_until_due(self, timers: list[Timer], has_result: Callable[[], bool]) -> None:
        if self._others and not (self._others.done() and self._others.exception() is None):
            return
        loop, scheduler = asyncio.get_running_loop(), self._scheduler
        gone_off = [due for timer, due in self._due.items() if timer.has_fired]
        scheduler.now = max([scheduler.now, *gone_off])
        self._due = {
            timer: self._due.get(timer, scheduler.now + (timer.handle.when() - loop.time()) * 1000) for timer in timers
        }
        others = scheduler.run_until(min(self._due.values()), has_result)
        self._others = loop.create_task(others, context=self._context)

    async def stopped(self) -> None:
        if self._others:
            await self._others
