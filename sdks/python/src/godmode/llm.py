"""What `ctx.llm` takes and gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, Literal, NotRequired, Required, TypedDict, TypeVar

from pydantic import JsonValue

if TYPE_CHECKING:
    from .client.models import ModelUsage

T = TypeVar("T")


class TextPart(TypedDict):
    type: Literal["text"]
    text: str


class MediaPart(TypedDict, total=False):
    """An image or a file. It has either `data` or `artifact`."""

    type: Required[Literal["image", "file"]]
    data: bytes | str
    """Bytes, base64 or a `data:` URL."""
    artifact: str
    task_id: str
    """The artifact's task, if that is another in the tree."""
    sha256: str
    media_type: str
    filename: str
    detail: Literal["auto", "low", "high", "original"]


Content = str | Sequence[TextPart | MediaPart]


class ChatMessage(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: Content
    reasoning: NotRequired[str]
    provider_state: NotRequired[JsonValue]


class LlmOptions(TypedDict, total=False):
    prompt: Content | None
    """One message from the user, which follows `messages` if there are both."""
    messages: Sequence[ChatMessage] | None
    system: str | None
    model: str | None
    """A name from godmode.yaml; `default` if left out."""
    max_tokens: int | None
    temperature: float | None
    effort: Literal["none", "low", "medium", "high"] | None
    fit: Literal["trim"] | None
    """Allows dropping the oldest of `messages` to fit the model's window."""
    allow_cut_off: bool
    """Takes a text that is cut off at `max_tokens`. Without this the call fails."""
    stream: bool
    """Sends the text to the task's events as it comes. An answer to a schema is sent once it is accepted."""


@dataclass(frozen=True)
class LlmResult(Generic[T]):
    text: str
    object: T
    """The answer as its `schema` has it, and `None` without one."""
    usage: "ModelUsage"
    """Of every call, if an answer was asked for again."""
    finish: Literal["stop", "length"]
    messages: list[ChatMessage]
    """The conversation, to carry on from."""
    dropped: list[ChatMessage]
    """What `fit="trim"` took out of it."""
