"""What the frameworks tell of a tool's call. None of them is imported here: their classes are known by name."""

import sys
import typing
from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from types import FrameType, UnionType

_RUN_CONTEXT = "pydantic_ai.RunContext"
_RUN_WRAPPER = "agents.RunContextWrapper"
_RUNTIMES = ("langgraph.ToolRuntime", "langgraph.Runtime")
_INJECTED = (
    _RUN_CONTEXT,
    _RUN_WRAPPER,
    *_RUNTIMES,
    "langchain_core.RunnableConfig",
    "langchain_core.InjectedToolArg",
    "langchain_core._DirectlyInjectedToolArg",
    "langchain_core.BaseCallbackManager",
    "langchain_core.BaseRunManager",
    "godmode.Context",
)
_PAUSES = ("langgraph.GraphInterrupt", "pydantic_ai.ApprovalRequired", "pydantic_ai.CallDeferred")


def is_a(value: object, *names: str) -> bool:
    """Each name is a package's and a class's. The value may be a class itself."""
    classes = value.__mro__ if isinstance(value, type) else type(value).__mro__
    return any(f"{cls.__module__.partition('.')[0]}.{cls.__name__}" in names for cls in classes)


def read(value: object, *path: str) -> object:
    """Follows attributes and keys, and gives `None` if one is missing."""
    for name in path:
        value = value.get(name) if isinstance(value, Mapping) else getattr(value, name, None)
    return value


def is_injected(annotation: object, value: object) -> bool:
    """Whether the framework gives this argument, and not the model."""
    origin = typing.get_origin(annotation)
    if origin in (typing.Annotated, typing.Union, UnionType):
        return any(is_injected(each, value) for each in typing.get_args(annotation))
    return is_a(origin or annotation, *_INJECTED) or is_a(value, *_INJECTED)


def is_pause(error: BaseException) -> bool:
    """A framework's own way to stop a run until someone answers."""
    return is_a(error, *_PAUSES)


def dependencies_in(injected: object) -> object:
    """The object that the handler has given its run, for the tools to use."""
    if is_a(injected, _RUN_CONTEXT):
        return read(injected, "deps")
    return read(injected, "context") if is_a(injected, _RUN_WRAPPER, *_RUNTIMES) else None


def fields_in(value: object) -> Mapping[str, object]:
    if isinstance(value, Mapping):
        return value
    slots = [name for name in getattr(type(value), "__slots__", ()) if hasattr(value, name)]
    return {**getattr(value, "__dict__", {}), **{name: getattr(value, name) for name in slots}} or {"value": value}


def data_in(injected: object, *, with_thread: bool) -> object:
    """What an injected argument says of whom the call is for, such as a customer's id."""
    if is_a(injected, _RUN_CONTEXT, _RUN_WRAPPER):
        return fields_in(dependencies_in(injected))
    if is_a(injected, *_RUNTIMES):
        config = data_in(read(injected, "config"), with_thread=with_thread)
        return [fields_in(dependencies_in(injected)), read(injected, "state"), config]
    if isinstance(settings := read(injected, "configurable"), Mapping):
        left_out = ("checkpoint_",) if with_thread else ("checkpoint_", "thread_id")
        return {name: item for name, item in settings.items() if not name.startswith(left_out)}
    return None if is_a(injected, *_INJECTED) else fields_in(injected)


@dataclass
class Caller:
    id: str | None = None
    """The model's id for the call."""
    conversation: Hashable = None
    has_timeout: bool = False
    node: Hashable = None
    """LangGraph runs a node again from its top, for a retry or after an interrupt. This stays the same then."""
    node_run: object = None
    """This does not."""


class Identity:
    def __init__(self, value: object) -> None:
        self._value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Identity) and other._value is self._value

    def __hash__(self) -> int:
        return id(self._value)


def find_caller() -> Caller:
    """A tool need not take its framework's context, so that is looked for in the frames that await the tool."""
    frames = list(_callers())
    for frame in frames:
        if not str(frame.f_globals.get("__name__")).startswith(("pydantic_ai.", "agents.")):
            continue
        context = frame.f_locals.get("ctx")
        if not isinstance(call_id := read(context, "tool_call_id"), str):
            continue
        if is_a(context, _RUN_CONTEXT):
            toolsets = (each for each in frames if each.f_globals.get("__name__") == "pydantic_ai.toolsets.function")
            has_timeout = any(each.f_locals.get("timeout") is not None for each in toolsets)
            return Caller(call_id, str(read(context, "run_id")), has_timeout)
        tools = read(context, "agent", "tools")
        own = [each for each in tools if each.name == read(context, "tool_name")] if isinstance(tools, list) else []
        return Caller(call_id, Identity(read(context, "usage")), any(read(each, "timeout_seconds") for each in own))
    return _langchain_caller()


def _callers() -> Iterator[FrameType]:
    frame: FrameType | None = sys._getframe()
    while frame:
        yield frame
        frame = frame.f_back


def _langchain_caller() -> Caller:
    module = sys.modules.get("langchain_core.runnables.config")
    config: object = module.var_child_runnable_config.get() if module else None
    call_id = read(config, "metadata", "lc_tool_call_id")
    caller = Caller(call_id if isinstance(call_id, str) else None)
    if task := read(config, "metadata", "langgraph_checkpoint_ns"):
        settings = read(config, "configurable")
        tries = read(settings, "__pregel_runtime", "execution_info", "node_attempt")
        caller.node, caller.node_run = (str(task), caller.id), (Identity(read(settings, "__pregel_scratchpad")), tries)
        if callable(read_state := read(settings, "__pregel_read")):
            with suppress(Exception):  # The graph's state has no messages.
                caller.conversation = read_state("messages")[0].id
    return caller
