import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .._runtime.activity import Activity
from .._runtime.reporter import Reporter
from .._wire import Outcome, StepRecord, TaskRecord
from . import codec, outcomes
from .conclusion import Conclusion
from .names import StepCall
from .pending import Pending, PendingSteps, StepFuture
from .replay import Replay, needs_position
from .stalls import FailStep, PassMark, Patience, StallPolicy, Unwind, Wait
from .step_reports import StepReports
from .timer_marks import TimerMarks


class Journal:
    """
    One run's steps. It replays those that are recorded, and starts the others once the whole record has been asked
    for. When the handler can go no further it parks the task, or stops it as diverged. Such a handler is abandoned, so
    nothing is raised in its code.
    """

    def __init__(
        self,
        record: TaskRecord,
        activity: Activity,
        patience: Patience,
        reporter: Reporter | None,
        on_end: Callable[[Outcome], None],
    ) -> None:
        """With no `reporter`, it only replays, and starts nothing."""
        self.replay = Replay(record)
        self.is_read_only = reporter is None
        self.is_closed = False
        self.is_abandoned = False
        self._pending = PendingSteps()
        self.stalls = StallPolicy(self.replay, self._pending, patience, self.is_read_only)
        self._conclusion = Conclusion(self.replay, self._pending, activity, patience, self.is_read_only)
        self.failures = self._conclusion.failures
        self._code = record.get("past", {}).get("code")
        self._activity = activity
        self.reports = StepReports(reporter)
        self._timer_marks = TimerMarks(self, self._pending, activity)
        self._on_end = on_end
        self._repositioning: str | None = None
        self._internal_work = 0
        self._has_handler_ended = False
        self._once_settled: Callable[[], None] | None = None
        """Set once the attempt only waits for its running steps to be stored."""
        self._is_scheduled = False
        self._timer: asyncio.TimerHandle | None = None

    def begin_call(self, name: str) -> StepCall | None:
        """Takes a step's name. `None` if the attempt is over, or has failed for that name."""
        violation = outcomes.name_violation(name) or (name in self.replay.asked and outcomes.used_twice(name))
        if violation:
            self.end(violation)
        if self.is_closed or self._once_settled:
            return None
        self.replay.asked.add(name)
        return self.failures.add_call(name)

    def request(
        self, call: StepCall, kind: str, name: str, start: Callable[[], None], function: Callable[..., object] | None
    ) -> StepFuture:
        """Calls `start` unless the step is recorded. Its result must then come through `receive`."""
        self.replay.asked.add(name)
        if record := self.replay.records.get(name):
            violation = outcomes.kind_violation(name, record["kind"], kind, self._code)
        else:
            violation = outcomes.limit_violation(len(self.replay.asked), self.replay.size)
        if violation:
            self.end(violation)
        if self.is_closed or self._once_settled:
            return self.never()

        step = Pending(name, kind, call, start, StepFuture(), function)
        step.future.on_cancel = self.schedule
        self._pending.add(step)
        if kind == "signal":
            self._conclusion.unread_signals[name] = None
        if record and record["position"] is None:
            self._pending.move(step, step.state_when_open)
        elif record:
            self._note_ended(step, record)
        # Steps that the record has may depend on one that is being retried, as the next in a pool does.
        elif call.name in self.replay.retried:
            self._start(step)
        self._start_held(step)
        self.schedule()
        return step.future

    def never(self) -> StepFuture:
        """For a step that the attempt will not come to. It is cancelled if the handler is not to be resumed."""
        future = StepFuture()
        if self.is_abandoned:
            future.is_abandoned = True
            self._activity.when_at_rest(self._activity.abandon)
        elif self.is_closed:
            future.cancel()
        else:
            self._pending.unanswered.append(future)
        return future

    def is_awaited(self, name: str) -> bool:
        return name in self._pending.by_name and self._pending.by_name[name].is_awaited

    def withdraw(self, name: str, reason: Exception) -> None:
        """Withdraws a step whose function has left no result, so that it can be requested again."""
        if (step := self._pending.remove(name)) and step.is_awaited and not self.is_closed:
            step.future.set_exception(reason)
        self.schedule()

    @contextmanager
    def internal_work(self) -> Iterator[None]:
        """For the SDK's own work between steps. No result is given meanwhile, so its speed decides no race."""
        self._internal_work += 1
        try:
            yield
        finally:
            self._internal_work -= 1
            self.schedule()

    def receive(self, record: StepRecord) -> None:
        """A step has ended and is stored."""
        self.reports.complete(record)
        if self.replay.add(record):
            if step := self._pending.by_name.get(record["name"]):
                self._note_ended(step, record)
            self.schedule()

    def abort(self, why: str | None = None) -> None:
        """Cancels all that the handler awaits, so that it can clean up."""
        if not self.is_closed:
            self._close()
            for future in self._pending.futures:
                future.cancel(why)

    def end(self, outcome: Outcome, *, must_unwind: bool = False) -> None:
        """What a handler that has ended has left behind is cancelled. One that has not ended is abandoned."""
        if self.is_closed:
            return
        self.is_abandoned = not (self._has_handler_ended or must_unwind) or outcome["kind"] not in (
            "succeeded",
            "failed",
        )
        if self.is_abandoned:
            for future in self._pending.futures:
                future.is_abandoned = True
            self._activity.abandon()
            self._activity.when_at_rest(self._activity.abandon)
        self.abort()
        self._on_end(outcome)

    def end_once_settled(self, outcome: Callable[[], Outcome]) -> None:
        """Starts nothing more, and waits for the running steps, so that the next attempt need not repeat them."""
        if not self._once_settled:
            self._once_settled = lambda: self.end(outcome())
            self.schedule()

    def handler_returned(self, outcome: Outcome, *, has_left_work: bool) -> None:
        self._has_handler_ended = True
        self._conclusion.has_left_work = has_left_work
        self._conclusion.returned = outcome
        # Any other task of the handler's may be about to ask for a step.
        if len(self._activity.tasks) <= 1 and (success := self._conclusion.success()):
            self.end(success)
        self.schedule()

    def fail(self, error: BaseException, *, has_handler_ended: bool = False) -> None:
        """Ends the attempt for what the handler has raised, or as if it had raised that."""
        self._has_handler_ended |= has_handler_ended
        self._conclusion.raised = self._conclusion.raised or error
        self.schedule()

    def schedule(self) -> None:
        if not self._is_scheduled and not self.is_closed:
            self._is_scheduled = True
            # One result is given at a time, so that the handler reacts fully to it before the next.
            self._activity.when_at_rest(self._tick)

    def _start(self, step: Pending) -> None:
        if not (self.is_read_only or self.is_closed or self._conclusion.raised):
            self._pending.move(step, step.state_when_open)
            step.start()

    def _start_held(self, newest: Pending | None = None) -> None:
        replay, held = self.replay, self._pending.count["held"]
        if held == 0 or self.is_read_only or replay.lacks_ordered_step:
            return
        for step in [newest] if held == 1 and newest and newest.state == "held" else [*self._pending.by_name.values()]:
            if step.state == "held" and not step.is_awaited:
                self._pending.remove(step.name)
            elif step.state == "held" and (step.call.parts or not replay.first_unasked or replay.take_substitute()):
                self._start(step)

    def _note_ended(self, step: Pending, record: StepRecord) -> None:
        self._pending.move(step, "ended")
        step.call.is_exempt_from_retries |= codec.is_refused_result(record)
        self.replay.note_wanted(record)

    def _close(self) -> None:
        self.is_closed = True
        self._activity.close()
        self._timer_marks.release()
        if self._timer:
            self._timer.cancel()

    def _tick(self) -> None:
        self._is_scheduled = False
        if self._timer:
            self._timer.cancel()
        if self.is_closed or (self._internal_work and not self._once_settled):
            return None
        if not self._once_settled and (success := self._conclusion.success()):
            return self.end(success)
        if self._conclusion.is_caught_up:
            self._end_if_raised()
        if self._once_settled:
            if not self._pending.count["running"]:
                self._once_settled()
        elif record := self.replay.take_next(self._pending.by_name):
            self._give(record)
        elif self._repositioning is None and (record := self.replay.take_unordered()):
            self._give_unordered(record)
        else:
            self._start_held()
            if self.is_closed or self._timer_marks.fire_next():
                self.schedule()
            elif not self._pending.count["running"]:
                self._handle_stall()
        return None

    def _end_if_raised(self) -> bool:
        if raised := self._conclusion.raised:
            is_changed = self._code == "changed"
            self.end_once_settled(lambda: self._conclusion.failure(raised, is_changed, self.stalls.cause_of_divergence))
        return raised is not None

    def _give(self, record: StepRecord) -> None:
        name, outcome = record["name"], record.get("outcome")
        self.schedule()
        if not (step := self._pending.remove(name)):
            return
        if name == self._repositioning:
            self._repositioning = None
        error = codec.decode_error(record) if outcome == "failed" else None
        if name == step.call.name:
            self._timer_marks.note_result()
            self.failures.note_given(step.call)
            if outcome != "succeeded":
                self.failures.note_unsuccessful(step.call, error, self.replay.was_given_before(record))
        if not step.is_awaited:
            return
        self._conclusion.unread_signals.pop(name, None)
        if error and codec.is_refused_result(record):
            # The step has had its effect, so no `except` may take it for one that failed.
            self._pending.unanswered.append(step.future)
            self.fail(error)
        elif error:
            step.future.set_exception(error)
        else:
            try:
                step.future.set_result(codec.decode_result(record, step.function))
            except codec.UnreadableResultError as why:
                self._pending.unanswered.append(step.future)
                self.end(outcomes.diverged(name, f'The recorded result of "{name}" cannot be read: {why}.'))

    def _give_unordered(self, record: StepRecord) -> None:
        """One at a time, so that a race among a fork's kept steps keeps its winner too."""
        step = self._pending.by_name.get(record["name"])
        if step and not self.is_read_only and needs_position(record):
            self._repositioning = step.name
            self._pending.move(step, "running")
            self.reports.reposition(step.name)
        else:
            self._give(record)

    def _handle_stall(self) -> None:
        action = self.stalls.decide(self._conclusion.handler_state)
        if isinstance(action, FailStep):
            self.withdraw(action.name, Exception(f'The step "{action.name}" failed.'))
        elif isinstance(action, PassMark):
            self._timer_marks.pass_mark(action.record)
        elif isinstance(action, Unwind):
            self.end(action.outcome, must_unwind=True)
        elif isinstance(action, Wait):
            if action.seconds:
                self._timer = self._activity.call_later(action.seconds, self.schedule)
        elif success := self._conclusion.success():
            self.end(success)
        elif not self._end_if_raised():
            self.end(action)
