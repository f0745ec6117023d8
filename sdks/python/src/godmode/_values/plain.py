"""What leaves a task is JSON. A value that JSON would change is refused with its path."""

import dataclasses
import json
import math
from collections.abc import Iterator, Mapping
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from pathlib import PurePath
from uuid import UUID

from pydantic import BaseModel, JsonValue, Secret, SecretBytes, SecretStr
from pydantic_core import PydanticSerializationError, to_jsonable_python

from .._limits import JSON_DEPTH

MAX_EXACT_INTEGER = 2**53

Path = tuple[str | int, ...]

WRITTEN_AS_TEXT = (date, time, timedelta, Decimal, UUID, PurePath)


class NotJsonError(ValueError):
    def __init__(self, path: Path, problem: str) -> None:
        super().__init__(f"{format_path(path)}: {problem}")
        self.path = path
        self.problem = problem


def format_path(path: Path) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path).removeprefix(".")


def describe_type(value: object) -> str:
    name = type(value).__name__
    return f"{'an' if name[0].lower() in 'aeiou' else 'a'} {name}"


def check_number(value: int | float, path: Path) -> None:
    if isinstance(value, float) and not math.isfinite(value):
        raise NotJsonError(path, f"is {value}, which JSON cannot hold")
    if isinstance(value, int) and abs(value) > MAX_EXACT_INTEGER:
        raise NotJsonError(path, "is an integer past 2^53, which other programs would round. Send it as a string")


def check_depth(path: Path) -> None:
    if len(path) > JSON_DEPTH:
        raise NotJsonError(path[:2], f"contains itself, or is nested over {JSON_DEPTH} levels deep")


def check_dump(dump: object, path: Path) -> None:
    """For Pydantic's dump in Python's types. As JSON, it would write a NaN as null, and mask a secret."""
    check_depth(path)
    if isinstance(dump, float):
        check_number(dump, path)
    elif isinstance(dump, Mapping):
        for key, item in dump.items():
            check_dump(item, (*path, str(key)))
    elif isinstance(dump, list | tuple | set | frozenset):
        for index, item in enumerate(dump):
            check_dump(item, (*path, index))
    elif isinstance(dump, Secret | SecretStr | SecretBytes):
        raise NotJsonError(path, "is a secret, which JSON would hold as asterisks. Pass a credential's name")
    elif isinstance(dump, Iterator):
        raise NotJsonError(path, "is an iterator, which JSON cannot hold")


def to_plain(value: object, path: Path) -> JsonValue:
    """Gives the value as JSON's own types. `path` begins the path in a refusal, as in `("output",)`."""
    check_depth(path)
    if isinstance(value, Enum):
        return to_plain(value.value, path)
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, int | float):
        check_number(value, path)
        return value
    if isinstance(value, list | tuple):
        return [to_plain(item, (*path, index)) for index, item in enumerate(value)]
    if isinstance(value, Mapping):
        return {_key_of(key, path): to_plain(item, (*path, str(key))) for key, item in value.items()}
    if isinstance(value, BaseModel):
        return _model_to_plain(value, path)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return to_plain({field.name: getattr(value, field.name) for field in dataclasses.fields(value)}, path)
    if isinstance(value, WRITTEN_AS_TEXT):
        return str(to_jsonable_python(value))
    raise NotJsonError(path, f"is {describe_type(value)}, which JSON cannot hold")


def to_text(plain: object) -> str:
    text = json.dumps(plain, ensure_ascii=False, separators=(",", ":"))
    if text.isascii():
        return text
    try:
        text.encode()
    except UnicodeEncodeError:
        # Half of a surrogate pair survives only as an escape.
        return json.dumps(plain, separators=(",", ":"))
    return text


def size_of(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode(errors="surrogatepass"))


def _key_of(key: object, path: Path) -> str:
    if isinstance(key, str):
        return key
    raise NotJsonError(path, f"has the key {key!r}, and JSON's keys are text")


def _model_to_plain(model: BaseModel, path: Path) -> JsonValue:
    try:
        check_dump(model.model_dump(by_alias=True), path)
        return to_plain(model.model_dump(mode="json", by_alias=True), path)
    except PydanticSerializationError as error:
        raise NotJsonError(path, f"cannot be written as JSON: {error}") from None
