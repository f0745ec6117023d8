import copy
from dataclasses import replace
from typing import Generic, Self, TypeVar

from .._durations import Duration, to_wire
from ._call import Call
from ._plans import task_path
from .transport import FOREVER, BaseTransport

SomeTransport = TypeVar("SomeTransport", bound=BaseTransport)


def retry_seconds(retry_for: Duration) -> float:
    return FOREVER if retry_for == "forever" else to_wire(retry_for) / 1000


class BaseClient(Generic[SomeTransport]):
    def __init__(self, transport: SomeTransport, tenant: str | None) -> None:
        self._transport = transport
        self._tenant = tenant

    def with_options(
        self, *, key: str | None = None, tenant: str | None = None, retry_for: Duration | None = None
    ) -> Self:
        """Gives a client that differs in these, and shares this one's connections. Closing it leaves them open."""
        other = copy.copy(self)
        other._transport = self._transport.with_key(
            key, retry_for=None if retry_for is None else retry_seconds(retry_for)
        )
        if tenant is not None:
            other._tenant = tenant
        return other

    def _scoped(self, call: Call) -> Call:
        if call.query.get("tenant") is not None:
            return call
        return replace(call, query={**call.query, "tenant": self._tenant})

    def _events_call(self, id: str, cursor: str | None, follow: bool) -> Call:
        return self._scoped(Call("GET", task_path(id, "events"), query={"cursor": cursor, "follow": follow}))
