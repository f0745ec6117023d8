"""Two agents for `python -m godmode`. The first tells the test what has run, also after its attempt has ended."""

import asyncio
import os
import time

import httpx2
from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor, SpanExporter

from godmode import agent

state = {}


class Exporter(SpanExporter):
    def export(self, spans):
        httpx2.post(state["notify"], content=f"{spans[0].context.trace_id:032x}", trust_env=False)


def start():
    state["started"] = True


def stop():
    if "notify" in state:
        httpx2.post(state["notify"], content="stopped", trust_env=False)


def ask(*_):
    answer = httpx2.post(
        f"{os.environ['OPENAI_BASE_URL']}/chat/completions",
        headers={"authorization": f"Bearer {os.environ['OPENAI_API_KEY']}"},
        json={"model": "default", "messages": [{"role": "user", "content": "Hello"}]},
    )
    answer.raise_for_status()


@agent(start=start, stop=stop)
async def first(input, ctx):
    state["notify"] = input["notify"]
    try:
        match input["do"]:
            case "park":
                await ctx.wait_for("go")
            case "hang":
                print("hanging")
                await asyncio.Event().wait()
            case "block":
                print("blocking")
                time.sleep(600)
            case "trace":
                trace.set_tracer_provider(provider := TracerProvider())
                provider.add_span_processor(BatchSpanProcessor(Exporter(), schedule_delay_millis=600_000))
                provider.get_tracer("test").start_span("work").end()
            case "ask in an undo":
                await ctx.step("pay", lambda: 1, undo=ask)
                raise RuntimeError("Undo it.")
            case "exit":
                os._exit(0)
            case "report much":
                deep = []
                for _ in range(96):
                    deep = [deep]
                ctx.log("deep", deep=deep)
                steps = (ctx.step(f"small {n}", lambda: 1) for n in range(1500))
                total = sum(await asyncio.gather(*steps))
                return total + len(await ctx.step("large", lambda: '"' * 2_000_000))
    finally:
        httpx2.post(input["notify"], content="finally", trust_env=False)
    print("no line end", end="")
    return {"started": state["started"], "hash": str(hash("text"))}


@agent
async def second(input, ctx):
    return "second"
