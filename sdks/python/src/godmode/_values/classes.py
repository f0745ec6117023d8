"""A record names a class, and a replay finds it again. Nothing that a record names is ever called as a function."""

import importlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from contextvars import ContextVar
from functools import reduce
from types import FrameType
from weakref import WeakValueDictionary

HANDLER_FRAMES: ContextVar[Callable[[], Iterable[FrameType]]] = ContextVar("godmode frames")
"""Each run of a handler makes its local classes anew, and must get its own."""

_known: WeakValueDictionary[str, type] = WeakValueDictionary()


def name_of(cls: type) -> str:
    _known[_name(cls)] = cls
    return _name(cls)


def find_class(name: str) -> type | None:
    module, _, path = name.partition(":")
    if "<locals>" in path:
        for frame in HANDLER_FRAMES.get(tuple)():
            if found := _named(name, frame.f_locals.values()):
                return found
    # A module that only the step's function imports is not loaded in a replay.
    with suppress(ImportError, AttributeError):
        by_path = reduce(getattr, path.split("."), importlib.import_module(module))
        if isinstance(by_path, type):
            return by_path
    # What a factory has made, such as `Page[Item]`, has no path.
    found = _known.get(name) or _named(name, _subclasses(object))
    if not found and "[" in path:
        found = find_class(name.partition("[")[0])
    if found:
        _known[name] = found
    return found


def _name(cls: type) -> str:
    return f"{getattr(cls, '__module__', '')}:{cls.__qualname__}"


def _named(name: str, values: Iterable[object]) -> type | None:
    return next((each for each in values if isinstance(each, type) and _name(each) == name), None)


def _subclasses(cls: type) -> Iterator[type]:
    """The newest first."""
    subclasses: list[type] = type.__subclasses__(cls)
    for each in reversed(subclasses):
        yield each
        yield from _subclasses(each)
