"""A persistent agent whose hooks leave traces in the folder that TRACES names."""

import os
from pathlib import Path

from godmode import agent

traces = Path(os.environ["TRACES"])
state = {}


def note(what):
    with (traces / "hooks").open("a") as file:
        file.write(f"{what}\n")


async def start(client):
    note("start")
    state["reaches_api"] = (await client.list(limit=1)) is not None


@agent(start=start, health=lambda: not (traces / "sick").exists(), stop=lambda: note("stop"), health_every="50ms")
async def hooked():
    state["tasks"] = state.get("tasks", 0) + 1
    return state
