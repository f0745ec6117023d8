"""The plans for approvals."""

from ._call import ABSENT, Call, segment
from ._plans import Page, Plan, one, page
from .models import Approval


def approvals(*, limit: int | None = None, cursor: str | None = None) -> Plan[Page[Approval]]:
    """Those that are pending, oldest first."""
    return page(Approval, "/v1/approvals", limit, cursor)


def approval(id: str) -> Plan[Approval]:
    """One that is pending."""
    return one(Approval, Call("GET", f"/v1/approvals/{segment(id)}"))


def decide(id: str, *, approved: bool, comment: str | None = None, data: object = ABSENT) -> Plan[None]:
    """`data` replaces what the agent proposed. It is sent once only, since a second decision is refused."""
    body: dict[str, object] = {"approved": approved}
    if comment is not None:
        body["comment"] = comment
    if data is not ABSENT:
        body["data"] = data
    yield Call("POST", f"/v1/approvals/{segment(id)}", body=body, once=True)
