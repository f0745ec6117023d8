"""asyncio keeps tasks in sets, which give them by their addresses in memory. Those differ in a replay."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Coroutine, Iterable, Iterator

from .activity import TASK_ORDER

Future = asyncio.Future[object]


def _in_order(tasks: Iterable[Future]) -> list[Future]:
    return sorted(tasks, key=lambda task: TASK_ORDER.get(task, -1))


class _OrderedTasks(set[Future]):
    def __iter__(self) -> Iterator[Future]:
        return iter(_in_order(super().__iter__()))

    def pop(self) -> Future:
        if not self:
            return super().pop()
        self.remove(first := next(iter(self)))
        return first


async def wait(
    fs: Iterable[Future], *, timeout: float | None = None, return_when: str = asyncio.ALL_COMPLETED
) -> tuple[set[Future], set[Future]]:
    done, pending = await asyncio.tasks.wait(fs, timeout=timeout, return_when=return_when)
    return _OrderedTasks(done), _OrderedTasks(pending)


class AsCompleted:
    """It starts coroutines in the order in which they are given."""

    def __init__(self, fs: Iterable[Awaitable[object]], *, timeout: float | None = None) -> None:
        self._left: set[Future] = set()
        self._ended: asyncio.Queue[Future] = asyncio.Queue()
        self._deadline = None if timeout is None else asyncio.get_running_loop().time() + timeout
        for task in _in_order([asyncio.ensure_future(each) for each in dict.fromkeys(fs)]):
            self._left.add(task)
            task.add_done_callback(self._ended.put_nowait)

    def __iter__(self) -> Iterator[Coroutine[object, object, object]]:
        return (self._next_result() for _ in range(len(self._left)))

    async def __aiter__(self) -> AsyncIterator[Future]:
        while self._left:
            yield await self._next()

    async def _next_result(self) -> object:
        return (await self._next()).result()

    async def _next(self) -> Future:
        async with asyncio.timeout_at(self._deadline):
            self._left.remove(task := await self._ended.get())
            return task
