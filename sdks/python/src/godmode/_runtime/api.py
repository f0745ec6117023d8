from dataclasses import replace
from typing import TYPE_CHECKING, TypedDict, cast

from pydantic import JsonValue

from .._limits import PAGE_ITEMS
from .._wire import Assignment
from ..client.errors import ApiError
from ..errors import AttemptError

if TYPE_CHECKING:
    from ..client.transport import AsyncTransport, Call


class _Page(TypedDict):
    items: list[JsonValue]
    next: str | None


def from_refusal(error: ApiError, otherwise: str = "invalid_input") -> AttemptError:
    code = error.code if error.code in ("too_large", "budget_exhausted") else otherwise
    return AttemptError(code, str(error), retryable=not 400 <= error.status < 500)


class Api:
    """The supervisor's API, with an attempt's rights."""

    def __init__(self, transport: "AsyncTransport", assignment: Assignment) -> None:
        # Neither an outage nor a rate limit is the task's failure, so a call is tried until the attempt times out.
        self.transport = transport.with_key(assignment["token"], retry_for=float("inf"))
        self._traceparent = assignment["traceparent"]

    def traced(self, call: "Call") -> "Call":
        return replace(call, headers={**call.headers, "traceparent": self._traceparent})

    async def json(self, call: "Call", otherwise: str = "invalid_input") -> JsonValue:
        """A refusal is raised as an `AttemptError`, with the code `otherwise` unless it has one that tasks share."""
        try:
            return await self.transport.json(self.traced(call))
        except ApiError as error:
            raise from_refusal(error, otherwise) from None

    async def map_results(self, task_id: str, name: str) -> list[JsonValue]:
        from ..client.transport import Call, segment

        results: list[JsonValue] = []
        cursor = None
        while True:
            path = f"/v1/tasks/{task_id}/steps/{segment(name)}/results"
            page = cast("_Page", await self.json(Call("GET", path, {"cursor": cursor, "limit": PAGE_ITEMS})))
            results += page["items"]
            if not (cursor := page["next"]):
                return results
