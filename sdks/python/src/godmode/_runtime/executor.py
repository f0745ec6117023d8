"""The one executor. It runs an attempt in a host, in a runner, in an image and in the test kit."""

import asyncio
import contextvars
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from .._journal.outcomes import excused, failure, failure_from
from .._wire import Assignment, Outcome, Report, StepRecord, TaskRecord
from ..definition import Agent
from .api import Api
from .handler_run import HandlerRun
from .handlers import run_handler
from .reporter import Reporter
from .running_steps import RunningSteps
from .timers import Timer
from .undo import Undo

if TYPE_CHECKING:
    from ..client.transport import AsyncTransport

T = TypeVar("T")

_ABORT_GRACE = 1
"""How many seconds a handler has to finish once it is cancelled."""


@dataclass(frozen=True)
class Timing:
    """How an attempt spends time. The test kit has its own."""

    back_off: Callable[[float], Awaitable[object]] = asyncio.sleep
    is_patient: bool = True
    """Whether a replay of unchanged code gets longer to reach a recorded step than one of changed code."""
    on_kept_by_timers: Callable[[list[Timer]], None] = lambda _: None
    """Called now and then while the task would park, but for those."""


class Attempt:
    """It must be made, and used, on an `AgentLoop`."""

    def __init__(
        self,
        assignment: Assignment,
        send: Callable[[Report], None],
        open_transport: "Callable[[], AsyncTransport]",
        *,
        on_credential: Callable[[str], Awaitable[None]] | None = None,
        on_begin: Callable[[], None] | None = None,
        timing: Timing | None = None,
    ) -> None:
        """
        `open_transport` gives the way to the API, and is called on demand, since many attempts need none. The handler
        gets a credential's value only once `on_credential` has returned.
        """
        self.assignment = assignment
        self.loop = asyncio.get_running_loop()
        self.reporter = Reporter(send)
        self.running = RunningSteps()
        self.timing = timing or Timing()
        self.on_credential = on_credential
        self.credential_lock = asyncio.Lock()
        self.aborted_for: str | None = None
        self.is_over = False
        self.is_cut_off = False
        """The supervisor broke off a model's reply, and the handler has made no call since."""
        self._open_transport = open_transport
        self._on_begin = on_begin
        self._tasks: set[asyncio.Task[object]] = set()
        self._inbox: deque[StepRecord] = deque()
        self._run: HandlerRun | None = None
        self._ended: asyncio.Future[Outcome] = self.loop.create_future()

    @cached_property
    def api(self) -> Api:
        return Api(self._open_transport(), self.assignment)

    async def run(self, agent: Agent[object, object]) -> Outcome:
        """Every outcome is returned as a value, and never raised."""
        if self.aborted_for is None:
            self.spawn(self._start(agent), contextvars.copy_context())
        outcome = await self._ended
        self.is_over = True
        self.reporter.close()
        self._cancel_steps()
        return excused(outcome) if self.is_cut_off else outcome

    def receive(self, record: StepRecord) -> None:
        """A step has ended and is stored, or, with no position, its beginning is."""
        self._inbox.append(record)
        if len(self._inbox) == 1:
            self._deliver()

    def abort(self, why: str) -> None:
        if self.aborted_for is not None or self._ended.done():
            return
        self.aborted_for = why
        if self._run:
            self._run.abort(why)
        self._cancel_steps()
        delay = _ABORT_GRACE if self._run else 0
        self.loop.call_later(delay, self.end, failure("cancelled", why))

    def end(self, outcome: Outcome) -> None:
        """Ends it from outside the handler, which is abandoned. Only the first outcome counts."""
        if not self._ended.done():
            self._ended.set_result(outcome)
            if self._run:
                self._run.journal.end(outcome)

    def lingers_after(self, outcome: Outcome) -> bool:
        """Whether code still runs that a retry or an undo must wait for."""
        if outcome["kind"] == "succeeded" and self.aborted_for is None:
            return any(step.has_undo for step in self.running.steps)
        return bool(self.running.steps)

    async def stopped(self) -> None:
        await self.running.stopped()

    async def handler_stopped(self) -> None:
        """A handler that was cancelled may ignore that, or be blocked in a thread."""
        if self._run and self.aborted_for is not None:
            await self._run.stopped()

    def spawn(self, work: Coroutine[object, object, T], context: contextvars.Context) -> asyncio.Task[T]:
        """Starts a task that is cancelled when the attempt ends."""
        task = self.loop.create_task(work, context=context)
        self._tasks.add(task)
        task.add_done_callback(self._forget)
        return task

    async def read_paged_maps(self, record: TaskRecord) -> None:
        for step in record.get("steps", ()):
            await self._complete(record, step)

    async def _start(self, agent: Agent[object, object]) -> None:
        assignment = self.assignment
        await self.read_paged_maps(assignment)
        run = self._run = HandlerRun(self, assignment)
        origin = assignment.get("origin")
        self.reporter.is_replaying = lambda: origin is not None or run.journal.replay.is_replaying

        def handler() -> Awaitable[Outcome]:
            if self._on_begin:
                self._on_begin()
            return Undo(self, agent, origin, run).undo_all() if origin else run_handler(agent, run)

        ended = run.start(handler)
        ended.add_done_callback(lambda _: self.end(ended.result()))
        self._deliver()

    def _deliver(self) -> None:
        while self._run and self._inbox:
            if self._inbox[0].get("isPaged") and "mapResults" not in self._inbox[0]:
                reading = self.spawn(self._complete(self.assignment, self._inbox[0]), contextvars.Context())
                reading.add_done_callback(lambda done: None if done.cancelled() else self._deliver())
                return
            self._run.steps.receive(self._inbox.popleft())

    async def _complete(self, record: TaskRecord, step: StepRecord) -> None:
        if not step.get("isPaged"):
            return
        try:
            step["mapResults"] = await self.api.map_results(record["task"]["id"], step["name"])
        except Exception as error:
            # The handler is not at fault, so it spends no retry.
            self.end({"kind": "lost", "message": f"The results of a map could not be read: {error}"})
            raise asyncio.CancelledError from None

    def _cancel_steps(self) -> None:
        for step in self.running.steps:
            step.is_cancelled = True
        for task in list(self._tasks):
            task.cancel(self.aborted_for)

    def _forget(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.end(failure_from(error))
