"""`ctx.memory`. The supervisor decides from the attempt's token what a task may recall and store."""

from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, TypeVar, cast

from pydantic import JsonValue
from pydantic.alias_generators import to_camel

from .._limits import MEMORY_CHARS, PAGE_ITEMS, QUERY_CHARS, length_of
from ..current import current_step
from ..errors import AttemptError
from ..llm import LlmOptions
from ..memory import MemoryContext, MemoryKind, Turn
from .memory_prompt import fit_prompt

if TYPE_CHECKING:
    from .._runtime.handler_run import HandlerRun
    from ..client.models import RecalledMemory

T = TypeVar("T")

Step = Coroutine[object, object, T]
_Fields = dict[str, JsonValue]
_Found = dict[str, list[_Fields]]
"""Lists of memories, by name."""

_NOT_KEPT = (
    "This task has neither a subject nor a thread, so what was said in it is not remembered: anybody could recall it. "
    'Give it one of the two, or give the agent `memory={"share": True}`.'
)


class AgentMemory:
    """
    The agent's own memory, in the task's tenant. Each method is a step that records ids and never text, so a replay
    gets the same memories again, less those that have been forgotten.
    """

    def __init__(self, run: "HandlerRun") -> None:
        self._run = run
        self._steps = run.steps

    def remember(
        self,
        name: str,
        content: str,
        *,
        kind: MemoryKind | None = None,
        importance: float | None = None,
        subject: str | None = None,
        general: bool = False,
        thread: str | None = None,
        source: str | None = None,
        created_at: datetime | None = None,
    ) -> Step[str]:
        """Gives its id. It is about the task's subject, unless it names another, or is `general`: about nobody."""
        body = _body(content=content, kind=kind, importance=importance, subject=subject)
        body |= _body(thread=thread, source=source, created_at=created_at)

        async def store() -> JsonValue:
            if general and subject is not None:
                raise AttemptError("invalid_input", "A memory that is `general` has no `subject`.")
            whole = {**body, "subject": None} if general else body
            return (await self._post("", whole, {"idempotency-key": current_step().idempotency_key}))["id"]

        return cast("Step[str]", self._step(name, store))

    def recall(
        self,
        name: str,
        query: str,
        *,
        limit: int | None = None,
        kinds: Sequence[MemoryKind] | None = None,
        subject: str | None = None,
        room: str | None = None,
        all_subjects: bool = False,
        knowledge: bool | None = None,
        refresh: bool | None = None,
    ) -> Step[list["RecalledMemory"]]:
        """What is general, and what its subject or thread has, unless it asks for other memories. The best is first."""
        body = _body(query=query, limit=limit, kinds=kinds, knowledge=knowledge, refresh=refresh)
        body |= _body(subject=subject, room=room, all_subjects=all_subjects or None)

        async def search() -> _Found:
            return cast("_Found", {"memories": (await self._post("/search", body))["items"]})

        async def recall() -> list["RecalledMemory"]:
            return (await self._find(name, search)).memories

        return self._steps.must_await(name, recall)

    def forget(
        self,
        name: str,
        *,
        id: str | None = None,
        ids: Sequence[str] | None = None,
        subject: str | None = None,
        thread: str | None = None,
        source: str | None = None,
        kind: MemoryKind | None = None,
    ) -> Step[int]:
        """Gives how many were removed, with those that were made from them."""
        body = _body(id=id, ids=ids, subject=subject, thread=thread, source=source, kind=kind)

        async def forget() -> JsonValue:
            return (await self._post("/forget", body))["count"]

        return cast("Step[int]", self._step(name, forget))

    def append(self, name: str, messages: Sequence[Turn], *, model: str | None = None) -> Step[None]:
        """Adds messages to the task's thread. `model` is the one to consolidate them with."""

        async def append() -> None:
            if not all(isinstance(each, Mapping) and isinstance(each.get("content"), str) for each in messages):
                raise AttemptError("invalid_input", "Each message to append is a dict of `role` and text as `content`.")
            # A reply has been paid for by now, so one that is empty or very long must not fail the task.
            turns = [
                {"role": each.get("role"), "content": _within(text, MEMORY_CHARS, 0)}
                for each in messages
                if (text := each["content"].strip())
            ]
            answer = await self._post(
                "/messages", _body(messages=turns, step=current_step().idempotency_key, model=model)
            )
            task = self._run.record["task"]
            if turns and not answer["items"] and not (task.get("thread") or task.get("subject")):
                self._run.attempt.reporter.log(_NOT_KEPT)

        return cast("Step[None]", self._step(name, append))

    def context(self, name: str, query: str = "") -> Step[MemoryContext]:
        """The thread's summary and window, and what `query` recalls."""
        return self._steps.must_await(name, lambda: self._context(name, query))

    def prompt(
        self,
        name: str,
        prompt: str,
        *,
        system: str | None = None,
        model: str | None = None,
        max_tokens: int | None = None,
        reserve: float = 0,
        recall: bool = True,
    ) -> Step[LlmOptions]:
        """
        Options for `ctx.llm` that hold the context and fit the model's window, less the share of it in `reserve`.
        Without `recall`, they keep to the task's thread.
        """

        async def fitted() -> LlmOptions:
            from ..client.transport import Call

            context = await self._context(name, prompt if recall else "")
            with self._steps.internal_work():
                listed = cast(
                    "_Found", await self._run.attempt.api.json(Call("GET", "/v1/models", {"limit": PAGE_ITEMS}))
                )
            limits = next((each for each in listed["items"] if each["name"] == (model or "default")), {})
            options: LlmOptions = {"prompt": prompt, "system": system, "model": model, "max_tokens": max_tokens}
            return fit_prompt(context, options, cast("Mapping[str, int]", limits), reserve)

        return self._steps.must_await(name, fitted)

    def _step(self, name: str, function: Callable[[], Awaitable[object]]) -> Step[object]:
        return self._steps.must_await(name, lambda: self._steps.run(name, function))

    async def _context(self, name: str, query: str) -> MemoryContext:
        async def search() -> _Found:
            # The request in a long message tends to be at one of its ends.
            found = await self._post("/context", {"query": _within(query, QUERY_CHARS, QUERY_CHARS // 2)})
            summary = found.pop("summary")
            return cast("_Found", {**found, "summaries": [summary] if summary else []})

        return await self._find(name, search)

    async def _find(self, name: str, search: Callable[[], Awaitable[_Found]]) -> MemoryContext:
        """A step that records only ids and scores. A replay fetches the memories again, so forgotten ones drop out."""
        from ..client.models import Memory, RecalledMemory

        by_id: dict[JsonValue, _Fields] = {}

        async def find() -> _Found:
            found = await search()
            by_id.update((each["id"], each) for items in found.values() for each in items)
            return {
                key: [{field: each[field] for field in ("id", "score") if field in each} for each in items]
                for key, items in found.items()
            }

        recorded = cast("_Found", await self._steps.run(name, find))
        ids = list({each["id"]: None for items in recorded.values() for each in items})
        if ids and not by_id:
            with self._steps.internal_work():
                left = cast("_Found", await self._post("/lookup", {"ids": ids}))["items"]
            by_id.update((each["id"], each) for each in left)
            if len(left) < len(ids):
                why = f'A memory that "{name}" recalled has since been forgotten.'
                self._run.journal.stalls.cause_of_divergence = why

        def read(key: str) -> list[_Fields]:
            return [{**by_id[each["id"]], **each} for each in recorded.get(key, ()) if each["id"] in by_id]

        return MemoryContext(
            next(map(Memory.model_validate, read("summaries")), None),
            [*map(Memory.model_validate, read("messages"))],
            [*map(RecalledMemory.model_validate, read("memories"))],
        )

    async def _post(self, route: str, body: Mapping[str, object], headers: Mapping[str, str] | None = None) -> _Fields:
        from ..client.transport import Call, segment

        path = f"/v1/agents/{segment(self._run.record['task']['agent'])}/memories{route}"
        call = Call("POST", path, headers=headers or {}, body=body, is_slow=route == "/forget")
        return cast("_Fields", await self._run.attempt.api.json(call))


def _body(**fields: object) -> dict[str, object]:
    """`None` leaves a field out."""
    return {to_camel(name): value for name, value in fields.items() if value is not None}


def _within(text: str, most: int, tail: int) -> str:
    """Cuts it to `most` units of UTF-16, which is how the supervisor counts. `tail` of them are from its end."""
    if length_of(text) <= most:
        return text
    units = text.encode("utf-16-le", "surrogatepass")
    ends = (units[: 2 * (most - tail - 1)], units[len(units) - 2 * tail :])
    return "…".join(each.decode("utf-16-le", "ignore") for each in ends)
