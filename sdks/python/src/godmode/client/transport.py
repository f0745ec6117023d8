"""Sends calls to the supervisor, and tries them again while it is away. Times are in seconds."""

import asyncio
import copy
import os
import time
from collections.abc import AsyncGenerator, Generator, Iterator
from contextlib import aclosing, closing, contextmanager
from typing import Self

import httpx2
from pydantic import JsonValue

from ._answers import json_of, refusal_of
from ._call import Call, request_of, segment, submission
from ._connections import AsyncPools, open_pool, supervisor_url
from ._retries import FOREVER, Retries
from .errors import ApiError

__all__ = ["FOREVER", "AsyncTransport", "Call", "Transport", "segment", "submission"]

DEFAULT_RETRY_FOR = 30.0


class BaseTransport:
    def __init__(self, url: str | None, key: str | None, retry_for: float) -> None:
        self.url = supervisor_url(url)
        self._key = os.environ.get("GODMODE_KEY") if key is None else key
        self._retry_for = retry_for
        self._owns_connections = True

    def with_key(self, key: str | None, *, retry_for: float | None = None) -> Self:
        """Gives a transport that shares this one's connections, and leaves them open. `None` keeps a setting."""
        other = copy.copy(self)
        other._owns_connections = False
        if key is not None:
            other._key = key
        if retry_for is not None:
            other._retry_for = retry_for
        return other

    def retries_for(self, call: Call) -> Retries:
        if not call.can_repeat:
            return Retries(0)
        return Retries(self._retry_for if call.retry_for is None else call.retry_for)

    def request_of(self, call: Call) -> httpx2.Request:
        return request_of(call, self.url, self._key)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turns a failure of the connection into an `ApiError`."""
        try:
            yield
        except httpx2.RequestError as error:
            reason = str(error) or type(error).__name__
            if "CERTIFICATE_VERIFY_FAILED" in reason:
                reason += ". If a private authority signed it, name that authority's file in NODE_EXTRA_CA_CERTS"
            raise ApiError("unreachable", 0, f"Cannot reach God Mode at {self.url}: {reason}") from error


class Transport(BaseTransport):
    def __init__(self, url: str | None = None, key: str | None = None, *, retry_for: float = DEFAULT_RETRY_FOR) -> None:
        super().__init__(url, key, retry_for)
        self._pool = open_pool(self.url)

    def json(self, call: Call) -> JsonValue:
        return json_of(self.send(call))

    def send(self, call: Call, *, stream: bool = False) -> httpx2.Response:
        """Gives a successful response. With `stream`, the caller reads and closes it."""
        request, retries = self.request_of(call), self.retries_for(call)
        while True:
            try:
                return self.try_once(request, stream=stream)
            except ApiError as error:
                time.sleep(retries.delay_after(error))

    def download(self, call: Call) -> Generator[bytes, None, None]:
        """Only the start of a download is tried again."""
        with closing(self.send(call, stream=True)) as response, self.explaining():
            yield from response.iter_bytes()

    def try_once(self, request: httpx2.Request, *, stream: bool) -> httpx2.Response:
        with self.explaining():
            response = self._pool.handle_request(request)
            response.request = request
            if not (stream and response.is_success):
                with closing(response):
                    response.read()
        if not response.is_success:
            raise refusal_of(response)
        return response

    def close(self) -> None:
        if self._owns_connections:
            self._pool.close()


class AsyncTransport(BaseTransport):
    def __init__(self, url: str | None = None, key: str | None = None, *, retry_for: float = DEFAULT_RETRY_FOR) -> None:
        super().__init__(url, key, retry_for)
        self._pools = AsyncPools(self.url)

    async def json(self, call: Call) -> JsonValue:
        return json_of(await self.send(call))

    async def send(self, call: Call, *, stream: bool = False) -> httpx2.Response:
        """Gives a successful response. With `stream`, the caller reads and closes it."""
        request, retries = self.request_of(call), self.retries_for(call)
        while True:
            try:
                return await self.try_once(request, stream=stream)
            except ApiError as error:
                await asyncio.sleep(retries.delay_after(error))

    async def download(self, call: Call) -> AsyncGenerator[bytes, None]:
        """Only the start of a download is tried again."""
        async with aclosing(await self.send(call, stream=True)) as response:
            with self.explaining():
                async for chunk in response.aiter_bytes():
                    yield chunk

    async def try_once(self, request: httpx2.Request, *, stream: bool) -> httpx2.Response:
        with self.explaining():
            response = await self._pools.current().handle_async_request(request)
            response.request = request
            if not (stream and response.is_success):
                async with aclosing(response):
                    await response.aread()
        if not response.is_success:
            raise refusal_of(response)
        return response

    async def aclose(self) -> None:
        if self._owns_connections:
            await self._pools.aclose()
