// It is not in the index: a runner loads it, and must not load the logger with it.
import { context, SpanKind, trace } from '@opentelemetry/api';
import { toolSpan } from './genai.js';
import { closeSpan, openSpan } from './spans.js';

/** Runs a tool within its span, so that the spans of its own code become children of it. */
export async function traceTool<Result extends { isError?: boolean }>(
  tool: string,
  parent: string,
  signal: AbortSignal,
  run: () => Promise<Result>,
): Promise<Result> {
  const open = openSpan(toolSpan(tool), SpanKind.INTERNAL, parent);
  let errorCode: string | undefined;
  try {
    const result = await context.with(trace.setSpan(context.active(), open.span), run);
    errorCode = result.isError ? 'tool_error' : undefined;
    return result;
  } catch (error) {
    errorCode = signal.aborted ? 'cancelled' : 'tool_error';
    throw error;
  } finally {
    closeSpan(open, errorCode);
  }
}
