// It is not in the index: a runner loads it, and must not load the logger with it.
import { context, SpanKind, trace } from '@opentelemetry/api';
import { closeSpan, openSpan } from './spans.js';

/** Runs a tool within its span, so that the spans of its own code hang from that. */
export async function traceTool<Result extends { isError?: boolean }>(
  tool: string,
  parent: string,
  run: () => Promise<Result>,
): Promise<Result> {
  const attributes = () => ({ 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': tool });
  const open = openSpan({ name: `execute_tool ${tool}`, attributes }, SpanKind.INTERNAL, parent);
  let errorCode: string | undefined = 'cancelled';
  try {
    const result = await context.with(trace.setSpan(context.active(), open.span), run);
    errorCode = result.isError ? 'tool_error' : undefined;
    return result;
  } finally {
    closeSpan(open, errorCode);
  }
}
