import asyncio
import contextvars
import json
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, cast

from pydantic import JsonValue

from .._durations import format_ms
from .._journal.outcomes import failure
from .._runtime.executor import Attempt, Timing
from .._runtime.timers import Timer
from .._wire import Assignment, Outcome, Report, StepRecord, TaskRecord
from ..client.models import TaskError
from ._agents import TrialAgent
from ._credentials import ReadCredentials, holds_credential
from ._event_log import EventLog
from ._real_timers import RealTimers
from ._results import TaskTrial, TrialError
from ._steps import StoredSteps

if TYPE_CHECKING:
    from ._supervisor import Supervisor

CANCELLED = failure("cancelled", "The task was cancelled.")
SIMULATED_TIME = Timing(lambda _: asyncio.sleep(0), is_patient=False)
DEFAULT_TIMEOUT_MS = 600_000
DEFAULT_ATTEMPTS = 3

_LONGEST_LINGER = 2
"""A worker restarts the host of a step that never stops. Here it can only be left running."""


@dataclass
class TaskSpec:
    agent: TrialAgent
    record: TaskRecord
    """As it is before the first attempt."""
    timeout_ms: int
    max_attempts: int
    parent: "StoredTask | None" = None
    step: str | None = None
    """The parent's step that started it."""
    origin: "StoredTask | None" = None
    """The task that this one undoes."""


class StoredTask:
    """One task of a trial. It makes attempts until the task has ended, by the supervisor's rules."""

    def __init__(self, spec: TaskSpec, supervisor: "Supervisor") -> None:
        self.spec = spec
        self.info = spec.record["task"]
        self.steps = StoredSteps(supervisor.scheduler, self._note_wait_ended)
        self.credentials = ReadCredentials()
        self.artifacts: dict[str, bytes] = {}
        self.requested: list[dict[str, JsonValue]] = []
        self.children: list[StoredTask] = []
        self.outcome: Outcome | None = None
        self.undo: StoredTask | None = None
        self.on_end: Callable[[], None] | None = None
        self.ran_for = 0.0
        """Real seconds, in all its attempts."""
        self._supervisor = supervisor
        self._log = EventLog()
        self._attempts = 0
        self._failures = 0
        self._attempt: Attempt | None = None
        self._is_executing = False
        self._forced: Outcome | None = None

    @property
    def record(self) -> TaskRecord:
        steps = self.steps
        known: TaskRecord = {**self.spec.record, "task": {**self.info, "attempt": self._attempts}}
        return {**known, "steps": steps.records, "stepsSeen": steps.seen, "past": steps.past}

    @property
    def assignment(self) -> Assignment:
        trace = self.info["traceId"]
        own = {"timeoutMs": self.spec.timeout_ms, "token": "test", "traceparent": f"00-{trace}-{trace[16:]}-01"}
        origin = {"origin": self.spec.origin.record} if self.spec.origin else {}
        return cast("Assignment", {**self.record, **own, **origin})

    @property
    def error(self) -> dict[str, JsonValue] | None:
        return cast("dict[str, JsonValue] | None", (self.outcome or CANCELLED).get("error"))

    @property
    def state(self) -> Literal["succeeded", "failed", "cancelled"]:
        return "succeeded" if not self.error else "cancelled" if self.error["code"] == "cancelled" else "failed"

    @property
    def output(self) -> object:
        return json.loads(str((self.outcome or {}).get("output", "null")))

    def to_trial(self) -> TaskTrial[object]:
        successor = cast("dict[str, str] | None", (self.outcome or {}).get("successor"))
        is_typed = self.info["handler"] == "run" and not successor
        return TaskTrial(
            agent=self.info["agent"],
            step=self.spec.step,
            state=self.state,
            error=TaskError.model_validate(self.error) if self.error else None,
            successor={"input": json.loads(successor["input"])} if successor else None,
            attempts=self._attempts,
            events=self._log.events,
            logs=self._log.lines,
            text=self._log.text,
            steps=self.steps.results,
            children=self.requested,
            child_trials=[child.to_trial() for child in self.children],
            artifacts=self.artifacts,
            undo=self.undo.to_trial() if self.undo else None,
            _read_output=lambda: self.spec.agent.definition.parse_output(self.output) if is_typed else self.output,
        )

    def divergence(self, message: object) -> TrialError:
        return TrialError(f'The replay of "{self.info["agent"]}" has diverged. {message}')

    def enqueue(self) -> None:
        self._supervisor.scheduler.ready.append(self._run_attempt)

    def end(self, outcome: Outcome) -> None:
        if self.outcome:
            return
        self.outcome = outcome
        self.steps.abandon_waits()
        if self._attempt and not self._attempt.is_over:
            self.steps.note_attempt_ended(outcome)
            self._attempt.abort("The task was cancelled.")
        self._supervisor.note_ended(self)
        if self.on_end:
            self.on_end()

    async def wait_until_stopped(self) -> None:
        """For the step functions that have outlasted its last attempt."""
        if self._attempt and self._attempt.running.steps:
            await asyncio.wait([asyncio.create_task(self._attempt.stopped())], timeout=_LONGEST_LINGER)

    def _note_wait_ended(self, record: StepRecord) -> None:
        if self._attempt and self._is_executing:
            self._attempt.receive(record)
        else:
            self.enqueue()

    async def _run_attempt(self) -> None:
        for task in (self, self.spec.origin):
            if task and not self.outcome:
                await task.wait_until_stopped()
        if self.outcome:
            return
        self._is_executing = True
        outcome = await self._execute()
        self._is_executing = False
        if self.outcome:
            return
        self.steps.note_attempt_ended(outcome)
        match outcome["kind"]:
            case "succeeded":
                self.end(outcome)
            case "failed":
                self._retry_or_end(outcome)
            case "parked":
                self._log.keep_text()
                self._supervisor.note_parked(self)
                if cast("int", outcome["seen"]) < self.steps.position:
                    self.enqueue()
            case "diverged":
                raise self.divergence(outcome["message"])
            case _:
                self._log.void_text()
                self.enqueue()

    async def _execute(self) -> Outcome:
        loop, supervisor = asyncio.get_running_loop(), self._supervisor
        context = contextvars.copy_context()
        self._attempts += 1
        self._forced = None
        self._log.begin_attempt()
        self.steps.attempt_began = time.monotonic()

        def send(report: Report) -> None:
            # As over a pipe, no answer arrives while the executor is still sending.
            loop.call_soon(self._receive, report, attempt, context=context)

        def time_out() -> None:
            why = f"The attempt ran past its timeout of {format_ms(self.spec.timeout_ms)}."
            self._forced = self._forced or failure("timeout", why, retryable=True)
            attempt.abort(why)

        def run_others(timers: list[Timer]) -> None:
            position = self.steps.position
            real_timers.run_others_until_due(timers, lambda: attempt.is_over or self.steps.position > position)

        real_timers, timing = RealTimers(supervisor.scheduler), replace(SIMULATED_TIME, on_kept_by_timers=run_others)
        attempt = self._attempt = Attempt(self.assignment, send, lambda: supervisor.api_for(self), timing=timing)
        timer = loop.call_later(self.spec.timeout_ms / 1000, time_out)
        outcome = await attempt.run(self.spec.agent.definition)
        timer.cancel()
        await real_timers.stopped()
        for line in supervisor.process.output.unfinished_lines(attempt):
            send({"type": "log", "message": line})
        await asyncio.sleep(0)
        self.ran_for += time.monotonic() - self.steps.attempt_began
        supervisor.process.raise_mistake()
        return self.credentials.screen_outcome(self._forced or outcome)

    def _receive(self, report: Report, attempt: Attempt) -> None:
        report = self.credentials.screen_report(report)
        if report["type"] in ("log", "progress", "text", "reset"):
            self._log.add(report)
        elif self.credentials.are_in(report.get("request", "")):
            why = holds_credential(f'The request of the step "{report["name"]}"')
            self._forced = self._forced or failure("invalid_input", why)
            attempt.end(self._forced)
        elif not self.outcome:
            try:
                self._store(report, attempt)
            except Exception as mistake:
                self._supervisor.process.mistakes.append(mistake)
                attempt.end({"kind": "lost"})

    def _store(self, report: Report, attempt: Attempt) -> None:
        if report["type"] == "wait":
            self._supervisor.open_wait(self, report, self.steps.open_wait(report, attempt.receive))
            return
        if report["type"] == "begin":
            self._note_undoable(str(report["name"]), has_children=False)
        if report["type"] == "step" and not report["failed"]:
            self._log.keep_text()
        self.steps.store(report, attempt.receive)

    def _note_undoable(self, step: str, *, has_children: bool) -> None:
        self.steps.undoable[step] = has_children
        if self.spec.parent and self.spec.step:
            self.spec.parent._note_undoable(self.spec.step, has_children=True)

    def _retry_or_end(self, outcome: Outcome) -> None:
        self._failures = 1 if self.steps.has_progressed else self._failures + 1
        is_retried = bool(outcome["retryable"]) and self._failures < self.spec.max_attempts
        self.steps.note_failure(outcome, is_retried=is_retried)
        if is_retried:
            self._log.void_text()
            self.enqueue()
        else:
            self.end(outcome)
