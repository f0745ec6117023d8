import statistics

from pydantic import BaseModel, Field

import godmode


class Payments(BaseModel):
    amounts: list[float] = Field(min_length=1)
    currency: str


class Summary(BaseModel):
    count: int
    median: str


@godmode.agent
async def summarise(payments: Payments, ctx: godmode.Context) -> Summary:
    """Counts payments and finds their median."""
    money = {"amount": statistics.median(payments.amounts), "currency": payments.currency}
    median = await ctx.call("format", "format-money", money, output=str)
    return Summary(count=len(payments.amounts), median=median)
