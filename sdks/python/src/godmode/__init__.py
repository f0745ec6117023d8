"""Write and call God Mode's durable agents."""

import importlib
from typing import TYPE_CHECKING

from ._durations import Duration
from ._options import Retry, TaskOptions
from .client.errors import ApiError, TaskFailedError
from .context import Context, TaskInfo
from .current import StepInfo, current_context, current_step
from .definition import Agent, agent
from .durable import durable
from .errors import AttemptError, ChildFailedError, FatalError, StepTimeoutError
from .results import ChildResult, Decision, Message, Signal

if TYPE_CHECKING:
    from .client import AsyncClient, Client
else:

    def __getattr__(name: str) -> object:
        # On demand, since a runner starts for every attempt and few need a client.
        if name in ("AsyncClient", "Client"):
            return getattr(importlib.import_module(".client", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "Agent",
    "ApiError",
    "AsyncClient",
    "AttemptError",
    "ChildFailedError",
    "ChildResult",
    "Client",
    "Context",
    "Decision",
    "Duration",
    "FatalError",
    "Message",
    "Retry",
    "Signal",
    "StepInfo",
    "StepTimeoutError",
    "TaskFailedError",
    "TaskInfo",
    "TaskOptions",
    "agent",
    "current_context",
    "current_step",
    "durable",
]
