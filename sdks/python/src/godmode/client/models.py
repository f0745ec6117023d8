"""The supervisor's answers. Generated from its OpenAPI document by `npm run python:models`; do not edit."""

from __future__ import annotations

from typing import Annotated

from pydantic import AwareDatetime, ConfigDict, Field, JsonValue
from pydantic import BaseModel as _BaseModel


class BaseModel(_BaseModel):
    model_config = ConfigDict(
        extra="allow",
    )


class Undo(BaseModel):
    """The task that undoes its steps, if it had any with `undo` and did not succeed"""

    task_id: Annotated[str, Field(alias="taskId")]
    state: str


class Chain(BaseModel):
    """The first link of its chain, and the last so far unless that has been deleted"""

    first_task_id: Annotated[str, Field(alias="firstTaskId")]
    last_task_id: Annotated[str | None, Field(alias="lastTaskId")]


class Approval(BaseModel):
    id: str
    task_id: Annotated[str, Field(alias="taskId")]
    root_id: Annotated[str, Field(alias="rootId")]
    agent: str
    name: str
    summary: str
    data: JsonValue
    schema_: Annotated[dict[str, JsonValue] | None, Field(alias="schema")] = None
    """The JSON Schema that approved data must fit"""
    created_at: Annotated[AwareDatetime, Field(alias="createdAt")]
    expires_at: Annotated[AwareDatetime | None, Field(alias="expiresAt")]


class StepError(BaseModel):
    message: str


class Step(BaseModel):
    name: str
    kind: str
    state: str
    attempt: int
    """The attempt that began it; 0 if a fork brought it along"""
    output: JsonValue
    paged: bool | None = None
    """A map whose output is too large to show here. Read its `/results`"""
    erased: bool | None = None
    """Its result was erased with a subject's data"""
    error: Annotated[StepError | None, Field(...)]
    started_at: Annotated[AwareDatetime, Field(alias="startedAt")]
    finished_at: Annotated[AwareDatetime | None, Field(alias="finishedAt")]


class Artifact(BaseModel):
    name: str
    size: int
    content_type: Annotated[str, Field(alias="contentType")]
    created_at: Annotated[AwareDatetime, Field(alias="createdAt")]


class Memory(BaseModel):
    id: str
    agent: str
    kind: str
    content: str
    importance: float
    subject: Annotated[str | None, Field(...)]
    thread: Annotated[str | None, Field(...)]
    role: Annotated[str | None, Field(...)]
    """Who wrote a message"""
    source: Annotated[str | None, Field(...)]
    """The document that it is a part of"""
    task_id: Annotated[str | None, Field(alias="taskId")]
    """The task that stored it"""
    made_from: Annotated[list[str], Field(alias="madeFrom")]
    """The messages and memories that it came from"""
    created_at: Annotated[AwareDatetime, Field(alias="createdAt")]
    recalled_at: Annotated[AwareDatetime, Field(alias="recalledAt")]
    """When it was last stored or recalled. It fades from then"""


class RecalledMemory(BaseModel):
    id: str
    agent: str
    kind: str
    content: str
    importance: float
    subject: Annotated[str | None, Field(...)]
    thread: Annotated[str | None, Field(...)]
    role: Annotated[str | None, Field(...)]
    """Who wrote a message"""
    source: Annotated[str | None, Field(...)]
    """The document that it is a part of"""
    task_id: Annotated[str | None, Field(alias="taskId")]
    """The task that stored it"""
    made_from: Annotated[list[str], Field(alias="madeFrom")]
    """The messages and memories that it came from"""
    created_at: Annotated[AwareDatetime, Field(alias="createdAt")]
    recalled_at: Annotated[AwareDatetime, Field(alias="recalledAt")]
    """When it was last stored or recalled. It fades from then"""
    score: float
    """From 0 to 1, within one answer"""


class ModelUsage(BaseModel):
    input_tokens: Annotated[int, Field(alias="inputTokens")]
    output_tokens: Annotated[int, Field(alias="outputTokens")]
    cached_tokens: Annotated[int, Field(alias="cachedTokens")]
    """The part of `inputTokens` read from the provider's cache"""
    reasoning_tokens: Annotated[int, Field(alias="reasoningTokens")]
    """The part of `outputTokens` spent on thinking"""
    usd: float
    estimated_usd: Annotated[float, Field(alias="estimatedUsd")]
    """The part of `usd` that no provider confirmed"""
    unpriced_tokens: Annotated[int, Field(alias="unpricedTokens")]
    """Of models with no price. Their cost is not in `usd`"""


class Reason(BaseModel):
    code: str
    message: str
    approval_id: Annotated[str | None, Field(alias="approvalId")] = None
    """The approval to decide"""
    signal: str | None = None
    """The name of the signal to send"""
    step: str | None = None
    """The recorded step at which it diverged"""
    task_id: Annotated[str | None, Field(alias="taskId")] = None
    """The task that holds the thread or the limit, or whose budget is spent"""
    period: str | None = None
    """Of the tenant's budget that is spent"""


class ErrorCause(BaseModel):
    name: str | None = None
    message: str
    code: str | float | None = None
    cause: ErrorCause | None = None
    errors: list[ErrorCause] | None = None
    has_more_causes: Annotated[bool | None, Field(alias="hasMoreCauses")] = None
    """A limit has left out its `cause`, or some of its `errors`"""


class TaskError(BaseModel):
    code: str
    message: str
    stack: str | None = None
    name: str | None = None
    """Of the error that was thrown, unless it is "Error\""""
    error_code: Annotated[str | float | None, Field(alias="errorCode")] = None
    """The `code` of the error that was thrown"""
    cause: ErrorCause | None = None
    errors: list[ErrorCause] | None = None
    """Those of an `AggregateError`"""
    has_more_causes: Annotated[bool | None, Field(alias="hasMoreCauses")] = None
    """A limit has left out its `cause`, or some of its `errors`"""


class Task(BaseModel):
    id: str
    state: str
    reason: Annotated[Reason | None, Field(...)]
    """Why it is not running, while queued or waiting, or while its pod starts"""
    agent: str
    mode: str
    handler: str
    """`on` for the delivery of a message, and `undo` for a task that undoes another"""
    version: Annotated[int | None, Field(...)]
    """The version that it is bound to, runs on or ended on"""
    stranded: bool
    """It is queued or waiting, and no worker runs its version while another is online"""
    cluster: Annotated[str | None, Field(...)]
    routing: str
    """Why this agent and mode"""
    input: JsonValue
    output: JsonValue
    error: Annotated[TaskError | None, Field(...)]
    erased: bool | None = None
    """Its input, output and other contents were erased with a subject's data"""
    unread_signals: Annotated[list[str] | None, Field(alias="unreadSignals")] = None
    """Once it has ended: the signals that it was sent and never read, if any"""
    undo: Annotated[Undo | None, Field(...)]
    """The task that undoes its steps, if it had any with `undo` and did not succeed"""
    undoes: Annotated[str | None, Field(...)]
    """For an undo, the task that it undoes"""
    continued_as: Annotated[str | None, Field(alias="continuedAs")]
    """Its successor, if it returned `ctx.continueWith`"""
    chain: Annotated[Chain | None, Field(...)]
    """The first link of its chain, and the last so far unless that has been deleted"""
    attempt: int
    """How often it has started"""
    priority: int
    labels: dict[str, str]
    subject: Annotated[str | None, Field(...)]
    parent_id: Annotated[str | None, Field(alias="parentId")]
    step: Annotated[str | None, Field(...)]
    """Its parent's step that made it, or its name in a graph"""
    root_id: Annotated[str, Field(alias="rootId")]
    tenant: str
    trace_id: Annotated[str, Field(alias="traceId")]
    usage: ModelUsage
    """With its descendants, and the roots that they started"""
    created_at: Annotated[AwareDatetime, Field(alias="createdAt")]
    started_at: Annotated[AwareDatetime | None, Field(alias="startedAt")]
    finished_at: Annotated[AwareDatetime | None, Field(alias="finishedAt")]


class MapResult(BaseModel):
    """With `outputs: false`, only `id` and `state`"""

    id: str
    state: str
    output: JsonValue | None = None
    error: TaskError | None = None
    erased: bool | None = None
    """Its result was erased with a subject's data"""


ErrorCause.model_rebuild()
