import asyncio
import inspect
from contextlib import ExitStack

import pytest

from godmode.client import AsyncClient, Client


class Blocking:
    """An `AsyncClient` that is called as a `Client` is, so that each test covers both."""

    def __init__(self, client, runner):
        self.client = client
        self.runner = runner

    def __getattr__(self, name):
        def call(*args, **kwargs):
            result = getattr(self.client, name)(*args, **kwargs)
            if isinstance(result, AsyncClient):
                return Blocking(result, self.runner)
            return self.iterate(result) if inspect.isasyncgen(result) else self.runner.run(result)

        return call

    def iterate(self, items):
        async def take():
            return await anext(items, None)

        while (item := self.runner.run(take())) is not None:
            yield item

    def close(self):
        self.runner.run(self.client.aclose())


@pytest.fixture(params=["sync", "async"])
def connect(request):
    with asyncio.Runner() as runner, ExitStack() as stack:

        def connect(*args, **kwargs):
            is_sync = request.param == "sync"
            client = Client(*args, **kwargs) if is_sync else Blocking(AsyncClient(*args, **kwargs), runner)
            stack.callback(client.close)
            return client

        yield connect
