"""The task of bench/task.mjs."""

import itertools
import os

SLOTS = 100
ANNOUNCE_EVERY = 100

_handled = itertools.count(1)


def handle(number: int) -> dict[str, int]:
    if (handled := next(_handled)) % ANNOUNCE_EVERY == 0:
        # Not `print`, which God Mode would store in the task's log.
        os.write(1, f"handled {handled}.\n".encode())
    return {"number": number}


async def work_async(step: int) -> dict[str, int]:
    return {"step": step}


def work_sync(step: int) -> dict[str, int]:
    return {"step": step}
