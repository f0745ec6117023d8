import json
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal, Never, TypeVar, TypeVarTuple, Unpack, cast, overload

from pydantic import JsonValue

from ._context import children, services, waits
from ._durations import Duration
from ._journal.step_data import StepData
from ._options import Named, Retry, TaskOptions
from .definition import Agent
from .results import ChildResult, Decision, Signal

if TYPE_CHECKING:
    from ._context.artifacts import Artifacts
    from ._context.llm import Llm
    from ._context.memory import AgentMemory
    from ._runtime.handler_run import HandlerRun

T = TypeVar("T")
In = TypeVar("In")
Args = TypeVarTuple("Args")

Step = Coroutine[object, object, T]


@dataclass(frozen=True)
class TaskInfo:
    id: str
    attempt: int
    agent: str
    mode: Literal["persistent", "dynamic"]
    tenant: str
    labels: dict[str, str]
    root_id: str
    parent_id: str | None
    trace_id: str
    thread: str | None
    subject: str | None


class Context:
    """What a handler gets besides its input. Each step's name must be unique within its task."""

    def __init__(self, run: "HandlerRun") -> None:
        self._run = run

    @cached_property
    def task(self) -> TaskInfo:
        task = self._run.record["task"]
        ids = (task["rootId"], task["parentId"], task["traceId"], task.get("thread"), task.get("subject"))
        return TaskInfo(task["id"], task["attempt"], task["agent"], task["mode"], task["tenant"], task["labels"], *ids)

    @property
    def token(self) -> str:
        """An API key with this attempt's rights, which expires when it ends."""
        return self._run.attempt.assignment["token"]

    @cached_property
    def inputs(self) -> dict[str, JsonValue]:
        """In a graph, the outputs of the nodes in `after`, by name."""
        return {each["name"]: json.loads(each["output"]) for each in self._run.record.get("inputs", ())}

    @cached_property
    def llm(self) -> "Llm":
        # These three are imported on demand, since a runner starts for every attempt.
        from ._context.llm import Llm

        return Llm(self._run)

    @cached_property
    def memory(self) -> "AgentMemory":
        from ._context.memory import AgentMemory

        return AgentMemory(self._run)

    @cached_property
    def artifacts(self) -> "Artifacts":
        from ._context.artifacts import Artifacts

        return Artifacts(self._run)

    def log(self, message: str, /, **fields: object) -> None:
        self._run.attempt.reporter.log(str(message), fields)

    def progress(self, fraction: float, note: str | None = None) -> None:
        """`fraction` is from 0 to 1."""
        self._run.attempt.reporter.progress(fraction, note)

    def emit(self, text: str) -> None:
        """Streams text to whoever follows the task."""
        self._run.attempt.reporter.emit(str(text))

    async def credential(self, name: str) -> str:
        """The present value of one of the tenant's credentials. It is no step, and is never stored or logged."""
        return await services.read_credential(self._run, name)

    @overload
    def step(
        self,
        name: str,
        function: Callable[[*Args], Awaitable[T]],
        /,
        *args: *Args,
        retry: Retry | None = None,
        timeout: Duration | None = None,
        undo: Callable[[T | None], object] | None = None,
    ) -> Step[T]: ...
    @overload
    def step(
        self,
        name: str,
        function: Callable[[*Args], T],
        /,
        *args: *Args,
        retry: Retry | None = None,
        timeout: Duration | None = None,
        undo: Callable[[T | None], object] | None = None,
    ) -> Step[T]: ...
    def step(
        self,
        name: str,
        function: Callable[..., object],
        /,
        *args: object,
        retry: Retry | None = None,
        timeout: Duration | None = None,
        undo: Callable[..., object] | None = None,
    ) -> Step[object]:
        """
        Calls `function(*args)` and records its result, which later attempts get without calling it. A function that is
        not `async` runs in a thread. `undo` gets that result if the task does not succeed, or `None` if there is none.
        """
        steps, data = self._run.steps, StepData(function, args)
        return steps.must_await(
            name, lambda: steps.run(name, function, *args, retry=retry, timeout=timeout, undo=undo, data=data)
        )

    def patch(self, name: str) -> Step[bool]:
        """True, unless the task had passed this point before the patch was in the code."""
        return self._run.steps.must_await(f"patch {name}", lambda: self._run.steps.patch(name))

    def sleep(self, name: str, duration: Duration) -> Step[None]:
        return self._run.steps.must_await(name, lambda: waits.sleep(self._run.steps, name, duration))

    @overload
    def wait_for(self, name: str, *, schema: type[T], timeout: Duration | None = None) -> Step[Signal[T]]: ...
    @overload
    def wait_for(self, name: str, *, timeout: Duration | None = None) -> Step[Signal[JsonValue]]: ...
    def wait_for(self, name: str, *, schema: object = object, timeout: Duration | None = None) -> Step[object]:
        """Waits for the signal of this name. One that was sent earlier is kept."""
        return self._run.steps.must_await(name, lambda: waits.wait_for(self._run.steps, name, schema, timeout))

    @overload
    def approve(
        self, name: str, *, summary: str = "", data: object = None, schema: type[T], timeout: Duration | None = None
    ) -> Step[Decision[T]]: ...
    @overload
    def approve(
        self, name: str, *, summary: str = "", data: T, timeout: Duration | None = None
    ) -> Step[Decision[T]]: ...
    @overload
    def approve(self, name: str, *, summary: str = "", timeout: Duration | None = None) -> Step[Decision[None]]: ...
    def approve(
        self,
        name: str,
        *,
        summary: str = "",
        data: object = None,
        schema: object = object,
        timeout: Duration | None = None,
    ) -> Step[object]:
        """Waits for a person, who may edit `data`. An edit of a model must fit that model, and comes back as one."""
        steps = self._run.steps
        return steps.must_await(name, lambda: waits.approve(steps, name, summary, data, schema, timeout))

    @overload
    def call(self, name: str, agent: Agent[In, T], input: In, **options: Unpack[TaskOptions]) -> Step[T]: ...
    @overload
    def call(
        self,
        name: str,
        agent: str | None = None,
        input: object = None,
        *,
        output: type[T],
        **options: Unpack[TaskOptions],
    ) -> Step[T]: ...
    @overload
    def call(
        self, name: str, agent: str | None = None, input: object = None, **options: Unpack[TaskOptions]
    ) -> Step[JsonValue]: ...
    def call(
        self,
        name: str,
        agent: str | Named | None = None,
        input: object = None,
        *,
        output: object = object,
        **options: Unpack[TaskOptions],
    ) -> Step[object]:
        """Runs a child task and gives its output, or raises `ChildFailedError`. `output` is the type to give it as."""
        steps = self._run.steps
        return steps.must_await(name, lambda: children.call(steps, name, agent, input, output, options))

    @overload
    def map(
        self,
        name: str,
        agent: Agent[In, T],
        inputs: Iterable[In],
        *,
        concurrency: int | None = None,
        outputs: bool = True,
        **options: Unpack[TaskOptions],
    ) -> Step[list[ChildResult[T]]]: ...
    @overload
    def map(
        self,
        name: str,
        agent: str | None,
        inputs: Iterable[object],
        *,
        output: type[T],
        concurrency: int | None = None,
        outputs: bool = True,
        **options: Unpack[TaskOptions],
    ) -> Step[list[ChildResult[T]]]: ...
    @overload
    def map(
        self,
        name: str,
        agent: str | None,
        inputs: Iterable[object],
        *,
        concurrency: int | None = None,
        outputs: bool = True,
        **options: Unpack[TaskOptions],
    ) -> Step[list[ChildResult[JsonValue]]]: ...
    def map(
        self,
        name: str,
        agent: str | Named | None,
        inputs: Iterable[object],
        *,
        output: object = object,
        concurrency: int | None = None,
        outputs: bool = True,
        **options: Unpack[TaskOptions],
    ) -> Step[object]:
        """Runs a child task for each input, and gives how each ended, in order."""
        steps = self._run.steps
        own = {"outputs": outputs} if concurrency is None else {"outputs": outputs, "concurrency": concurrency}
        return steps.must_await(name, lambda: children.map_over(steps, name, agent, inputs, output, options, own))

    def detach(
        self, name: str, agent: str | Named | None = None, input: object = None, **options: Unpack[TaskOptions]
    ) -> Step[str]:
        """Starts a task that outlives this one, and gives its id."""
        steps = self._run.steps
        return cast(
            "Step[str]", steps.must_await(name, lambda: children.start(steps, "detach", name, agent, input, options))
        )

    def continue_with(self, input: object = None) -> Never:
        """Return it from a root's handler. The task succeeds, and a successor with an empty record takes its place."""
        # Typed as giving nothing, so that it adds nothing to the type of the agent's output.
        return self._run.continuation.request(input)  # type: ignore[misc]

    def publish(self, name: str, channel: str, data: object = None) -> Step[str]:
        """Gives the message's id, once it is stored with a task for each subscriber."""
        return self._run.steps.must_await(
            name, lambda: services.post_message(self._run, name, "channels", channel, data)
        )

    def send(self, name: str, agent: str, data: object = None) -> Step[str]:
        """As `publish`, to the handler that one agent has for `direct`."""
        return self._run.steps.must_await(name, lambda: services.post_message(self._run, name, "agents", agent, data))
