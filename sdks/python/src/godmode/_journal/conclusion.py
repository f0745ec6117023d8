from .._runtime.activity import Activity
from .._wire import Outcome
from .failures import FailureTracker
from .outcomes import failure_from, went_without
from .pending import Pending, PendingSteps
from .replay import Replay
from .stalls import HandlerState, Patience


class Conclusion:
    """Decides when a handler that has returned or raised is done, and with what outcome."""

    def __init__(
        self, replay: Replay, pending: PendingSteps, activity: Activity, patience: Patience, is_read_only: bool
    ) -> None:
        self.failures = FailureTracker()
        self.returned: Outcome | None = None
        self.raised: BaseException | None = None
        self.unread_signals: dict[str, None] = {}
        self._replay = replay
        self._pending = pending
        self._activity = activity
        self._patience = patience
        self._is_read_only = is_read_only
        self.has_left_work = False

    @property
    def handler_state(self) -> HandlerState:
        return "raised" if self.raised else "returned" if self.returned else "running"

    @property
    def is_caught_up(self) -> bool:
        """After an exception, another branch of the handler may still be on its way to a recorded step."""
        return not (self._replay.lacks_binding_step if self._is_read_only else self._replay.lacks_ordered_step)

    def success(self) -> Outcome | None:
        """`None` while a task that the handler has left behind still awaits a step or a child, or has failed."""
        if not self.returned or self.raised or self._replay.lacks_binding_step:
            return None
        if self._is_read_only:
            return self.returned
        if self._pending.find(lambda step: step.is_awaited and step.is_work):
            self.has_left_work = True
            return None
        # Such a task may be between two of its steps.
        if self.has_left_work and self._patience.while_busy() > 0:
            return None
        if error := self._activity.unretrieved_error:
            self.raised = error
            return None
        return {**self.returned, "unreadWaits": list(self.unread_signals)} if self.unread_signals else self.returned

    def failure(self, thrown: BaseException, is_code_changed: bool, cause_of_divergence: str | None) -> Outcome:
        replay = self._replay
        failure = {**failure_from(thrown), "given": replay.given}
        unasked = replay.first_unasked if replay.lacks_ordered_step else None
        missing = unasked.name if unasked else replay.head["name"] if replay.head and replay.is_behind else None
        if missing and is_code_changed:
            failure["divergence"] = went_without(missing, "raised", cause_of_divergence)
        # Earlier attempts got further, so this one knows too little to say what a retry should run again.
        if unasked:
            return failure
        unseen = [step.call for step in self._pending.by_name.values() if self._has_failed(step)]
        return self.failures.complete(failure, thrown, unseen)

    def _has_failed(self, step: Pending) -> bool:
        record = self._replay.records.get(step.name)
        return step.name == step.call.name and record is not None and record.get("outcome") == "failed"
