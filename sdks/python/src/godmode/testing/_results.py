"""What `try_agent` gives."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from pydantic import JsonValue

from .._wire import Report
from ..client.models import Memory, TaskError

Out = TypeVar("Out")


class TrialError(AssertionError):
    """The test's script does not fit the task, or the agent could not be run as it is."""


@dataclass(frozen=True, repr=False)
class TaskTrial(Generic[Out]):
    agent: str
    step: str | None
    """For a child, the step that started it."""
    state: Literal["succeeded", "failed", "cancelled"]
    error: TaskError | None
    successor: dict[str, JsonValue] | None
    """`{"input": …}` if it returned `ctx.continue_with`. The successor is not run."""
    attempts: int
    """Each start or resume is one."""
    events: list[Report]
    logs: list[str]
    text: str
    """What was emitted, less what a retry has voided."""
    steps: dict[str, object]
    """The result or the exception of each step, in the order in which they ended."""
    children: list[dict[str, JsonValue]]
    """The tasks that it asked for."""
    child_trials: "list[TaskTrial[object]]"
    artifacts: dict[str, bytes]
    undo: "TaskTrial[object] | None"
    """The task that undid it, if there was anything to undo."""
    _read_output: Callable[[], Out] = field(compare=False)

    @property
    def output(self) -> Out:
        """As the handler's annotation has it. For a task that has not succeeded, this raises with the traceback."""
        __tracebackhide__ = True
        if self.error:
            raise TrialError(next(self.describe_failures(), f'The task of "{self.agent}" was cancelled.'))
        return self._read_output()

    @property
    def undone(self) -> list[str]:
        """The steps that were undone, in that order."""
        steps = self.undo.steps if self.undo else {}
        return [name for name, result in steps.items() if not isinstance(result, Exception)]

    def describe_failures(self, what: str = "task") -> Iterator[str]:
        """Its own, and then those of its children and its undo."""
        if self.error and self.state == "failed":
            summary = f'The {what} of "{self.agent}" failed with {self.error.code}: {self.error.message}'
            yield f"{summary}\n{self.error.stack or ''}".rstrip()
        for child in self.child_trials:
            yield from child.describe_failures(what)
        if self.undo:
            yield from self.undo.describe_failures("undo")

    def __repr__(self) -> str:
        why = f" with {self.error.code}: {self.error.message}" if self.error and self.state == "failed" else ""
        return f"<Trial of {self.agent}, {self.state}{why}>"


@dataclass(frozen=True, repr=False)
class Trial(TaskTrial[Out]):
    requests: list[dict[str, JsonValue]]
    """What the model was asked, call by call, as the API has it."""
    published: list[dict[str, JsonValue]]
    """Each has `channel` and `data`. A direct message is on `direct.AGENT`."""
    memories: list[Memory]
    """All that the agent remembers afterwards."""
