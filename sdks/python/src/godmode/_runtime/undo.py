import itertools
from typing import TYPE_CHECKING, cast

from .._journal.codec import decode_result
from .._journal.outcomes import diverged
from .._wire import Outcome, TaskRecord
from ..definition import Agent
from .handler_run import HandlerRun
from .handlers import run_handler
from .loop import call

if TYPE_CHECKING:
    from .executor import Attempt


class Undo:
    """
    One attempt of a task that undoes another, its origin. It replays the origin's handler, which starts nothing, to
    collect the `undo` functions. Then it runs them as steps of its own, last first.
    """

    def __init__(self, attempt: "Attempt", agent: Agent[object, object], origin: TaskRecord, run: HandlerRun) -> None:
        self._attempt = attempt
        self._agent = agent
        self._origin = origin
        self._run = run

    async def undo_all(self) -> Outcome:
        steps = self._run.steps
        plan = self._origin.get("past", {}).get("undoable", [])[::-1]
        left = [each["name"] for each in plan if not each["hasChildren"]]
        left = [name for name in left if name not in self._run.journal.replay.records]
        if left:
            await self._attempt.read_paged_maps(self._origin)
        replay = HandlerRun(self._attempt, self._origin, undoing=self._run)
        if left:
            await self._collect(replay, left)
        for step in plan:
            if step["hasChildren"]:
                await steps.wait("undo", step["name"], {})
            else:
                await self._undo(replay, step["name"])
        return {"kind": "succeeded", "output": "null"}

    async def _collect(self, replay: HandlerRun, names: list[str]) -> None:
        """The replay goes as far as the record does, since an `undo` may use the results of later steps."""
        try:
            outcome = await replay.start(lambda: run_handler(self._agent, replay))
        finally:
            replay.abort("The undo was stopped.")
        if missing := next((name for name in names if name not in replay.steps.undos), None):
            await self._run.steps.fail(_outcome_without(missing, outcome, missing in replay.journal.replay.asked))
        for name, loss in itertools.product(names, replay.steps.losses):
            if loss.may_affect(replay.steps.undos[name][1]):
                await self._run.steps.fail(_cannot_undo(name, loss.message))

    async def _undo(self, replay: HandlerRun, name: str) -> None:
        async def undo() -> None:
            function, undo = replay.steps.undos[name]
            record = replay.journal.replay.records.get(name)
            await call(
                undo, decode_result(record, function) if record and record.get("outcome") == "succeeded" else None
            )

        await self._run.steps.run_undo(name, undo, replay.steps.keys)


def _cannot_undo(step: str, why: object) -> Outcome:
    return diverged(step, f'The step "{step}" cannot be undone. {why}')


def _outcome_without(step: str, replayed: Outcome, was_asked: bool) -> Outcome:
    if was_asked:
        return _cannot_undo(step, "The code gives it no `undo` any more.")
    if replayed["kind"] != "failed":
        return _cannot_undo(step, replayed.get("message", "The handler does not reach it."))
    # The code between steps may fail now and then, as in any attempt.
    error = cast("dict[str, object]", replayed["error"])
    message = f'The replay that collects the undo of "{step}" failed: {error["message"]}'
    kept = {"divergence": replayed["divergence"]} if "divergence" in replayed else {}
    return {"kind": "failed", "error": {**error, "message": message}, "retryable": True, **kept}
