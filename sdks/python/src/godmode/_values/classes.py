"""A record names a class, and a replay finds it again. Nothing that a record names is ever called as a function."""

import importlib
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from weakref import WeakValueDictionary

from pydantic import BaseModel

# A class that is made inside a function has no path. In the first run it is at hand all the same.
_named: WeakValueDictionary[str, type] = WeakValueDictionary()


def name_of(cls: type) -> str:
    name = f"{cls.__module__}:{cls.__qualname__}"
    _named[name] = cls
    return name


def find_class(name: str) -> type | None:
    module, _, path = name.partition(":")
    # A module that only the step's function imports is not loaded in a replay.
    with suppress(ImportError, AttributeError):
        found = reduce(getattr, path.split("."), importlib.import_module(module))
        if isinstance(found, type):
            return found
    if known := _named.get(name):
        return known
    if "<locals>" not in path and "[" not in path:
        return None
    # The newest, since each run of a function makes its classes anew.
    subclasses = [each for base in (BaseModel, Exception) for each in _subclasses(base)]
    matches = [each for each in subclasses if (each.__module__, each.__qualname__) == (module, path)]
    if matches:
        return matches[-1]
    return find_class(name.partition("[")[0]) if "[" in path else None


def _subclasses(cls: type) -> Iterator[type]:
    subclasses: list[type] = type.__subclasses__(cls)
    for each in subclasses:
        yield each
        yield from _subclasses(each)
