"""Digests of values that are the same in every process."""

import dataclasses
import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from types import MappingProxyType

from pydantic import BaseModel, Secret, SecretBytes, SecretStr
from pydantic_core import to_jsonable_python

from .._values.plain import NotJsonError, Path, check_depth, describe_type

DIGEST_CHARS = 12
_LOOSE_DEPTH = 6


def digest_of(value: object, root: str) -> str:
    """Raises `NotJsonError` for a part that is no data."""
    return _hash(_canonical(value, (root,), False))


def loose_digest_of(value: object) -> str:
    """Of the data near the surface of any value. Connections, private fields and LangChain's messages are left out."""
    return _hash(_canonical(value, (), True))


def _hash(canonical: object) -> str:
    return hashlib.sha256(json.dumps(canonical, sort_keys=True).encode()).hexdigest()[:DIGEST_CHARS]


def _canonical(value: object, path: Path, is_loose: bool) -> object:
    check_depth(path)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if value is None or type(value) in (str, int, float, bool):
        return value
    # A message has a random id.
    if is_loose and (len(path) > _LOOSE_DEPTH or type(value).__module__.startswith("langchain_core.messages")):
        return None
    if isinstance(value, Secret | SecretStr | SecretBytes):
        return _canonical(value.get_secret_value(), path, is_loose)
    if (fields := _fields_of(value)) is not None:
        kept = [(str(name), item) for name, item in fields if not (is_loose and str(name).startswith("_"))]
        return {name: _canonical(item, (*path, name), is_loose) for name, item in kept}
    if isinstance(value, list | tuple | set | frozenset):
        items = [_canonical(item, (*path, index), is_loose) for index, item in enumerate(list(value))]
        return items if isinstance(value, list | tuple) else sorted(map(_hash, items))
    # Pydantic would use an iterator up.
    if not isinstance(value, Iterator):
        with suppress(Exception):
            return to_jsonable_python(value, bytes_mode="base64")
    if is_loose:
        return None
    raise NotJsonError(path, f"is {describe_type(value)}, which JSON cannot hold")


def _fields_of(value: object) -> list[tuple[object, object]] | None:
    # Another mapping may read a file or a server.
    if isinstance(value, dict | MappingProxyType):
        return list(value.items())
    if isinstance(value, BaseModel):
        # A factory may give a time or a random id, which a replay would not give again.
        made = {name for name, field in type(value).model_fields.items() if field.default_factory}
        unset = made - value.model_fields_set
        return [(name, item) for name, item in BaseModel.__iter__(value) if name not in unset]
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        # An attribute of an ORM's object may run a query.
        held = getattr(value, "__dict__", {})
        slots = {name for cls in type(value).__mro__ for name in getattr(cls, "__slots__", ())}
        names = [field.name for field in dataclasses.fields(value)]
        return [(name, getattr(value, name, None) if name in slots else held.get(name)) for name in names]
    return None
