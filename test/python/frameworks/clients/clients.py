"""Clients that are made as the file loads, and so hold the placeholder key."""

import asyncio
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context

import anthropic
import httpx
import openai

from godmode import Context, agent

OPENAI, ASYNC_OPENAI, ANTHROPIC = openai.OpenAI(), openai.AsyncOpenAI(), anthropic.AsyncAnthropic()
HTTPX = {"base_url": os.environ["OPENAI_BASE_URL"], "headers": {"authorization": f"Bearer {OPENAI.api_key}"}}
PLAIN, ASYNC_PLAIN = httpx.Client(**HTTPX, timeout=None), httpx.AsyncClient(**HTTPX, timeout=None)


def request(prompt):
    return {"model": "gpt-4o", "messages": [{"role": "user", "content": prompt}]}


def ask(prompt, client=OPENAI):
    return client.chat.completions.create(**request(prompt)).choices[0].message.content


def ask_in_pool(prompt):
    with ThreadPoolExecutor() as pool:
        return pool.submit(ask, prompt).result()


def text_of(response):
    return response.json()["choices"][0]["message"]["content"]


async def by_openai(prompt):
    return (await ASYNC_OPENAI.responses.create(model="gpt-4o", input=prompt)).output_text


async def by_anthropic(prompt):
    async with ANTHROPIC.messages.stream(**request(prompt), max_tokens=100) as stream:
        return await stream.get_final_text()


async def by_httpx(prompt):
    return text_of(await ASYNC_PLAIN.post("chat/completions", json=request(prompt)))


WAYS = {
    "openai": by_openai,
    "anthropic": by_anthropic,
    "httpx": by_httpx,
    "thread": lambda prompt: asyncio.to_thread(ask, prompt),
    "pool": lambda prompt: asyncio.to_thread(ask_in_pool, prompt),
    "own loop": lambda prompt: asyncio.to_thread(asyncio.run, by_openai(prompt)),
    "httpx in a thread": lambda prompt: asyncio.to_thread(
        lambda: text_of(PLAIN.post("chat/completions", json=request(prompt)))
    ),
}


def refusal_of(client=OPENAI):
    try:
        return ask("Stray", client)
    except openai.AuthenticationError as error:
        return error.message


AT_LOAD = refusal_of()


@agent(name="ask", concurrency=50)
async def asking(input):
    return {"texts": [await WAYS[input["way"]](prompt) for prompt in input["prompts"]], "pid": os.getpid()}


@agent(name="strays")
def strays(elsewhere: str):
    found = []
    thread = threading.Thread(target=lambda: found.append(refusal_of()))
    thread.start()
    thread.join()
    return {"load": AT_LOAD, "thread": found[0], "elsewhere": refusal_of(openai.OpenAI(base_url=elsewhere))}


@agent(name="in-step")
async def in_step(_input, ctx: Context):
    def picky():
        if (text := ask("Pick")) != "second":
            raise ValueError(text)
        return text

    return await ctx.step("pick 100% é/€", picky, retry={"attempts": 2, "backoff": "1ms"})


@agent(name="careless")
async def careless(way: str, ctx: Context):
    """Gives what it has of a stream as the answer."""
    texts = []

    def take(chunk):
        texts.append((chunk.choices and chunk.choices[0].delta.content) or "")
        ctx.log(texts[-1] or "nothing")

    try:
        if way == "sync":
            await asyncio.to_thread(lambda: [*map(take, OPENAI.chat.completions.create(**request(way), stream=True))])
        else:
            async for chunk in await ASYNC_OPENAI.chat.completions.create(**request(way), stream=True):
                take(chunk)
    except Exception:
        pass
    return "".join(texts)


@agent(name="goes-on")
async def goes_on(ctx: Context):
    def work():
        with suppress(asyncio.CancelledError):
            asyncio.run(ctx.step("on another loop", int))
        with suppress(openai.APIError):
            ask("After the fault")

    # The loop is blocked, so it cannot end the attempt before the call.
    thread = threading.Thread(target=copy_context().run, args=(work,))
    thread.start()
    thread.join()
