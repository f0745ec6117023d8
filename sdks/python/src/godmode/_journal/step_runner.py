import asyncio
import itertools
import time
from collections.abc import Mapping
from contextlib import suppress

from .._limits import DURATION_MS, MAP_BYTES
from .._runtime.scope import Scope
from .._values.plain import size_of, to_text
from .._values.recorded_errors import is_retryable
from .._wire import StepRecord, TaskRecord
from ..errors import StepTimeoutError
from . import codec
from .journal import Journal
from .names import StepCall, part_name
from .outcomes import failure
from .pending import StepFuture
from .step_try import StepWork, step_context, try_once

_LONG_BACKOFF_MS = 10_000
_LONG_BACKOFF_SHARE = 0.1
"""A backoff parks the task if it is that long, or takes this share of the attempt's timeout."""
_STOP_GRACE = 5
"""How many seconds the next try waits here for one that ignores its timeout. After that, it waits in the queue."""


class OutOfBudgetError(Exception):
    """Raised by a step's function, before it has had any effect, when a budget is exhausted."""

    def __init__(self, shortfall: Mapping[str, object]) -> None:
        super().__init__("A budget has no room for the model call.")
        self.shortfall = shortfall


class _TryFailedError(Exception):
    """Another try will follow."""

    def __init__(self, result: str, ms: float, is_still_running: bool) -> None:
        self.result = result
        self.ms = ms
        self.is_still_running = is_still_running


class StepRunner:
    """Does what a step needs that is not recorded: runs its function here, or has the supervisor open a wait."""

    def __init__(self, record: TaskRecord, journal: Journal, scope: Scope) -> None:
        self._journal = journal
        self._scope = scope
        self._attempt = scope.attempt
        self._beginnings: dict[str, asyncio.Event] = {}
        self._begun = {each["name"] for each in record.get("past", {}).get("undoable", ())}

    def wait(self, call: StepCall, kind: str, name: str, request: Mapping[str, object]) -> StepFuture:
        asked_after = self._journal.replay.given

        def start() -> None:
            try:
                text = to_text(request)
            except TypeError as error:
                return self._journal.end(failure("invalid_input", f'The step "{name}" cannot begin: {error}'))
            if size_of(text) > MAP_BYTES:
                refusal = codec.too_large(f'The request of the step "{name}"', MAP_BYTES)
                return self._journal.end(failure("invalid_input", str(refusal)))
            return self._journal.reports.wait(kind, name, text, asked_after)

        return self._journal.request(call, kind, name, start, None)

    async def with_retries(self, call: StepCall, work: StepWork) -> object:
        """Each failed try is recorded as a step of its own, so a crash or a wait gives the step no more of them."""
        long_ms = min(_LONG_BACKOFF_MS, self._attempt.assignment["timeoutMs"] * _LONG_BACKOFF_SHARE)
        delay_ms = tries = 0
        while True:
            tries = work.recorded.tries = tries + 1
            failed = _TryFailedError("", 0, False)
            try:
                if not self._has_part(call, f"try {tries}"):
                    return await self._once(call, work, delay_ms, is_last=tries >= work.policy.attempts)
            except _TryFailedError as error:
                failed = error
            await self._record_try(call, call.add_part(f"try {tries}"), failed)

            delay_ms = work.policy.delay_ms(tries)
            has_gone_on = call.name in self._journal.replay.records or self._has_part(call, f"try {tries + 1}")
            if self._has_part(call, f"backoff {tries}") or (delay_ms >= long_ms and not has_gone_on):
                request = {"duration": min(delay_ms, DURATION_MS)}
                await self.wait(call, "sleep", call.add_part(f"backoff {tries}"), request)
                delay_ms = 0

    async def within_budget(self, call: StepCall, work: StepWork) -> object:
        """If the function raises `OutOfBudgetError` it is not recorded: the task waits for budget and tries again."""
        for pauses in itertools.count(1):
            shortfall: Mapping[str, object] = {}
            try:
                if not self._has_part(call, f"budget {pauses}"):
                    return await self._once(call, work, 0, is_last=True)
            except OutOfBudgetError as error:
                shortfall = error.shortfall
            await self.wait(call, "budget", call.add_part(f"budget {pauses}"), shortfall)
        raise AssertionError

    def receive(self, record: StepRecord) -> None:
        name = record["name"]
        if record["position"] is None:
            if name in self._beginnings:
                self._beginnings.pop(name).set()
            return
        self._journal.receive(record)

    def _has_part(self, call: StepCall, part: str) -> bool:
        return part_name(call.name, part) in self._journal.replay.records

    def _once(self, call: StepCall, work: StepWork, delay_ms: int, *, is_last: bool) -> StepFuture:
        """The function runs in a task of its own, so a cancel of whoever awaits it does not cut it off."""
        asked_after, context = self._journal.replay.given, step_context(self._scope)

        def start() -> None:
            self._attempt.spawn(self._perform(work, asked_after, delay_ms, is_last), context)

        return self._journal.request(call, "step", call.name, start, work.function)

    async def _record_try(self, call: StepCall, name: str, failed: _TryFailedError) -> None:
        journal, asked_after = self._journal, self._journal.replay.given
        with suppress(Exception):
            await journal.request(
                call,
                "step",
                name,
                lambda: self._journal.reports.step(name, failed.result, True, failed.ms, asked_after),
                None,
            )
        if failed.is_still_running:
            why = (
                f'The step "{call.name}" went on running after its timeout, so its next try waits until it has stopped.'
            )
            journal.end_once_settled(lambda: {"kind": "released", "message": why})
            await journal.never()

    async def _perform(self, work: StepWork, asked_after: int, delay_ms: int, is_last: bool) -> None:
        name, attempt = work.name, self._attempt
        if work.has_undo and name not in self._begun:
            await self._begin(name)
        if delay_ms:
            await attempt.timing.back_off(delay_ms / 1000)
            if not self._journal.is_awaited(name):
                return self._journal.withdraw(name, Exception())

        began = time.perf_counter()
        try:
            result = codec.encode_result(name, await try_once(work, self._scope), work.recorded.inner_names)
            if work.find_changes:
                result = codec.with_changes(name, result, await work.find_changes())
        except BaseException as error:
            # The end of the attempt is not the step's own failure, so nothing is recorded.
            if not self._journal.is_closed:
                await self._fail(work, error, asked_after, (time.perf_counter() - began) * 1000, is_last)
            return None
        # A reply is paid for, so the worker lets it pass even if it spells a credential.
        more = {"isModelCall": True} if work.recorded.is_model_call else {}
        return self._journal.reports.step(
            name, result, False, (time.perf_counter() - began) * 1000, asked_after, **more
        )

    async def _fail(self, work: StepWork, error: BaseException, asked_after: int, ms: float, is_last: bool) -> None:
        is_final = is_last or not is_retryable(error)
        self._attempt.reporter.void_text_of(work.latest, is_final=is_final)
        if isinstance(error, OutOfBudgetError):
            return self._journal.withdraw(work.name, error)
        if is_final:
            changes = await work.find_changes() if work.find_changes else None
            return self._journal.reports.step(work.name, codec.encode_error(error, changes), True, ms, asked_after)
        is_still_running = False
        if isinstance(error, StepTimeoutError):
            try:
                await asyncio.wait_for(self._attempt.running.stopped(work.latest), _STOP_GRACE)
            except TimeoutError:
                is_still_running = True
        return self._journal.withdraw(work.name, _TryFailedError(codec.encode_error(error), ms, is_still_running))

    async def _begin(self, name: str) -> None:
        """Its function starts only then, so no effect can come before the record that it may need undoing."""
        stored = self._beginnings[name] = asyncio.Event()
        self._attempt.reporter.record({"type": "begin", "name": name})
        await stored.wait()
        self._begun.add(name)
