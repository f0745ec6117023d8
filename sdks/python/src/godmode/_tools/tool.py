import inspect
import typing
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from .._durations import Duration
from .._options import Retry
from .arguments import Arguments
from .digests import loose_digest_of
from .frameworks import Identity, data_in, dependencies_in


@dataclass
class Tool:
    """A function, with what `durable` was given for it."""

    name: str
    function: Callable[..., object]
    approve: bool | Callable[..., object]
    retry: Retry | None
    timeout: Duration | None
    undo: Callable[..., object] | None
    summary: str | Callable[..., object] | None

    @cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.function)

    @cached_property
    def hints(self) -> dict[str, object]:
        """Read at the first call, when the classes that they name are defined."""
        try:
            return typing.get_type_hints(self.function, include_extras=True)
        except NameError as error:
            raise ValueError(f"its annotations cannot be read: {error}") from None

    def conversation_of(self, arguments: Arguments) -> Hashable:
        """For a call whose framework names none: the function, and the objects that it is called with."""
        injected = arguments.injected.items()
        objects = [each if name in ("self", "cls") else dependencies_in(each) for name, each in injected]
        return tuple(map(Identity, (self.function, *objects)))

    def owner_of(self, arguments: Arguments, call_id: str | None, *, with_thread: bool = True) -> str:
        injected = [each for each in arguments.injected.values() if not (isinstance(each, str) and each == call_id)]
        enclosed = []
        for cell in getattr(inspect.unwrap(self.function), "__closure__", None) or ():
            with suppress(ValueError):  # The variable has no value yet.
                enclosed.append(cell.cell_contents)
        return loose_digest_of([*(data_in(each, with_thread=with_thread) for each in injected), *enclosed])
