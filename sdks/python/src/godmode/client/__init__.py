"""Calls the supervisor's API."""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import ApiError, Issue, TaskFailedError

__all__ = ["ApiError", "AsyncClient", "BatchItem", "Client", "Issue", "Page", "TaskEvent", "TaskFailedError"]

if TYPE_CHECKING:
    from ._async_client import AsyncClient
    from ._events import TaskEvent
    from ._plans import Page
    from ._submitting import BatchItem
    from ._sync_client import Client
else:
    # Imported when first used, since every dynamic attempt imports this package for its transport.
    _MODULES = {
        "AsyncClient": "_async_client",
        "BatchItem": "_submitting",
        "Client": "_sync_client",
        "Page": "_plans",
        "TaskEvent": "_events",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".{_MODULES[name]}", __name__), name)
