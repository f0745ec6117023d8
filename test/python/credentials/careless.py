"""Does with a credential what its input names."""

import asyncio
import base64
import logging
from collections import Counter

from godmode import agent

kept = []
tries = Counter()


async def in_result(ctx, token):
    def fetch():
        ctx.log("fetching")
        return {"headers": {"authorization": f"Bearer {token}"}}

    await ctx.step("fetch", fetch, retry={"attempts": 3, "backoff": "1ms"})


async def in_error(ctx, token):
    def send():
        raise ValueError(f"401 for {token}")

    try:
        await ctx.step("send", send)
    except ValueError as error:
        ctx.emit(str(error).upper())
    raise RuntimeError(f"No use: {token!r}")


async def in_events(ctx, token):
    print("printed", token)
    logging.warning("logged %s", base64.b64encode(token.encode()).decode(), extra={"token": token})
    ctx.progress(0.5, token)
    for piece in ("Use ", token[:3], token[3:9], token[9:], f" and {token[0]}"):
        ctx.emit(piece)
        await asyncio.sleep(0.05)

    async def stream():
        tries[ctx.task.id] += 1
        ctx.emit("lso" if tries[ctx.task.id] > 1 else " void")
        await asyncio.sleep(0.05)
        if tries[ctx.task.id] == 1:
            raise ConnectionError

    await ctx.step("stream", stream, retry={"attempts": 2, "backoff": "1ms"})


async def in_name(ctx, token):
    await ctx.step(f"as {token}", lambda: 1)


async def in_request(ctx, token):
    await ctx.approve("ask", data={"token": token})


async def in_output(ctx, token):
    return {"token": token}


async def in_successor(ctx, token):
    return ctx.continue_with({"token": token})


async def keep(ctx, token):
    kept.append(token)


async def run(input, ctx):
    if input == "give kept":
        return kept[-1]
    return await globals()[input](ctx, await ctx.credential("crm"))


hosted = agent(name="hosted")(run)
sandboxed = agent(name="sandboxed", mode="dynamic")(run)
