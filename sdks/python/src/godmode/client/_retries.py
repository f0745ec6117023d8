import math
import random
import time

from .errors import ApiError

FOREVER = math.inf

_TRANSIENT_STATUSES = {0, 408, 429, 502, 503, 504}
_FIRST_DELAY = 0.1
_LONGEST_DELAY = 2.0


class Retries:
    """Says how long to wait between the tries of one call."""

    def __init__(self, retry_for: float) -> None:
        self._retry_for = retry_for
        self.reset()

    def reset(self) -> None:
        self._backoff = _FIRST_DELAY
        self._give_up_at: float | None = None

    def delay_after(self, error: ApiError) -> float:
        """Gives the seconds until the next try, or raises `error` if it is permanent or the time is up."""
        now = time.monotonic()
        if self._give_up_at is None:
            self._give_up_at = now + self._retry_for
        asked = error.retry_after or 0
        if error.status not in _TRANSIENT_STATUSES or now + asked >= self._give_up_at:
            raise error
        delay = asked + self._backoff * random.uniform(0.5, 1)
        self._backoff = min(self._backoff * 2, _LONGEST_DELAY)
        return delay
