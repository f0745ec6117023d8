from typing import NamedTuple, cast

from .._wire import Report


class _Text(NamedTuple):
    text: str
    event: int
    original: int
    """The event that first had this text."""


class EventLog:
    """What one task has logged and emitted, in all its attempts."""

    def __init__(self) -> None:
        self.events: list[Report] = []
        self._earlier = ""
        self._texts: list[_Text] = []
        self._count = 0
        self._kept = 0
        """How many text events came before the last step, which a retry keeps."""

    @property
    def text(self) -> str:
        return self._earlier + "".join(each.text for each in self._texts)

    @property
    def lines(self) -> list[str]:
        return [str(event["message"]) for event in self.events if event["type"] == "log"]

    def add(self, event: Report) -> None:
        numbers = cast("dict[str, int]", event)
        if event["type"] == "reset":
            self._texts = [each for each in self._texts if each.event < numbers["from"]]
            return
        if event["type"] == "text":
            self._texts.append(_Text(str(event["text"]), self._count, numbers.get("copyOf", self._count)))
            self._count += 1
        if "copyOf" not in event:
            self.events.append(event)

    def begin_attempt(self) -> None:
        self._earlier, self._texts = self.text, []
        self._count = self._kept = 0

    def keep_text(self) -> None:
        self._kept = self._count

    def void_text(self) -> None:
        self._texts = [each for each in self._texts if each.original < self._kept]
