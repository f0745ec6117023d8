"""What to do when the journal has no result to give, and no step is running. Times are in seconds."""

import itertools
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from .._runtime.activity import Activity, Work
from .._runtime.timers import Timer
from .._wire import Outcome, StepRecord
from .outcomes import conflict, went_without
from .pending import PendingSteps
from .replay import Expected, Replay
from .timer_marks import mark_in

HandlerState = Literal["running", "returned", "raised"]

_LONGEST_SHARE = 0.9
"""Waiting ends at this share of the timeout in any case."""
_POLL = 0.02
_GRACE = 1.0
"""For work that cannot be seen, such as a query on a connection that was already open."""
_STRAYED_GRACE = 5.0
_LONG_GRACE = 30.0
"""The same on unchanged code, where slow work is the likelier cause: if the handler has strayed, and if it has not."""
_MAX_NAMED_STEPS = 5
_MAX_REPORTED_WAITS = 10

_TOOL_NOT_CALLED = (
    "The model has not asked for that tool call again, so its prompt has probably changed: by a time, by a lookup that "
    "is not durable, or by a session or a checkpointer that has kept an earlier attempt's messages."
)
_LASTING_TIMER = (
    "Beside a wait, the handler has an asyncio timeout or sleep that is longer than its attempt, and that would be "
    "lost when the task parks. Give the wait its own `timeout`, or use ctx.sleep."
)


@dataclass
class Wait:
    seconds: float | None = None
    """`None` stands for until the handler does something."""


@dataclass
class FailStep:
    name: str


@dataclass
class PassMark:
    record: StepRecord


@dataclass
class Unwind:
    """The handler is cancelled and not abandoned, so that it releases what it holds."""

    outcome: Outcome


class Patience:
    """
    Says how much longer to wait for a handler that is blocked on its steps, but may still be at work outside them. The
    answer decides only when the task parks or stops. It never changes what the handler is given.
    """

    def __init__(
        self, activity: Activity, timeout: float, is_code_changed: bool, on_kept: Callable[[list[Timer]], None]
    ) -> None:
        self._activity = activity
        self._on_kept = on_kept
        self._timeout = timeout
        self._is_code_changed = is_code_changed
        self._began = self._last_active = time.monotonic()
        self._callbacks = 0
        self._deadline = self._began + timeout * _LONGEST_SHARE

    def obstacle_to_parking(self) -> Outcome | Unwind | None:
        # At the deadline, any sleep of a branch that keeps itself busy would seem to be such a timer.
        if time.monotonic() < self._deadline and self._activity.depends_on_timer_after(self._deadline):
            return conflict(_LASTING_TIMER)
        if lock := self._activity.shared_lock:
            why = f"The handler would park inside `async with {lock}`, and never release that for other tasks."
            return Unwind(conflict(f"{why} Move the wait out of the block, or use a `limit`."))
        return None

    def before_parking(self) -> float:
        seconds = self.while_busy()
        if seconds > 0 and (timers := list(self._activity.timers)):
            self._on_kept(timers)
        return seconds

    def while_busy(self) -> float:
        work = self._look()
        return 0 if work is Work.NONE else self._until(self._last_active + _GRACE)

    def for_timer(self, went_off_after: float) -> float:
        """The timer may have gone off before the step was asked for this time, or no longer be in the code."""
        longest = self._began + 2 * went_off_after + _STRAYED_GRACE - time.monotonic()
        return min(self.while_busy(), longest)

    def before_giving_up(self, began_after: float, has_strayed: bool) -> float:
        self._look()
        grace = _GRACE if self._is_code_changed else _STRAYED_GRACE if has_strayed else _LONG_GRACE
        reached_by = self._began + min(2 * began_after, self._timeout / 2)
        return self._until(max(self._last_active, reached_by) + grace)

    def _look(self) -> Work:
        work = self._activity.work_before(self._deadline)
        if work is Work.SEEN or self._callbacks != self._activity.callbacks:
            self._last_active, self._callbacks = time.monotonic(), self._activity.callbacks
        return work

    def _until(self, end: float) -> float:
        return min(min(end, self._deadline) - time.monotonic(), _POLL)


class StallPolicy:
    def __init__(self, replay: Replay, pending: PendingSteps, patience: Patience, is_read_only: bool) -> None:
        self.cause_of_divergence: str | None = None
        """A known reason for this replay to differ from the first run."""
        self._replay = replay
        self._pending = pending
        self._patience = patience
        self._is_read_only = is_read_only

    def decide(self, handler: HandlerState) -> Wait | FailStep | PassMark | Unwind | Outcome:
        replay, pending, patience = self._replay, self._pending, self._patience
        head = replay.head
        missing = replay.first_unasked or (head and Expected(head["name"], 0, True, head.get("rule")))
        if missing and (mark := mark_in(record := replay.records.get(missing.name))) and record:
            seconds = 0 if missing.rule else patience.for_timer(mark["after_seconds"])
            return Wait(seconds) if seconds > 0 else PassMark(record)
        if self._is_read_only and not missing:
            return self._parked()
        # It will not run here, and steps that the record has may have followed its failure.
        is_stuck = self._is_read_only and not head
        if is_stuck and (retried := pending.find(lambda step: step.state == "held" and step.name in replay.retried)):
            return FailStep(retried.name)
        if handler == "running" and not pending.find(lambda step: step.is_awaited and not step.call.is_mark):
            return Wait()

        # A step that is owed may yet be asked for when an open wait ends.
        if not missing or (missing.rule == "owed" and not head and pending.count["waiting"] and handler == "running"):
            if (seconds := patience.before_parking() if pending.count["waiting"] else patience.while_busy()) > 0:
                return Wait(seconds)
            return (handler == "running" and patience.obstacle_to_parking()) or self._parked()
        # An attempt that has raised is tried again, so it need not be sure.
        if handler == "raised" and not self._is_read_only:
            seconds = patience.while_busy()
        else:
            has_strayed = handler != "running" or pending.count["held"] > 0 or self.cause_of_divergence is not None
            seconds = patience.before_giving_up(missing.began_after_ms / 1000, has_strayed)
        return Wait(seconds) if seconds > 0 else self._diverged(missing, handler)

    def _diverged(self, missing: Expected, handler: HandlerState) -> Outcome:
        unknown = self._pending.find(lambda step: step.state == "held")
        instead = f'asked for "{unknown.name}"' if unknown else "went on" if handler == "running" else handler
        others = [f'"{step.name}"' for step in self._replay.all_unasked if step.name != missing.name]
        more = " or others" if len(others) > _MAX_NAMED_STEPS else ""
        details = [
            others and f"Nor has it reached {', '.join(others[:_MAX_NAMED_STEPS])}{more}.",
            self.cause_of_divergence,
            missing.name.endswith(" (begun)") and _TOOL_NOT_CALLED,
            f'It had begun "{missing.name}" after a failure, and the step that failed has since been run again.'
            if missing.rule == "owed"
            else "Nothing new has run.",
        ]
        return {"kind": "diverged", **went_without(missing.name, instead, " ".join(map(str, filter(None, details))))}

    def _parked(self) -> Outcome:
        waiting = (step for step in self._pending.by_name.values() if step.state == "waiting")
        waits = [{"name": step.name, "kind": step.kind} for step in itertools.islice(waiting, _MAX_REPORTED_WAITS)]
        return {"kind": "parked", "seen": self._replay.latest, "waits": waits}
