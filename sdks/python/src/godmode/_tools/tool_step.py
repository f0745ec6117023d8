"""A tool's function, as the function of a step."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from .._runtime.loop import call
from .._runtime.scope import RunningStep, running_step
from .._values.recorded_errors import leaves_of
from ..errors import AttemptError, FatalError
from .arguments import Arguments
from .dependencies import ToolData
from .frameworks import is_pause
from .tool import Tool

if TYPE_CHECKING:
    from .._runtime.handler_run import HandlerRun

_FATAL_CODES = ("invalid_output", "too_large", "step_conflict", "budget_exhausted")


def fails_task(error: Exception) -> bool:
    """Whether a tool's error is the task's, and not for its framework."""
    return any(
        isinstance(leaf, FatalError) or (isinstance(leaf, AttemptError) and leaf.code in _FATAL_CODES)
        for leaf in leaves_of(error)
    )


async def run_step(run: "HandlerRun", tool: Tool, name: str, arguments: Arguments) -> object:
    async def work() -> object:
        return await _call(tool, arguments)

    work.__annotations__ = {"return": tool.hints.get("return")}
    data = ToolData(tool, arguments.injected.values())
    return await run.steps.run(name, work, retry=tool.retry, timeout=tool.timeout, undo=tool.undo, data=data)


async def _call(tool: Tool, arguments: Arguments) -> object:
    step = running_step()
    assert step
    guard = step.key = _KeyGuard(step)
    try:
        result = await call(arguments.applied_to(tool.function))
    except Exception as error:
        if not is_pause(error):
            raise
        why = (
            f'The tool "{tool.name}" raised {type(error).__name__}, and a step cannot be resumed halfway. Use '
            "@durable(approve=…), or pause in a plain tool that then awaits a durable function."
        )
        raise AttemptError("step_conflict", why) from None
    # A sub-agent's framework may have caught it.
    if guard.error:
        raise guard.error
    return result


class _KeyGuard:
    """A sub-agent's plain tools would share the key of the tool that runs it, so their effects would count as one."""

    def __init__(self, step: RunningStep) -> None:
        self.error: FatalError | None = None
        self._step = step
        self._key: Callable[[], str] = step.key
        self._was_read = False

    def __call__(self) -> str:
        # A step inside this one derives a key of its own from it.
        if running_step() is self._step:
            if self._was_read and self._step.has_called_model:
                self.error = FatalError(
                    f'The idempotency key was read again in "{self._step.name}", which has called a model, so a '
                    "sub-agent's tools may be sharing one key. Make those durable in place of this one, or keep the "
                    "key in a variable."
                )
                raise self.error
            self._was_read = True
        return self._key()
