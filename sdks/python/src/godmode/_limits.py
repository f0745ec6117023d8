"""The supervisor's limits that the SDK must know, so that it can refuse with a clear message."""

_MIB = 1024 * 1024

PAYLOAD_BYTES = 4 * _MIB
MAP_BYTES = 16 * _MIB
STEP_BYTES = 64 * _MIB
ARTIFACT_BYTES = 100 * _MIB
STEPS = 50_000
NAME_CHARS = 200
MESSAGE_CHARS = 16_384
MEMORY_CHARS = 16_384
QUERY_CHARS = 4096
JSON_DEPTH = 100
LOGS_PER_ATTEMPT = 10_000
PAGE_ITEMS = 1000
DURATION_MS = 366 * 86_400_000


def megabytes(size: int) -> str:
    return f"{size // _MIB}MB"


def shorten(text: str, most: int = MESSAGE_CHARS) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def length_of(text: str) -> int:
    """As the supervisor counts it, in units of UTF-16."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2
