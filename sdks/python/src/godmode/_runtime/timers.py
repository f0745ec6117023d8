"""The timers that a handler has set between its steps."""

import asyncio
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import FrameType

from .own_code import is_own

_SLEEPS = {"_set_result_unless_cancelled"}
_WAITED_FOR = _SLEEPS | {"_on_timeout", "_release_waiter", "_timeout"}
"""The callbacks of asyncio's and AnyIO's timers. A library's other timers keep house, and no handler waits for them."""


@dataclass(eq=False)
class Timer:
    handle: asyncio.TimerHandle
    seconds: float
    sleeper: asyncio.Task[object] | None
    """`None` for a timeout."""
    task: int | None
    """The number of the task that has set it, among those that the user's code has started."""
    is_own: bool
    """The user's code has set it, and not a library."""
    run: Callable[[], object]
    index: int = 0
    """How many own timers its task had set before."""
    has_fired: bool = False


def is_waited_for(callback: object) -> bool:
    return getattr(callback, "__name__", None) in _WAITED_FOR


def is_sleep(callback: object) -> bool:
    return getattr(callback, "__name__", None) in _SLEEPS


def is_caller_own() -> bool:
    """A task of asyncio's own coroutine, as in `create_task(sleep(1))`, has no caller, and counts as the user's."""
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code is not asyncio.Handle._run.__code__:
        if not str(frame.f_globals.get("__name__")).startswith(("asyncio", "godmode.")):
            return is_own(frame.f_code.co_filename)
        frame = frame.f_back
    return True


class Timers:
    def __init__(self) -> None:
        self.on_due: Callable[[Timer], None] = self.fire
        self._timers: dict[Timer, None] = {}
        self._prune_at = 16
        self._counts: Counter[int | None] = Counter()

    def __iter__(self) -> Iterator[Timer]:
        """Those that have neither fired nor been cancelled, in the order in which they were set."""
        return (timer for timer in self._timers if not timer.handle.cancelled())

    def add(self, timer: Timer) -> None:
        if len(self._timers) >= self._prune_at:
            self._timers = dict.fromkeys(self)
            self._prune_at = 2 * len(self._timers) + 16
        timer.index = self._counts[timer.task]
        self._counts[timer.task] += timer.is_own
        self._timers[timer] = None

    def fire(self, timer: Timer) -> None:
        if not timer.handle.cancelled():
            timer.handle.cancel()
            timer.has_fired = True
            timer.run()
