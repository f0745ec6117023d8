"""Whose code is running: an attempt's handler, or the function of one of its steps."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from .activity import Activity
    from .executor import Attempt
    from .handler_run import HandlerRun


@dataclass
class RecordedTry:
    """The try of a step that will be recorded. The steps inside it are part of it."""

    name: str
    tries: int = 1
    inner_names: set[str] = field(default_factory=set)
    is_model_call: bool = False
    model_calls: set[tuple[int, int, bytes]] = field(default_factory=set)
    """Those made inside it: the try, the count of equal requests before it, and the request's digest."""


@dataclass(eq=False)
class RunningStep:
    """One call of a step's function."""

    name: str
    key: Callable[[], str]
    recorded: RecordedTry
    has_undo: bool = False
    outer: "RunningStep | None" = None
    undoes_key: str | None = None
    is_cancelled: bool = False
    has_text: bool = False
    has_called_model: bool = False
    voids: Literal["all text", "model text"] | None = None
    """Set once it has failed: which of its text is void."""
    inner_uses: dict[str, int] = field(default_factory=dict)
    unfinished: int = 0
    """Its function, and each thread that this has started. A thread cannot be cancelled."""
    has_returned: bool = False


class Scope(NamedTuple):
    attempt: "Attempt"
    run: "HandlerRun"
    activity: "Activity | None" = None
    """Set for a handler's code between steps."""
    step: RunningStep | None = None


SCOPE: ContextVar[Scope | None] = ContextVar("godmode", default=None)


def running_step() -> RunningStep | None:
    """A task that a step has started and left behind is no longer part of it."""
    step = scope.step if (scope := SCOPE.get()) else None
    return step if step and (step.is_cancelled or not step.has_returned) else None
