"""The arguments of one call of a tool: which of them the model chose, and how a person may edit those."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property, partial
from types import GenericAlias
from typing import Annotated, cast

from pydantic import ConfigDict, Field, JsonValue, PydanticUserError, TypeAdapter, WithJsonSchema, create_model
from pydantic.fields import FieldInfo

from .._values.plain import check_dump, to_plain
from .._values.schema import Schema
from .digests import digest_of
from .frameworks import is_injected


class Arguments:
    def __init__(self, bound: inspect.BoundArguments, hints: Mapping[str, object]) -> None:
        self._bound = bound
        self._hints = hints
        bound.apply_defaults()
        given = {name: value for name, value in bound.arguments.items() if not isinstance(value, FieldInfo)}
        self.injected = {
            name: value
            for index, (name, value) in enumerate(given.items())
            if (index == 0 and name in ("self", "cls")) or is_injected(hints.get(name), value)
        }
        self.chosen = {name: value for name, value in given.items() if name not in self.injected}

    def applied_to(self, function: Callable[..., object]) -> Callable[[], object]:
        return partial(function, *self._bound.args, **self._bound.kwargs)

    @cached_property
    def digest(self) -> str:
        return digest_of(self.chosen, "arguments")

    @cached_property
    def proposal(self) -> dict[str, JsonValue]:
        """What a person is shown. A model's defaults are left out, since one may differ in a replay."""
        dump = partial(TypeAdapter(object).dump_python, self.chosen, by_alias=True, exclude_unset=True)
        check_dump(dump(), ("arguments",))
        return cast("dict[str, JsonValue]", to_plain(dump(mode="json"), ("arguments",)))

    def edit_schema(self) -> dict[str, JsonValue]:
        def field(name: str) -> object:
            fixed = Annotated[object, WithJsonSchema({"const": self.proposal[name]})]
            return self._editable.get(name, fixed), Field(alias=name, validation_alias=name)

        # A parameter's own name might be one that Pydantic keeps for itself.
        fields = {f"field_{index}": field(name) for index, name in enumerate(self.chosen)}
        make = cast("Callable[..., object]", create_model)
        return Schema(make("Arguments", __config__=ConfigDict(extra="forbid"), **fields)).json_schema()

    def edited(self, approved: Mapping[str, JsonValue]) -> "Arguments | None":
        """`None` if they are as proposed. Raises `SchemaMismatchError` if a validator refuses the edit."""
        names = [name for name, value in approved.items() if value != self.proposal.get(name)]
        changes: dict[str, object] = {
            name: Schema(self._editable[name]).parse(approved[name], name) for name in names if name in self._editable
        }
        bound = inspect.BoundArguments(self._bound.signature, {**self._bound.arguments, **changes})
        edited = Arguments(bound, self._hints)
        return None if edited.digest == self.digest else edited

    @cached_property
    def _editable(self) -> dict[str, object]:
        """Their annotations. If parsing changes one, as from dollars to cents, it would change an edit once more."""
        found = {}
        for name, value in self.chosen.items():
            with suppress(ValueError, TypeError, PydanticUserError):
                schema = Schema[object](annotation := self._annotation_of(name))
                schema.json_schema()
                parsed = schema.parse(self.proposal[name], name)
                if digest_of(parsed, name) == digest_of(value, name):
                    found[name] = annotation
        return found

    def _annotation_of(self, name: str) -> object:
        parameter = self._bound.signature.parameters[name]
        if parameter.kind is parameter.VAR_POSITIONAL:
            return GenericAlias(tuple, (self._hints.get(name, object), ...))
        if parameter.kind is parameter.VAR_KEYWORD:
            return GenericAlias(dict, (str, self._hints.get(name, object)))
        annotation = self._hints.get(name, type(self.chosen[name]))
        limits = parameter.default.metadata if isinstance(parameter.default, FieldInfo) else []
        return Annotated[(annotation, *limits)] if limits else annotation
