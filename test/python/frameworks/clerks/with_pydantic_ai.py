from __future__ import annotations

from pydantic_ai import Agent, DeferredToolRequests, DeferredToolResults, ModelRetry, RunContext, Tool
from pydantic_ai.capabilities import AbstractCapability
from shop import JOB, TOOLS, Job, Session, mark, note, serve

from godmode import Context, agent, current_context, durable


class TellErrors(AbstractCapability):
    async def on_tool_execute_error(self, ctx, *, call, tool_def, args, error):
        raise ModelRetry(str(error)) if JOB.get().tells_errors else error


clerk = Agent("openai:gpt-4o", deps_type=Session, tools=TOOLS, retries=5, capabilities=[TellErrors()])


@clerk.tool
@durable(approve=True, summary=lambda ctx: f"Credit {ctx.deps.customer}?")
async def credit(ctx: RunContext[Session], usd: int) -> str:
    """Credits the customer."""
    mark(f"credit {ctx.deps.customer}")
    return f"Credited {ctx.deps.customer}"


@clerk.tool
@durable
async def add(ctx: RunContext[Session], usd: int) -> str:
    """Changes the run's state."""
    ctx.deps.cart.append(usd)
    return "Added"


@clerk.tool_plain(timeout=5)
@durable
async def timed(usd: int) -> str:
    """Has the framework's timeout."""
    return "In time"


async def converse(prompt, session):
    if not JOB.get().stream:
        return (await clerk.run(prompt, deps=session)).output
    async with clerk.run_stream_events(prompt, deps=session) as events:
        async for event in events:
            current_context().emit(getattr(getattr(event, "delta", None), "content_delta", ""))
    return event.result.output


@agent(name="pydantic-ai")
async def hosted(job: Job):
    return await serve(job, converse)


@agent(name="boxed-pydantic-ai", mode="dynamic", sandbox={"network": False})
async def boxed(job: Job):
    return await serve(job, converse)


@agent(name="blocking-pydantic-ai")
def blocking(job: Job):
    JOB.set(job)
    return clerk.run_sync(job.prompt, deps=Session()).output


@agent(name="asking-pydantic-ai")
async def asking(job: Job, ctx: Context):
    JOB.set(job)
    clerk = Agent("openai:gpt-4o", tools=[Tool(note, requires_approval=True)], output_type=[str, DeferredToolRequests])
    result = await clerk.run(job.prompt)
    while isinstance(result.output, DeferredToolRequests):
        answers = DeferredToolResults()
        for call in result.output.approvals:
            decision = await ctx.approve(call.tool_call_id, summary=f"{call.tool_name} {call.args}")
            answers.approvals[call.tool_call_id] = decision.approved
        result = await clerk.run(message_history=result.all_messages(), deferred_tool_results=answers)
    return result.output
