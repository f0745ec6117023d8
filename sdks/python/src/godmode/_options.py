"""The options of tasks and definitions, and their form in the API."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Literal, Protocol, Required, TypedDict

from pydantic import JsonValue
from pydantic.alias_generators import to_camel

from ._durations import Duration, to_wire
from ._values.plain import Path, format_path, to_plain
from ._values.schema import Schema, SchemaMismatchError


class Retry(TypedDict, total=False):
    attempts: int
    backoff: Duration


class Limit(TypedDict, total=False):
    key: Required[str]
    max: Required[int]
    per: Duration


class Budget(TypedDict, total=False):
    usd: float
    tokens: int
    depth: int
    tasks: int
    on_exhausted: Literal["pause", "fail"]


class TaskDefaults(TypedDict, total=False):
    timeout: Duration
    deadline: Duration
    retry: Retry
    limit: Limit
    budget: Budget


class TaskOptions(TaskDefaults, total=False):
    needs: Sequence[str]
    goal: str
    tenant: str
    labels: Mapping[str, str]
    priority: int
    delay: Duration
    thread: str
    subject: str
    allocation: Literal["auction"]
    cluster: str
    webhook: str


class Named(Protocol):
    @property
    def name(self) -> str: ...


_DURATIONS = {"timeout", "deadline", "delay", "backoff", "per", "health_every", "half_life"}


def options_to_wire(options: Mapping[str, object], path: Path = ()) -> dict[str, JsonValue]:
    """Raises `ValueError` for what cannot be sent. Whoever gets them checks the rest. `None` leaves an option out."""

    def convert(name: str, value: object) -> JsonValue:
        if name in _DURATIONS:
            try:
                return to_wire(value)
            except ValueError as error:
                raise ValueError(f"{format_path((*path, name))}: {error}") from None
        if isinstance(value, Mapping) and name != "labels":
            return options_to_wire(value, (*path, name))
        return to_plain(value, (*path, name))

    return {to_camel(name): convert(name, value) for name, value in options.items() if value is not None}


def task_request(agent: str | Named | None, input: object, options: Mapping[str, object]) -> dict[str, JsonValue]:
    """With no agent, the options have `needs` or `goal`. With no input, the task gets `{}`."""
    request = options_to_wire(options)
    if agent is not None:
        request["agent"] = agent if isinstance(agent, str) else agent.name
    if input is not None:
        request["input"] = to_plain(input, ("input",))
        # What does not fit at all is refused when it arrives.
        if isinstance(schema := getattr(getattr(agent, "handler", None), "input", None), Schema):
            with suppress(SchemaMismatchError):
                schema.check_round_trip(input, request["input"], "input", may_narrow=True)
    return request
