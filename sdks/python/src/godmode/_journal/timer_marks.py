"""
A timer may decide a race, as `asyncio.timeout` does, and in a replay steps take no time. So a timer that fires beside a
pending step or another timer is recorded, as a mark. Like any step, that holds back later results until the replay has
asked for it. A replay fires its timers in the places of their marks, however early or late that is.
"""

import json
import math
import re
import time
from collections import Counter, deque
from collections.abc import Callable
from typing import TYPE_CHECKING, TypedDict

from .._runtime.activity import Activity, Work
from .._runtime.timers import Timer
from .._values.plain import to_text
from .._wire import StepRecord
from .names import StepCall
from .pending import PendingSteps

if TYPE_CHECKING:
    from .journal import Journal

_MAX_MARKS = 10_000
_MAX_IN_A_ROW = 100
"""Of one task, while the handler is given no result. One that has more is only polling."""
_LONGEST_DELAY = 5
"""How many seconds a replay holds a timer back for work outside steps."""
_POLL = 0.02

_NAME = re.compile(r"asyncio (sleep|timeout) \d+")


class Mark(TypedDict):
    message: str
    number: int
    task: int | None
    index: int
    is_sleep: bool
    seconds: float
    after_seconds: float
    """How long the handler had run."""


def mark_in(record: StepRecord | None) -> Mark | None:
    if record and _NAME.fullmatch(record["name"]) and '"after_seconds":' in record.get("result", ""):
        mark: Mark = json.loads(record["result"])
        return mark
    return None


class TimerMarks:
    def __init__(self, journal: "Journal", pending: PendingSteps, activity: Activity) -> None:
        self._journal = journal
        self._pending = pending
        self._activity = activity
        self._began = time.monotonic()
        marks = [(record, mark) for record in journal.replay.records.values() if (mark := mark_in(record))]
        self._count = max((mark["number"] for _, mark in marks), default=0)
        self._recorded = deque(sorted((each for each in marks if "rule" not in each[0]), key=lambda x: x[1]["number"]))
        self._in_a_row: Counter[int | None] = Counter()
        self._held: dict[Timer, float] = {}
        """Those whose time has come, and since when."""
        activity.timers.on_due = self._note_due

    def note_result(self) -> None:
        self._in_a_row.clear()

    def fire_next(self) -> bool:
        """For when no result can be given. It says whether it has fired a timer."""
        self._held = {timer: since for timer, since in self._held.items() if not timer.handle.cancelled()}
        due = self._due_mark()
        if not due and not self._held:
            return False
        is_busy = self._is_replaying and self._activity.work_before(-math.inf) is Work.SEEN
        timer = marked = due and self._timer_of(due[1])
        if not timer or (is_busy and timer not in self._held):
            timer = next((each for each in self._held if not (is_busy and self._can_wait(each))), None)
        if not timer:
            if self._held or marked:
                self._activity.call_later(_POLL, self._journal.schedule)
            return False
        if due and timer is marked:
            self.pass_mark(due[0])
        elif not self._is_replaying:
            self._record(timer)
        self._activity.timers.fire(timer)
        return True

    def pass_mark(self, record: StepRecord) -> None:
        """The journal asks for it too if its timer does not come, which is then no divergence."""
        self._ask(record["kind"], record["name"], lambda: None)

    def release(self) -> None:
        """The journal has closed."""
        self._activity.timers.on_due = self._activity.timers.fire
        for timer in self._held:
            self._activity.timers.fire(timer)

    @property
    def _is_replaying(self) -> bool:
        return self._journal.replay.is_behind or self._journal.replay.lacks_ordered_step

    def _due_mark(self) -> tuple[StepRecord, Mark] | None:
        replay = self._journal.replay
        while self._recorded and self._recorded[0][0]["name"] in replay.asked:
            self._recorded.popleft()
        is_due = self._recorded and self._recorded[0][0].get("askedAfter", 0) <= replay.given
        return self._recorded[0] if is_due else None

    def _timer_of(self, mark: Mark) -> Timer | None:
        """Its task's, whose length may be computed from the clock, or else any of the same length."""
        alike = [each for each in self._activity.timers if each.is_own and bool(each.sleeper) == mark["is_sleep"]]
        found = [each for each in alike if each.task is not None and each.task == mark["task"]] or [
            each for each in alike if math.isclose(each.seconds, mark["seconds"], rel_tol=0.01, abs_tol=0.005)
        ]
        timer = min(found, key=lambda each: _distance(each, mark), default=None)
        return timer if timer and self._is_racing(timer) else None

    def _can_wait(self, timer: Timer) -> bool:
        return self._is_racing(timer) and time.monotonic() - self._held[timer] < _LONGEST_DELAY

    def _is_racing(self, timer: Timer) -> bool:
        if self._pending.find(lambda step: step.is_awaited and not step.call.is_mark):
            return True
        return any(other.is_own and other is not timer for other in self._activity.timers)

    def _note_due(self, timer: Timer) -> None:
        """As with results, the handler reacts fully to one timer before it gets the next."""
        if timer.is_own:
            self._held[timer] = time.monotonic()
            self._journal.schedule()
        else:
            self._activity.timers.fire(timer)

    def _record(self, timer: Timer) -> None:
        self._in_a_row[timer.task] += bool(timer.sleeper)
        is_polling = timer.sleeper and self._in_a_row[timer.task] > _MAX_IN_A_ROW
        if is_polling or self._count >= _MAX_MARKS or not self._is_racing(timer):
            return
        self._count += 1
        journal, kind = self._journal, "sleep" if timer.sleeper else "timeout"
        name, asked_after = f"asyncio {kind} {self._count}", journal.replay.given
        mark = Mark(
            message=f"An asyncio {kind} of {timer.seconds:.3g}s ran out.",
            number=self._count,
            task=timer.task,
            index=timer.index,
            is_sleep=bool(timer.sleeper),
            seconds=timer.seconds,
            after_seconds=time.monotonic() - self._began,
        )

        def start() -> None:
            if timer.sleeper:
                journal.reports.wait("mark", name, to_text({"value": mark}), asked_after)
            else:
                # As a failure, so that the retry of an attempt which it has failed runs the race again.
                journal.reports.step(name, to_text(mark), True, 0, asked_after)

        self._ask("mark" if timer.sleeper else "step", name, start)

    def _ask(self, kind: str, name: str, start: Callable[[], None]) -> None:
        if kind == "step":
            self._journal.failures.note_mark(name)
        future = self._journal.request(StepCall("", -1, is_mark=True), kind, name, start, None)
        future.add_done_callback(lambda _: future.cancelled() or future.exception())


def _distance(timer: Timer, mark: Mark) -> tuple[bool, float]:
    """A task may have several timeouts, one inside another."""
    return (timer.task, timer.index) != (mark["task"], mark["index"]), round(abs(timer.seconds - mark["seconds"]), 2)
