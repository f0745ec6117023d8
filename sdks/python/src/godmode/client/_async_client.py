from collections.abc import AsyncGenerator, Callable, Coroutine
from typing import Concatenate, ParamSpec, Self, TypeVar, Unpack, cast, overload

from pydantic import JsonValue

from .._durations import Duration
from .._options import Named
from ..definition import Agent
from . import _approvals, _submitting, _tasks
from ._base_client import BaseClient, retry_seconds
from ._events import TaskEvent, follow_events_async
from ._plans import Plan, described_as
from ._submitting import SubmitOptions
from .transport import AsyncTransport

P = ParamSpec("P")
In = TypeVar("In")
Out = TypeVar("Out")


def _method(plan: Callable[P, Plan[Out]]) -> "Callable[Concatenate[AsyncClient, P], Coroutine[object, object, Out]]":
    async def method(self: "AsyncClient", /, *args: P.args, **kwargs: P.kwargs) -> Out:
        return await self._carry_out(plan(*args, **kwargs))

    return described_as(plan, method)


class AsyncClient(BaseClient[AsyncTransport]):
    """As `Client`, for asyncio."""

    def __init__(
        self, url: str | None = None, key: str | None = None, *, tenant: str | None = None, retry_for: Duration = "30s"
    ) -> None:
        super().__init__(AsyncTransport(url, key, retry_for=retry_seconds(retry_for)), tenant)

    submit = _method(_submitting.submit)
    submit_batch = _method(_submitting.submit_batch)
    fork = _method(_submitting.fork)
    wait = _method(_submitting.wait)
    get = _method(_tasks.get)
    list = _method(_tasks.list_tasks)
    cancel = _method(_tasks.cancel)
    retry = _method(_tasks.retry)
    resume_task = _method(_tasks.resume_task)
    signal = _method(_tasks.signal)
    steps = _method(_tasks.steps)
    step = _method(_tasks.step)
    map_results = _method(_tasks.map_results)
    artifacts = _method(_tasks.artifacts)
    get_artifact = _method(_tasks.get_artifact)
    put_artifact = _method(_tasks.put_artifact)
    approvals = _method(_approvals.approvals)
    approval = _method(_approvals.approval)
    decide = _method(_approvals.decide)

    @overload
    async def run(self, agent: Agent[None, Out], input: None = None, **options: Unpack[SubmitOptions]) -> Out: ...
    @overload
    async def run(self, agent: Agent[In, Out], input: In, **options: Unpack[SubmitOptions]) -> Out: ...
    @overload
    async def run(
        self, agent: str | None = None, input: object = None, **options: Unpack[SubmitOptions]
    ) -> JsonValue: ...
    async def run(
        self, agent: str | Named | None = None, input: object = None, **options: Unpack[SubmitOptions]
    ) -> object:
        """Submits a task and gives its output. Raises `TaskFailedError` if it fails or is cancelled."""
        return await self._carry_out(_submitting.run(agent, input, options))

    def events(self, id: str, *, cursor: str | None = None, follow: bool = True) -> AsyncGenerator[TaskEvent, None]:
        """The events of the task and its descendants after `cursor`, to its end, or without `follow` to the present."""
        return follow_events_async(self._transport, self._events_call(id, cursor, follow))

    def stream_artifact(self, id: str, name: str) -> AsyncGenerator[bytes, None]:
        """A file in chunks. Only the start of the download is tried again."""
        return self._transport.download(self._scoped(_tasks.artifact_download(id, name)))

    async def aclose(self) -> None:
        await self._transport.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def _carry_out(self, plan: Plan[Out]) -> Out:
        try:
            call = next(plan)
            while True:
                call = plan.send(await self._transport.send(self._scoped(call)))
        except StopIteration as end:
            return cast("Out", end.value)
