"""Finds out whether objects can be reached from others."""

import asyncio
import gc
from collections.abc import Iterable, Iterator
from types import AsyncGeneratorType, CodeType, CoroutineType, FrameType, FunctionType, ModuleType

from .._values.contents import SCALARS, is_own_class

_MAX_OBJECTS = 100_000

_OPAQUE = (
    ModuleType,
    CodeType,
    FrameType,
    CoroutineType,
    AsyncGeneratorType,
    asyncio.Future,
    asyncio.Handle,
    asyncio.AbstractEventLoop,
)
_OPAQUE_MODULES = ("godmode._journal", "godmode._runtime", "godmode.testing")
"""Every handler's variables can be reached through these."""


def reachable(wanted: Iterable[int], origins: Iterable[object], *, if_unsure: bool) -> set[int]:
    """Those of the ids. It gives up after `_MAX_OBJECTS`."""
    missing, found = set(wanted), set[int]()
    for count, each in enumerate(_walk(origins) if missing else ()):
        if count > _MAX_OBJECTS:
            return found | missing if if_unsure else found
        if id(each) in missing:
            found.add(id(each))
            missing.remove(id(each))
            if not missing:
                break
    return found


def _walk(origins: Iterable[object]) -> Iterator[object]:
    seen: dict[int, object] = {}
    levels = [origins]
    for level in levels:
        for each in level:
            if type(each) not in SCALARS and id(each) not in seen:
                seen[id(each)] = each
                yield each
                levels.append(_referents_of(each))


def _referents_of(value: object) -> Iterator[object]:
    cls = type(value)
    if isinstance(value, FunctionType):
        yield from (*(value.__closure__ or ()), value.__defaults__)
    elif isinstance(value, type):
        yield from list(vars(value).values()) if is_own_class(value) else ()
    elif not issubclass(cls, _OPAQUE) and not str(cls.__module__).startswith(_OPAQUE_MODULES):
        yield from gc.get_referents(value)
