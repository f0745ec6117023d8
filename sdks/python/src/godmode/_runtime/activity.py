"""What one run of a handler is doing between its steps, as the event loop reports it."""

import asyncio
import contextvars
import itertools
from collections.abc import Callable, Iterator
from enum import Enum
from types import FrameType
from typing import TypeVar
from weakref import WeakKeyDictionary

from .._values.classes import HANDLER_FRAMES
from .coroutines import abandon, frames_of, module_locks_of
from .timers import Timers, is_caller_own

T = TypeVar("T")

_MAX_TURNS = 1000
"""A handler that polls by `asyncio.sleep(0)` never comes to rest."""

_IO_MODULES = (
    "asyncio.base_events",
    "asyncio.selector_events",
    "asyncio.streams",
    "asyncio.subprocess",
    "aiohttp",
    "anyio.to_thread",
    "httpcore",
)
_JOINS = (["asyncio.tasks"], ["asyncio.taskgroups"], ["godmode._runtime.ordering", "asyncio.queues"])
"""The modules of the innermost frames in `wait`, in a `TaskGroup` and in `as_completed`."""

_sequence = itertools.count()

TASK_ORDER: WeakKeyDictionary[asyncio.Future[object], int] = WeakKeyDictionary()
"""Rises with the time at which a task ended, or else began."""


class Work(Enum):
    NONE = "all its tasks wait for steps or for one another"
    UNKNOWN = "a task waits for a queue, a lock or a future, which may stand for work that cannot be seen"
    SEEN = "a timer, a thread, a request or a process is under way"


class Activity:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.callbacks = 0
        """How many the loop has been given to run for it."""
        self.threads = 0
        self.timers = Timers()
        self.tasks: set[asyncio.Task[object]] = set()
        self.numbers: dict[asyncio.Task[object], int] = {}
        """Of the tasks that the user's code has started, which a replay starts in the same order."""
        self._started = itertools.count()
        self.is_closed = False
        self._ended: list[asyncio.Task[object]] = []
        self._loop = loop
        self._own_context = contextvars.Context()
        self._own_context.run(HANDLER_FRAMES.set, self.frames)

    def frames(self) -> Iterator[FrameType]:
        return (frame for task in self.tasks for frame in frames_of(task))

    def add_task(self, task: asyncio.Task[object]) -> None:
        self.tasks.add(task)
        if is_caller_own():
            self.numbers[task] = next(self._started)
        TASK_ORDER[task] = next(_sequence)
        task.add_done_callback(self._note_end, context=self._own_context)

    def find_task(self, test: Callable[[FrameType], bool]) -> asyncio.Task[object] | None:
        """Another that is not cancelled, and has a frame which passes the test."""
        others = (task for task in self.tasks - {asyncio.current_task(self._loop)} if not task.cancelling())
        return next((task for task in others if any(map(test, frames_of(task)))), None)

    @property
    def shared_lock(self) -> str | None:
        """The name of a module's lock or semaphore that a task holds or waits for, by `async with`."""
        return next((name for task in self.tasks for name in module_locks_of(task)), None)

    def when_at_rest(self, callback: Callable[[], None], turns: int = 0) -> None:
        """Calls back once the handler has run all that it can, however many turns of the loop that takes."""
        self._loop.call_soon(self._check, callback, self.callbacks, turns, context=self._own_context)

    def read_at_rest(self, read: Callable[[], T]) -> asyncio.Future[T]:
        result: asyncio.Future[T] = self._loop.create_future()

        def settle() -> None:
            try:
                result.set_result(read())
            except Exception as error:
                result.set_exception(error)

        self.when_at_rest(lambda: None if result.cancelled() else settle())
        return result

    def call_later(self, seconds: float, callback: Callable[[], None]) -> asyncio.TimerHandle:
        return self._loop.call_later(seconds, callback, context=self._own_context)

    def work_before(self, time: float) -> Work:
        """A timer that is set for after `time` does not count."""
        if self.threads or any(timer.handle.when() <= time for timer in self.timers):
            return Work.SEEN
        found = {self._work_of(task) for task in self.tasks}
        return next((work for work in (Work.SEEN, Work.UNKNOWN) if work in found), Work.NONE)

    def depends_on_timer_after(self, time: float) -> bool:
        """Not on the sleep of a task that nothing awaits, whose only callback is this class's own."""
        late = (timer for timer in self.timers if timer.handle.when() > time)
        return any(not timer.sleeper or len(timer.sleeper._callbacks or ()) > 1 for timer in late)

    @property
    def unretrieved_error(self) -> BaseException | None:
        """Of a task whose result nothing has read. asyncio would only log it."""
        return next((task.exception() for task in self._ended if task._log_traceback), None)

    def close(self) -> None:
        self.is_closed = True
        self._ended.clear()

    def abandon(self) -> None:
        abandon(self.tasks)

    def _check(self, callback: Callable[[], None], callbacks: int, turns: int) -> None:
        if self.callbacks == callbacks or turns >= _MAX_TURNS:
            callback()
        else:
            self.when_at_rest(callback, turns + 1)

    def _note_end(self, task: asyncio.Task[object]) -> None:
        self.tasks.discard(task)
        self.numbers.pop(task, None)
        TASK_ORDER[task] = next(_sequence)
        if task._log_traceback and not self.is_closed:
            self._ended.append(task)

    def _work_of(self, task: asyncio.Task[object]) -> Work:
        waiter = getattr(task, "_fut_waiter", None)
        if waiter is None or (isinstance(waiter, asyncio.Task) and waiter not in self.tasks):
            return Work.SEEN
        modules = [str(frame.f_globals.get("__name__")) for frame in frames_of(task)]
        if any(module.startswith(_IO_MODULES) for module in modules):
            return Work.SEEN
        # A step, a task and what `gather` gives are futures of their own kinds.
        is_joining = type(waiter) is not asyncio.Future or modules[-1:] in _JOINS or modules[-2:] in _JOINS
        return Work.NONE if is_joining else Work.UNKNOWN
