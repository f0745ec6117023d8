from collections.abc import Callable
from dataclasses import dataclass

from .._wire import Report
from .scope import RunningStep


@dataclass
class Piece:
    text: str
    step: RunningStep | None
    is_from_model: bool

    @property
    def is_void(self) -> bool:
        step = self.step
        while step and not (step.voids == "all text" or (step.voids and self.is_from_model)):
            step = step.outer
        return step is not None


@dataclass
class _SentEvent:
    index: int
    original: int
    """The event that first had this text."""
    pieces: list[Piece]


class TextStream:
    """The text events of one attempt. It remembers whose text each holds, so that a failed step's can be taken back."""

    def __init__(self, send: Callable[[Report], None], admits: Callable[[str], bool]) -> None:
        """`admits` counts text against the attempt's limit, and says whether it is within that."""
        self.buffered: list[Piece] = []
        self._send = send
        self._admits = admits
        self._standing: list[_SentEvent] = []
        self._count = 0

    def add(self, piece: Piece) -> None:
        # A try that has timed out may go on emitting.
        if not piece.text or piece.is_void or not self._admits(piece.text):
            return
        step = piece.step
        while step:
            step.has_text, step = True, step.outer
        self.buffered.append(piece)

    def flush(self) -> None:
        if self.buffered:
            self._send_pieces(self.buffered)
            self.buffered = []

    def take_back_void(self) -> None:
        """A reset takes back all text from some event on, so what is not void of that is sent again."""
        self.buffered = [piece for piece in self.buffered if not piece.is_void]
        affected = (at for at, event in enumerate(self._standing) if any(piece.is_void for piece in event.pieces))
        if (start := next(affected, None)) is None:
            return
        self._standing, taken_back = self._standing[:start], self._standing[start:]
        self._send({"type": "reset", "from": taken_back[0].index})
        for event in taken_back:
            kept = [piece for piece in event.pieces if not piece.is_void]
            if kept and self._admits(_text_of(kept)):
                self._send_pieces(kept, event.original)

    def _send_pieces(self, pieces: list[Piece], copy_of: int | None = None) -> None:
        self._standing.append(_SentEvent(self._count, self._count if copy_of is None else copy_of, pieces))
        self._count += 1
        self._send({"type": "text", "text": _text_of(pieces)} | ({} if copy_of is None else {"copyOf": copy_of}))


def _text_of(pieces: list[Piece]) -> str:
    return "".join(piece.text for piece in pieces)
