"""One call of a step's function."""

import asyncio
import contextvars
import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from .._durations import Duration, format_ms, to_wire
from .._options import Retry
from .._runtime.loop import call
from .._runtime.scope import SCOPE, RecordedTry, RunningStep, Scope
from ..errors import AttemptError, StepTimeoutError
from .codec import Changes

_DEFAULT_RETRY = (3, "1s")
_MAX_ATTEMPTS = 1000
_LONGEST_BACKOFF_MS = 3_600_000


@dataclass(frozen=True)
class Policy:
    attempts: int = 1
    backoff_ms: int = 0
    timeout_ms: int | None = None

    @staticmethod
    def of(name: str, retry: Retry | None, timeout: Duration | None) -> "Policy":
        try:
            timeout_ms = None if timeout is None else to_wire(timeout)
            if timeout_ms is not None and timeout_ms < 1:
                raise ValueError("`timeout` must be at least 1ms.")
            if retry is None:
                return Policy(timeout_ms=timeout_ms)
            if not isinstance(retry, dict) or retry.keys() - {"attempts", "backoff"}:
                raise ValueError('`retry` must be such as {"attempts": 5, "backoff": "1s"}.')
            attempts = retry.get("attempts", _DEFAULT_RETRY[0])
            if type(attempts) is not int or not 1 <= attempts <= _MAX_ATTEMPTS:
                raise ValueError(f"`attempts` must be from 1 to {_MAX_ATTEMPTS}.")
            return Policy(attempts, to_wire(retry.get("backoff", _DEFAULT_RETRY[1])), timeout_ms)
        except ValueError as error:
            raise AttemptError("step_conflict", f'The step "{name}" has a wrong option. {error}') from None

    def delay_ms(self, failures: int) -> int:
        """It doubles with each failure. Jitter only adds, so a try is never earlier than was asked."""
        doubled = min(self.backoff_ms << (failures - 1), max(_LONGEST_BACKOFF_MS, self.backoff_ms))
        return round(doubled * random.uniform(1, 1.5))


@dataclass
class StepWork:
    name: str
    function: Callable[..., object]
    args: tuple[object, ...]
    key: Callable[[], str]
    """Made on demand, since it takes a hash and many steps need none."""
    recorded: RecordedTry
    policy: Policy = Policy()
    has_undo: bool = False
    undoes_key: str | None = None
    outer: RunningStep | None = None
    latest: RunningStep | None = None
    """Its last try."""
    find_changes: Callable[[], Awaitable[Changes | None]] | None = None


def step_context(scope: Scope) -> contextvars.Context:
    """The caller's variables, such as its span. What runs in it does not count as the handler's own work."""
    context = contextvars.copy_context()
    context.run(SCOPE.set, scope._replace(activity=None))
    return context


async def try_once(work: StepWork, scope: Scope) -> object:
    step = work.latest = RunningStep(work.name, work.key, work.recorded, work.has_undo, work.outer, work.undoes_key)
    if work.policy.timeout_ms is None:
        return await _call(work, step, scope)
    # A task of its own, so that the step ends on time even if its function ignores the cancel.
    task = asyncio.create_task(_call(work, step, scope))
    # One that has timed out may fail later, with nobody to tell.
    task.add_done_callback(lambda _: task.cancelled() or task.exception())
    try:
        await asyncio.wait([task], timeout=work.policy.timeout_ms / 1000)
    finally:
        has_ended = not task.cancel()
    if has_ended:
        return task.result()
    step.is_cancelled = True
    raise StepTimeoutError(f'The step "{work.name}" ran past its timeout of {format_ms(work.policy.timeout_ms)}.')


async def _call(work: StepWork, step: RunningStep, scope: Scope) -> object:
    running = scope.attempt.running
    token = SCOPE.set(scope._replace(activity=None, step=step))
    running.hold(step)
    try:
        return await call(work.function, *work.args)
    except asyncio.CancelledError:
        step.is_cancelled = True
        raise
    finally:
        step.has_returned = True
        running.release(step)
        SCOPE.reset(token)
