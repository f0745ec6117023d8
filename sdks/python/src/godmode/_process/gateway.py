"""Model clients read their key once, and many attempts share a host. So each call gets its attempt's token here."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from types import ModuleType
from typing import TypeVar

from .._runtime.imports import when_imported
from .._runtime.scope import SCOPE

T = TypeVar("T")


def route_model_calls(supervisor_url: str) -> None:
    """Call it once, before any agent's code is loaded."""

    def route(library: ModuleType) -> None:
        from .gateway_transport import route_library

        route_library(library, supervisor_url)

    for name in ("httpx", "httpx2"):
        when_imported(name, route)
    _pass_scope_to_pools()


def _pass_scope_to_pools() -> None:
    """A job belongs to the attempt that submits it. A bare thread belongs to none, since it may serve many."""
    submit = ThreadPoolExecutor.submit

    def submit_in_scope(
        pool: ThreadPoolExecutor, job: Callable[..., T], /, *args: object, **named: object
    ) -> Future[T]:
        scope = SCOPE.get()

        def run() -> T:
            token = SCOPE.set(scope)
            try:
                return job(*args, **named)
            finally:
                SCOPE.reset(token)

        # That subclass sends its jobs to other interpreters.
        if type(pool).__module__ == "concurrent.futures.interpreter":
            return submit(pool, job, *args, **named)
        return submit(pool, run)

    ThreadPoolExecutor.submit = submit_in_scope  # type: ignore[assignment]
