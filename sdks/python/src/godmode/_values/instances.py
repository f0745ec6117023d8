"""Takes a Pydantic model, a dataclass or a named tuple apart and puts it together, running none of its validators."""

import dataclasses
from collections.abc import Callable
from typing import cast

from pydantic import BaseModel


class FieldMissingError(ValueError):
    def __init__(self, cls: type, field: str) -> None:
        super().__init__(f"{cls.__name__} now needs the field `{field}`. Give that a default")


def fields_of(value: object) -> dict[str, object] | None:
    """`None` if it is none of the three."""
    if isinstance(value, BaseModel):
        declared = {name: item for name, item in vars(value).items() if name in type(value).model_fields}
        return {**declared, **(value.__pydantic_extra__ or {}), **(value.__pydantic_private__ or {})}
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        names = [*(field.name for field in dataclasses.fields(value)), *getattr(value, "__dict__", ())]
        return {name: getattr(value, name) for name in names if hasattr(value, name)}
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return dict(zip(value._fields, value, strict=True))
    return None


def unset_fields_of(value: object) -> list[str]:
    """So that `model_dump(exclude_unset=True)` gives the same afterwards."""
    if not isinstance(value, BaseModel):
        return []
    return [name for name in type(value).model_fields if name not in value.model_fields_set]


def assemble(cls: type, fields: dict[str, object], unset: list[str]) -> object:
    """A field that the class has gained since gets its default."""
    if issubclass(cls, BaseModel):
        return _assemble_model(cls, fields, unset)
    if issubclass(cls, tuple) and hasattr(cls, "_fields"):
        return cast("Callable[..., object]", cls)(**fields)
    if not dataclasses.is_dataclass(cls):
        raise TypeError(f"{cls.__name__} is no longer a Pydantic model, a dataclass or a named tuple")
    for field in dataclasses.fields(cls):
        if field.name in fields or not field.init:
            continue
        if field.default_factory is not dataclasses.MISSING:
            fields[field.name] = field.default_factory()
        elif field.default is not dataclasses.MISSING:
            fields[field.name] = field.default
        else:
            raise FieldMissingError(cls, field.name)
    instance = object.__new__(cls)
    for name, item in fields.items():
        object.__setattr__(instance, name, item)
    return instance


def _assemble_model(cls: type[BaseModel], fields: dict[str, object], unset: list[str]) -> BaseModel:
    given = fields.keys() - unset - cls.__private_attributes__.keys()
    declared: dict[str, object] = {}
    for name, field in cls.model_fields.items():
        if name in fields:
            declared[name] = fields.pop(name)
        elif field.is_required():
            raise FieldMissingError(cls, name)
        else:
            declared[name] = field.get_default(call_default_factory=True, validated_data=declared)
    private = {name: fields.pop(name) for name in cls.__private_attributes__ if name in fields}
    # A library may put off building a model until its first use.
    cls.model_rebuild(raise_errors=False)
    model = cls.__new__(cls)
    model.__setstate__(
        {
            "__dict__": declared,
            "__pydantic_fields_set__": given,
            "__pydantic_extra__": fields if cls.model_config.get("extra") == "allow" else None,
            "__pydantic_private__": private if cls.__private_attributes__ else None,
        }
    )
    return model
