"""Finds the code that blocks the event loop, which stops every attempt in the process."""

import asyncio
import contextvars
import threading
import time
from collections.abc import Callable

from .._runtime.executor import Attempt
from .._runtime.loop import attempt_of
from .._runtime.own_code import place_of_main_thread

_BLOCKED_SECONDS = 3
_CHECK_SECONDS = 0.5


def watch(
    loop: asyncio.AbstractEventLoop,
    on_blocked: Callable[[Attempt | None, str], None],
    on_free: Callable[[], None],
) -> None:
    """Both are called in another thread. `on_blocked` gets the attempt that is to blame, if one is, and a message."""

    def run() -> None:
        while True:
            time.sleep(_CHECK_SECONDS)
            turned = threading.Event()
            loop.call_soon_threadsafe(turned.set, context=contextvars.Context())
            if not turned.wait(_BLOCKED_SECONDS):
                attempt = attempt_of(asyncio.current_task(loop))
                on_blocked(attempt, _describe_block(attempt))
                turned.wait()
                on_free()

    threading.Thread(target=run, name="godmode-watchdog", daemon=True).start()


def _describe_block(attempt: Attempt | None) -> str:
    place = place_of_main_thread()
    where = f", at {place[0]}:{place[1]}" if place else ""
    remedy = "Move that work into a step's function that is not `async`, or into asyncio.to_thread."
    who = f'The agent "{attempt.assignment["task"]["agent"]}"' if attempt else "Code outside any task"
    return f"{who} has blocked the event loop for {_BLOCKED_SECONDS}s{where}. {remedy}"
