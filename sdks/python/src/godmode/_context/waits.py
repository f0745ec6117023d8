"""Sleeps, signals and approvals. The supervisor refuses what a JSON Schema rules out, and validators apply here."""

import dataclasses
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from types import GenericAlias
from typing import NotRequired, TypedDict, cast
from uuid import UUID

from pydantic import BaseModel, JsonValue

from .._durations import Duration, to_wire
from .._journal.steps import Steps
from .._values.plain import to_plain
from .._values.schema import Schema, SchemaMismatchError, schema_for
from ..errors import AttemptError
from ..results import Decision, Signal
from .defaults import keep_defaults
from .requests import build


class _SignalResult(TypedDict):
    value: JsonValue
    timedOut: bool


class _ApprovalResult(TypedDict):
    approved: bool
    data: JsonValue
    comment: str | None
    by: str | None
    keyId: NotRequired[str]
    timedOut: bool


async def sleep(steps: Steps, name: str, duration: Duration) -> None:
    await steps.wait("sleep", name, await build(steps, name, lambda: {"duration": max(0, to_wire(duration))}))


async def wait_for(steps: Steps, name: str, annotation: object, timeout: Duration | None) -> Signal[object]:
    schema = await build(steps, name, lambda: schema_for(annotation))
    request = await build(steps, name, lambda: _request(schema, timeout))
    result = cast("_SignalResult", await steps.wait("signal", name, request))
    if result["timedOut"]:
        return Signal(None, True)
    return Signal(await _parse(steps, name, schema, result["value"], "value"), False)


async def approve(
    steps: Steps, name: str, summary: str, data: object, annotation: object, timeout: Duration | None
) -> Decision[object]:
    schema = await build(steps, name, lambda: schema_for(_type_of(data) if annotation is object else annotation))
    proposed = await build(steps, name, lambda: _proposal(schema, data))
    request = await build(steps, name, lambda: {**_request(schema, timeout), "summary": summary, "data": proposed})
    result = cast("_ApprovalResult", await steps.wait("approval", name, request))
    is_as_proposed = schema and annotation is object and result["data"] == proposed
    if is_as_proposed or (schema and not result["approved"]):
        # Only data that was approved is known to fit, and validators have already seen what was proposed.
        decided = data
    else:
        decided = await _parse(steps, name, schema, result["data"], "data")
    return Decision(
        result["approved"], decided, result["comment"], result["by"], result.get("keyId"), result["timedOut"]
    )


def _type_of(data: object) -> object:
    """For data whose class an edit should keep, and `object` for other data."""
    if isinstance(data, list) and len(classes := {_type_of(item) for item in data}) == 1:
        return object if object in classes else GenericAlias(list, tuple(classes))
    is_typed = isinstance(data, BaseModel | Decimal | Enum | UUID | date | time | timedelta)
    return type(data) if is_typed or dataclasses.is_dataclass(data) else object


def _request(schema: Schema[object] | None, timeout: Duration | None) -> dict[str, object]:
    request: dict[str, object] = {"schema": schema.json_schema()} if schema else {}
    return request if timeout is None else {**request, "timeout": max(0, to_wire(timeout))}


def _proposal(schema: Schema[object] | None, data: object) -> JsonValue:
    if not schema or data is None:
        return to_plain(data, ("data",))
    plain = schema.dump(data, "data")
    # An edit of one field must not change another.
    schema.check_round_trip(data, plain, "data")
    return plain


async def _parse(steps: Steps, name: str, schema: Schema[object] | None, plain: JsonValue, root: str) -> object:
    try:
        value = schema.parse(plain, root) if schema else plain
    except SchemaMismatchError as error:
        raise AttemptError("invalid_input", f'What "{name}" was sent does not fit its schema. {error}') from None
    await keep_defaults(steps, name, schema, value)
    return value
