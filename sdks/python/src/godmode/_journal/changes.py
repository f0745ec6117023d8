"""
A replay skips a step's function, and so would lose what that has changed in the handler's data. The parts that changed
while a step ran are recorded with it. Those that change in the replay too were changed by the handler, beside the step.
If any other remains, the task has diverged.
"""

import itertools
from collections.abc import Awaitable, Callable
from functools import partial
from types import FunctionType
from typing import NamedTuple

from .._runtime.activity import Activity
from .._runtime.handler_locals import HandlerLocals
from .._runtime.references import reachable
from . import codec
from .replay import Replay
from .snapshot import Change, Snapshot
from .step_data import StepData

_ITEMS_PER_STEP = 500
_SPARE_ITEMS = 400_000
"""Each step may use half of what is left of these, so a loop over large data does not take quadratic time."""
_MAX_EXAMINED = 200
_MAX_RECORDED = 20


class Loss(NamedTuple):
    message: str
    data: StepData

    def may_affect(self, function: object) -> bool:
        """What it encloses may have been worked out from the data."""
        if isinstance(function, FunctionType):
            return bool(function.__closure__ or function.__defaults__)
        roots = (id(root.value) for root in self.data.roots)
        return isinstance(function, partial) or bool(reachable(roots, [function], if_unsure=True))


class ChangeDetector:
    """For one run of a handler."""

    def __init__(self, replay: Replay, activity: Activity, log: Callable[[str], None]) -> None:
        self._replay = replay
        self._activity = activity
        self._log = log
        self._locals = HandlerLocals(activity)
        self._spare = _SPARE_ITEMS

    def watch(self, step: str, data: StepData) -> Callable[[], Awaitable[codec.Changes | None]]:
        """For a step that is to run. What it gives is called once the function has ended."""
        snapshot = Snapshot(data.roots, _ITEMS_PER_STEP + self._spare // 2)
        self._spare -= max(0, snapshot.size - _ITEMS_PER_STEP)
        given, is_alone = self._replay.given, len(self._activity.tasks) == 1

        def find() -> codec.Changes | None:
            parts = self._of_handler(list(itertools.islice(snapshot.changes(), _MAX_EXAMINED)))
            # Otherwise the handler itself may have made the change.
            if parts and self._replay.given == given and (is_alone or any(root.is_read_later for root in data.roots)):
                self._log(data.describe_loss(step, parts[0]))
            return {"parts": parts, "limit": snapshot.limit, "after": self._replay.given} if parts else None

        async def find_at_rest() -> codec.Changes | None:
            # A replay can look at the data only between two results.
            return await self._activity.read_at_rest(find) if any(snapshot.changes()) else None

        return find_at_rest

    def expect(self, step: str, data: StepData) -> Callable[[], Loss | None] | None:
        """For a recorded step. What it gives is called once the handler has been given the result."""
        record = self._replay.records[step]
        if record.get("rule") == "skipped" or not (recorded := codec.changes_in(record)):
            return None
        snapshot, lost = Snapshot(data.roots, recorded["limit"]), dict.fromkeys(recorded["parts"])

        def look() -> None:
            for change in snapshot.changes() if lost else ():
                lost.pop(change.part, None)

        def check() -> Loss | None:
            look()
            return Loss(data.describe_loss(step, next(iter(lost))), data) if lost else None

        # By the time of the result, the handler may have changed a part back.
        self._replay.when_past(recorded["after"], look)
        return check

    def _of_handler(self, changes: list[Change]) -> list[str]:
        unsure = [each for each in changes if not (each.root.is_read_later or each.root.assigned)]
        held = self._locals.held(each.root.value for each in unsure)
        # An argument that was made for the call may hold what the handler keeps.
        held |= self._locals.held(each.container for each in unsure if id(each.root.value) not in held)

        def is_read_later(change: Change) -> bool:
            if change.root.assigned:
                return self._locals.declares(*change.root.assigned)
            return change.root.is_read_later or id(change.root.value) in held or id(change.container) in held

        changes = [each for each in changes if is_read_later(each)]
        lasting = self._locals.lasting(each.container for each in changes)
        return [each.part for each in changes if id(each.container) not in lasting][:_MAX_RECORDED]
