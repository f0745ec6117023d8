"""Whether a call of a tool needs a person, and what they decide."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, TypedDict, cast

from pydantic import JsonValue

from .._context.requests import build
from .._journal.names import part_name
from .._runtime.loop import call
from .._values.plain import to_text
from .._values.recorded_errors import message_of
from .._values.schema import SchemaMismatchError
from .arguments import Arguments
from .tool import Tool

if TYPE_CHECKING:
    from .._runtime.handler_run import HandlerRun


class _Result(TypedDict):
    approved: bool
    data: dict[str, JsonValue]
    comment: str | None


@dataclass
class Verdict:
    arguments: Arguments | None
    """`None` if the call is not to be made."""
    told: str | None = None
    """Of a refusal or an edit, for the model."""


def names_taken_by(test: Callable[..., object]) -> list[str] | None:
    """`None` if it takes any."""
    parameters = inspect.signature(test).parameters.values()
    return None if any(each.kind is each.VAR_KEYWORD for each in parameters) else [each.name for each in parameters]


async def decide(run: "HandlerRun", tool: Tool, name: str, arguments: Arguments) -> Verdict:
    step = f"{name} (approval)"
    if step not in run.journal.replay.records and not await _needs_approval(run, tool, name, arguments):
        return Verdict(arguments)
    summary = tool.summary or f'The model asks to use the tool "{tool.name}".'
    if callable(summary):
        try:
            summary = str(await _ask(summary, arguments))
        except Exception as error:
            await run.steps.fail_task(error)
    request = await build(
        run.steps, step, lambda: {"summary": summary, "data": arguments.proposal, "schema": arguments.edit_schema()}
    )
    result = cast("_Result", await wait_uncaught(run, "approval", step, request))
    if not result["approved"]:
        return Verdict(None, f"A person refused this call. {result['comment'] or ''}".rstrip())
    edit = f"A person changed the arguments to {to_text(result['data'])}."
    try:
        edited = arguments.edited(result["data"])
    except SchemaMismatchError as error:
        return Verdict(None, f"{edit} They do not fit the tool, so it was not called. {error}")
    return Verdict(edited, edit) if edited else Verdict(arguments)


async def wait_uncaught(run: "HandlerRun", kind: str, name: str, request: Mapping[str, object]) -> object:
    """A framework would give the model any error, so one of the journal's own ends the task from here."""
    try:
        return await run.steps.wait(kind, name, request)
    except Exception as error:
        await run.steps.fail_task(error)


async def _ask(function: Callable[..., object], arguments: Arguments) -> object:
    given, wanted = arguments.injected | arguments.chosen, names_taken_by(function)
    return await call(
        partial(function, **{key: each for key, each in given.items() if wanted is None or key in wanted})
    )


async def _needs_approval(run: "HandlerRun", tool: Tool, name: str, arguments: Arguments) -> bool:
    """A call that the record knows goes on as it began. A test that raises lets no call through."""
    if any(each in run.journal.replay.records for each in (name, part_name(name, "try 1"))):
        return False
    if not callable(tool.approve):
        return tool.approve
    try:
        return bool(await _ask(tool.approve, arguments))
    except Exception as error:
        run.attempt.reporter.log(
            f'The `approve` of the tool "{tool.name}" raised, so a person is asked: {message_of(error)}'
        )
        return True
