"""
Takes the gateway's requests from the transports of httpx and httpx2, which have the same interface. They go over
connections of our own, so that no proxy is sent a token, and a client can be shared by several event loops.
"""

import asyncio
import contextvars
import functools
import time
import weakref
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, closing, suppress
from types import ModuleType
from typing import TYPE_CHECKING, cast

from .gateway_call import GatewayCall, refusal_elsewhere

if TYPE_CHECKING:
    from httpx2 import AsyncByteStream, AsyncHTTPTransport, HTTPTransport, Request, Response, SyncByteStream

    from ..client._connections import AsyncPools

_API_PATHS = ("/openai/v1/", "/anthropic/")
_UNAVAILABLE = 503

_routed: set[type] = set()


def route_library(library: ModuleType, supervisor_url: str) -> None:
    # One may be installed as an alias of the other.
    if library.HTTPTransport in _routed:
        return
    _routed.add(library.HTTPTransport)
    router = _Router(library, supervisor_url)

    def handle_request(transport: "HTTPTransport", request: "Request") -> "Response":
        if router.serves(request):
            return router.send(GatewayCall(library, request))
        return refusal_elsewhere(library, request) or router.plain(transport, request)

    async def handle_async_request(transport: "AsyncHTTPTransport", request: "Request") -> "Response":
        if router.serves(request):
            return await router.send_async(GatewayCall(library, request))
        return refusal_elsewhere(library, request) or await router.plain_async(transport, request)

    library.HTTPTransport.handle_request = handle_request
    library.AsyncHTTPTransport.handle_async_request = handle_async_request


def _is_stream(response: "Response") -> bool:
    return str(response.headers.get("content-type")).startswith("text/event-stream")


class _Router:
    def __init__(self, library: ModuleType, url: str) -> None:
        self.plain = cast("type[HTTPTransport]", library.HTTPTransport).handle_request
        self.plain_async = cast("type[AsyncHTTPTransport]", library.AsyncHTTPTransport).handle_async_request
        self._library = library
        self._url = url
        self._bases = tuple(str(library.URL(url.rstrip("/") + path)) for path in _API_PATHS)
        self._stream = type("Stream", (_Stream, library.SyncByteStream), {})
        self._async_stream = type("AsyncStream", (_AsyncStream, library.AsyncByteStream), {})

    def serves(self, request: "Request") -> bool:
        return str(request.url).startswith(self._bases)

    def send(self, call: GatewayCall) -> "Response":
        while not call.refusal:
            try:
                response = self.plain(self._pool, call.request)
                if _is_stream(response):
                    response.stream = self._stream(response.stream, call)
                    return response
                # Read here, so that a reply which breaks off is asked for again.
                with closing(cast("SyncByteStream", response.stream)) as body:
                    response.stream = self._library.ByteStream(b"".join(body))
                if response.status_code != _UNAVAILABLE or not call.can_repeat:
                    return response
            except call.outages:
                if not call.can_repeat:
                    raise
            time.sleep(call.next_delay())
        return call.refusal

    async def send_async(self, call: GatewayCall) -> "Response":
        while not call.refusal:
            try:
                response = await self.plain_async(self._async_pools.current(), call.request)
                if _is_stream(response):
                    response.stream = self._async_stream(response.stream, call)
                    return response
                async with aclosing(cast("AsyncByteStream", response.stream)) as body:
                    response.stream = self._library.ByteStream(b"".join([chunk async for chunk in body]))
                if response.status_code != _UNAVAILABLE or not call.can_repeat:
                    return response
            except call.outages:
                if not call.can_repeat:
                    raise
            await asyncio.sleep(call.next_delay())
        return call.refusal

    @functools.cached_property
    def _pool(self) -> "HTTPTransport":
        from ..client._connections import open_pool

        return open_pool(self._url, self._library.HTTPTransport)

    @functools.cached_property
    def _async_pools(self) -> "AsyncPools":
        from ..client._connections import AsyncPools

        return AsyncPools(self._url, self._library.AsyncHTTPTransport)


class _Stream:
    def __init__(self, body: "SyncByteStream", call: GatewayCall) -> None:
        self._body = body
        self._call = call

    def __iter__(self) -> Iterator[bytes]:
        try:
            for chunk in self._body:
                self._call.note_chunk(chunk)
                yield chunk
        except self._call.outages:
            self._call.note_cut()
            raise

    def close(self) -> None:
        self._body.close()


class _AsyncStream:
    def __init__(self, body: "AsyncByteStream", call: GatewayCall) -> None:
        self._body = body
        self._call = call
        # A handler that parks in the middle of a stream never closes it, and the pool would keep its connection.
        self._finalizer = weakref.finalize(self, _close_soon, asyncio.get_running_loop(), body)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        try:
            async for chunk in self._body:
                self._call.note_chunk(chunk)
                yield chunk
        except self._call.outages:
            self._call.note_cut()
            raise

    async def aclose(self) -> None:
        self._finalizer.detach()
        await self._body.aclose()


def _close_soon(loop: asyncio.AbstractEventLoop, body: "AsyncByteStream") -> None:
    with suppress(RuntimeError):  # The loop has closed.
        loop.call_soon_threadsafe(lambda: loop.create_task(body.aclose()), context=contextvars.Context())
