"""A copy of some data's structure, which can tell later what has changed in it."""

import operator
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .._values.contents import COMPARABLE, SCALARS, Contents, contents_of
from .step_data import Root

_KEY_CHARS = 40
_ABSENT = object()


class _Node(NamedTuple):
    root: Root
    parent: "_Node | None"
    key: object
    value: object


class Change(NamedTuple):
    part: str
    """Its name, which is the same in every process, such as "`[3].usd` of its argument 1"."""
    root: Root
    container: object


class Snapshot:
    def __init__(self, roots: Iterable[Root], limit: int) -> None:
        """It takes up to `limit` items, level by level, so that what lies deep is left out first."""
        self.limit = limit
        self.size = 0
        self._copies: list[tuple[_Node, int, Contents]] = []
        queue, seen = [_Node(root, None, ..., root.value) for root in roots], set[int]()
        share = limit // (len(queue) + 1)
        for node in queue:
            # One long list must leave room for the others, and for what is in it.
            most = min(share, limit - self.size)
            if most <= 0:
                break
            if id(node.value) in seen or (contents := contents_of(node.value, most)) is None:
                continue
            seen.add(id(node.value))
            self.size += len(contents) + 1
            self._copies.append((node, most, contents))
            queue += [_Node(node.root, node, key, item) for key, item in contents.items() if type(item) not in SCALARS]

    def changes(self) -> Iterator[Change]:
        for node, most, before in self._copies:
            after = contents_of(node.value, most) or {}
            if before.keys() == after.keys() and all(map(operator.is_, before.values(), map(after.get, before))):
                continue
            for key in before | after:
                if not _is_same(before.get(key, _ABSENT), after.get(key, _ABSENT)):
                    path = _path_to(node, key).removeprefix(".")
                    yield Change(f"`{path}` of {node.root.name}" if path else node.root.name, node.root, node.value)


def _is_same(old: object, new: object) -> bool:
    return old is new or (type(old) is type(new) and isinstance(old, COMPARABLE) and old == new)


def _path_to(node: _Node | None, key: object) -> str:
    path = ""
    while node:
        if isinstance(key, str) and not isinstance(node.value, dict | set):
            path = f".{key}{path}"
        elif key is not ...:
            path = f"[{repr(key)[:_KEY_CHARS] if isinstance(key, COMPARABLE) else '…'}]{path}"
        key, node = node.key, node.parent
    return path
