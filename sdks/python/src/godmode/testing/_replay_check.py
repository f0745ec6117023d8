import asyncio
from typing import cast

from .._runtime.executor import Attempt
from .._runtime.handler_run import HandlerRun
from .._runtime.handlers import run_handler
from ..client.transport import AsyncTransport
from ._task import SIMULATED_TIME, StoredTask

_SPARE_SECONDS = 3
"""A replay gets this, and twice the time that its task took."""
_UNCHECKED_CODES = ("cancelled", "timeout", "step_conflict")
"""A task that ended so was cut off, or has already been told what is wrong with its steps."""


async def check_replay(task: StoredTask, api: AsyncTransport) -> None:
    """Replays a task that has ended, and raises if that takes another path. No step's function runs."""
    assignment, seconds = task.assignment, _SPARE_SECONDS + 2 * task.ran_for
    if task.spec.origin or not assignment["steps"] or (task.error and task.error["code"] in _UNCHECKED_CODES):
        return
    assignment["timeoutMs"] = seconds * 1000
    # Of changed code, the journal also reports an exception that comes before the end of the record.
    assignment["past"]["code"] = "changed"
    attempt = Attempt(assignment, lambda _: None, lambda: api, timing=SIMULATED_TIME)
    attempt.reporter.is_replaying = lambda: True
    run = HandlerRun(attempt, assignment, undoing=HandlerRun(attempt, assignment))
    await asyncio.wait([run.start(lambda: run_handler(task.spec.agent.definition, run))], timeout=seconds)
    if run.steps.losses:
        run.journal.end({"kind": "lost"})
        raise task.divergence(run.steps.losses[0].message)
    if not run.ended.done():
        missing = run.journal.replay.first_unasked
        run.journal.end({"kind": "lost"})
        if missing:
            raise task.divergence(f'The handler never reached the recorded step "{missing.name}".')
    outcome = run.ended.result()
    if outcome["kind"] == "diverged":
        raise task.divergence(outcome["message"])
    if "divergence" in outcome and not task.error:
        parts = cast("dict[str, dict[str, str]]", outcome)
        error = parts["error"].get("stack", parts["error"]["message"])
        raise task.divergence(f"{parts['divergence']['message']} It raised:\n{error}")
