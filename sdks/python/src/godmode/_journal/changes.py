"""A replay skips a step's function, and so would lose what that has changed in the handler's data."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from .._durations import Duration
from .._options import Retry
from .._runtime.loop import call
from .._runtime.scope import running_step
from .outcomes import diverged
from .steps import Steps


@dataclass
class ResultWithChanges:
    """Recorded in place of the result of a step during which the data changed."""

    result: object
    changes: dict[str, str]
    """The digest that each changed part had afterwards, which is empty for one that was removed."""


class Watch(Protocol):
    def snapshot(self) -> dict[str, str]:
        """A digest of each part of the data, by the part's name."""

    def is_handlers(self, part: str) -> bool:
        """Whether each run of the handler makes the part anew. It is asked only once that has changed."""

    def describe_loss(self, part: str) -> str: ...


def result_in(recorded: object) -> object:
    return recorded.result if isinstance(recorded, ResultWithChanges) else recorded


async def run_watched(
    steps: Steps,
    name: str,
    function: Callable[..., object],
    args: tuple[object, ...],
    watch: Watch | None,
    retry: Retry | None,
    timeout: Duration | None,
    undo: Callable[..., object] | None,
) -> object:
    """A replay stops as diverged if it lacks a change that the step made."""
    if not watch or running_step() or not callable(function) or not (undo is None or callable(undo)):
        return result_in(await steps.run(name, function, *args, retry=retry, timeout=timeout, undo=undo))
    replay = steps.journal.replay
    before: dict[str, str] | None = None

    async def work() -> object:
        nonlocal before
        # Only at the first try, since what a failed one has changed is lost too.
        before = watch.snapshot() if before is None else before
        given = replay.given
        result = await call(function, *args)
        changes = {part: now for part, now in _changes(before, watch.snapshot()).items() if watch.is_handlers(part)}
        # After another result, the handler itself may have made the change.
        if changes and replay.given == given:
            steps.log(watch.describe_loss(next(iter(changes))))
        return ResultWithChanges(result, changes) if changes else result

    async def undo_work(recorded: object) -> None:
        assert undo
        await call(undo, result_in(recorded))

    vars(work)["__wrapped__"] = function
    record = None if steps.journal.is_read_only else replay.records.get(name)
    may_lack = record and record.get("rule") != "skipped" and ResultWithChanges.__name__ in record.get("result", "")
    at_request = watch.snapshot() if may_lack else None
    recorded = await steps.run(name, work, retry=retry, timeout=timeout, undo=undo and undo_work)
    if at_request is not None and isinstance(recorded, ResultWithChanges):
        now = watch.snapshot()
        for part, digest in recorded.changes.items():
            # What changes in the replay too was changed by the handler, beside the step.
            if now.get(part, "") != digest and now.get(part) == at_request.get(part):
                await steps.fail(diverged(name, watch.describe_loss(part)))
    return result_in(recorded)


def _changes(before: dict[str, str], after: dict[str, str]) -> dict[str, str]:
    return {part: after.get(part, "") for part in before | after if before.get(part) != after.get(part)}
