from collections.abc import Generator
from typing import Self

from .._journal.codec import too_large
from .._journal.outcomes import failure
from .._limits import PAYLOAD_BYTES
from .._runtime.scope import running_step
from .._values.plain import NotJsonError, size_of, to_plain, to_text
from .._wire import Outcome, TaskFields
from ..errors import AttemptError

_NOT_RETURNED = (
    "The handler called ctx.continue_with, and went on without returning it. Write `return ctx.continue_with(input)`, "
    "with no wait after it, not even in `finally`."
)


class Continuation:
    """One run's call of `ctx.continue_with`. It fails the task unless the handler returns it."""

    def __init__(self, task: TaskFields) -> None:
        self._task = task
        self._input: str | None = None
        self._was_returned = False

    def request(self, input: object) -> Self:
        if objection := self._objection():
            raise AttemptError("invalid_output", objection)
        try:
            text = to_text(to_plain({} if input is None else input, ("input",)))
        except NotJsonError as error:
            raise AttemptError("invalid_output", f"The task cannot continue: {error}") from None
        if size_of(text) > PAYLOAD_BYTES:
            raise too_large("The input of ctx.continue_with")
        self._input = text
        return self

    def __await__(self) -> Generator[None, None, Self]:
        yield from ()
        return self

    def input_in(self, returned: object) -> str | None:
        """The successor's input as JSON text, if the handler has asked for one."""
        if self._input and returned is not self:
            raise AttemptError("invalid_output", _NOT_RETURNED)
        self._was_returned = True
        return self._input

    @property
    def violation_at_park(self) -> Outcome | None:
        """A handler that parks with the call in hand, as in an endless loop, might never return it."""
        return failure("invalid_output", _NOT_RETURNED) if self._input and not self._was_returned else None

    def _objection(self) -> str | None:
        if self._task["parentId"]:
            return "Only a root may call ctx.continue_with, and this task is a child. Start it with ctx.detach."
        if self._task["handler"] != "run":
            return "A handler in `on` may not call ctx.continue_with."
        if step := running_step():
            return f'ctx.continue_with is inside the step "{step.name}". Return it from the handler.'
        return _NOT_RETURNED if self._input else None
