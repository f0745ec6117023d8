import asyncio
from collections.abc import Callable

from .scope import RunningStep


class RunningSteps:
    """One attempt's step functions that have not stopped. One that blocks or ignores a cancel may outlast it."""

    def __init__(self) -> None:
        self.steps: set[RunningStep] = set()
        self._waiters: list[tuple[Callable[[], bool], asyncio.Future[None]]] = []

    def hold(self, step: RunningStep | None) -> None:
        while step:
            step.unfinished += 1
            self.steps.add(step)
            step = step.outer

    def release(self, step: RunningStep | None) -> None:
        while step:
            step.unfinished -= 1
            if step.unfinished == 0:
                self.steps.discard(step)
            step = step.outer
        for has_stopped, waiter in self._waiters:
            if has_stopped() and not waiter.done():
                waiter.set_result(None)

    async def stopped(self, step: RunningStep | None = None) -> None:
        """Waits for one step, or for all."""

        def has_stopped() -> bool:
            return step not in self.steps if step else not self.steps

        if has_stopped():
            return
        entry = (has_stopped, asyncio.get_running_loop().create_future())
        self._waiters.append(entry)
        try:
            await entry[1]
        finally:
            self._waiters.remove(entry)
