"""Which step a call of a tool is, in the first run and in every replay."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import TypedDict, cast

from .._journal.codec import decode_result
from .._journal.names import part_name
from .._journal.replay import Replay
from .._runtime.activity import Activity, Work
from .digests import DIGEST_CHARS

_MARK_NAME = re.compile(rf"((.* [0-9a-f]{{{DIGEST_CHARS}}})(?: (\d{{1,6}}))?) \(begun\)", re.DOTALL)
_POLL = 0.02
_LONGEST_WAIT = 5.0
"""A handler with a timer that repeats never comes to rest."""


class Mark(TypedDict):
    """Recorded before a call runs, so that a replay knows of one that was cut off, and whose it was."""

    id: str | None
    """The model's id for the call."""
    owner: str
    """A digest of what the tool has besides the model's arguments. Equal calls for two customers differ in it."""
    subject: str
    """The same, less what only tells one conversation from another. An approval holds for it alone."""


@dataclass(eq=False)
class Claim:
    mark: Mark
    conversation: Hashable


@dataclass
class _Group:
    """Calls of one tool with equal arguments."""

    count: int = 0
    untaken: dict[str, Mark] = field(default_factory=dict)
    waiting: list[Claim] = field(default_factory=list)
    guessed: list[Claim] = field(default_factory=list)
    """Each recorded mark that went to a call which did not match it, with that call's conversation."""


class AmbiguousCallError(Exception):
    """The record does not tell which of several equal calls this is."""


def mark_step_of(name: str) -> str:
    return part_name(name, "begun")


class CallNames:
    """
    A call is named by its arguments and not by its id. If a prompt has changed, the model is asked anew and gives new
    ids, and the same refund must still not run twice. Equal calls are numbered.
    """

    def __init__(self, replay: Replay) -> None:
        self._groups: defaultdict[str, _Group] = defaultdict(_Group)
        for record in replay.records.values():
            if record["kind"] == "mark" and (match := _MARK_NAME.fullmatch(record["name"])):
                group = self._groups[match[2]]
                group.count = max(group.count, int(match[3] or 1))
                group.untaken[match[1]] = cast("Mark", decode_result(record))

    async def take(self, base: str, claim: Claim, activity: Activity | None) -> str:
        group = self._groups[base]
        if any(each.mark == claim.mark and each.conversation != claim.conversation for each in group.guessed):
            raise AmbiguousCallError
        name = next((name for name, mark in group.untaken.items() if mark == claim.mark), None)
        if not name and group.untaken:
            # The call that a recorded mark belongs to may be on its way, in another conversation.
            group.waiting.append(claim)
            try:
                await _at_rest(activity)
                name = _closest(group, claim)
            finally:
                group.waiting.remove(claim)
            if name:
                group.guessed.append(Claim(group.untaken[name], claim.conversation))
        if name:
            del group.untaken[name]
            return name
        group.count += 1
        return base if group.count == 1 else f"{base} {group.count}"


def _closest(group: _Group, claim: Claim) -> str | None:
    """By its owner if the model was asked anew, and by its id if the owner holds a time or a random value."""
    rivals = [each.mark["owner"] for each in group.waiting if each.conversation != claim.conversation]
    own = [name for name, mark in group.untaken.items() if mark["owner"] == claim.mark["owner"]]
    if own and claim.mark["owner"] in rivals:
        raise AmbiguousCallError
    unclaimed = {name: mark for name, mark in group.untaken.items() if mark["owner"] not in rivals}
    same_id = [name for name, mark in unclaimed.items() if mark["id"] == claim.mark["id"]]
    # Conversations with equal prompts may get each other's replies in a replay, and so each other's ids.
    if rivals and same_id and not own:
        raise AmbiguousCallError
    return next(iter(own + same_id), None)


async def _at_rest(activity: Activity | None) -> None:
    """Waits until the rest of the handler has gone as far as it can."""
    if not activity:
        return
    rested: asyncio.Future[None] = asyncio.get_running_loop().create_future()
    give_up_at = time.monotonic() + _LONGEST_WAIT

    def check(callbacks: int) -> None:
        is_busy = activity.callbacks != callbacks or activity.work_before(give_up_at) is Work.SEEN
        if is_busy and time.monotonic() < give_up_at:
            now = activity.callbacks
            activity.call_later(_POLL, lambda: check(now))
        elif not rested.done():
            rested.set_result(None)

    check(-1)
    await rested
