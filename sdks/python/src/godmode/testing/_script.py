import math
import re
from collections.abc import Mapping
from typing import TypedDict, cast

from pydantic import JsonValue

from .._values.plain import to_plain, to_text
from ._agents import Settings
from ._options import CutOff, TrialOptions
from ._results import TrialError
from ._scheduler import WaitResult

_PARTS = ("signals", "approvals", "children")
_TOOL_APPROVAL = re.compile(r" [0-9a-f]{12}( \d+)? \(approval\)$")
"""What follows a durable tool's name."""
_NO_USAGE = dict.fromkeys(
    ("inputTokens", "outputTokens", "cachedTokens", "reasoningTokens", "usd", "estimatedUsd", "unpricedTokens"), 0
)


class WaitRequest(TypedDict, total=False):
    duration: int
    timeout: int
    data: JsonValue
    applies: bool
    value: JsonValue
    tasks: list[Settings]
    outputs: bool
    concurrency: int


class Script:
    """The signals, approvals, children and replies that the test gave. They serve every task of the trial."""

    def __init__(self, options: TrialOptions) -> None:
        self.requests: list[dict[str, JsonValue]] = []
        self._options = options
        self._parts = cast("Mapping[str, Mapping[str, object]]", options)
        self._used: set[tuple[str, str]] = set()

    def answer(self, kind: str, name: str, request: WaitRequest) -> WaitResult:
        timeout = request.get("timeout", math.inf)
        match kind:
            case "sleep":
                return WaitResult("succeeded", None, request["duration"])
            case "signal" if self._has("signals", name):
                value = to_plain(self._options["signals"][name], ("signals", name))
                return WaitResult("succeeded", {"value": value, "timedOut": False})
            case "signal":
                return WaitResult("timed_out", {"value": None, "timedOut": True}, timeout)
            case "approval":
                undecided = {"approved": False, "data": request["data"], "comment": None, "by": None, "timedOut": True}
                name = name if self._has("approvals", name) else _TOOL_APPROVAL.sub("", name)
                if not self._has("approvals", name):
                    return WaitResult("timed_out", undecided, timeout)
                return WaitResult("succeeded", {**undecided, "by": "test", "timedOut": False, **self._decision(name)})
        return WaitResult("succeeded", request.get("applies", request.get("value")))

    def child_for(self, step: str, request: Settings) -> str:
        """Its key in `children`."""
        agent = request.get("agent", step)
        if key := next((name for name in (step, agent) if self._has("children", name)), None):
            return key
        raise TrialError(f'The step "{step}" starts a child. Add "{agent}" to `children`.')

    def chat(self, request: dict[str, JsonValue]) -> list[Mapping[str, object]]:
        """The events of the next model call."""
        self.requests.append(request)
        replies = self._options.get("replies", ())
        if len(self.requests) > len(replies):
            raise self._miscounted_replies()
        reply = replies[len(self.requests) - 1]
        reply = reply(request) if callable(reply) else reply
        if isinstance(reply, Exception):
            return [{"type": "failure", "failure": {"code": "model_error", "message": str(reply), "retryable": False}}]
        text = reply.text if isinstance(reply, CutOff) else reply
        text = text if isinstance(text, str) else to_text(to_plain(text, ("replies", len(self.requests) - 1)))
        finish = "length" if isinstance(reply, CutOff) else "stop"
        whole = {"model": "scripted", "text": text, "toolCalls": [], "finish": finish, "usage": _NO_USAGE}
        return [*([{"type": "text", "text": text}] if request.get("stream") else []), {"type": "reply", "reply": whole}]

    def assert_all_used(self) -> None:
        """For a task that has succeeded. A script that the handler never needed is most likely a misspelt name."""
        if len(self.requests) < len(self._options.get("replies", ())):
            raise self._miscounted_replies()
        if "cancel_at" in self._options:
            raise TrialError(f'The task never parked at "{self._options["cancel_at"]}", which `cancel_at` names.')
        given = [(part, name) for part in _PARTS for name in self._parts.get(part, ())]
        if unused := [f"{part}.{name}" for part, name in given if (part, name) not in self._used]:
            raise TrialError(f"The task never used {', '.join(unused)}.")

    def _decision(self, name: str) -> dict[str, JsonValue]:
        given = self._options["approvals"][name]
        decision = to_plain({"approved": given} if isinstance(given, bool) else given, ("approvals", name))
        is_known = isinstance(decision, dict) and decision.keys() <= {"approved", "data", "comment"}
        if is_known and isinstance(decision, dict) and isinstance(decision.get("approved"), bool):
            return decision
        raise TrialError(f"approvals.{name} must be True, False, or a dict of `approved`, `data` and `comment`.")

    def _miscounted_replies(self) -> TrialError:
        scripted = len(self._options.get("replies", ()))
        return TrialError(f"The task made {len(self.requests)} model calls, and `replies` has {scripted}.")

    def _has(self, part: str, name: str) -> bool:
        self._used.add((part, name))
        return name in self._parts.get(part, ())
