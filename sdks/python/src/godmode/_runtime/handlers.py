"""Calls the function of an agent that a task is for, between JSON and its annotations."""

import json

from .._context.defaults import keep_defaults
from .._journal.codec import too_large
from .._limits import PAYLOAD_BYTES
from .._values.plain import NotJsonError, size_of, to_plain, to_text
from .._values.schema import Schema, SchemaMismatchError
from .._wire import Outcome, TaskRecord
from ..definition import Agent, Handler
from ..errors import AttemptError
from ..results import Message
from .handler_run import HandlerRun
from .loop import call


def matches(pattern: str, channel: str) -> bool:
    """`*` stands for one part, and a last `>` for one or more."""
    wanted, parts = pattern.split("."), channel.split(".")
    is_long_enough = len(parts) >= len(wanted) if wanted[-1] == ">" else len(parts) == len(wanted)
    return is_long_enough and all(each in ("*", ">", part) for each, part in zip(wanted, parts, strict=False))


async def run_handler(agent: Agent[object, object], run: HandlerRun) -> Outcome:
    try:
        handler, input = _handler_and_input(agent, run.record)
    except SchemaMismatchError as error:
        raise AttemptError("invalid_input", str(error)) from None
    await keep_defaults(run.steps, "input", handler.input, input)
    returned = await call(handler.function, *handler.arguments(input, run.context))
    if successor := run.continuation.input_in(returned):
        return {"kind": "succeeded", "output": "null", "successor": {"input": successor}}
    return {"kind": "succeeded", "output": _encode_output(returned, handler.output)}


def _handler_and_input(agent: Agent[object, object], record: TaskRecord) -> tuple[Handler, object]:
    text, kind = record["input"], record["task"]["handler"]
    if kind == "run" and agent.handler:
        schema = agent.handler.input
        return agent.handler, schema.parse_text(text, "input") if schema else json.loads(text)
    if kind == "on":
        message = json.loads(text)
        for pattern, listener in agent.listeners.items():
            if matches(pattern, message["channel"]):
                data = listener.input.parse(message.get("data"), "data") if listener.input else message.get("data")
                return listener, Message(message["id"], message["channel"], message["from"], data)
    # A worker with a newer version of the agent may lack what the task was made for.
    raise AttemptError("agent_error", f"This version of the agent has no handler for this task, which needs `{kind}`.")


def _encode_output(value: object, schema: Schema[object] | None) -> str:
    try:
        text = to_text(schema.dump(value, "output") if schema else to_plain(value, ("output",)))
    except (NotJsonError, SchemaMismatchError) as error:
        raise AttemptError("invalid_output", str(error)) from None
    if size_of(text) > PAYLOAD_BYTES:
        raise too_large("The output")
    return text
