import inspect
import typing
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Generic, Literal, Never, Protocol, TypedDict, TypeVar, Unpack, cast, overload

from ._durations import Duration
from ._options import TaskDefaults
from ._values.schema import Schema, schema_for
from .results import Message

if TYPE_CHECKING:
    from .client import AsyncClient
    from .context import Context

In = TypeVar("In")
Out = TypeVar("Out")

AGENTS_OF_MODULE = "__godmode_agents__"


class Sandbox(TypedDict, total=False):
    memory: str | int
    cpu: float
    env: Sequence[str]
    files: Sequence[str]
    network: bool
    required: bool


class Allow(TypedDict, total=False):
    agents: Sequence[str]
    channels: Sequence[str]
    board: Sequence[str]
    models: Sequence[str]
    credentials: Sequence[str]
    knowledge: bool


class AgentFields(TaskDefaults, total=False):
    name: str
    description: str
    capabilities: Sequence[str]
    version: int
    mode: Literal["persistent", "dynamic"]
    concurrency: int
    overflow: int
    sandbox: Sandbox
    allow: Allow
    approve: bool
    memory: bool | Mapping[str, object]
    start: "Callable[[], object] | Callable[[AsyncClient], object]"
    health: Callable[[], object]
    stop: Callable[[], object]
    health_every: Duration
    on: "Mapping[str, Callable[[Never, Context], object] | Callable[[Never], object]]"


class Handler:
    """A function that takes an input, a context, or both in that order."""

    def __init__(self, function: Callable[..., object]) -> None:
        self.function = function

    @cached_property
    def _hints(self) -> dict[str, object]:
        from .context import Context

        # Read late, since an annotation may name a class that its file defines further down.
        return typing.get_type_hints(self.function, localns={"Context": Context}, include_extras=True)

    @cached_property
    def parameters(self) -> list[tuple[str, Literal["input", "context"]]]:
        from .context import Context

        names = list(inspect.signature(self.function).parameters)
        is_context = [self._hints.get(name) is Context or name == "ctx" for name in names]
        if len(names) > 2 or is_context[:2] in ([True, False], [True, True]):
            raise TypeError("a handler takes (input, ctx). Put several inputs into one Pydantic model")
        if len(names) == 2 and self._hints.get(names[1], Context) is not Context:
            raise TypeError(f"a handler takes (input, ctx), and `{names[1]}` is not a Context")
        return [(name, "context" if index or is_context[0] else "input") for index, name in enumerate(names)]

    @cached_property
    def input_annotation(self) -> object:
        return next((self._hints.get(name, object) for name, role in self.parameters if role == "input"), object)

    @cached_property
    def input(self) -> Schema[object] | None:
        annotation = self.input_annotation
        if annotation is Message or typing.get_origin(annotation) is Message:
            annotation = next(iter(typing.get_args(annotation)), object)
        return schema_for(annotation)

    @cached_property
    def output(self) -> Schema[object] | None:
        return schema_for(self._hints.get("return", object))

    def arguments(self, input: object, context: "Context") -> list[object]:
        return [input if role == "input" else context for _, role in self.parameters]


def _register(agent: object) -> int:
    """Lists an agent in the module whose import is making it, and gives the line that this has come to."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    if not frame or frame.f_globals.get("__name__") == "__main__":
        return 1
    frame.f_globals.setdefault(AGENTS_OF_MODULE, []).append(agent)
    return frame.f_lineno


class Agent(Generic[In, Out]):
    """An agent's definition. `@agent` makes one. Make it directly for an agent that has only `on`."""

    def __init__(self, run: Callable[..., object] | None = None, **fields: Unpack[AgentFields]) -> None:
        self.line = _register(self)
        self.run = run
        self.fields = fields
        self.name: str = fields.get("name", getattr(run, "__name__", ""))
        self.handler = Handler(run) if run else None
        self.listeners = {pattern: Handler(listener) for pattern, listener in fields.get("on", {}).items()}

    def parse_output(self, plain: object) -> Out:
        schema = self.handler and self.handler.output
        return cast("Out", schema.parse_own(plain, "output") if schema else plain)

    def __repr__(self) -> str:
        return f"<Agent {self.name}>"


class _Decorator(Protocol):
    @overload
    def __call__(self, run: "Callable[[In, Context], Awaitable[Out]]", /) -> Agent[In, Out]: ...
    @overload
    def __call__(self, run: "Callable[[Context], Awaitable[Out]]", /) -> Agent[None, Out]: ...
    @overload
    def __call__(self, run: Callable[[In], Awaitable[Out]], /) -> Agent[In, Out]: ...
    @overload
    def __call__(self, run: "Callable[[In, Context], Out] | Callable[[In], Out]", /) -> Agent[In, Out]: ...


@overload
def agent(run: "Callable[[In, Context], Awaitable[Out]]", /) -> Agent[In, Out]: ...
@overload
def agent(run: Callable[[In], Awaitable[Out]], /) -> Agent[In, Out]: ...
@overload
def agent(run: "Callable[[In, Context], Out] | Callable[[In], Out]", /) -> Agent[In, Out]: ...
@overload
def agent(**fields: Unpack[AgentFields]) -> _Decorator: ...
def agent(run: Callable[..., object] | None = None, /, **fields: Unpack[AgentFields]) -> object:
    """Makes a handler an agent. Its annotations give the schemas, and its name and docstring the defaults."""
    if run is None:
        return lambda run: Agent(run, **fields)
    if not callable(run):
        raise TypeError(f"@agent takes its fields by keyword, as in @agent(name={run!r}).")
    return Agent(run, **fields)
