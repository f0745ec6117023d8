"""What waits and children give a handler."""

from dataclasses import dataclass
from typing import Generic, Literal, NoReturn, TypeVar

from pydantic import JsonValue

T = TypeVar("T")


@dataclass(frozen=True)
class Signal(Generic[T]):
    value: T | None
    timed_out: bool

    def __bool__(self) -> NoReturn:
        # Otherwise `if await ctx.wait_for("paid")` would pass for any value, and after a timeout.
        raise TypeError("A signal is neither true nor false. Read its `value` or `timed_out`.")


@dataclass(frozen=True)
class Decision(Generic[T]):
    """It is true if it was approved."""

    approved: bool
    data: T
    """As it was approved, with the approver's edits."""
    comment: str | None
    by: str | None
    """The name of the key that decided."""
    key_id: str | None
    timed_out: bool

    def __bool__(self) -> bool:
        return self.approved


@dataclass(frozen=True)
class ChildResult(Generic[T]):
    """It is true if the child succeeded."""

    id: str
    state: Literal["succeeded", "failed", "cancelled"]
    output: T | None
    error: dict[str, JsonValue] | None

    def __bool__(self) -> bool:
        return self.state == "succeeded"


@dataclass(frozen=True)
class Message(Generic[T]):
    """What a handler in `on` gets. Annotate it as `Message[Order]` to have `data` checked and converted."""

    id: str
    channel: str
    sender: str
    """The agent, or the name of the key."""
    data: T
