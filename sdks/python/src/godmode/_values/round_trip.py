"""A model that goes to another handler, or to a person and back, is read from JSON by its validators again."""

from .instances import fields_of
from .plain import NotJsonError, Path

_REMEDY = "A field that is excluded, a subclass or a validator that converts its value can cause that"


def check_round_trip(sent: object, read: object, path: Path, *, may_narrow: bool) -> None:
    """With `may_narrow`, a subclass may be read as its base. Plain data that a schema converts is not compared."""
    if (fields := fields_of(sent)) is None:
        for key, item, other in _pairs(sent, read):
            check_round_trip(item, other, (*path, key), may_narrow=may_narrow)
    elif (theirs := fields_of(read)) is not None:
        _compare(fields, theirs, path, may_narrow)


def _compare(sent: object, read: object, path: Path, may_narrow: bool) -> None:
    ours, theirs = fields_of(sent) or sent, fields_of(read) or read
    if isinstance(ours, dict) and isinstance(theirs, dict):
        for name, item in ours.items():
            if not (str(name).startswith("_") or (may_narrow and name not in theirs)):
                _compare(item, theirs.get(name, ...), (*path, str(name)), may_narrow)
    elif pairs := _pairs(ours, theirs):
        for key, item, other in pairs:
            _compare(item, other, (*path, key), may_narrow)
    elif ours != theirs and (ours or theirs or ours is None or theirs is None):
        raise NotJsonError(path, f"would not be the same once it is read from JSON. {_REMEDY}")


def _pairs(sent: object, read: object) -> list[tuple[str | int, object, object]]:
    if isinstance(sent, list | tuple) and isinstance(read, list | tuple) and len(sent) == len(read):
        return [(index, *pair) for index, pair in enumerate(zip(sent, read, strict=True))]
    if isinstance(sent, dict) and isinstance(read, dict):
        return [(str(key), item, read[key]) for key, item in sent.items() if key in read]
    return []
