"""A step's result as a plain JSON view, and the notes that say which of its parts are more than JSON."""

import math
from base64 import b64decode, b64encode
from collections import Counter, OrderedDict, deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from enum import Enum
from typing import cast
from zoneinfo import ZoneInfo

from pydantic import JsonValue, PydanticUserError

from .classes import find_class, name_of
from .instances import assemble, fields_of, unset_fields_of
from .plain import MAX_EXACT_INTEGER, NotJsonError, Path, check_depth, describe_type
from .schema import schema_for

Note = tuple[Path, str, *tuple[str, ...]]
"""Where a part is, its kind, and what that kind needs. The notes of a value's parts come before its own."""

_CONTAINERS: dict[str, Callable[..., object]] = {
    cls.__name__: cls for cls in (tuple, set, frozenset, dict, OrderedDict)
} | {"Counter": lambda items: Counter(dict(items))}

_SCALARS: dict[str, Callable[[str], object]] = {
    "int": lambda text: int(text, 0),
    "float": float,
    "bytes": b64decode,
    "bytearray": lambda text: bytearray(b64decode(text)),
}

_DECIMAL_BITS = 2000
"""Python limits the digits of an integer that it reads or writes, except in hexadecimal."""


class ClassMissingError(LookupError):
    def __init__(self, name: str) -> None:
        super().__init__(f"the class {name.replace(':', '.')} cannot be found")


def encode(value: object, root: Path) -> tuple[JsonValue, list[Note]]:
    """Raises `NotJsonError` for a part that would not come back."""
    notes: list[Note] = []

    def noted(view: JsonValue, path: Path, kind: str, *details: str) -> JsonValue:
        notes.append((path[len(root) :], kind, *details))
        return view

    def visit(value: object, path: Path) -> JsonValue:
        check_depth(path)
        cls = type(value)
        if isinstance(value, Enum):
            return noted(visit(value.value, path), path, "enum", name_of(cls))
        if value is None or isinstance(value, str | bool):
            return value
        if isinstance(value, int):
            if abs(value) <= MAX_EXACT_INTEGER:
                return value
            return noted(str(value) if value.bit_length() < _DECIMAL_BITS else hex(value), path, "int")
        if isinstance(value, float):
            return value if math.isfinite(value) else noted(str(float(value)), path, "float")
        if isinstance(value, list):
            return [visit(item, (*path, index)) for index, item in enumerate(value)]
        if isinstance(value, dict):
            if all(type(key) is str for key in value):
                view: JsonValue = {key: visit(item, (*path, key)) for key, item in value.items()}
                return noted(view, path, cls.__name__) if cls in (OrderedDict, Counter) else view
            pairs = visit([list(pair) for pair in value.items()], path)
            return noted(pairs, path, cls.__name__ if cls in (OrderedDict, Counter) else "dict")
        if (fields := fields_of(value)) is not None:
            return noted(visit(fields, path), path, "instance", name_of(cls), *unset_fields_of(value))
        if isinstance(value, tuple | set | frozenset):
            base = next(base for base in (tuple, set, frozenset) if isinstance(value, base))
            return noted(visit(list(value), path), path, base.__name__)
        if isinstance(value, deque):
            return noted(visit(list(value), path), path, "deque", *([str(value.maxlen)] if value.maxlen else []))
        if isinstance(value, bytes | bytearray):
            return noted(b64encode(value).decode(), path, "bytes" if isinstance(value, bytes) else "bytearray")
        if isinstance(value, datetime) and isinstance(value.tzinfo, ZoneInfo) and value.tzinfo.key:
            return noted(value.isoformat(), path, "zoned", value.tzinfo.key)
        return noted(_as_pydantic_writes(value, path), path, "parsed", name_of(cls))

    return visit(value, root), notes


def _as_pydantic_writes(value: object, path: Path) -> JsonValue:
    """For dates, decimals, ids, addresses and whatever else Pydantic reads back as it was."""
    with suppress(PydanticUserError, ValueError, TypeError):
        if schema := schema_for(type(value)):
            view = schema.dump(value, "")
            if schema.parse(view, "") == value:
                return view
    raise NotJsonError(path, f"is {describe_type(value)}, which cannot be recorded")


def decode(view: JsonValue, notes: list[Note], renamed: type | None = None) -> object:
    """`renamed` stands in for the class of the whole value, if that is gone."""
    root: list[object] = [view]
    for path, kind, *details in notes:
        holder = cast("dict[str | int, object]", root)
        *parents, last = (0, *path)
        for key in parents:
            holder = cast("dict[str | int, object]", holder[key])
        holder[last] = _restore(holder[last], kind, details, None if path else renamed)
    return root[0]


def _restore(view: object, kind: str, details: list[str], renamed: type | None) -> object:
    if kind in _SCALARS:
        return _SCALARS[kind](str(view))
    if kind in _CONTAINERS:
        return _CONTAINERS[kind](view.items() if isinstance(view, Mapping) else view)
    if kind == "deque":
        return deque(cast("list[object]", view), *map(int, details))
    if kind == "zoned":
        return datetime.fromisoformat(str(view)).astimezone(ZoneInfo(details[0]))
    cls = find_class(details[0]) or renamed
    if cls is None:
        raise ClassMissingError(details[0])
    if kind == "instance":
        return assemble(cls, cast("dict[str, object]", view), details[1:])
    if issubclass(cls, Enum):
        return cls(view)
    schema = schema_for(cls)
    return schema.parse(view, "result") if schema else view
