"""`ctx.call`, `ctx.map` and `ctx.detach`."""

from collections.abc import Iterable, Mapping
from typing import Literal, NotRequired, TypedDict, cast

from pydantic import JsonValue

from .._journal.outcomes import failure
from .._journal.steps import Steps
from .._options import Named, task_request
from .._values.plain import NotJsonError
from .._values.schema import Schema, SchemaMismatchError, schema_for
from ..definition import Agent
from ..results import ChildResult
from .defaults import keep_defaults
from .requests import build


class _MapResult(TypedDict):
    id: str
    state: Literal["succeeded", "failed", "cancelled"]
    output: NotRequired[JsonValue]
    error: NotRequired[dict[str, JsonValue] | None]


async def start(
    steps: Steps, kind: str, name: str, agent: str | Named | None, input: object, options: Mapping[str, object]
) -> object:
    return await steps.wait(
        kind, name, await build(steps, name, lambda: {"tasks": [task_request(agent, input, options)]})
    )


async def call(
    steps: Steps, name: str, agent: str | Named | None, input: object, output: object, options: Mapping[str, object]
) -> object:
    schema = await build(steps, name, lambda: _output_schema(agent, output))
    result = await _parse(
        steps, name, schema, output is object, await start(steps, "call", name, agent, input, options)
    )
    await keep_defaults(steps, name, None if output is object else schema, result)
    return result


async def map_over(
    steps: Steps,
    name: str,
    agent: str | Named | None,
    inputs: Iterable[object],
    output: object,
    options: Mapping[str, object],
    own: Mapping[str, object],
) -> list[ChildResult[object]]:
    """`own` are the map's options, and `options` each child's."""

    def requests() -> list[dict[str, JsonValue]]:
        if isinstance(inputs, str | bytes | Mapping | set | frozenset) or not isinstance(inputs, Iterable):
            raise ValueError("its inputs must be a list, since results are matched to them by their order")
        return [task_request(agent, input, options) for input in inputs]

    schema = await build(steps, name, lambda: _output_schema(agent, output))
    tasks = await build(steps, name, requests)
    results = cast("list[_MapResult]", await steps.wait("map", name, {**own, "tasks": tasks}))
    await steps.check_map(name, len(tasks), len(results))
    children = [
        ChildResult(
            each["id"],
            each["state"],
            await _parse(steps, name, schema, output is object, each["output"])
            if each["state"] == "succeeded" and "output" in each
            else None,
            each.get("error"),
        )
        for each in results
    ]
    await keep_defaults(steps, name, None if output is object else schema, [each.output for each in children])
    return children


def _output_schema(agent: str | Named | None, output: object) -> Schema[object] | None:
    if output is object and isinstance(agent, Agent) and agent.handler:
        return agent.handler.output
    return schema_for(output)


async def _parse(steps: Steps, name: str, schema: Schema[object] | None, is_own: bool, plain: object) -> object:
    """`is_own`: the schema is the one that the child has written its output by."""
    try:
        return (schema.parse_own if is_own else schema.parse)(plain, "output") if schema else plain
    except (SchemaMismatchError, NotJsonError) as error:
        why = f'A child of "{name}" has succeeded, but its output is not what the handler expects. {error}'
    # Its work is done, so no `except` may take it for one that failed.
    await steps.fail(failure("invalid_output", why))
