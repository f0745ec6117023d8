import asyncio
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from .names import StepCall

State = Literal["held", "running", "waiting", "ended"]
"""`held` has not been started, `running` will end soon, and `waiting` may take days."""


class StepFuture(asyncio.Future[object]):
    """What a handler awaits. Once the handler is abandoned, not even a cancel wakes it."""

    is_abandoned = False
    on_cancel: Callable[[], None] | None = None

    def cancel(self, msg: object = None) -> bool:
        if self.is_abandoned:
            return True
        if self.on_cancel and not self.done():
            self.on_cancel()
        return super().cancel(msg)


@dataclass(eq=False)
class Pending:
    """A step that the handler has asked for, and whose result it has not been given yet."""

    name: str
    kind: str
    call: StepCall
    start: Callable[[], None]
    future: StepFuture
    function: Callable[..., object] | None = None
    state: State = "held"

    @property
    def is_awaited(self) -> bool:
        return not self.future.cancelled()

    @property
    def is_work(self) -> bool:
        """It is lost if the task ends first, whereas a sleep, a signal or an approval is only dropped."""
        is_part = self.name != self.call.name
        return not self.call.is_mark and (is_part or self.kind in ("step", "call", "map", "detach"))

    @property
    def state_when_open(self) -> State:
        return "running" if self.kind in ("step", "detach", "mark") else "waiting"


class PendingSteps:
    """By name, in the order in which they were asked for, with a count for each state."""

    def __init__(self) -> None:
        self.by_name: dict[str, Pending] = {}
        self.count: Counter[State] = Counter()
        self.unanswered: list[StepFuture] = []
        """Of steps that this attempt will not come to."""

    @property
    def futures(self) -> list[StepFuture]:
        return [step.future for step in self.by_name.values()] + self.unanswered

    def find(self, test: Callable[[Pending], bool]) -> Pending | None:
        return next(filter(test, self.by_name.values()), None)

    def add(self, step: Pending) -> None:
        self.by_name[step.name] = step
        self.count[step.state] += 1

    def move(self, step: Pending, state: State) -> None:
        self.count[step.state] -= 1
        self.count[state] += 1
        step.state = state

    def remove(self, name: str) -> Pending | None:
        if step := self.by_name.pop(name, None):
            self.count[step.state] -= 1
        return step
