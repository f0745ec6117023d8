from collections.abc import Callable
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


def _ids_behind(thrown: BaseException) -> set[int]:
    """Not `__context__`, which Python sets for whatever is raised in an `except` block."""
    found, queue = set(), [thrown]
    for error in queue:
        if id(error) not in found:
            found.add(id(error))
            queue += [error.__cause__] if error.__cause__ else []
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
        self._acceptances: dict[str, Callable[[Exception], bool]] = {}

    def add_call(self, name: str) -> StepCall:
        self._calls.append(StepCall(name, len(self._calls)))
        return self._calls[-1]

    def accept_failure(self, name: str, test: Callable[[Exception], bool]) -> None:
        """An error of this step that passes the test counts as its result, so no retry runs the step again."""
        self._acceptances[name] = test

    def is_accepted(self, name: str, error: Exception | None) -> bool:
        return error is not None and name in self._acceptances and self._acceptances[name](error)

    def note_given(self, call: StepCall) -> None:
        self._latest_given = max(self._latest_given, call.index)

    def note_unsuccessful(self, call: StepCall, error: Exception | None, was_seen_before: bool) -> None:
        if not self.is_accepted(call.name, error):
            self._unsuccessful.append(_Unsuccessful(call, error, len(self._calls), was_seen_before))

    def complete(self, failure: Outcome, thrown: BaseException, unseen: list[StepCall]) -> Outcome:
        """Adds to the attempt's failure what a retry must do. `unseen` failed too, but the handler was never told."""
        behind = _ids_behind(thrown)
        causes = [step for step in self._unsuccessful if id(step.error) in behind]
        if standing := next((step for step in causes if self._latest_given >= step.seen_at), None):
            return _standing(failure, standing.call.name)

        def is_fatal(step: _Unsuccessful) -> bool:
            # An error that names no step may still be a step's, in other words.
            is_unanswered = step.seen_at == len(self._calls) and not (causes and step.was_seen_before)
            return self._latest_given < step.seen_at and (id(step.error) in behind or is_unanswered)

        fatal = [step for step in self._unsuccessful if is_fatal(step)]
        first_owed = fatal[0].seen_at if fatal else len(self._calls)
        # One that is owed stays in the record even if it failed, since it may have had its effect.
        again = [step.call for step in fatal] + [call for call in unseen if call.index < first_owed]
        return {
            **failure,
            "retryable": failure["retryable"] and not any(step.call.is_exempt_from_retries for step in causes),
            "redo": [call.name for call in again if not call.is_exempt_from_retries],
            "spent": [name for call in again if call.is_exempt_from_retries for name in call.names],
            "owed": [name for call in self._calls[first_owed:] for name in call.names],
        }
