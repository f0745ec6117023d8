"""A replay skips a tool's function, and so would lose what that has written into its run's `deps` or `context`."""

from collections.abc import Iterable

from .digests import loose_digest_of
from .frameworks import dependencies_in, fields_in


def snapshot(injected: Iterable[object]) -> dict[str, str]:
    fields = [field for each in injected for field in list(fields_in(dependencies_in(each)).items())]
    return {str(name): loose_digest_of(value) for name, value in fields if not str(name).startswith("_")}


def describe_loss(tool: str, fields: Iterable[str]) -> str:
    return (
        f'While the tool "{tool}" ran, {", ".join(f"`{name}`" for name in fields)} of its run\'s context changed, and '
        "a replay would not change that again. Change it in a plain tool, which awaits a durable function for the "
        "effect. If it is only a cache, begin its name with an underscore."
    )
