"""Agents that show what their process is, and misuse it."""

import asyncio
import logging
import os
import sys
import time
from pathlib import Path

from opentelemetry import trace

from godmode import FatalError, agent

logging.basicConfig(level=logging.INFO)
log = logging.getLogger("shop")


async def behave(input, ctx):
    match input:
        case "pid":
            return os.getpid()
        case "talk":
            print("one", 2)
            log.info("three %s", 4, extra={"order": 5})
            log.debug("unheard")
            await ctx.step("in a thread", print, "six")
            await ctx.sleep("rest", "1ms")
            ctx.log("seven", eight=8)
            ctx.progress(0.5, "half")
            ctx.emit("nine")
            print("ten", end="", file=sys.stderr)
        case "raise":
            try:
                {}["size"]
            except KeyError as error:
                raise FatalError("The order has no size") from error
        case "exit":
            sys.exit(2)
        case "die":
            if ctx.task.attempt == 1:
                os._exit(1)
        case "hoard":
            hoard = b"x" * 600_000_000
            await asyncio.sleep(60)
            return len(hoard)
        case "trace":
            with trace.get_tracer("mine").start_as_current_span("think", attributes={"depth": 3}):
                await ctx.step("look", lambda: trace.get_tracer("mine").start_span("look").end())
        case "order":
            return list({f"word {number}" for number in range(20)})
        case {"cancel": path}:
            try:
                ctx.log("waiting")
                await asyncio.sleep(600)
            except asyncio.CancelledError:
                Path(path).touch()
                raise
        case {"gate": path}:
            ctx.log("waiting")
            while not Path(path).exists():
                await asyncio.sleep(0.02)
            return "passed"
        case {"block": path}:
            while not Path(path).exists():
                time.sleep(0.02)
        case {"read": path}:
            return {"text": Path(path).read_text() if Path(path).exists() else None, "variables": sorted(os.environ)}
    return None


host = agent(name="host", sandbox={"memory": "400MB"})(behave)
runner = agent(name="runner", mode="dynamic", sandbox={"memory": "400MB"})(behave)
offline = agent(name="offline", mode="dynamic", sandbox={"network": False, "files": ["*.txt"]})(behave)
