"""A replay skips a tool's function, and so would lose what that has written into its run's `deps` or `context`."""

from collections.abc import Iterable

from .._journal.step_data import Root, StepData
from .frameworks import dependencies_in
from .tool import Tool


class ToolData(StepData):
    """That, and the variables that the function encloses."""

    def __init__(self, tool: Tool, injected: Iterable[object]) -> None:
        super().__init__(tool.function)
        self._tool = tool.name
        dependencies = (each for each in map(dependencies_in, injected) if each is not None)
        self.roots += [Root("its run's context", each, is_read_later=True) for each in dependencies]

    def describe_loss(self, step: str, part: str) -> str:
        return (
            f'While the tool "{self._tool}" ran, {part} changed, and a replay would not change that again. Change it '
            "in a plain tool, which awaits a durable function for the effect. If it is only a cache, begin its name "
            "with `_cache`."
        )
