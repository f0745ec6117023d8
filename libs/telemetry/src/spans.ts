import { randomUUID } from 'node:crypto';
import {
  type Context,
  isSpanContextValid,
  ROOT_CONTEXT,
  type Span,
  type SpanContext,
  type SpanKind,
  SpanStatusCode,
  trace,
  TraceFlags,
} from '@opentelemetry/api';
import { ATTRIBUTE, type SpanName } from './names.js';

const TRACEPARENT = /^[\da-f]{2}-(?<traceId>[\da-f]{32})-(?<spanId>[\da-f]{16})-(?<flags>[\da-f]{2})/;

function parse(traceparent: string | undefined): SpanContext | undefined {
  const { traceId = '', spanId = '', flags = '' } = TRACEPARENT.exec(traceparent ?? '')?.groups ?? {};
  const parsed = { traceId, spanId, traceFlags: parseInt(flags, 16), isRemote: true };
  return isSpanContextValid(parsed) ? parsed : undefined;
}

/** The context under a W3C `traceparent`. A missing or malformed one starts a new trace, as W3C asks. */
export function contextOf(traceparent: string | undefined): Context {
  const parent = parse(traceparent);
  return parent ? trace.setSpanContext(ROOT_CONTEXT, parent) : ROOT_CONTEXT;
}

export function formatTraceparent({ traceId, spanId, traceFlags }: SpanContext): string {
  return `00-${traceId}-${spanId}-${traceFlags.toString(16).padStart(2, '0')}`;
}

export function traceIdOf(traceparent: string): string {
  return traceparent.slice(3, 35);
}

function unrecordedContext(): SpanContext {
  const randomHex = () => randomUUID().replaceAll('-', '');
  return { traceId: randomHex(), spanId: randomHex().slice(16), traceFlags: TraceFlags.SAMPLED };
}

export interface OpenSpan {
  span: Span;
  /** Names this span as a parent. It is valid with tracing off too, so that logs always have a trace id. */
  traceparent: string;
}

const tracer = trace.getTracer('godmode');

export function openSpan(
  { name, attributes }: SpanName,
  kind: SpanKind,
  parent: string | undefined,
  startTime?: Date,
): OpenSpan {
  const span = tracer.startSpan(name, { kind, startTime }, contextOf(parent));
  if (span.isRecording()) span.setAttributes(attributes());
  const own = span.spanContext();
  return { span, traceparent: formatTraceparent(isSpanContextValid(own) ? own : unrecordedContext()) };
}

/** Only the error's code is recorded: its message may hold a payload. */
export function closeSpan({ span }: OpenSpan, errorCode?: string): void {
  if (errorCode) {
    span.setAttribute(ATTRIBUTE.errorType, errorCode);
    span.setStatus({ code: SpanStatusCode.ERROR, message: errorCode });
  }
  span.end();
}
