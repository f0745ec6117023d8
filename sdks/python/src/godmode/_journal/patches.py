import asyncio

from .._runtime.reporter import Reporter
from .._values.plain import to_text
from .._wire import Past
from .journal import Journal


class Patches:
    """
    Answers `ctx.patch`. Each answer is recorded by its name and has no place in the replay's order, so a patch may be
    asked for many times, and may be taken out of the code.
    """

    def __init__(self, journal: Journal, past: Past | None, reporter: Reporter) -> None:
        self._journal = journal
        self._past = past
        self._reporter = reporter
        self._answers: dict[str, bool] = {}
        self._stored: dict[str, asyncio.Event] = {}

    async def answer(self, name: str) -> bool:
        if name not in self._answers:
            self._decide(name)
        if name in self._stored:
            with self._journal.internal_work():
                await self._stored[name].wait()
        return self._answers[name]

    def receive(self, name: str) -> None:
        if name in self._stored:
            self._stored.pop(name).set()

    def _decide(self, name: str) -> None:
        if recorded := self._journal.replay.records.get(name):
            self._answers[name] = recorded.get("result") == "true"
            return
        applies = self._answers[name] = not self._has_passed_this_point()
        if not self._journal.is_read_only:
            self._stored[name] = asyncio.Event()
            request = to_text({"applies": applies})
            self._reporter.record({"type": "wait", "kind": "patch", "name": name, "request": request})

    def _has_passed_this_point(self) -> bool:
        replay, past = self._journal.replay, self._past
        if replay.has_steps_ahead:
            return True
        # An attempt on other code that was cut off here may have begun the next step, and left no record of it.
        return bool(past and past.get("code") != "same" and past.get("wasInterrupted") and replay.has_given_nothing_new)
