import sys
from collections.abc import Callable, Container
from dataclasses import dataclass

from .._wire import Rule, StepRecord, TaskRecord

_LAST = sys.maxsize
"""For a step that may be asked for only after a retried one has ended."""
_UNKNOWN = _LAST - 1


@dataclass
class Expected:
    """A step that the handler must ask for, before it is given any result after the position `asked_after`."""

    name: str
    asked_after: int
    is_binding: bool
    """A handler that returns without it has diverged."""
    rule: Rule | None = None
    rank: int = _LAST
    """For a step that is `displaced`: as `asked_after`, among such steps."""
    began_after_ms: float = 0


def needs_position(record: StepRecord) -> bool:
    return record.get("rule") in ("kept", "owed", "displaced")


def _position(record: StepRecord) -> int:
    return record["position"] or 0


def _expectation_of(record: StepRecord, seen: int) -> Expected | None:
    name, position, rule = record["name"], record["position"], record.get("rule")
    began = record.get("beganAfterMs", 0)
    if rule == "owed":
        return Expected(name, _LAST, True, rule)
    if rule == "displaced":
        return Expected(name, _LAST, position is not None, rule, record.get("askedAfter", (position or _UNKNOWN) - 1))
    if record["kind"] == "patch" or rule in ("kept", "skipped"):
        return None
    if position is None:
        return None if rule else Expected(name, record.get("askedAfter", _UNKNOWN), False, began_after_ms=began)
    is_binding = not rule and position <= seen
    return Expected(name, record.get("askedAfter", position - 1), is_binding, rule, began_after_ms=began)


class Replay:
    """
    A task's record, handed out as it first was: each result in the order in which the steps ended, and only once the
    handler has asked for all that it had asked for by then. So a race keeps its winner on any machine.
    """

    def __init__(self, record: TaskRecord) -> None:
        steps, past = record.get("steps", []), record.get("past", {})
        self.latest = 0
        """The position of the last ended step that has arrived."""
        self.given = 0
        """The position of the last result that was given in order."""
        self.size = 0
        self.records: dict[str, StepRecord] = {}
        self.asked: set[str] = set()
        self.retried = set(past.get("retried", ()))
        """Steps that did not succeed, and were taken out of the record to run again."""
        self._seen = record.get("stepsSeen", 0)
        self._substitutes = past.get("substitutes", 0)
        self._ordered: list[StepRecord] = []
        self._next_ordered = 0
        self._unordered: list[StepRecord] = []
        self._is_unordered_sorted = True
        self._passed_over: set[str] = set()
        self._reached = 0
        self._observers: dict[int, list[Callable[[], None]]] = {}
        for step in steps:
            if not self.add(step):
                self.records[step["name"]] = step
        self._recorded_up_to = self.latest
        self._is_repeating = bool(self._ordered)

        undoable = {each["name"]: None for each in past.get("undoable", ())}
        expected = [each for step in steps if (each := _expectation_of(step, self._seen))]
        for name in (name for name in undoable if name not in self.records):
            expected.append(Expected(name, _LAST if name in self.retried else _UNKNOWN, True))
        for each in expected:
            each.is_binding |= each.name in undoable
        self._expected = sorted(expected, key=lambda each: (each.asked_after, each.rank))
        self._next_expected = 0

    @property
    def is_replaying(self) -> bool:
        """Whether the handler is still repeating what an earlier attempt did."""
        return self._is_repeating or self._waits_for_displaced

    @property
    def is_behind(self) -> bool:
        """Whether earlier attempts were given a result that this one has not been given yet."""
        return self.head is not None and self.was_given_before(self.head)

    @property
    def head(self) -> StepRecord | None:
        return self._ordered[self._next_ordered] if self._next_ordered < len(self._ordered) else None

    @property
    def first_unasked(self) -> Expected | None:
        while self._next_expected < len(self._expected):
            if self._is_unasked(step := self._expected[self._next_expected]):
                return step
            self._next_expected += 1
        return None

    @property
    def all_unasked(self) -> list[Expected]:
        return [step for step in self._expected[self._next_expected :] if self._is_unasked(step)]

    @property
    def lacks_binding_step(self) -> bool:
        return self.first_unasked is not None and any(step.is_binding for step in self.all_unasked)

    @property
    def lacks_ordered_step(self) -> bool:
        """Whether the handler has yet to ask for a step that waits for no retried one."""
        return (step := self.first_unasked) is not None and step.asked_after < _LAST

    @property
    def has_given_nothing_new(self) -> bool:
        return self.given <= self._seen

    @property
    def has_steps_ahead(self) -> bool:
        """Whether earlier attempts, or the origin of a fork, went beyond the point that the handler has reached."""
        if self.first_unasked or self.retried - self.asked - self.records.keys():
            return True
        return any(
            step.get("rule") == "kept" and name not in self.asked and _position(step) > self._reached
            for name, step in self.records.items()
        )

    def was_given_before(self, record: StepRecord) -> bool:
        return (record["position"] or _LAST) <= self._seen

    def when_past(self, position: int, observer: Callable[[], None]) -> None:
        """Calls back once the handler has reacted to the result at that position, and before it is given the next."""
        self._observers.setdefault(position, []).append(observer)

    def take_substitute(self) -> bool:
        """Uses up the room that a skipped step has made for a new one, if there is any."""
        if not self._waits_for_displaced or self._substitutes <= 0:
            return False
        self._substitutes -= 1
        return True

    def note_wanted(self, record: StepRecord) -> None:
        if needs_position(record) or record["name"] in self._passed_over:
            self._unordered.append(record)
            self._is_unordered_sorted = False

    def add(self, record: StepRecord) -> bool:
        """Adds a step that has ended. It is false for one that is open, and for a duplicate."""
        if _position(record) <= self.latest:
            return False
        self.latest = _position(record)
        self.records[record["name"]] = record
        self.size += len(record.get("result", ""))
        if record["kind"] != "patch" and not needs_position(record):
            self._ordered.append(record)
        return True

    def take_next(self, wanted: Container[str]) -> StepRecord | None:
        """Takes the next result in the order, if the handler is ready for it."""
        while (head := self.head) and head.get("rule") == "skipped" and head["name"] not in wanted:
            self._passed_over.add(head["name"])
            self._advance(head)
        if not head or head["name"] not in wanted:
            return None
        if (unasked := self.first_unasked) and unasked.asked_after < _position(head):
            return None
        for observer in self._observers.pop(self.given, ()):
            observer()
        self.given = _position(head)
        self._advance(head)
        return head

    def take_unordered(self) -> StepRecord | None:
        """Takes the earliest of the wanted steps that have no place in the order."""
        if not self._unordered:
            return None
        if not self._is_unordered_sorted:
            self._unordered.sort(key=_position, reverse=True)
            self._is_unordered_sorted = True
        record, unasked = self._unordered[-1], self.first_unasked
        if record.get("rule") == "displaced" and unasked and unasked.rank < _position(record):
            return None
        self._reached = max(self._reached, _position(record))
        return self._unordered.pop()

    @property
    def _waits_for_displaced(self) -> bool:
        return (step := self.first_unasked) is not None and step.rule == "displaced"

    def _advance(self, head: StepRecord) -> None:
        position = _position(head)
        if position <= self._recorded_up_to:
            self._reached = max(self._reached, position)
        self._next_ordered += 1
        following = self.head
        if position > self._seen or not following or _position(following) > self._recorded_up_to:
            self._is_repeating = False

    def _is_unasked(self, step: Expected) -> bool:
        return step.name not in self.asked and step.name not in self._passed_over
