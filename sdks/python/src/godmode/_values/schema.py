"""An annotation as a schema: it checks and converts JSON, and describes itself as JSON Schema."""

import typing
from functools import cached_property, lru_cache
from typing import Generic, TypeVar, cast

from pydantic import JsonValue, TypeAdapter, ValidationError
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, JsonSchemaValue
from pydantic_core import CoreSchema, PydanticSerializationError

from .plain import NotJsonError, check_dump, format_path, to_plain, to_text
from .round_trip import check_round_trip

T = TypeVar("T")

CONSTANT_FACTORIES = (list, dict, set, tuple, frozenset, str, int)

_MAX_ISSUES = 10
_EXAMPLES = {"datetime": "2030-01-31T09:00:00Z", "time": "09:00:00", "timedelta": "PT1H30M"}


class SchemaMismatchError(ValueError):
    def __init__(self, error: ValidationError, root: str) -> None:
        issues = error.errors(include_url=False, include_input=False)[:_MAX_ISSUES]
        super().__init__("; ".join(f"{format_path((root, *each['loc']))}: {each['msg']}" for each in issues))
        self.is_from_validators = all(each["type"] in ("value_error", "assertion_error") for each in issues)
        """The supervisor, which has only the JSON Schema, would let the value pass."""


class _Portable(GenerateJsonSchema):
    """The supervisor checks these schemas too, and must not refuse what Pydantic takes or writes."""

    def generate_inner(self, schema: object) -> JsonSchemaValue:
        core = cast("CoreSchema", schema)
        generated = super().generate_inner(core)
        generated.pop("discriminator", None)
        # JSON Schema's formats demand a time zone, and whole seconds in a duration.
        example = _EXAMPLES.get(core.get("type", ""))
        if example and core.get("tz_constraint") != "aware" and generated.pop("format", None):
            generated.setdefault("examples", [example])
        return generated


class Schema(Generic[T]):
    def __init__(self, annotation: object) -> None:
        self._adapter = TypeAdapter(cast("type[T]", annotation))

    @cached_property
    def has_factories(self) -> bool:
        """Whether a default of it may differ from one parse to the next."""
        self._adapter.rebuild()
        parts: list[object] = [self._adapter.core_schema]
        for part in parts:
            made = part.get("default_factory") if isinstance(part, dict) else None
            if callable(made) and made not in CONSTANT_FACTORIES:
                return True
            if isinstance(part, dict | list | tuple):
                parts += part.values() if isinstance(part, dict) else part
        return False

    def json_schema(self, mode: JsonSchemaMode = "validation") -> dict[str, JsonValue]:
        return self._adapter.json_schema(mode=mode, schema_generator=_Portable)

    def parse(self, plain: object, root: str) -> T:
        return self.parse_text(to_text(plain), root)

    def parse_text(self, text: str, root: str) -> T:
        try:
            return self._adapter.validate_json(text)
        except ValidationError as error:
            raise SchemaMismatchError(error, root) from None

    def parse_own(self, plain: object, root: str) -> T:
        """For what was dumped from this same type, whose validators must not convert it a second time."""
        value = self.parse(plain, root)
        self.check_round_trip(value, self.dump(value, root), root)
        return value

    def check_round_trip(self, value: object, plain: object, root: str, *, may_narrow: bool = False) -> None:
        check_round_trip(value, self.parse(plain, root), (root,), may_narrow=may_narrow)

    def dump(self, value: object, root: str) -> JsonValue:
        try:
            checked = self._adapter.validate_python(value)
            check_dump(self._adapter.dump_python(checked, by_alias=True, warnings="error"), (root,))
            return to_plain(self._adapter.dump_python(checked, mode="json", by_alias=True), (root,))
        except ValidationError as error:
            raise SchemaMismatchError(error, root) from None
        except (PydanticSerializationError, UnicodeDecodeError) as error:
            # Pydantic does not say where the value is.
            to_plain(value, (root,))
            raise NotJsonError((root,), f"cannot be written as JSON: {error}") from None


@lru_cache(maxsize=256)
def _cached(annotation: object) -> Schema[object]:
    return Schema(annotation)


def schema_for(annotation: object) -> Schema[object] | None:
    """`None` for an annotation that says nothing."""
    if annotation is typing.Any or annotation is object:
        return None
    return _cached(annotation) if isinstance(annotation, type) else Schema(annotation)
