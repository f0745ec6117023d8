"""A replay skips a tool's function, and so would lose what that has written into its run's `deps` or `context`."""

from collections.abc import Iterable

from .._journal.step_data import StepData
from .digests import loose_digest_of
from .frameworks import dependencies_in, fields_in


class ToolData:
    """The fields of that, and the variables that the function encloses."""

    def __init__(self, tool: str, injected: Iterable[object], enclosed: StepData) -> None:
        self._tool = tool
        self._dependencies = [dependencies_in(each) for each in injected]
        self._enclosed = enclosed

    def snapshot(self) -> dict[str, str]:
        fields = [field for each in self._dependencies for field in list(fields_in(each).items())]
        digests = {str(name): loose_digest_of(value) for name, value in fields if not str(name).startswith("_")}
        return digests | self._enclosed.snapshot()

    def is_handlers(self, part: str) -> bool:
        return part not in self._enclosed.parts or self._enclosed.is_handlers(part)

    def describe_loss(self, part: str) -> str:
        what = part if part in self._enclosed.parts else f"`{part}` of its run's context"
        return (
            f'While the tool "{self._tool}" ran, {what} changed, and a replay would not change that again. Change it '
            "in a plain tool, which awaits a durable function for the effect. If it is only a cache, begin its name "
            "with an underscore."
        )
