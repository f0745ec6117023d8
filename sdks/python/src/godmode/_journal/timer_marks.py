"""
A timer may decide a race with a step, as `asyncio.timeout` does, and in a replay the step would win. So a timer that
fires while steps are pending is recorded, as a mark. Like any step, that holds back later results until the replay has
asked for it. A replay fires its timers in the places of their marks, however early or late that is.
"""

import asyncio
import functools
import json
import math
import re
import time
from collections import Counter
from typing import TYPE_CHECKING, TypedDict

from .._runtime.activity import Activity, Work
from .._runtime.timers import Timer
from .._values.plain import to_text
from .._wire import StepRecord
from .names import StepCall, part_name
from .pending import Pending, PendingSteps

if TYPE_CHECKING:
    from .journal import Journal

_MAX_MARKS = 10
"""Of sleeps, and of timeouts, beside one step. A handler that has more is only polling."""
_LONGEST_DELAY = 5
"""How many seconds a replay holds a timer back for work outside steps."""
_POLL = 0.02

_MARK = re.compile(r" \((sleep|timeout) \d+\)$")


class Mark(TypedDict):
    message: str
    timerSeconds: float
    afterSeconds: float
    """How long the handler had run."""


def mark_in(record: StepRecord | None) -> Mark | None:
    if record and _MARK.search(record["name"]) and '"timerSeconds":' in record.get("result", ""):
        mark: Mark = json.loads(record["result"])
        return mark
    return None


class TimerMarks:
    def __init__(self, journal: "Journal", pending: PendingSteps, activity: Activity) -> None:
        self._journal = journal
        self._pending = pending
        self._activity = activity
        self._began = time.monotonic()
        self._counts: Counter[tuple[str, str]] = Counter()
        self._held: dict[Timer, float] = {}
        """Those whose time has come in a replay, and since when."""
        activity.timers.on_due = self._note_due

    def fire_next(self) -> bool:
        """For when no result can be given. It says whether it has fired a timer."""
        replay, oldest = self._journal.replay, self._oldest_step()
        unasked = replay.first_unasked
        is_due = oldest and unasked and unasked.asked_after <= replay.given
        mark = mark_in(replay.records.get(unasked.name)) if unasked and is_due else None
        self._held = {timer: since for timer, since in self._held.items() if not timer.handle.cancelled()}
        if not mark and not self._held:
            return False

        is_busy = oldest and self._is_replaying and self._activity.work_before(-math.inf) is Work.SEEN
        timer = next((each for each in self._activity.timers if mark and _is_marked(each, mark)), None)
        if not timer or (is_busy and timer not in self._held):
            overdue = (each for each, since in self._held.items() if time.monotonic() - since > _LONGEST_DELAY)
            timer = next(overdue if is_busy else iter(self._held), None)
        if not timer:
            if self._held:
                self._activity.call_later(_POLL, self._journal.schedule)
            return False
        if mark and unasked:
            self.ask(unasked.name)
        elif not self._is_replaying:
            self._record(timer)
        self._activity.timers.fire(timer)
        return True

    def release(self) -> None:
        """The journal has closed."""
        self._activity.timers.on_due = self._activity.timers.fire
        for timer in self._held:
            self._activity.timers.fire(timer)

    def ask(self, name: str, result: str = "", *, is_timeout: bool = False) -> None:
        """The journal itself asks for a mark whose timer does not come, which is then no divergence."""
        journal = self._journal
        report = functools.partial(journal.report_step, name, result, is_timeout, 0, journal.replay.given)
        journal.failures.note_mark(name)
        future = journal.request(StepCall("", -1), "step", name, report, None)
        future.add_done_callback(_ignore)

    @property
    def _is_replaying(self) -> bool:
        return self._journal.replay.is_behind or self._journal.replay.lacks_ordered_step

    def _note_due(self, timer: Timer) -> None:
        if timer.is_own and self._is_replaying and self._oldest_step():
            self._held[timer] = time.monotonic()
            self._journal.schedule()
            return
        if timer.is_own:
            self._record(timer)
        self._activity.timers.fire(timer)

    def _oldest_step(self) -> Pending | None:
        return self._pending.find(lambda step: step.is_awaited and step.call.index >= 0)

    def _record(self, timer: Timer) -> None:
        if not (step := self._oldest_step()):
            return None
        kind, replay = "sleep" if timer.sleeper else "timeout", self._journal.replay
        while self._counts[step.name, kind] < _MAX_MARKS:
            self._counts[step.name, kind] += 1
            name = part_name(step.name, f"{kind} {self._counts[step.name, kind]}")
            if name not in replay.asked and name not in replay.records:
                message = f'An asyncio {kind} ran out before "{step.name}" had ended.'
                mark = Mark(message=message, timerSeconds=timer.seconds, afterSeconds=time.monotonic() - self._began)
                # A timeout is a failure, so that the retry of an attempt which it has failed runs the race again.
                return self.ask(name, to_text(mark), is_timeout=not timer.sleeper)


def _is_marked(timer: Timer, mark: Mark) -> bool:
    return timer.is_own and math.isclose(timer.seconds, mark["timerSeconds"], rel_tol=0.01, abs_tol=0.005)


def _ignore(future: asyncio.Future[object]) -> None:
    if not future.cancelled():
        future.exception()
