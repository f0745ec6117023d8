"""What `ctx.memory` takes and gives."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypedDict

if TYPE_CHECKING:
    from .client.models import Memory, RecalledMemory

MemoryKind = Literal["fact", "observation", "summary", "message", "document"]


class Turn(TypedDict):
    role: Literal["user", "assistant"]
    content: str


@dataclass(frozen=True)
class MemoryContext:
    summary: "Memory | None"
    messages: "list[Memory]"
    """The thread's window, oldest first."""
    memories: "list[RecalledMemory]"
