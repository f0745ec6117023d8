from collections.abc import Mapping
from typing import cast

from pydantic import JsonValue

from .._limits import PAYLOAD_BYTES
from .._values.plain import size_of, to_plain, to_text
from ..llm import ChatMessage
from .model_call import Reply

_MAX_REQUEST_BYTES = PAYLOAD_BYTES * 0.97
"""Redaction may make a request a little longer."""
_WIRE_NAMES = {
    "media_type": "mediaType",
    "task_id": "taskId",
    "provider_state": "providerState",
    "tool_calls": "toolCalls",
    "tool_call_id": "toolCallId",
    "is_error": "isError",
}


def _to_wire(fields: Mapping[str, object]) -> dict[str, object]:
    """For a message or a part."""
    wire = {_WIRE_NAMES.get(key, key): value for key, value in fields.items() if value is not None}
    if isinstance(parts := wire.get("content"), list | tuple):
        wire["content"] = [_to_wire(part) for part in parts]
    return wire


class Transcript:
    """A conversation's messages. What is dropped stays so for the later calls, whose prefix a provider has cached."""

    def __init__(self, messages: list[ChatMessage], fit: str | None) -> None:
        self.messages = messages
        self.dropped: list[ChatMessage] = []
        self._fit = fit
        self._question = max((at for at, each in enumerate(messages) if each["role"] == "user"), default=0)
        """The message that the model is to answer, which always stays."""

    def fit_request(self, settings: dict[str, JsonValue]) -> dict[str, JsonValue]:
        """Gives the whole request. With `fit`, it first drops what the supervisor would not take."""
        if not self._fit:
            return {**settings, "messages": self._for_request()}
        excess = size_of(to_text([settings, sent := self._for_request()])) - _MAX_REQUEST_BYTES
        count = 0
        while excess > 0 and count < self._question:
            excess -= 0 if self.messages[count]["role"] == "system" else size_of(to_text(sent[count]))
            count += 1
        self._drop_before(count)
        return {**settings, "messages": self._for_request(), "fit": self._fit, "keepFrom": self._question}

    def add_reply(self, reply: Reply) -> None:
        if cuts := reply.get("cuts"):
            self._drop_before(cuts["droppedBefore"])
        message = {"role": "assistant", "content": reply["text"]}
        extras = {"reasoning": reply.get("reasoning"), "provider_state": reply.get("providerState")}
        self.messages.append(cast("ChatMessage", message | {key: value for key, value in extras.items() if value}))

    def _for_request(self) -> list[JsonValue]:
        return [to_plain(_to_wire(message), ("messages", at)) for at, message in enumerate(self.messages)]

    def _drop_before(self, index: int) -> None:
        """Up to a user's message. A replay may have fewer than the recorded call, once memories have been forgotten."""
        if index == 0:
            return
        later = range(min(index, self._question), len(self.messages))
        first = next((at for at in later if self.messages[at]["role"] == "user"), 0)
        older = self.messages[:first]
        self.messages[:first] = kept = [each for each in older if each["role"] == "system"]
        self.dropped += [each for each in older if each["role"] != "system"]
        self._question -= first - len(kept)
