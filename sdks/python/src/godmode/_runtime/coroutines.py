"""Looks into suspended coroutines, and drops them without running any more of their code."""

import asyncio
import ctypes
import gc
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from types import AsyncGeneratorType, CoroutineType, FrameType, GeneratorType, MethodType

_SUSPENDABLE = (CoroutineType, AsyncGeneratorType, GeneratorType)
_LOCKS = (asyncio.Lock, asyncio.Semaphore, asyncio.BoundedSemaphore)
_WRAPPERS = {"async_generator_asend", "async_generator_athrow", "anext_awaitable", "coroutine_wrapper"}


def frames_of(task: asyncio.Task[object]) -> Iterator[FrameType]:
    """From the task's own coroutine to the one that is waiting."""
    return (frame for _, frame in _chain_of(task))


def module_locks_of(task: asyncio.Task[object]) -> Iterator[str]:
    for coroutine, frame in _chain_of(task):
        # A `with` block keeps the exit of its manager on the frame's stack.
        managers = [each.__self__ if type(each) is MethodType else each for each in gc.get_referents(coroutine)]
        for lock in (each for each in managers if type(each) in _LOCKS):
            if sum(each is lock for each in managers) > sum(each is lock for each in frame.f_locals.values()):
                yield from (name for name, each in frame.f_globals.items() if each is lock)


def _chain_of(task: asyncio.Task[object]) -> Iterator[tuple[object, FrameType]]:
    link: object = task.get_coro()
    while True:
        if isinstance(link, CoroutineType):
            frame, awaited = link.cr_frame, link.cr_await
        elif isinstance(link, AsyncGeneratorType):
            frame, awaited = link.ag_frame, link.ag_await
        elif isinstance(link, GeneratorType):
            frame, awaited = link.gi_frame, link.gi_yieldfrom
        elif type(link).__name__ in _WRAPPERS:
            frame, awaited = None, next(iter(gc.get_referents(link)), None)
        else:
            return
        if frame:
            yield link, frame
        link = awaited


class _CollectorHeader(ctypes.Structure):
    """What CPython keeps in front of each object that its collector tracks."""

    _fields_ = (("next", ctypes.c_size_t), ("is_finalized", ctypes.c_size_t, 1))


_KNOWS_HEADER = (
    sys.implementation.name == "cpython"
    and sys.version_info < (3, 15)
    and "t" not in getattr(sys, "abiflags", "")
    and sys.byteorder == "little"
)

_kept: list[object] = []
if sys.implementation.name == "cpython":
    # So that not even the interpreter's exit collects them.
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(_kept))


def abandon(tasks: Iterable[asyncio.Task[object]]) -> None:
    """
    Python closes a coroutine that it collects by raising `GeneratorExit` in it, which would run a parked handler's
    `finally` blocks. It finalizes an object only once, and so frees quietly one that is marked as finalized. There is
    no API for that mark. Where its place is not known, the tasks are kept, which costs only memory.
    """
    if not _KNOWS_HEADER:
        _kept.extend(tasks)
        return
    for each in _finalizable_in(tasks):
        # One write of a bit field, so that no other thread can start a collection halfway.
        _CollectorHeader.from_address(id(each) - ctypes.sizeof(_CollectorHeader)).is_finalized = 1


def _finalizable_in(tasks: Iterable[asyncio.Task[object]]) -> Iterator[object]:
    """The tasks, their coroutines, and the generators that these are iterating or have entered by `with`."""
    queue: deque[tuple[object, bool]] = deque((task, False) for task in tasks)
    seen: dict[int, object] = {}
    while queue:
        found, is_in_contextlib = queue.popleft()
        if id(found) in seen:
            continue
        seen[id(found)] = found
        cls = type(found)
        if isinstance(found, asyncio.Task):
            yield found
            queue.append((found.get_coro(), False))
        elif cls in _SUSPENDABLE or cls is MethodType or cls.__name__ in _WRAPPERS:
            if cls in _SUSPENDABLE:
                yield found
            queue.extend((each, False) for each in gc.get_referents(found) if not isinstance(each, asyncio.Task))
        elif hasattr(cls, "__exit__") or hasattr(cls, "__aexit__"):
            fields = getattr(found, "__dict__", {}).values()
            queue.extend(
                (each, cls.__module__ == "contextlib") for each in fields if not isinstance(each, asyncio.Task)
            )
        elif is_in_contextlib and isinstance(found, deque | tuple):
            # An exit stack's callbacks.
            queue.extend((each, True) for each in found)
