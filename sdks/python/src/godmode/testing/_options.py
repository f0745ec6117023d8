import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NotRequired, TypedDict

from .._durations import Duration
from .._options import Named

if TYPE_CHECKING:
    from ..client import AsyncClient


@dataclass(frozen=True)
class CutOff:
    """A model's reply that has run into `max_tokens`."""

    text: str


class ScriptedDecision(TypedDict):
    approved: bool
    data: NotRequired[object]
    """The approver's edit."""
    comment: NotRequired[str]


class TrialOptions(TypedDict, total=False):
    signals: Mapping[str, object]
    """By name: the value that each brings. A wait with none times out."""
    approvals: Mapping[str, bool | ScriptedDecision]
    """By name. An approval with none times out."""
    children: Mapping[str, Named | Callable[..., object]]
    """By agent, or by the step's name: a real agent, or a function that stands in for one."""
    replies: Sequence[object]
    """Call by call: text, data for a schema, a `CutOff`, an exception, or a function of the request that gives one."""
    credentials: Mapping[str, str]
    memories: Sequence[object]
    """What the agent remembers already, such as the `memories` of an earlier trial. Text stands for a fact."""
    artifacts: Mapping[str, bytes | str]
    """Files that the task finds, by name."""
    inputs: Mapping[str, object]
    """As in a graph."""
    channel: str
    """Makes the input the data of a message on this channel, for `on`."""
    tenant: str
    labels: Mapping[str, str]
    thread: str
    subject: str
    timeout: Duration
    attempts: int
    cancel_at: str
    """Cancels the task once it, or a child, has parked at the wait of this name."""
    cancel: threading.Event
    """Setting it cancels the task."""
    client: "AsyncClient"
    """What `start` is given."""
    live_models: bool
    """Lets frameworks call the providers that they are set up for."""
