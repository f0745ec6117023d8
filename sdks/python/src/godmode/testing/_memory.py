import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import TypedDict, cast
from uuid import uuid4

from pydantic import JsonValue

from .._options import options_to_wire
from .._values.plain import to_plain
from ..client.errors import ApiError, invalid_request
from ..client.models import Memory
from ._task import StoredTask

_FILTERS = ("id", "subject", "thread", "source", "kind")


class _Request(TypedDict, total=False):
    query: str
    limit: int
    kinds: list[str]
    subject: str
    room: str
    allSubjects: bool
    ids: list[str]
    messages: list[dict[str, str]]


def _words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def _plain(memory: Memory) -> dict[str, JsonValue]:
    return memory.model_dump(mode="json", by_alias=True)


class ScriptedMemory:
    """An agent's memory, as one task sees it. Recall counts shared words, with no stemming, ageing or consolidation."""

    def __init__(self, task: StoredTask) -> None:
        given = task.spec.agent.settings.get("memory", True)
        self._options = given if isinstance(given, dict) else {} if given else {"window": 0, "recall": 0}
        self._all = task.spec.agent.memories
        self._task = task.info
        self._subject, self._thread = task.info.get("subject"), task.info.get("thread")

    def load(self, memories: Sequence[object]) -> None:
        for given in memories:
            if isinstance(given, Memory):
                self._all.append(given)
            elif isinstance(given, Mapping):
                # Here `None` is a value: the memory is about nobody.
                self._add({key: None for key, value in given.items() if value is None} | options_to_wire(given))
            else:
                self._add({"content": to_plain(given, ("memories",))})

    def answer(self, action: str, request: _Request) -> object:
        if action in ("", "messages", "forget") and self._task["mode"] == "dynamic":
            raise ApiError("forbidden", 403, "A dynamic agent keeps nothing.")
        match action:
            case "messages":
                is_kept = self._thread or self._subject or self._options.get("share")
                turns = request["messages"] if is_kept else []
                return {"items": [self._add({**turn, "kind": "message", "thread": self._thread}) for turn in turns]}
            case "search":
                found = [each for each in self._asked_for(request) if each.kind in request.get("kinds", [each.kind])]
                return {"items": self._rank(found, request["query"], request.get("limit", 10))}
            case "context":
                return self._context(request.get("query", ""))
            case "lookup":
                return {"items": [_plain(each) for each in self._all if each.id in request["ids"]]}
            case "forget":
                return {"count": self._forget(request)}
        return self._add(request)

    @property
    def _within_reach(self) -> list[Memory]:
        """Its subject's, its thread's with no subject, and what is general or shared."""

        def is_within_reach(memory: Memory) -> bool:
            if memory.subject is not None:
                return memory.subject == self._subject
            is_of_room = memory.kind == "fact" and (memory.source or "").startswith("rooms.")
            is_general = memory.thread is None and not is_of_room
            is_of_thread = memory.thread is not None and memory.thread == self._thread
            return is_general or is_of_thread or bool(self._options.get("share"))

        return list(filter(is_within_reach, self._all))

    def _asked_for(self, request: _Request) -> list[Memory]:
        if "subject" in request:
            return [each for each in self._all if each.subject == request["subject"]]
        if "room" in request:
            general = [each for each in self._within_reach if not each.subject and not each.thread]
            of_room = [each for each in self._all if each.source == f"rooms.{request['room']}"]
            return of_room + [each for each in general if each not in of_room]
        return self._all if request.get("allSubjects") else self._within_reach

    def _context(self, query: str) -> object:
        visible = self._within_reach
        on_thread = [each for each in reversed(visible) if self._thread and each.thread == self._thread]
        summary = next((each for each in on_thread if each.kind == "summary"), None)
        messages = [each for each in on_thread if each.kind == "message"][: self._options.get("window", 10)]
        others = [each for each in visible if each is not summary and each not in messages]
        return {
            "summary": summary and _plain(summary),
            "messages": [_plain(each) for each in reversed(messages)],
            "memories": self._rank(others, query, self._options.get("recall", 10)),
        }

    def _forget(self, request: _Request) -> int:
        if not request:
            raise invalid_request('give "id", "ids", "subject", "thread", "source" or "kind"')
        wanted = {key: value for key, value in request.items() if key in _FILTERS}
        gone = [
            each
            for each in (self._all if request.keys() & {"id", "ids", "subject"} else self._within_reach)
            if each.id in request.get("ids", [each.id]) and all(getattr(each, key) == wanted[key] for key in wanted)
        ]
        self._all[:] = [each for each in self._all if each not in gone]
        return len(gone)

    def _rank(self, memories: list[Memory], query: str, limit: int) -> list[dict[str, JsonValue]]:
        asked = _words_of(query)
        scored = [(len(shared) / len(asked), each) for each in memories if (shared := _words_of(each.content) & asked)]
        scored.sort(key=lambda pair: (-pair[0], -pair[1].importance))
        return [{**_plain(each), "score": score} for score, each in scored[:limit]]

    def _add(self, request: Mapping[str, object]) -> dict[str, JsonValue]:
        content, importance = request.get("content"), request.get("importance", 0.5)
        if not isinstance(content, str) or not content.strip():
            raise invalid_request("content: must not be empty")
        if not 0 <= cast("float", importance) <= 1:
            raise invalid_request("importance: must be a number from 0 to 1")
        now = datetime.now(UTC)
        origin = {"id": str(uuid4()), "agent": self._task["agent"], "madeFrom": [], "createdAt": now, "recalledAt": now}
        defaults = {"kind": "fact", "importance": importance, "subject": self._subject}
        unset = dict.fromkeys(("thread", "role", "source", "taskId"))
        self._all.append(Memory.model_validate({**origin, **defaults, **unset, **request}))
        return _plain(self._all[-1])
