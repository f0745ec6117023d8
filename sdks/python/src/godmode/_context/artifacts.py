"""`ctx.artifacts`: the files that belong to a task."""

import asyncio
import contextvars
import inspect
import os
from collections.abc import AsyncGenerator, AsyncIterable, Coroutine, Iterable, Iterator, Mapping
from contextlib import aclosing, suppress
from typing import IO, TYPE_CHECKING

from pydantic import JsonValue

from .._journal.codec import too_large
from .._limits import ARTIFACT_BYTES
from .._runtime.api import Api, from_refusal
from .._runtime.loop import call
from .._values.plain import describe_type
from ..client.errors import ApiError
from ..errors import AttemptError

if TYPE_CHECKING:
    from .._runtime.handler_run import HandlerRun
    from ..client.models import Artifact

Chunk = bytes | bytearray | memoryview | str
Body = Chunk | os.PathLike[str] | IO[bytes] | IO[str] | Iterable[Chunk] | AsyncIterable[Chunk]

_CHUNK_BYTES = 256 * 1024


class Artifacts:
    def __init__(self, run: "HandlerRun") -> None:
        self._run = run

    def put(self, name: str, body: Body, *, content_type: str | None = None) -> Coroutine[object, object, "Artifact"]:
        """
        Stores up to 100 MiB with the task, as the step `artifact NAME`. A `str` is the file's text, and a `Path` names
        a file to read.
        """
        steps, attempt = self._run.steps, self._run.attempt

        async def send() -> JsonValue:
            try:
                return await upload(attempt.api, attempt.assignment["task"]["id"], name, body, content_type)
            except ApiError as error:
                raise from_refusal(error) from None

        async def put() -> "Artifact":
            from ..client.models import Artifact

            return Artifact.model_validate(await steps.run(f"artifact {name}", send))

        return steps.must_await(f"artifact {name}", put)

    async def get(self, name: str, *, task_id: str | None = None) -> bytes:
        """A file of this task, or of another in its tree. It is no step. One that is not there is an `ApiError`."""
        with self._run.steps.internal_work():
            return b"".join([chunk async for chunk in self.stream(name, task_id=task_id)])

    async def stream(self, name: str, *, task_id: str | None = None) -> AsyncGenerator[bytes, None]:
        """As `get`, in chunks."""
        run = self._run
        chunks = download(run.attempt.api, task_id or run.record["task"]["id"], name)
        closer = run.attempt.spawn(_close_when_cancelled(chunks), contextvars.Context())
        try:
            while True:
                # Only while it reads, since the handler may await steps between chunks.
                with run.steps.internal_work():
                    chunk = await anext(chunks, None)
                if run.attempt.is_over:
                    raise asyncio.CancelledError
                if chunk is None:
                    return
                yield chunk
        finally:
            closer.cancel()


async def _close_when_cancelled(chunks: AsyncGenerator[bytes, None]) -> None:
    """A handler that parks halfway through a file is abandoned, and would keep its connection open."""
    try:
        await asyncio.Event().wait()
    finally:
        with suppress(RuntimeError):  # It is being read.
            await chunks.aclose()


def download(api: Api, task_id: str, name: str) -> AsyncGenerator[bytes, None]:
    from ..client.transport import Call

    return api.transport.download(api.traced(Call("GET", _path_of(task_id, name))))


async def upload(api: Api, task_id: str, name: str, body: Body, content_type: str | None) -> JsonValue:
    """After an outage it begins again, unless the body can be read only once."""
    from ..client.transport import Call

    path, headers = _path_of(task_id, name), {"content-type": content_type or "application/octet-stream"}
    can_repeat = isinstance(body, Chunk | os.PathLike | list | tuple)
    retries = api.transport.retries_for(Call("PUT", path, once=not can_repeat))
    while True:
        try:
            async with aclosing(_within_limit(name, body)) as chunks:
                return await api.transport.json(
                    api.traced(Call("PUT", path, {}, headers, content=chunks, is_slow=True))
                )
        except ApiError as error:
            await asyncio.sleep(retries.delay_after(error))


def _path_of(task_id: str, name: str) -> str:
    from ..client.transport import segment

    return f"/v1/tasks/{segment(task_id)}/artifacts/{segment(name)}"


async def _within_limit(name: str, body: Body) -> AsyncGenerator[bytes, None]:
    size = 0
    async with aclosing(_pieces_of(body)) as pieces:
        async for piece in pieces:
            view = _bytes_of(piece)
            if (size := size + len(view)) > ARTIFACT_BYTES:
                raise too_large(f'The artifact "{name}"', ARTIFACT_BYTES)
            for start in range(0, len(view), _CHUNK_BYTES):
                yield bytes(view[start : start + _CHUNK_BYTES])


async def _pieces_of(body: object) -> AsyncGenerator[object, None]:
    """Whatever may block is read in a thread."""
    if isinstance(body, os.PathLike):
        with await asyncio.to_thread(open, body, "rb") as file:
            while piece := await asyncio.to_thread(file.read, _CHUNK_BYTES):
                yield piece
    elif isinstance(body, AsyncIterable) and not inspect.iscoroutinefunction(getattr(body, "read", None)):
        async for each in body:
            yield each
    elif read := getattr(body, "read", None):
        while (chunk := await call(read, _CHUNK_BYTES)) not in (b"", ""):
            yield chunk
    elif isinstance(body, Iterable) and not isinstance(body, Chunk | Mapping | set):
        items = iter(body)
        while batch := await asyncio.to_thread(_next_batch, items):
            yield batch
    else:
        yield body


def _next_batch(items: Iterator[object]) -> bytearray:
    batch = bytearray()
    for item in items:
        batch += _bytes_of(item)
        if len(batch) >= _CHUNK_BYTES:
            break
    return batch


def _bytes_of(piece: object) -> memoryview:
    if not isinstance(piece, Chunk):
        usage = "An artifact is bytes, text, a Path, an open file, or an iterable of bytes or text"
        raise AttemptError("invalid_input", f"{usage}, and this is or holds {describe_type(piece)}.")
    return memoryview(piece.encode() if isinstance(piece, str) else piece).cast("B")
