import asyncio
import functools
import inspect
import sys
from collections.abc import Callable, Coroutine, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import NoReturn, TypeVar

from .._durations import Duration
from .._options import Retry
from .._runtime.scope import RecordedTry, RunningStep, Scope, running_step
from .._values.recorded_errors import is_retryable
from .._wire import Outcome, StepRecord, TaskRecord
from ..errors import AttemptError, StepTimeoutError
from . import codec
from .changes import ChangeDetector, Loss
from .journal import Journal
from .names import StepCall, StepKeys, derive_id
from .outcomes import conflict, diverged, failure_from, name_violation
from .patches import Patches
from .step_data import StepData
from .step_runner import OutOfBudgetError, StepRunner
from .step_try import Policy, StepWork, try_once

T = TypeVar("T")

_OTHER_LOOP = "A step must be awaited on the handler's own event loop. Make the handler `async`, and await it there."
_SKIP = "If nothing reads it afterwards, skip the step: the handler still gets its recorded result."


class Steps:
    """The steps that one run of a handler asks for."""

    def __init__(self, record: TaskRecord, journal: Journal, scope: Scope, end: Callable[[Outcome], None]) -> None:
        """`end` ends the attempt for a fault in the code."""
        self.journal = journal
        self.keys = StepKeys(record)
        self.undos: dict[str, tuple[Callable[..., object], Callable[..., object]]] = {}
        """The function and the `undo` of each step that has one. Kept only by a replay that starts nothing."""
        self.losses: list[Loss] = []
        """Such a replay goes on without the changes that steps made in the handler's data."""
        self.fault: Outcome | None = None
        """Set at once: code in a thread may catch the cancel, and go on before the loop ends the attempt."""
        self._record = record
        self._scope = scope
        self._end = end
        self._loop = scope.attempt.loop
        self._runner = StepRunner(record, journal, scope)
        self._patches = Patches(journal, record.get("past"), scope.attempt.reporter)
        assert scope.activity
        self._changes = ChangeDetector(journal.replay, scope.activity, scope.attempt.reporter.log)
        self._unstarted: dict[object, tuple[str, Coroutine[object, object, object]]] = {}

    def must_await(self, name: str, ask: Callable[[], Coroutine[object, object, T]]) -> Coroutine[object, object, T]:
        """A coroutine does nothing until it is awaited, so a forgotten `await` would skip a step silently."""

        async def awaited() -> T:
            del self._unstarted[ask]
            return await ask()

        coroutine = awaited()
        self._unstarted[ask] = (name, coroutine)
        return coroutine

    def close_unawaited(self) -> Outcome | None:
        """Gives the failure of a handler that has returned without awaiting one."""
        found = None
        for name, coroutine in reversed(list(self._unstarted.values())):
            if inspect.getcoroutinestate(coroutine) == inspect.CORO_CREATED:
                coroutine.close()
                found = conflict(f'The step "{name}" was never awaited, so it has not run. Put `await` in front of it.')
        return found

    async def run(
        self,
        name: str,
        function: Callable[..., object],
        *args: object,
        retry: Retry | None = None,
        timeout: Duration | None = None,
        undo: Callable[..., object] | None = None,
        data: StepData | None = None,
    ) -> object:
        """A replay stops as diverged if it lacks a change that the function made in `data`."""
        if not callable(function) or not (undo is None or callable(undo)):
            usage = 'as in ctx.step("quote", fetch_quote, order_id, undo=drop_quote)'
            await self.fail(
                conflict(f"ctx.step takes a name, a function that it calls itself, and its arguments, {usage}.")
            )
        try:
            policy = Policy.of(name, retry, timeout)
        except AttemptError as error:
            await self.fail(failure_from(error))
        work = StepWork(name, function, args, lambda: self.keys.of(name), RecordedTry(name), policy, undo is not None)
        if outer := running_step():
            return await self._run_inside(outer, work)
        call = await self._begin_step(name)
        call.is_exempt_from_retries = retry is not None
        if undo and self.journal.is_read_only:
            self.undos[name] = (function, undo)
        if name in self.journal.replay.records:
            if data and (check := self._changes.expect(name, data)):
                return await self._replay_checked(call, work, check)
        elif data and data.roots and not self.journal.is_read_only:
            work.find_changes = self._changes.watch(name, data)
        return await self._runner.with_retries(call, work)

    async def run_undo(self, name: str, undo: Callable[[], object], keys: StepKeys) -> None:
        work = StepWork(name, undo, (), lambda: keys.of_undo(name), RecordedTry(name), undoes_key=keys.of(name))
        await self._runner.with_retries(await self._begin(name), work)

    async def run_within_budget(self, name: str, function: Callable[[], object]) -> object:
        """For a model call. If `function` raises `OutOfBudgetError`, the task waits for budget and tries again."""
        work = StepWork(name, function, (), lambda: self.keys.of(name), RecordedTry(name, is_model_call=True))
        if not (outer := running_step()):
            return await self._runner.within_budget(await self._begin_step(name), work)
        try:
            return await self._run_inside(outer, work)
        except OutOfBudgetError:
            why = f'A budget is spent, and the task cannot pause inside the step "{outer.name}". Raise it and retry.'
            raise AttemptError("budget_exhausted", why) from None

    async def wait(self, kind: str, name: str, request: Mapping[str, object]) -> object:
        await self._refuse_inside_step(f'The wait "{name}"')
        return await self._runner.wait(await self._begin(name), kind, name, request)

    async def patch(self, name: str) -> bool:
        await self._refuse_inside_step(f'ctx.patch("{name}")')
        if violation := name_violation(name) or name_violation(f"patch {name}"):
            await self.fail(violation)
        if self.journal.is_closed:
            await self.journal.never()
        return await self._patches.answer(f"patch {name}")

    async def check_map(self, name: str, count: int, recorded: int) -> None:
        """Results are matched to items by their place, so a replay must not give them to a list of another length."""
        if recorded == count or self.journal.is_read_only or self.journal.replay.records[name].get("rule") == "skipped":
            return
        change = f'The map "{name}" was recorded with {recorded} items, and now has {count}. Read its list in a step.'
        await self.fail(diverged(name, f"{change} If it is skipped, the handler gets the recorded results."))

    async def fail(self, outcome: Outcome) -> NoReturn:
        """Ends the attempt in a way that no `except` can catch."""
        if not self.is_on_loop or running_step():
            self.fail_now(outcome)
        self._end(outcome)
        await self.journal.never()
        raise asyncio.CancelledError

    def fail_now(self, outcome: Outcome) -> NoReturn:
        """As `fail`, for code that cannot be left suspended."""
        self.fault = self.fault or outcome
        if self.is_on_loop:
            self._end(outcome)
        else:
            self._loop.call_soon_threadsafe(self._end, outcome)
        raise asyncio.CancelledError

    @property
    def is_on_loop(self) -> bool:
        return asyncio._get_running_loop() is self._loop

    async def fail_task(self, error: BaseException) -> NoReturn:
        """Ends the attempt as if the handler had raised this, from where a framework would catch it."""
        if running_step():
            await self.fail(failure_from(error))
        self.journal.fail(error)
        await self.journal.never()
        raise asyncio.CancelledError

    def internal_work(self) -> AbstractContextManager[None]:
        """For the SDK's own work between steps, during which the task does not park."""
        return nullcontext() if running_step() else self.journal.internal_work()

    def receive(self, record: StepRecord) -> None:
        self._runner.receive(record)
        self._patches.receive(record["name"])

    @functools.cached_property
    def _outer_steps(self) -> dict[str, str]:
        return codec.index_inner_steps(self._record.get("steps", ()))

    async def _begin(self, name: str) -> StepCall:
        if not self.is_on_loop:
            await self.fail(conflict(_OTHER_LOOP))
        if call := self.journal.begin_call(name):
            return call
        await self.journal.never()
        raise asyncio.CancelledError

    async def _begin_step(self, name: str) -> StepCall:
        """A queue or a cache can put a step inside another by accident, and in a replay it would then be new."""
        call = await self._begin(name)
        is_new = name not in self.journal.replay.records and not self.journal.is_read_only
        if is_new and self._outer_steps and (outer := self._outer_steps.get(codec.inner_hash(name))):
            repeat = f'The step "{name}" ran inside the step "{outer}", and would now run again outside it.'
            await self.fail(conflict(f'{repeat} Keep it out of "{outer}", or give the two different names.'))
        return call

    async def _replay_checked(self, call: StepCall, work: StepWork, check: Callable[[], Loss | None]) -> object:
        try:
            return await self._runner.with_retries(call, work)
        finally:
            # A step that the handler has cancelled gives it nothing.
            if not isinstance(sys.exception(), asyncio.CancelledError | GeneratorExit) and (loss := check()):
                self.losses.append(loss)
                if not self.journal.is_read_only:
                    await self.fail(diverged(call.name, f"{loss.message} {_SKIP}"))

    async def _run_inside(self, outer: RunningStep, work: StepWork) -> object:
        """A step inside another is not recorded, since a replay skips the outer one. It has a key of its own."""
        name, attempt = work.name, self._scope.attempt
        if work.has_undo:
            await self._refuse_inside_step(f'The step "{name}", which has `undo`,')
        if violation := name_violation(name):
            await self.fail(violation)
        outer.recorded.inner_names.add(name)
        use = outer.inner_uses[name] = outer.inner_uses.get(name, 0) + 1
        work.key = lambda: derive_id("inner step", outer.key(), name, use)
        work.outer, work.recorded = outer, outer.recorded
        tries = 0
        while True:
            tries += 1
            try:
                return await try_once(work, self._scope)
            except Exception as error:
                is_final = tries >= work.policy.attempts or not is_retryable(error)
                attempt.reporter.void_text_of(work.latest, is_final=is_final)
                if is_final:
                    raise
                if isinstance(error, StepTimeoutError):
                    await attempt.running.stopped(work.latest)
            await attempt.timing.back_off(work.policy.delay_ms(tries) / 1000)

    async def _refuse_inside_step(self, what: str) -> None:
        if step := running_step():
            why = f'{what} is inside the step "{step.name}", which cannot be resumed halfway. Move it out.'
            await self.fail(conflict(why))
