from __future__ import annotations

from typing import Annotated

from langchain.tools import ToolRuntime, tool
from langchain_core.messages import AIMessageChunk, ToolMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import InjectedToolCallId
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import InjectedState, ToolNode, tools_condition
from langgraph.types import Command, RetryPolicy, interrupt
from shop import JOB, TOOLS, Job, Session, mark, serve

from godmode import Context, agent, current_context, durable


@tool
@durable(approve=True)
async def credit(
    usd: int, runtime: ToolRuntime[Session], config: RunnableConfig, state: Annotated[dict, InjectedState]
) -> str:
    """Credits the customer."""
    mark(f"credit {runtime.context.customer}")
    return f"Credited {runtime.context.customer}"


@tool
@durable
async def add(usd: int, runtime: ToolRuntime[Session]) -> str:
    """Changes the run's state."""
    runtime.context.cart.append(usd)
    return "Added"


@tool
@durable(approve=True)
async def command(usd: int, call_id: Annotated[str, InjectedToolCallId]) -> Command:
    """Updates the graph's state."""
    return Command(update={"messages": [ToolMessage(f"Commanded {usd}", tool_call_id=call_id)]})


@tool
async def confirm(usd: int) -> str:
    """Pauses the graph."""
    return interrupt("Sure?")


@tool
@durable
async def pausing(usd: int) -> str:
    """Pauses the graph inside a step."""
    return interrupt("Sure?")


tools = [*map(tool, TOOLS), credit, add, command, confirm, pausing]
model = ChatOpenAI(model="gpt-4o").bind_tools(tools)


def graph_with(tools_node, **options):
    builder = StateGraph(MessagesState, context_schema=Session)
    # A node that is not async runs in a thread.
    builder.add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
    builder.add_node("tools", tools_node, **options)
    builder.add_edge(START, "model").add_conditional_edges("model", tools_condition).add_edge("tools", "model")
    return builder


GRAPHS = {
    True: graph_with(ToolNode(tools, handle_tool_errors=lambda error: str(error))).compile(),
    False: graph_with(ToolNode(tools)).compile(),
}


async def converse(prompt, session):
    graph, state = GRAPHS[JOB.get().tells_errors], {"messages": [("user", prompt)]}
    if not JOB.get().stream:
        return (await graph.ainvoke(state, context=session))["messages"][-1].text
    async for mode, data in graph.astream(state, context=session, stream_mode=["messages", "values"]):
        if mode == "values":
            state = data
        elif isinstance(data[0], AIMessageChunk):
            current_context().emit(data[0].text)
    return state["messages"][-1].text


@agent(name="langgraph")
async def hosted(job: Job):
    return await serve(job, converse)


@agent(name="boxed-langgraph", mode="dynamic", sandbox={"network": False})
async def boxed(job: Job):
    return await serve(job, converse)


@agent(name="blocking-langgraph")
def blocking(job: Job):
    JOB.set(job)
    return GRAPHS[True].invoke({"messages": [("user", job.prompt)]}, context=Session())["messages"][-1].text


@agent(name="resuming-langgraph")
async def resuming(job: Job, ctx: Context):
    """Its node of tools runs again, after an interrupt and for a retry."""
    JOB.set(job)
    retry = RetryPolicy(initial_interval=0.01, jitter=False, retry_on=ConnectionError)
    graph = graph_with(ToolNode(tools), retry_policy=retry).compile(checkpointer=InMemorySaver())
    config = {"configurable": {"thread_id": ctx.task.id}}
    state = await graph.ainvoke({"messages": [("user", job.prompt)]}, config, context=Session())
    if "__interrupt__" in state:
        decision = await ctx.approve("sure", summary=state["__interrupt__"][0].value)
        state = await graph.ainvoke(Command(resume=decision.comment), config, context=Session())
    return state["messages"][-1].text


REMEMBERING = graph_with(ToolNode(tools)).compile(checkpointer=InMemorySaver())


@agent(name="remembering-langgraph")
async def remembering(job: Job, ctx: Context):
    JOB.set(job)
    config = {"configurable": {"thread_id": ctx.task.id}}
    return (await REMEMBERING.ainvoke({"messages": [("user", job.prompt)]}, config))["messages"][-1].text
