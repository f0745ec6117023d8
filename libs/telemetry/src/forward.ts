import { context, propagation, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { W3CTraceContextPropagator } from '@opentelemetry/core';
import { type ReadableSpan, TracerProvider } from '@opentelemetry/sdk-trace';
import type { SpanRecord } from './span-record.js';
import { contextOf, formatTraceparent } from './spans.js';

function toRecord(span: ReadableSpan): SpanRecord {
  const { name, kind, startTime, endTime, attributes, status, events, parentSpanContext } = span;
  const { traceId, spanId } = span.spanContext();
  const parent = parentSpanContext && formatTraceparent(parentSpanContext);
  const scope = span.instrumentationScope.name;
  return { scope, name, kind, traceId, spanId, parent, startTime, endTime, attributes, status, events };
}

export type WithinTrace = <Result>(traceparent: string, action: () => Result) => Result;

/**
 * Makes `@opentelemetry/api` work for agent code. Spans go to the worker as they end, so that a runner needs
 * no exporter or collector credentials, and has nothing to flush before it is killed.
 */
export function forwardSpans(send: (record: SpanRecord) => void): WithinTrace {
  const processor = {
    onStart: () => undefined,
    onEnd: (span: ReadableSpan) => send(toRecord(span)),
    forceFlush: () => Promise.resolve(),
    shutdown: () => Promise.resolve(),
  };
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  propagation.setGlobalPropagator(new W3CTraceContextPropagator());
  trace.setGlobalTracerProvider(new TracerProvider({ spanProcessors: [processor] }));
  return (traceparent, action) => context.with(contextOf(traceparent), action);
}
