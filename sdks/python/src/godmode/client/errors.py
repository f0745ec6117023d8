from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .models import Task


@dataclass(frozen=True)
class Issue:
    """What is wrong with one value of a request."""

    path: str
    message: str


class ApiError(Exception):
    """The supervisor refused a request, or could not be reached (the code `unreachable`)."""

    def __init__(
        self, code: str, status: int, detail: str, issues: Sequence[Issue] = (), retry_after: float | None = None
    ) -> None:
        super().__init__(code, status, detail)
        self.code = code
        self.status = status
        """0 when there was no answer."""
        self.detail = detail
        self.issues = list(issues)
        self.retry_after = retry_after
        """The seconds that the answer asked the caller to wait."""

    def __str__(self) -> str:
        return self.detail


class TaskFailedError(Exception):
    """A task that `run` waited for failed or was cancelled."""

    def __init__(self, task: "Task") -> None:
        super().__init__(task)
        self.task = task

    def __str__(self) -> str:
        task = self.task
        # A follower is not shown the error.
        why = f" ({task.error.code}): {task.error.message}" if task.error else ""
        return f"Task {task.id} {task.state}{why}"


def invalid_request(detail: str, issues: Sequence[Issue] = ()) -> ApiError:
    """For what is refused before it is sent, as the supervisor would refuse it if it could tell."""
    return ApiError("invalid_request", 400, detail, issues)
