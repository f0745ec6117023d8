"""A task's events, each once and in order, across broken connections and restarts."""

import asyncio
import json
import time
from collections.abc import AsyncGenerator, Generator
from contextlib import aclosing, closing
from dataclasses import replace
from typing import Annotated

import httpx2
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, JsonValue

from ._answers import not_a_supervisor
from ._call import Call
from .errors import ApiError
from .transport import AsyncTransport, BaseTransport, Transport


class TaskEvent(BaseModel):
    """Not generated, since the OpenAPI document has no schema for a stream."""

    model_config = ConfigDict(extra="allow")

    id: str
    """The cursor to resume from."""
    type: str
    task_id: Annotated[str, Field(alias="taskId")]
    attempt: int
    at: AwareDatetime
    data: dict[str, JsonValue]


class _Follower:
    """Keeps the cursor from one connection to the next."""

    def __init__(self, transport: BaseTransport, call: Call) -> None:
        self._transport = transport
        self._call = call
        self.retries = transport.retries_for(call)

    def request(self) -> httpx2.Request:
        # The supervisor's heartbeat, every 15 s, keeps a live stream within the request's timeout.
        return self._transport.request_of(self._call)

    def is_over(self, response: httpx2.Response) -> bool:
        """A replica that stops ends its streams too, so only a 204 says for certain that the task is over."""
        return response.status_code == 204

    def source(self, response: httpx2.Response) -> httpx2.EventSource:
        if not response.headers.get("content-type", "").startswith("text/event-stream"):
            raise not_a_supervisor(response)
        self.retries.reset()
        # An event holds a task's output, which may be larger than httpx2 allows by default.
        return httpx2.EventSource(response, max_event_size=None)

    def read(self, message: httpx2.ServerSentEvent) -> TaskEvent:
        event = TaskEvent.model_validate({**json.loads(message.data), "id": message.id, "type": message.event})
        self._call = replace(self._call, query={**self._call.query, "cursor": event.id})
        return event


def follow_events(transport: Transport, call: Call) -> Generator[TaskEvent, None, None]:
    follower = _Follower(transport, call)
    while True:
        try:
            with closing(transport.try_once(follower.request(), stream=True)) as response, transport.explaining():
                if follower.is_over(response):
                    return
                yield from (follower.read(message) for message in follower.source(response) if message.data)
            if not call.query["follow"]:
                return
        except ApiError as error:
            time.sleep(follower.retries.delay_after(error))


async def follow_events_async(transport: AsyncTransport, call: Call) -> AsyncGenerator[TaskEvent, None]:
    follower = _Follower(transport, call)
    while True:
        try:
            async with aclosing(await transport.try_once(follower.request(), stream=True)) as response:
                if follower.is_over(response):
                    return
                with transport.explaining():
                    async for message in follower.source(response):
                        if message.data:
                            yield follower.read(message)
            if not call.query["follow"]:
                return
        except ApiError as error:
            await asyncio.sleep(follower.retries.delay_after(error))
