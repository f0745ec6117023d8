import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, NoReturn

from .._journal.outcomes import failure
from .._runtime.executor import Attempt
from .._wire import Outcome
from ..definition import Agent
from .lifecycle import Lifecycle

if TYPE_CHECKING:
    from ..client import AsyncClient


async def run_once(agent: Agent[object, object], attempt: Attempt, open_client: "Callable[[], AsyncClient]") -> Outcome:
    """For a process that runs one attempt. It is fresh, so the agent's `start` and `stop` are called too."""
    lifecycle = Lifecycle(agent, open_client)
    problem = await lifecycle.start()
    outcome = failure("agent_error", problem, retryable=True) if problem else await attempt.run(agent)
    if problem := await lifecycle.stop():
        print(problem, file=sys.stderr)
    return outcome


def run_forever(loop: asyncio.AbstractEventLoop) -> NoReturn:
    """End the process by `os._exit`. Python's own shutdown would run the `finally` blocks of a parked handler."""
    asyncio.set_event_loop(loop)
    while True:
        # asyncio lets these out of any task, which has them as its exception all the same.
        with suppress(SystemExit, KeyboardInterrupt):
            loop.run_forever()
