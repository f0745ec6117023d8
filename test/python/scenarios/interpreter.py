"""Interprets a scenario's handler with the Python SDK."""

import asyncio

import httpx2

from godmode import agent, current_step

http = httpx2.AsyncClient(timeout=None, trust_env=False)


class Interpreter:
    def __init__(self, world, ctx):
        self.world = world
        self.ctx = ctx
        self.successor = None

    async def post(self, route, **body):
        answer = (await http.post(f"{self.world}/{route}", json=body)).json()
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return answer["result"]

    async def run(self, handler):
        return [await self.perform(operation) for operation in handler]

    async def perform(self, operation):
        ctx, once = self.ctx, {"attempts": 1}
        match operation:
            case {"step": name}:

                async def work():
                    return await self.post("do", name=name, key=current_step().idempotency_key)

                async def undo(result):
                    step = current_step()
                    given = {} if result is None else {"result": result}
                    await self.post("undo", name=name, key=step.idempotency_key, stepKey=step.step_key, **given)

                return await ctx.step(name, work, undo=undo if operation.get("undo") else None)
            case {"sleep": name, "duration": duration}:
                return await ctx.sleep(name, duration)
            case {"signal": name}:
                return (await ctx.wait_for(name, timeout=operation.get("timeout"))).value
            case {"approval": name, "data": data}:
                decision = await ctx.approve(name, data=data)
                return {"approved": decision.approved, "data": decision.data}
            case {"call": name, "path": path}:
                return await ctx.call(name, ctx.task.agent, self.input(path), retry=once)
            case {"map": name, "paths": paths}:
                return [each.state for each in await ctx.map(name, ctx.task.agent, map(self.input, paths), retry=once)]
            case {"detach": name, "path": path}:
                await ctx.detach(name, ctx.task.agent, self.input(path), retry=once)
            case {"patch": name}:
                return await self.run(operation["then" if await ctx.patch(name) else "else"])
            case {"all": handlers}:
                return await asyncio.gather(*map(self.run, handlers))
            case {"race": names}:
                waits = [asyncio.create_task(ctx.wait_for(name), name=name) for name in names]
                done, _ = await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
                return done.pop().get_name()
            case {"try": handler}:
                try:
                    return await self.run(handler)
                except RuntimeError:
                    output = await self.run(operation["catch"])
                    if operation.get("rethrow"):
                        raise
                    return output
            case {"check": name}:
                await self.post("check", name=name)
            case {"emit": text}:
                ctx.emit(text)
            case {"continueWith": path}:
                self.successor = self.input(path)
        return None

    def input(self, path):
        return {"world": self.world, "path": path}


@agent(name="python")
async def interpret(input, ctx):
    interpreter = Interpreter(input["world"], ctx)
    handler = await http.get(f"{input['world']}/handler", params={"path": input["path"]})
    output = await interpreter.run(handler.json())
    return ctx.continue_with(interpreter.successor) if interpreter.successor else output
