import asyncio
import contextvars
from collections.abc import Awaitable, Callable
from functools import cached_property
from types import FrameType
from typing import TYPE_CHECKING

from .._context.continuation import Continuation
from .._journal.journal import Journal
from .._journal.outcomes import failure, failure_from
from .._journal.stalls import Patience
from .._journal.steps import Steps
from .._wire import Outcome, TaskRecord
from ..context import Context
from .activity import Activity
from .own_code import is_own
from .scope import SCOPE, Scope, running_step

if TYPE_CHECKING:
    from .._tools.tool_calls import ToolCalls
    from .executor import Attempt


class HandlerRun:
    """One run of a handler on a task's record."""

    def __init__(self, attempt: "Attempt", record: TaskRecord, *, undoing: "HandlerRun | None" = None) -> None:
        """A run for `undoing` only replays. The steps of that other run may use its context."""
        loop = asyncio.get_running_loop()
        self.ended: asyncio.Future[Outcome] = loop.create_future()
        self.attempt = attempt
        self.record = record
        self._undoing = undoing
        self._task: asyncio.Task[None] | None = None

        activity = self._activity = Activity(loop)
        is_changed = not attempt.timing.is_patient or record.get("past", {}).get("code") == "changed"
        timeout = attempt.assignment["timeoutMs"] / 1000
        patience = Patience(activity, timeout, is_changed, attempt.timing.on_kept_by_timers)
        self.journal = Journal(record, activity, patience, None if undoing else attempt.reporter, self._note_end)
        self.context = Context(self)
        self.continuation = Continuation(record["task"])
        self._scope = Scope(attempt, self, activity)
        self.steps = Steps(record, self.journal, self._scope, self._end_for_fault)

    @cached_property
    def tool_calls(self) -> "ToolCalls":
        from .._tools.tool_calls import ToolCalls

        return ToolCalls(self)

    def start(self, handler: Callable[[], Awaitable[Outcome]]) -> asyncio.Future[Outcome]:
        context = contextvars.copy_context()
        context.run(SCOPE.set, self._scope)
        self._task = asyncio.get_running_loop().create_task(self._settle(handler), context=context)
        # A task that is cancelled before its first turn runs none of its code.
        self._task.add_done_callback(lambda task: self._note_end(_CANCELLED) if task.cancelled() else None)
        return self.ended

    def abort(self, why: str) -> None:
        if self._task and not self.journal.is_closed:
            self.journal.abort(why)
            if not self._task.cancel(why):
                self._note_end(_CANCELLED)

    async def stopped(self) -> None:
        if self._task:
            await asyncio.wait([self._task])
        while self._activity.threads:
            await asyncio.sleep(1)

    async def _settle(self, handler: Callable[[], Awaitable[Outcome]]) -> None:
        try:
            outcome = await handler()
        except BaseException as error:
            if self.journal.is_closed:
                self._note_end(failure_from(error))
            self.journal.fail(error, has_handler_ended=True)
        else:
            if self.journal.is_closed:
                self._note_end(_CANCELLED)
            self.journal.handler_returned(outcome, has_left_work=self._has_left_work())

    def _has_left_work(self) -> bool:
        """A task that was given `ctx` may yet ask for a step. Any other may be a library's, which never ends."""

        def has_context(frame: FrameType) -> bool:
            return is_own(frame.f_code.co_filename) and any(each is self.context for each in frame.f_locals.values())

        task = self._activity.find_task(has_context)
        if task:
            name = getattr(task.get_coro(), "__name__", "")
            self.attempt.reporter.log(f"The handler has returned, and {name}() still runs. Cancel it to end at once.")
        return task is not None

    def _end_for_fault(self, outcome: Outcome) -> None:
        (self._undoing if self._undoing and running_step() else self).journal.end(outcome)

    def _note_end(self, outcome: Outcome) -> None:
        if self.ended.done():
            return
        if outcome["kind"] == "succeeded":
            outcome = self.steps.close_unawaited() or self.steps.fault or outcome
        elif outcome["kind"] == "parked":
            self.steps.close_unawaited()
            outcome = self.continuation.violation_at_park or outcome
        self.ended.set_result(outcome)


_CANCELLED = failure("cancelled", "The attempt was cancelled.")
