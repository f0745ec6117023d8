"""A replay skips a step's function, and so would lose what that has changed in the data that it was given."""

import hashlib
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

from .._durations import Duration
from .._options import Retry
from .._runtime.loop import call
from .._runtime.scope import running_step
from .._values.instances import fields_of
from .._values.plain import WRITTEN_AS_TEXT
from .outcomes import diverged
from .steps import Steps

_WATCHED_PARTS = 2000
"""Of one argument, so that a large one costs each step no more than a small one."""


@dataclass
class ResultWithChanges:
    """Recorded in place of the result of a step during which the data changed."""

    result: object
    changes: dict[str, str]
    """The digest that each changed part had afterwards."""


@dataclass
class Watch:
    snapshot: Callable[[], dict[str, str]]
    describe_loss: Callable[[Sequence[str]], str]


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

    async def work() -> object:
        before = watch.snapshot()
        result = await call(function, *args)
        after = watch.snapshot()
        changes = {part: after.get(part, "") for part in sorted(before | after) if before.get(part) != after.get(part)}
        if changes:
            steps.log(watch.describe_loss(list(changes)))
        return ResultWithChanges(result, changes) if changes else result

    async def undo_work(recorded: object) -> None:
        assert undo
        await call(undo, result_in(recorded))

    vars(work)["__wrapped__"] = function
    record = None if steps.journal.is_read_only else steps.journal.replay.records.get(name)
    recorded = await steps.run(name, work, retry=retry, timeout=timeout, undo=undo and undo_work)
    if record and record.get("rule") != "skipped" and isinstance(recorded, ResultWithChanges):
        now = watch.snapshot()
        if lost := [part for part, digest in recorded.changes.items() if now.get(part, "") != digest]:
            await steps.fail(diverged(name, watch.describe_loss(lost)))
    return result_in(recorded)


def watch_arguments(name: str, args: tuple[object, ...]) -> Watch | None:
    watched = {str(place): each for place, each in enumerate(args, 1) if _parts_of(each) is not None}

    def snapshot() -> dict[str, str]:
        texts = {place: repr(list(itertools.islice(_walk(each), _WATCHED_PARTS))) for place, each in watched.items()}
        return {place: hashlib.sha256(text.encode()).hexdigest()[:12] for place, text in texts.items()}

    def describe_loss(places: Sequence[str]) -> str:
        return (
            f'While the step "{name}" ran, its argument {places[0]} changed, and a replay would not change that '
            "again. Have the function return what it finds, or give it a copy."
        )

    return Watch(snapshot, describe_loss) if watched else None


def _parts_of(value: object) -> list[object] | None:
    """`None` for what is no container of data."""
    if isinstance(value, list | tuple | set):
        return [len(value), *itertools.islice(value, _WATCHED_PARTS)]
    fields = value if isinstance(value, dict) else fields_of(value)
    if fields is None:
        return None
    pairs = list(itertools.islice(fields.items(), _WATCHED_PARTS))
    return [len(fields), *(part for pair in pairs if not str(pair[0]).startswith("_") for part in pair)]


def _walk(value: object) -> Iterator[object]:
    """Level by level, so that what lies deep is left out first."""
    queue = [value]
    for each in queue:
        if len(queue) < _WATCHED_PARTS:
            queue += _parts_of(each) or ()
        if isinstance(each, str | bytes):
            yield len(each), each[:100], each[-100:]
        else:
            yield each if isinstance(each, (int, float, Enum, *WRITTEN_AS_TEXT)) else None
