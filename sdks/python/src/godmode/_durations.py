import re
from datetime import timedelta

Duration = timedelta | str
"""A `timedelta`, or text with a unit, such as "30s" or "2 days"."""

_UNIT_MS = {
    name: size
    for names, size in [
        ("ms msec millisecond", 1),
        ("s sec second", 1000),
        ("m min minute", 60_000),
        ("h hr hour", 3_600_000),
        ("d day", 86_400_000),
        ("w week", 604_800_000),
    ]
    for name in names.split()
}


def to_wire(duration: object) -> int:
    """In milliseconds. A bare number is refused, since Python counts in seconds and the API in milliseconds."""
    if isinstance(duration, timedelta):
        return round(duration / timedelta(milliseconds=1))
    found = re.fullmatch(r"\s*(\d*\.?\d+)\s*([A-Za-z]+)\s*", duration) if isinstance(duration, str) else None
    # "6M" may mean months.
    if found and found[2] != "M":
        unit = found[2].lower()
        if size := _UNIT_MS.get(unit) or _UNIT_MS.get(unit.removesuffix("s")):
            return round(float(found[1]) * size)
    raise ValueError(f'{duration!r} is not a duration. Give a timedelta, or text with a unit, such as "30s" or "5m".')


def format_ms(ms: float) -> str:
    for unit in "dhms":
        if ms >= _UNIT_MS[unit]:
            return f"{round(ms / _UNIT_MS[unit], 1):g}{unit}"
    return f"{ms:.0f}ms"
