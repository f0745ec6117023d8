"""What an attempt is given and what it reports, as the supervisor writes them."""

from typing import Literal, NotRequired, TypedDict

from pydantic import JsonValue

Rule = Literal["kept", "owed", "displaced", "skipped", "unchecked"]

Report = dict[str, object]
"""A step, a wait, or an event such as a log line."""

Outcome = dict[str, object]


class TaskFields(TypedDict):
    id: str
    attempt: int
    agent: str
    mode: Literal["persistent", "dynamic"]
    handler: str
    tenant: str
    labels: dict[str, str]
    rootId: str
    parentId: str | None
    traceId: str
    thread: NotRequired[str]
    subject: NotRequired[str]


class StepRecord(TypedDict):
    name: str
    kind: str
    position: int | None
    outcome: NotRequired[str]
    askedAfter: NotRequired[int]
    rule: NotRequired[Rule]
    beganAfterMs: NotRequired[float]
    result: NotRequired[str]
    isPaged: NotRequired[bool]
    mapResults: NotRequired[list[JsonValue]]


class Undoable(TypedDict):
    name: str
    hasChildren: bool


class Past(TypedDict, total=False):
    code: Literal["same", "changed", "unknown"]
    wasInterrupted: bool
    retried: list[str]
    substitutes: int
    undoable: list[Undoable]
    undone: list[tuple[str, int]]


class NodeInput(TypedDict):
    name: str
    output: str


class TaskRecord(TypedDict):
    task: TaskFields
    input: str
    inputs: NotRequired[list[NodeInput]]
    steps: NotRequired[list[StepRecord]]
    stepsSeen: NotRequired[int]
    keySeed: NotRequired[str]
    past: NotRequired[Past]


class Assignment(TaskRecord):
    origin: NotRequired[TaskRecord]
    timeoutMs: float
    token: str
    traceparent: str
