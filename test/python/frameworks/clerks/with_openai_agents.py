from __future__ import annotations

from agents import Agent, RunContextWrapper, Runner, function_tool
from shop import JOB, TOOLS, Job, Session, mark, note, serve

from godmode import Context, agent, current_context, durable


@function_tool
@durable(approve=True)
async def credit(wrapper: RunContextWrapper[Session], usd: int) -> str:
    """Credits the customer."""
    mark(f"credit {wrapper.context.customer}")
    return f"Credited {wrapper.context.customer}"


@function_tool
@durable
async def add(wrapper: RunContextWrapper[Session], usd: int) -> str:
    """Changes the run's state."""
    wrapper.context.cart.append(usd)
    return "Added"


@function_tool(timeout=5)
@durable
async def timed(usd: int) -> str:
    """Has the framework's timeout."""
    return "In time"


def clerk_with(on_error):
    tools = [function_tool(each, failure_error_function=on_error) for each in TOOLS]
    return Agent(name="Clerk", model="gpt-4o", tools=[*tools, credit, add, timed])


CLERKS = {True: clerk_with(lambda _, error: str(error)), False: clerk_with(None)}


async def converse(prompt, session):
    clerk = CLERKS[JOB.get().tells_errors]
    if not JOB.get().stream:
        return (await Runner.run(clerk, prompt, context=session)).final_output
    result = Runner.run_streamed(clerk, prompt, context=session)
    async for event in result.stream_events():
        if event.type == "raw_response_event" and event.data.type == "response.output_text.delta":
            current_context().emit(event.data.delta)
    return result.final_output


@agent(name="openai-agents")
async def hosted(job: Job):
    return await serve(job, converse)


@agent(name="boxed-openai-agents", mode="dynamic", sandbox={"network": False})
async def boxed(job: Job):
    return await serve(job, converse)


@agent(name="blocking-openai-agents")
def blocking(job: Job):
    JOB.set(job)
    return Runner.run_sync(CLERKS[True], job.prompt, context=Session()).final_output


@agent(name="asking-openai-agents")
async def asking(job: Job, ctx: Context):
    JOB.set(job)
    clerk = Agent(name="Clerk", model="gpt-4o", tools=[function_tool(note, needs_approval=True)])
    result = await Runner.run(clerk, job.prompt)
    while result.interruptions:
        state = result.to_state()
        for call in result.interruptions:
            decision = await ctx.approve(call.call_id, summary=f"{call.name} {call.arguments}")
            (state.approve if decision.approved else state.reject)(call)
        result = await Runner.run(clerk, state)
    return result.final_output
