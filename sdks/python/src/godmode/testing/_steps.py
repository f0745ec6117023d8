import time
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from .._journal import codec
from .._values.plain import to_text
from .._wire import Outcome, Past, Report, StepRecord
from ._scheduler import OpenWait, Resolve, Scheduler, WaitResult

Deliver = Callable[[StepRecord], None]


class StoredSteps:
    """One task's steps, stored as the supervisor stores them."""

    def __init__(self, scheduler: Scheduler, on_wait_ended: Deliver) -> None:
        self.has_progressed = False
        """A step has succeeded since the last failure."""
        self.position = 0
        self.seen = 0
        """The last position that earlier attempts reached."""
        self.open: dict[str, StepRecord] = {}
        self.undoable: dict[str, bool] = {}
        """In the order in which they began: whether it is its children that have something to undo."""
        self.attempt_began = 0.0
        self._scheduler = scheduler
        self._on_wait_ended = on_wait_ended
        self._ended: dict[str, StepRecord] = {}
        self._waits: list[OpenWait] = []
        self._retried: dict[str, None] = {}

    @property
    def records(self) -> list[StepRecord]:
        return [record.copy() for record in (*self._ended.values(), *self.open.values())]

    @property
    def past(self) -> Past:
        return {
            "code": "same",
            "retried": list(self._retried),
            "undoable": [{"name": name, "hasChildren": has} for name, has in self.undoable.items()],
        }

    @property
    def results(self) -> dict[str, object]:
        def read(record: StepRecord) -> object:
            with suppress(codec.UnreadableResultError):
                return codec.decode_error(record) if record["outcome"] == "failed" else codec.decode_result(record)
            return record["result"]

        return {name: read(record) for name, record in self._ended.items()}

    def store(self, report: Report, deliver: Deliver) -> None:
        name = str(report["name"])
        if report["type"] == "begin":
            deliver({"name": name, "kind": "step", "position": None})
        elif report["type"] == "reposition":
            record = self._ended.pop(name)
            record.pop("rule", None)
            deliver(self._append({**record, "askedAfter": self.position}))
        else:
            outcome = "failed" if report["failed"] else "succeeded"
            deliver(self._end(self._new_record(report), outcome, str(report["result"])))

    def open_wait(self, report: Report, deliver: Deliver) -> Resolve:
        """Gives the function by which to say how the wait ends. One that parks no task ends at once."""
        name, kind = str(report["name"]), str(report["kind"])
        self.open[name] = self._new_record(report)
        self._waits.append(wait := OpenWait(name, kind))
        self._scheduler.waits[wait] = None

        def store(result: WaitResult) -> StepRecord:
            del self._scheduler.waits[wait]
            return self._end(self.open.pop(name), result.outcome, to_text(result.value))

        def resolve(result: WaitResult) -> None:
            def end() -> None:
                self._on_wait_ended(store(result))

            if kind in ("detach", "patch", "mark"):
                deliver(store(result))
            else:
                wait.ends_at, wait.end = self._scheduler.now + result.after_ms, end

        return resolve

    def abandon_waits(self) -> None:
        """For a task that has ended. Its open waits stay in the record, and never end."""
        for wait in self._waits:
            self._scheduler.waits.pop(wait, None)

    def note_attempt_ended(self, outcome: Outcome) -> None:
        self.seen = max(self.seen, cast("int", outcome.get("given", self.position)))

    def note_failure(self, outcome: Outcome, *, is_retried: bool) -> None:
        """Applies what a failed attempt says of its steps. Those to redo are dropped only if a retry follows."""
        self.has_progressed = False
        named = cast("dict[str, list[str]]", outcome)
        for name in named.get("owed", ()):
            if record := self._ended.get(name) or self.open.get(name):
                record["rule"] = "owed"
        for name in named.get("redo", ()) if is_retried else ():
            if name in self._ended and self._ended[name]["kind"] == "step":
                del self._ended[name]
                self._retried[name] = None

    def _new_record(self, report: Report) -> StepRecord:
        began = (time.monotonic() - self.attempt_began) * 1000 - cast("float", report.get("ms", 0))
        known = {"kind": "step"} | {key: report[key] for key in ("name", "kind", "askedAfter") if key in report}
        return cast("StepRecord", {**known, "position": None, "beganAfterMs": began})

    def _end(self, record: StepRecord, outcome: str, result: str) -> StepRecord:
        self.has_progressed |= outcome == "succeeded" and record["kind"] not in ("patch", "mark")
        return self._append({**record, "outcome": outcome, "result": result})

    def _append(self, record: StepRecord) -> StepRecord:
        record["position"] = self.position = self.position + 1
        self._ended[record["name"]] = record
        return record.copy()
