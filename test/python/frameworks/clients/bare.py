import sys

from godmode import agent


@agent(name="bare", mode="dynamic")
async def bare(_input):
    return [name for name in ("httpx", "httpx2") if name in sys.modules]
