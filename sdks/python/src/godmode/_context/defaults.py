"""A field's `default_factory` may give a time or a random id, which a replay would not give again."""

import dataclasses
from collections.abc import Iterator
from contextlib import suppress

from pydantic import BaseModel

from .._journal.names import part_name
from .._journal.steps import Steps
from .._values import typed
from .._values.instances import fields_of
from .._values.plain import NotJsonError, Path, format_path
from .._values.schema import CONSTANT_FACTORIES, Schema


async def keep_defaults(steps: Steps, name: str, schema: Schema[object] | None, parsed: object) -> None:
    """Records those in a value that has just been parsed, or puts the recorded ones back."""
    if not schema or not schema.has_factories:
        return
    fields = {format_path(path): (holder, str(path[-1])) for path, holder in _made_fields(parsed, ())}
    made = {}
    for path, (holder, field) in fields.items():
        # Such as a lock.
        with suppress(NotJsonError):
            typed.encode(value := getattr(holder, field), ())
            made[path] = value

    async def record() -> dict[str, object]:
        return made

    step, replay = part_name(name, "defaults"), steps.journal.replay
    # A task may have passed this point before the code had such a field.
    if step in replay.records or (made and not replay.first_unasked):
        recorded = await steps.run(step, record)
        assert isinstance(recorded, dict)
        for path in fields.keys() & recorded.keys():
            object.__setattr__(*fields[path], recorded[path])


def _made_fields(value: object, path: Path) -> Iterator[tuple[Path, object]]:
    factories: dict[str, object] = {}
    if isinstance(value, BaseModel):
        unset = type(value).model_fields.items()
        factories = {name: each.default_factory for name, each in unset if name not in value.model_fields_set}
    elif dataclasses.is_dataclass(value):
        factories = {each.name: each.default_factory for each in dataclasses.fields(value)}
    parts = dict(enumerate(value)) if isinstance(value, list | tuple) else value
    for name, part in (parts if isinstance(parts, dict) else fields_of(value) or {}).items():
        if factories.get(name) not in (None, dataclasses.MISSING, *CONSTANT_FACTORIES):
            yield (*path, name), value
        else:
            yield from _made_fields(part, (*path, name))
