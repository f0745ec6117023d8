"""What a handler asks of the API directly: credentials and messages."""

import asyncio
import hashlib
import re
from typing import TYPE_CHECKING, cast

from .._values.plain import to_plain
from ..current import current_step
from ..errors import AttemptError
from .requests import build

if TYPE_CHECKING:
    from .._runtime.handler_run import HandlerRun


async def read_credential(run: "HandlerRun", name: str) -> str:
    from ..client.transport import Call, segment

    if not isinstance(name, str) or not re.match(r"\w", name):
        raise AttemptError("agent_error", "ctx.credential takes a credential's name.")
    attempt = run.attempt
    if asyncio.get_running_loop() is not attempt.loop:
        # A step's thread may run a loop of its own.
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(read_credential(run, name), attempt.loop))
    with run.steps.internal_work():
        # Reads end in the order in which they were asked for, so that their speed decides nothing in a replay.
        async with attempt.credential_lock:
            try:
                answer = await attempt.api.json(Call("GET", f"/v1/attempt/credentials/{segment(name)}"), "agent_error")
            except AttemptError:
                run.journal.stalls.cause_of_divergence = f'The credential "{name}" could not be read.'
                raise
            value = cast("dict[str, str]", answer)["value"]
            if attempt.on_credential:
                await attempt.on_credential(value)
    return value


async def post_message(run: "HandlerRun", name: str, collection: str, target: str, data: object) -> str:
    """`collection` is `channels` or `agents`."""
    from ..client.transport import segment, submission

    def path() -> str:
        if not isinstance(target, str) or not target:
            raise ValueError(f"its second argument must name one of the {collection}")
        return f"/v1/{collection}/{segment(target)}/messages"

    route = await build(run.steps, name, path)
    body = await build(run.steps, name, lambda: {"data": to_plain(data, ("data",))})

    async def post() -> str:
        # The step's key makes it harmless to repeat the call after a crash.
        key = hashlib.sha256(current_step().idempotency_key.encode()).hexdigest()
        return cast("dict[str, str]", await run.attempt.api.json(submission(route, body, key)))["id"]

    return cast("str", await run.steps.run(name, post))
