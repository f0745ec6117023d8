"""Separates a definition's data, which the worker checks and registers, from its code."""

import inspect
from collections.abc import Callable

from .._limits import shorten
from .._options import options_to_wire
from ..definition import Agent

_HOOKS = ("start", "health", "stop")
_DESCRIPTION_CHARS = 4000


def describe(agent: Agent[object, object]) -> dict[str, object]:
    given: dict[str, object] = dict(agent.fields)
    handlers = {"run": agent.run is not None, "on": list(agent.listeners), "bid": False, "lead": False}
    fields: dict[str, object] = {"name": agent.name, "handlers": handlers}
    problems = [f"{hook}: must be a function" for hook in _HOOKS if hook in given and not callable(given[hook])]
    if not agent.run and not agent.listeners:
        problems.append("It needs a handler, or `on`")
    if agent.run and (docstring := inspect.getdoc(agent.run)):
        fields["description"] = shorten(docstring, _DESCRIPTION_CHARS)

    def add(what: str, read: Callable[[], object]) -> None:
        try:
            if (value := read()) is not None:
                fields[what] = value
        except Exception as error:
            problems.append(f"{what}: {str(error).splitlines()[0]}")

    if handler := agent.handler:
        add("input", lambda: handler.input and handler.input.json_schema())
        add("output", lambda: handler.output and handler.output.json_schema("serialization"))
    for pattern, listener in agent.listeners.items():
        try:
            _ = listener.input
        except Exception as error:
            problems.append(f"on.{pattern}: {str(error).splitlines()[0]}")
    try:
        fields |= options_to_wire({name: value for name, value in given.items() if name not in (*_HOOKS, "on")})
    except ValueError as error:
        problems.append(str(error))
    return {"fields": fields, "problems": problems, "line": agent.line}
