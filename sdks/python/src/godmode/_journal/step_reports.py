from .._runtime.reporter import Reporter
from .._wire import StepRecord


class StepReports:
    """What a journal has the supervisor store. With no reporter, nothing is sent."""

    def __init__(self, reporter: Reporter | None) -> None:
        self._reporter = reporter
        self._unstored: dict[str, str] = {}

    def step(self, name: str, result: str, failed: bool, ms: float, asked_after: int, **more: bool) -> None:
        self._unstored[name] = result
        self._send("step", name, result=result, failed=failed, ms=ms, askedAfter=asked_after, **more)

    def wait(self, kind: str, name: str, request: str, asked_after: int) -> None:
        self._send("wait", name, kind=kind, request=request, askedAfter=asked_after)

    def reposition(self, name: str) -> None:
        self._send("reposition", name)

    def complete(self, record: StepRecord) -> None:
        """The supervisor sends a result back only at times, as when it has refused one that held a credential."""
        if record["name"] in self._unstored:
            record.setdefault("result", self._unstored.pop(record["name"]))

    def _send(self, type: str, name: str, **fields: object) -> None:
        if self._reporter:
            self._reporter.record({"type": type, "name": name, **fields})
