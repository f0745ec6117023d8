"""Agents that use ctx.llm, ctx.memory and ctx.artifacts."""

import asyncio
import hashlib
import io
import tracemalloc
from base64 import b64decode
from decimal import Decimal
from pathlib import Path

from pydantic import BaseModel, field_validator

from godmode import ApiError, Context, agent

MIB = 1024 * 1024


class Line(BaseModel):
    usd: Decimal


class Invoice(BaseModel):
    lines: list[Line]

    @field_validator("lines")
    @classmethod
    def has_some(cls, lines):
        if not lines:
            raise ValueError("an invoice has at least one line")
        return lines


@agent
async def ask(options, ctx: Context):
    reply = await ctx.llm("ask", **options)
    await ctx.sleep("replay", "1ms")
    return {"text": reply.text, "finish": reply.finish, "usage": reply.usage, "dropped": len(reply.dropped)}


@agent(mode="dynamic")
async def sandboxed(ctx: Context):
    reply = await ctx.llm("ask", prompt="Hello")
    await ctx.artifacts.put("reply.txt", reply.text)
    return (await ctx.artifacts.get("reply.txt")).decode()


@agent
async def extract(ctx: Context):
    reply = await ctx.llm("extract", prompt="Read it", schema=Invoice, stream=True)
    await ctx.sleep("replay", "1ms")
    return {"total": sum(line.usd for line in reply.object.lines), "usage": reply.usage}


@agent
async def twice(gate: Path, ctx: Context):
    async def both():
        texts = [(await ctx.llm(name, prompt="Same")).text for name in "ab"]
        ctx.log("answered")
        while not gate.exists():
            await asyncio.sleep(0.02)
        return texts

    return [(await ctx.llm("first", prompt="First")).text, *await ctx.step("both", both)]


@agent
async def look(png: str, ctx: Context):
    await ctx.artifacts.put("note.txt", "A note", content_type="text/plain")
    image = {"type": "image", "data": b64decode(png), "media_type": "image/png"}
    first = await ctx.llm("look", prompt=[image, {"type": "file", "artifact": "note.txt"}])
    await ctx.sleep("replay", "1ms")
    return (await ctx.llm("again", messages=first.messages, prompt="And now?")).messages[0]


@agent
async def echoes_credential(ctx: Context):
    return len((await ctx.llm("ask", prompt=f"Use {await ctx.credential('token')}")).text)


@agent(memory={"summarize_every": 0})
async def chat(prompt: str, ctx: Context):
    reply = await ctx.llm("reply", **await ctx.memory.prompt("context", prompt, system="Be brief."))
    await ctx.memory.append("keep", [{"role": "user", "content": prompt}, {"role": "assistant", "content": reply.text}])
    return reply.text


@agent(memory=True)
async def notes(input, ctx: Context):
    if "remember" in input:
        return await ctx.memory.remember("note", **input["remember"])
    if "forget" in input:
        return await ctx.memory.forget("drop", **input["forget"])
    found = await ctx.memory.recall("look", **input["recall"])
    if input.get("waits"):
        await ctx.wait_for("go")
    return sorted(each.content for each in found)


def megabytes(count):
    for index in range(count):
        yield bytes([index]) * MIB


async def digest_of(ctx, name):
    digest = hashlib.sha256()
    async for chunk in ctx.artifacts.stream(name):
        digest.update(chunk)
    return digest.hexdigest()


@agent
async def files(path: str, ctx: Context):
    async def pieces():
        yield b"a"
        await asyncio.sleep(0)
        yield "é"

    bodies = {
        "text": "é",
        "a/../b?": b"\xff",
        "empty": b"",
        "path": Path(path),
        "file": io.BytesIO(b"open"),
        "lines": (f"{n}\n" for n in range(3)),
        "async": pieces(),
    }
    sizes = {name: (await ctx.artifacts.put(name, body)).size for name, body in bodies.items()}
    try:
        await ctx.artifacts.get("missing")
    except ApiError as error:
        return {"sizes": sizes, "missing": error.code, "child": await ctx.call("read", reads_parent)}


@agent
async def reads_parent(ctx: Context):
    return (await ctx.artifacts.get("lines", task_id=ctx.task.parent_id)).decode()


@agent
async def large(count: int, ctx: Context):
    await ctx.artifacts.put("first", b"So that no import is counted")
    tracemalloc.start()
    try:
        await ctx.artifacts.put("large", megabytes(count))
        return {"sha256": await digest_of(ctx, "large"), "peak": tracemalloc.get_traced_memory()[1]}
    finally:
        tracemalloc.stop()


@agent
async def leaks_credential(ctx: Context):
    await ctx.artifacts.put("leak", [await ctx.credential("token"), *megabytes(20)])
