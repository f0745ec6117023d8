"""What a value holds directly. It is read without running any of the value's own code, which may make a request."""

import dataclasses
import io
import itertools
import operator
import sys
from collections import defaultdict, deque
from collections.abc import Iterator
from enum import Enum
from functools import cached_property, lru_cache
from types import CellType, GeneratorType, MemberDescriptorType, SimpleNamespace

from pydantic import BaseModel

from .._runtime.own_code import own_file_of
from .plain import WRITTEN_AS_TEXT

SCALARS: frozenset[type] = frozenset({str, bytes, int, float, bool, type(None)})
COMPARABLE: tuple[type, ...] = (*SCALARS, *WRITTEN_AS_TEXT)

Contents = dict[object, object]

_CACHE = "_cache"
_STATELESS_MODULES = ("builtins", "abc", "collections.abc", "typing")
_DEFAULTS: tuple[object, ...] = (0, 0.0, "", [], {}, set())


def contents_of(value: object, most: int) -> Contents | None:
    """
    By index, key or attribute, without caches. `...` holds what is known of the rest, such as its length.
    `None` for a value that cannot change, or that is a library's and no data.
    """
    if isinstance(value, list | tuple | deque):
        contents: Contents = dict(enumerate(list(itertools.islice(value, most))))
    elif isinstance(value, dict):
        contents = {key: item for key, item in list(itertools.islice(dict.items(value), most)) if not is_cache(key)}
        if isinstance(value, defaultdict):
            # Reading a key adds it.
            contents = {key: item for key, item in contents.items() if not _is_default(item)}
    elif isinstance(value, set):
        contents = dict.fromkeys(list(itertools.islice(value, most)))
    else:
        return _state_of(value)
    return contents if len(value) <= most else {**contents, ...: len(value)}


@lru_cache(maxsize=4096)
def is_own_class(cls: type) -> bool:
    return own_file_of(sys.modules.get(cls.__module__)) is not None


def is_cache(name: object) -> bool:
    return isinstance(name, str) and name.startswith(_CACHE)


def _is_default(item: object) -> bool:
    return any(isinstance(item, type(empty)) and item == empty for empty in _DEFAULTS)


def _state_of(value: object) -> Contents | None:
    cls: type = type(value)
    if (layout := _layout_of(cls)) is not None:
        slots, caches, prefixes = layout
        held = {**getattr(value, "__dict__", {}), **{name: getattr(value, name, None) for name in slots}}
        if isinstance(value, BaseModel):
            held |= (value.__pydantic_extra__ or {}) | (value.__pydantic_private__ or {})
        return {name: item for name, item in held.items() if name not in caches and not str(name).startswith(prefixes)}
    if isinstance(value, CellType):
        return {...: value_in(value)}
    if isinstance(value, bytearray):
        return {...: bytes(value)}
    if isinstance(value, io.StringIO | io.BytesIO):
        return {} if value.closed else {...: len(value.getvalue())}
    if isinstance(value, GeneratorType):
        return dict([*frame.f_locals.items(), (..., frame.f_lasti)]) if (frame := value.gi_frame) else {}
    if isinstance(value, itertools.count):
        return {...: repr(value)}
    if isinstance(value, Iterator) and cls.__module__ == "builtins":
        return {...: operator.length_hint(value)}
    return None


@lru_cache(maxsize=4096)
def _layout_of(cls: type) -> tuple[list[str], set[str], tuple[str, ...]] | None:
    """If its attributes count as data: its slots, its cached properties, and how other names to leave out begin."""
    is_data = is_own_class(cls) or issubclass(cls, BaseModel | SimpleNamespace) or dataclasses.is_dataclass(cls)
    if not is_data or issubclass(cls, type | Enum) or cls.__module__.startswith("godmode."):
        return None
    # A library keeps its connections in private attributes, also in a subclass of the user's.
    is_all_own = all(
        is_own_class(base) or base is BaseModel or base.__module__ in _STATELESS_MODULES for base in cls.__mro__
    )
    prefixes = ("__", _CACHE) if is_all_own else ("_",)
    members = [pair for base in cls.__mro__ for pair in vars(base).items() if not pair[0].startswith(prefixes)]
    slots = [name for name, member in members if isinstance(member, MemberDescriptorType)]
    return slots, {name for name, member in members if isinstance(member, cached_property)}, prefixes


def value_in(cell: CellType) -> object:
    try:
        return cell.cell_contents
    except ValueError:
        return None
