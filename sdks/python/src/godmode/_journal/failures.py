from dataclasses import dataclass
from typing import cast

from .._limits import shorten
from .._wire import Outcome
from .names import StepCall


@dataclass
class _Unsuccessful:
    call: StepCall
    error: Exception | None
    """`None` for a wait that timed out, or a map with children that failed."""
    seen_at: int
    """How many calls the handler had made when it saw this."""
    was_seen_before: bool
    """An earlier attempt saw it too, and may have begun a step for it that was never recorded."""


def _ids_behind(thrown: BaseException, *, with_context: bool = False) -> set[int]:
    """Python sets `__context__` for whatever is raised in an `except` block."""
    found, queue = set(), [thrown]
    for error in queue:
        if id(error) not in found:
            found.add(id(error))
            queue += [error.__cause__] if error.__cause__ else []
            queue += [error.__context__] if with_context and error.__context__ else []
            queue += error.exceptions if isinstance(error, BaseExceptionGroup) else []
    return found


def _standing(failure: Outcome, step: str) -> Outcome:
    if not failure["retryable"]:
        return {**failure, "actedOn": step}
    error = cast("dict[str, str]", failure["error"])
    why = (
        f'The handler ran other steps after "{step}" had failed, so that failure stands and the task is not retried. '
        "To try the step again, give it `retry`."
    )
    message = f"{shorten(error['message'], 8000)}\n{why}"
    return {**failure, "error": {**error, "message": message}, "retryable": False, "actedOn": step}


class FailureTracker:
    """
    Decides which steps a retry may run again. A handler has acted on a failure once it is given the result of a step
    that it started after seeing that failure, as in `except` or `finally`. To run it again would contradict that.
    """

    def __init__(self) -> None:
        self._calls: list[StepCall] = []
        self._unsuccessful: list[_Unsuccessful] = []
        self._latest_given = -1
        self._tools: set[str] = set()
        self._marks: dict[str, int] = {}

    def add_call(self, name: str) -> StepCall:
        self._calls.append(StepCall(name, len(self._calls)))
        return self._calls[-1]

    def note_tool(self, name: str) -> None:
        """Unless this step's error ends the attempt, a model has been told of it, and no retry runs the step again."""
        self._tools.add(name)

    def note_mark(self, name: str) -> None:
        """A timer has won a race. A retry runs that again too, unless the handler has since asked for a step."""
        self._marks[name] = len(self._calls)

    def note_given(self, call: StepCall) -> None:
        self._latest_given = max(self._latest_given, call.index)

    def note_unsuccessful(self, call: StepCall, error: Exception | None, was_seen_before: bool) -> None:
        self._unsuccessful.append(_Unsuccessful(call, error, len(self._calls), was_seen_before))

    def complete(self, failure: Outcome, thrown: BaseException, unseen: list[StepCall]) -> Outcome:
        """Adds to the attempt's failure what a retry must do. `unseen` failed too, but the handler was never told."""
        behind, escaped = _ids_behind(thrown), _ids_behind(thrown, with_context=True)
        untold = [step for step in self._unsuccessful if step.call.name not in self._tools or id(step.error) in escaped]
        causes = [step for step in untold if id(step.error) in behind]
        if standing := next((step for step in causes if self._latest_given >= step.seen_at), None):
            return _standing(failure, standing.call.name)

        def is_fatal(step: _Unsuccessful) -> bool:
            # An error that names no step may still be a step's, in other words.
            is_unanswered = step.seen_at == len(self._calls) and not (causes and step.was_seen_before)
            return self._latest_given < step.seen_at and (id(step.error) in behind or is_unanswered)

        fatal = [step for step in untold if is_fatal(step)]
        first_owed = fatal[0].seen_at if fatal else len(self._calls)
        # One that is owed stays in the record even if it failed, since it may have had its effect.
        again = [step.call for step in fatal] + [call for call in unseen if call.index < first_owed]
        return {
            **failure,
            "retryable": failure["retryable"] and not any(step.call.is_exempt_from_retries for step in causes),
            "redo": [call.name for call in again if not call.is_exempt_from_retries]
            + [name for name, seen_at in self._marks.items() if seen_at >= first_owed],
            "spent": [name for call in again if call.is_exempt_from_retries for name in call.names],
            "owed": [name for call in self._calls[first_owed:] for name in call.names],
        }
