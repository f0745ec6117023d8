"""The event loop that agents run on. It tells each attempt what its code has set going."""

import asyncio
import contextvars
import functools
import inspect
import weakref
from collections.abc import Callable, Coroutine
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar, TypeVarTuple

from . import timers
from .replacements import REPLACEMENTS
from .scope import SCOPE, Scope

if TYPE_CHECKING:
    from .executor import Attempt

T = TypeVar("T")
Args = TypeVarTuple("Args")

_MAX_THREADS = 512
"""asyncio's own pool has a handful, and a host's attempts would wait for one another's blocking steps."""

_ATTEMPTS: "weakref.WeakKeyDictionary[asyncio.Task[object], weakref.ref[Attempt]]" = weakref.WeakKeyDictionary()


def _scope_in(context: contextvars.Context | None) -> Scope | None:
    return SCOPE.get() if context is None else context.get(SCOPE)


class AgentLoop(asyncio.SelectorEventLoop):
    def __init__(self) -> None:
        super().__init__()
        self.threads = ThreadPoolExecutor(_MAX_THREADS, thread_name_prefix="godmode")
        self.set_task_factory(_create_task)  # type: ignore[arg-type]
        for module, name, replacement in REPLACEMENTS:
            setattr(module, name, replacement)

    def call_soon(
        self, callback: Callable[[*Args], object], *args: *Args, context: contextvars.Context | None = None
    ) -> asyncio.Handle:
        if (scope := _scope_in(context)) and scope.activity:
            # This is how asyncio sets a timeout whose time has passed already.
            if getattr(callback, "__name__", None) == "_on_timeout":
                return self.call_at(self.time(), callback, *args, context=context)
            scope.activity.callbacks += 1
        return super().call_soon(callback, *args, context=context)

    def call_at(
        self, when: float, callback: Callable[[*Args], object], *args: *Args, context: contextvars.Context | None = None
    ) -> asyncio.TimerHandle:
        activity = scope.activity if (scope := _scope_in(context)) else None
        if not activity or not timers.is_waited_for(callback):
            return super().call_at(when, callback, *args, context=context)
        context = contextvars.copy_context() if context is None else context
        timer: timers.Timer
        handle = super().call_at(when, lambda: activity.timers.on_due(timer), context=contextvars.Context())
        task, run = asyncio.current_task(self), functools.partial(context.run, callback, *args)
        sleeper, number = task if timers.is_sleep(callback) else None, activity.numbers.get(task) if task else None
        timer = timers.Timer(handle, when - self.time(), sleeper, number, timers.is_caller_own(), run)
        activity.timers.add(timer)
        return handle

    def run_in_executor(self, executor: Executor | None, func: Callable[[*Args], T], *args: *Args) -> asyncio.Future[T]:
        # So that a thread's logs and model calls belong to its attempt, as they do with `asyncio.to_thread`.
        work = functools.partial(func, *args)
        job = executor.submit(work) if executor else self.threads.submit(contextvars.copy_context().run, work)
        future = asyncio.wrap_future(job, loop=self)
        if scope := SCOPE.get():
            attempt, _, activity, step = scope

            def release() -> None:
                attempt.running.release(step)
                if activity:
                    activity.threads -= 1

            def note_end(_: object) -> None:
                with suppress(RuntimeError):  # The loop has closed.
                    self.call_soon_threadsafe(release)

            attempt.running.hold(step)
            if activity:
                activity.threads += 1
            job.add_done_callback(note_end)
        return future


def _create_task(
    loop: AgentLoop,
    coroutine: Coroutine[object, object, object],
    *,
    context: contextvars.Context | None = None,
    name: str | None = None,
    eager_start: bool | None = None,
) -> asyncio.Task[object]:
    task = asyncio.Task(coroutine, loop=loop, context=context, name=name)
    if scope := _scope_in(context):
        _ATTEMPTS[task] = weakref.ref(scope.attempt)
        if scope.activity:
            scope.activity.add_task(task)
    return task


def attempt_of(task: asyncio.Task[object] | None) -> "Attempt | None":
    """For another thread, which cannot read the task's context."""
    reference = _ATTEMPTS.get(task) if task else None
    return reference() if reference else None


async def call(function: Callable[..., object], *args: object) -> object:
    """Calls any function, and awaits what it gives if that can be awaited. One that may block runs in a thread."""
    if inspect.iscoroutinefunction(function):
        return await function(*args)
    result = await asyncio.to_thread(_call_blocking, function, *args)
    return await result if inspect.isawaitable(result) else result


def _call_blocking(function: Callable[..., object], *args: object) -> object:
    try:
        return function(*args)
    except StopIteration as error:
        # A future cannot hold it, and would never end.
        raise RuntimeError("The function raised StopIteration.") from error
