"""The names and idempotency keys that are derived from a step's name. They are the same in every SDK."""

import hashlib
import json
from dataclasses import dataclass, field

from .._limits import NAME_CHARS, length_of
from .._wire import TaskRecord


def derive_id(*parts: str | int) -> str:
    """A UUID of version 8 that depends only on `parts`."""
    digest = hashlib.sha256(json.dumps(parts, ensure_ascii=False, separators=(",", ":")).encode()).hexdigest()
    return f"{digest[:8]}-{digest[8:12]}-8{digest[13:16]}-8{digest[17:20]}-{digest[20:32]}"


def part_name(name: str, part: str) -> str:
    """Such as "pay (try 2)". A name that leaves no room for that is replaced by its hash."""
    whole = f"{name} ({part})"
    return whole if length_of(whole) <= NAME_CHARS else f"{derive_id(name)} ({part})"


@dataclass(eq=False)
class StepCall:
    """One call of `ctx.step` or of a wait. Its failed tries and its pauses are recorded under names of their own."""

    name: str
    index: int
    """How many calls the handler had made before."""
    is_exempt_from_retries: bool = False
    """It has a `retry` of its own, or has had its effect and its result was refused."""
    is_mark: bool = False
    """It stands for a timer, and the handler has not made it."""
    parts: list[str] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return [*self.parts, self.name]

    def add_part(self, part: str) -> str:
        self.parts.append(part_name(self.name, part))
        return self.parts[-1]


class StepKeys:
    def __init__(self, record: TaskRecord) -> None:
        self._seed = record.get("keySeed", record["task"]["id"])
        self._undone = dict(record.get("past", {}).get("undone", ()))
        self._shared: dict[str, str] = {}

    def share(self, name: str, first: str) -> None:
        """Gives a step, and its undo, the keys of an earlier one that it repeats."""
        self._shared[name] = first

    def of(self, name: str) -> str:
        name = self._shared.get(name, name)
        return derive_id("step", self._seed, name, self._undone.get(name, 0))

    def of_undo(self, name: str) -> str:
        return derive_id("undo", self.of(name))
