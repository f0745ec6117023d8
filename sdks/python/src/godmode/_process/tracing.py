"""Joins agents' OpenTelemetry spans to their tasks' traces. The SDK itself needs no OpenTelemetry."""

import math
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib.util import find_spec

_FLUSH_MS = 2000


def forward_spans(send: Callable[[dict[str, object]], None]) -> None:
    """Spans go to the worker as they end, so that a runner needs no exporter. An agent's own provider is kept."""
    if not _is_installed("opentelemetry.sdk.trace"):
        return
    from opentelemetry import trace
    from opentelemetry.sdk.trace import ReadableSpan, SpanProcessor, TracerProvider

    def time_of(nanoseconds: int | None) -> tuple[int, int]:
        return divmod(nanoseconds or 0, 1_000_000_000)

    def plain(attributes: Mapping[str, object] | None) -> dict[str, object]:
        return {name: _attribute(value) for name, value in (attributes or {}).items()}

    class Forwarder(SpanProcessor):
        def on_end(self, span: ReadableSpan) -> None:
            record: dict[str, object] = {
                "scope": span.instrumentation_scope.name if span.instrumentation_scope else "",
                "name": span.name,
                "kind": span.kind.value,
                "traceId": f"{span.context.trace_id:032x}",
                "spanId": f"{span.context.span_id:016x}",
                "startTime": time_of(span.start_time),
                "endTime": time_of(span.end_time),
                "attributes": plain(span.attributes),
                "status": {"code": span.status.status_code.value, "message": span.status.description or ""},
                "events": [
                    {"name": each.name, "time": time_of(each.timestamp), "attributes": plain(each.attributes)}
                    for each in span.events
                ],
            }
            if parent := span.parent:
                record["parent"] = f"00-{parent.trace_id:032x}-{parent.span_id:016x}-{parent.trace_flags:02x}"
            send(record)

    if isinstance(trace.get_tracer_provider(), trace.ProxyTracerProvider):
        provider = TracerProvider(shutdown_on_exit=False)
        provider.add_span_processor(Forwarder())
        trace.set_tracer_provider(provider)


def enter_trace(traceparent: str) -> None:
    """For the rest of the current asyncio task."""
    if "opentelemetry.trace" in sys.modules:
        from opentelemetry import context
        from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

        context.attach(TraceContextTextMapPropagator().extract({"traceparent": traceparent}))


def flush_spans() -> None:
    """For a process that ends by `os._exit`, and whose agent has set up an exporter of its own."""
    if "opentelemetry.sdk.trace" in sys.modules:
        from opentelemetry import trace
        from opentelemetry.sdk.trace import TracerProvider

        if isinstance(provider := trace.get_tracer_provider(), TracerProvider):
            provider.force_flush(_FLUSH_MS)


def _is_installed(module: str) -> bool:
    with suppress(ImportError):
        return find_spec(module) is not None
    return False


def _attribute(value: object) -> object:
    if isinstance(value, tuple | list):
        return [_attribute(item) for item in value]
    is_json = value is None or isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value))
    return value if is_json else str(value)
