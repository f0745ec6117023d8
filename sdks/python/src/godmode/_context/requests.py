from collections.abc import Callable
from typing import TypeVar

from pydantic import PydanticUserError

from .._journal.outcomes import failure
from .._journal.steps import Steps

T = TypeVar("T")


async def build(steps: Steps, name: str, make: Callable[[], T]) -> T:
    """A request that cannot be sent is a fault in the code, so no `except` gets it."""
    try:
        return make()
    except (ValueError, PydanticUserError) as error:
        why = str(error)
    await steps.fail(failure("invalid_input", f'The step "{name}" cannot begin: {why}'))
