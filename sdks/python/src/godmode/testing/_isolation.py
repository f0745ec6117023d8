"""Makes the test's process like a host for one trial, and then puts it back as it was."""

import asyncio
import contextvars
import sys
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from typing import TypeVar
from unittest.mock import patch

from .._process.output import Output
from .._runtime.coroutines import abandon
from .._runtime.loop import AgentLoop
from .._runtime.replacements import REPLACEMENTS
from ._providers import providers_refused

T = TypeVar("T")

_lock = threading.Lock()
"""What a trial changes belongs to the whole process, so trials in several threads take turns."""
_is_in_trial = contextvars.ContextVar("godmode trial", default=False)


@dataclass
class TrialProcess:
    output: Output
    mistakes: list[Exception] = field(default_factory=list)
    """The test's own, which no `except` in the agent may hide."""

    def raise_mistake(self) -> None:
        if self.mistakes:
            raise self.mistakes[0]


Work = Callable[[TrialProcess], Coroutine[object, object, T]]


def run_isolated(work: Work[T], *, live_models: bool) -> T:
    """On the caller's thread if it can be, since a host runs handlers on the thread that imported them."""
    if _is_in_trial.get():
        raise RuntimeError("try_agent cannot be called inside a trial. Give the other agent in `children`.")
    context = contextvars.copy_context()
    context.run(_is_in_trial.set, True)
    with _lock:
        if asyncio._get_running_loop() is None:
            return context.run(_run, work, live_models)
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(context.run, _run, work, live_models).result()


def _run(work: Work[T], live_models: bool) -> T:
    out, err = sys.stdout, sys.stderr
    with ExitStack() as stack:
        output = Output(lambda level, text, _: print(text, file=out if level == "info" else err))
        process = TrialProcess(stack.enter_context(closing(output)))
        if not live_models:
            stack.enter_context(providers_refused(process.mistakes))
        for module, name, replacement in REPLACEMENTS:
            stack.enter_context(patch.object(module, name, replacement))
        stack.callback(_close, loop := AgentLoop())
        # The runner turns Ctrl-C into a cancel of what it runs, which a handler cannot take for its own failure.
        runner = asyncio.Runner(loop_factory=lambda: loop)
        trial = loop.create_task(work(process))
        while not trial.done():
            # asyncio lets it out of any task, which has it as its exception all the same.
            with suppress(SystemExit):
                runner.run(asyncio.tasks.wait([trial]))
        return trial.result()


def _close(loop: AgentLoop) -> None:
    """As a host exits. To cancel the tasks that are left, as asyncio does, would run a parked handler's `finally`."""
    abandon(asyncio.all_tasks(loop))
    loop.threads.shutdown(wait=False, cancel_futures=True)
    loop.close()
