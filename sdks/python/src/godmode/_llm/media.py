"""Images and files travel as references to artifacts, so that no step, request or record holds their bytes."""

import hashlib
import re
from base64 import b64decode
from collections.abc import Mapping
from typing import NamedTuple, cast
from urllib.parse import unquote_to_bytes

from .._context.artifacts import download, upload
from .._journal.names import part_name
from .._runtime.handler_run import HandlerRun
from ..client.errors import ApiError
from ..errors import AttemptError
from ..llm import ChatMessage, MediaPart

_DATA_URL = re.compile(r"\s*data:([^,]{0,500}?)(;base64)?,", re.IGNORECASE)
_NOT_BASE64 = re.compile(r"[^\w+/\s=-]|=[^=\s]|\w \w", re.ASCII)
_OTHER_PARAMETERS = re.compile(r";(?!\s*charset=)[^;]*", re.IGNORECASE)
_MEDIA_TYPE = re.compile(r"[\w.+-]+/[\w.+-]+", re.ASCII)

Places = dict[str, dict[str, str]]
"""By the key of each file, its `task_id` and `sha256`."""


class _File(NamedTuple):
    part: MediaPart
    """As it will be sent, but for its place."""
    label: str
    content: bytes | None

    @property
    def key(self) -> str:
        return f"{self.part.get('task_id', '')}/{self.part.get('sha256', '')}/{self.part['artifact']}"


async def with_stored_media(run: HandlerRun, name: str, messages: list[ChatMessage]) -> list[ChatMessage]:
    """The step `NAME/media` stores the files. A fork or a replay may be given others, and those are stored anew."""
    files = {id(part): _read(part) for message in messages for part in _loose_media_in(message.get("content"))}
    if not files:
        return messages
    steps, places = run.steps, Places()

    async def place_all(known: Places) -> Places:
        for file in files.values():
            known[file.key] = known.get(file.key) or await _place(run, file)
        return known

    # A call that began with no files has no place for the step in its record.
    records = steps.journal.replay.records
    if f"{name}/media" in records or not (name in records or part_name(name, "budget 1") in records):
        places = cast("Places", await steps.run(f"{name}/media", lambda: place_all({})))
    if not steps.journal.is_read_only:
        with steps.internal_work():
            await place_all(places)

    def stored(part: object) -> object:
        return {**file.part, **places.get(file.key, {})} if (file := files.get(id(part))) else part

    return [
        each
        if isinstance(each["content"], str)
        else cast("ChatMessage", {**each, "content": [*map(stored, each["content"])]})
        for each in messages
    ]


def _loose_media_in(content: object) -> list[MediaPart]:
    if isinstance(content, str):
        return []
    if isinstance(content, list | tuple) and all(
        isinstance(part, Mapping) and part.get("type") in ("text", "image", "file") for part in content
    ):
        media = [part for part in content if part["type"] != "text"]
        return [
            part for part in media if part.get("data") is not None or not (part.get("task_id") and part.get("sha256"))
        ]
    why = "A prompt or a message's content must be text, or a list of parts of the types text, image and file."
    raise AttemptError("agent_error", why)


def _read(given: MediaPart) -> _File:
    """The name comes from the bytes, so equal bytes are one artifact, and none replaces another."""
    part = cast("MediaPart", {key: value for key, value in given.items() if value is not None})
    known_as = part.get("filename") or part.get("artifact") or part.get("media_type")
    label = f"[{part['type']}: {known_as}]" if known_as else f"[{part['type']}]"
    try:
        if ("data" in part) == ("artifact" in part):
            raise ValueError("needs either `data` or `artifact`.")
        if "artifact" in part:
            return _File(part, label, None)
        content, declared = _decode(part.pop("data"))
        if not content:
            raise ValueError("is empty.")
    except ValueError as error:
        raise AttemptError("model_error", f"An image or a file cannot be used [bad_media]. {label} {error}") from None
    # A browser's data: URL never names a charset, so a part that does knows more.
    if declared and "charset=" not in part.get("media_type", "").lower():
        part["media_type"] = declared
    part.pop("task_id", None)
    digest = hashlib.sha256(content).hexdigest()
    return _File({**part, "artifact": f"{part['type']}-{digest[:24]}", "sha256": digest}, label, content)


def _decode(data: object) -> tuple[bytes, str]:
    """Gives the bytes, and the media type if `data` declares one."""
    if isinstance(data, bytes | bytearray | memoryview):
        return bytes(data), ""
    if not isinstance(data, str):
        raise ValueError("has `data` that is not bytes, base64 or a data: URL.")
    if re.match(r"\s*[a-zA-Z][\w+.-]{0,20}://", data):
        raise ValueError("is a URL, which is never fetched. Give its bytes.")
    url = _DATA_URL.match(data)
    body, declared = (data[url.end() :], _OTHER_PARAMETERS.sub("", url[1])) if url else (data, "")
    if url and not url[2]:
        return unquote_to_bytes(body), declared
    # Python's decoder skips what is not base64, and would turn a path or a sentence into bytes.
    if _NOT_BASE64.search(body) or len("".join(body.split()).rstrip("=")) % 4 == 1:
        raise ValueError("has `data` that is not base64 or a data: URL.")
    return b64decode(f"{body}==", altchars=b"-_"), declared


async def _place(run: HandlerRun, file: _File) -> dict[str, str]:
    part, api = file.part, run.attempt.api
    task_id = part.get("task_id", run.attempt.assignment["task"]["id"])
    try:
        if file.content:
            media_type = _MEDIA_TYPE.match(part.get("media_type", ""))
            await upload(api, task_id, part["artifact"], file.content, media_type[0].lower() if media_type else None)
        # With its digest, a later call cannot be shown other bytes that have taken the artifact's name.
        digest = hashlib.sha256()
        if "sha256" not in part:
            async for chunk in download(api, task_id, part["artifact"]):
                digest.update(chunk)
    except ApiError as error:
        is_passing = not 400 <= error.status < 500
        raise AttemptError("invalid_input", f"{file.label} cannot be used. {error}", retryable=is_passing) from None
    return {"task_id": task_id, "sha256": part.get("sha256", digest.hexdigest())}
