"""For code that is given no `ctx`, such as a step's function or a framework's tool."""

from typing import TYPE_CHECKING

from ._runtime.scope import SCOPE, RunningStep, running_step

if TYPE_CHECKING:
    from .context import Context


class StepInfo:
    def __init__(self, step: RunningStep) -> None:
        self._step = step
        self.name = step.name

    @property
    def idempotency_key(self) -> str:
        """The same in every try and every attempt. Give it to the service that the step calls."""
        return self._step.key()

    @property
    def step_key(self) -> str | None:
        """In an `undo`, the idempotency key that the step itself had."""
        step = self._step
        while step.outer:
            step = step.outer
        return step.undoes_key

    @property
    def is_cancelled(self) -> bool:
        """A function that blocks cannot be cancelled, so a long one should look at this now and then."""
        return self._step.is_cancelled


def current_step() -> StepInfo:
    """The step whose function is running."""
    if step := running_step():
        return StepInfo(step)
    raise RuntimeError("No step's function is running. Call current_step() inside the function that ctx.step is given.")


def current_context() -> "Context":
    """The `ctx` of the handler that has called this code."""
    if scope := SCOPE.get():
        return scope.run.context
    raise RuntimeError("No handler is running here. To start a thread from one, use asyncio.to_thread.")
