import type { AttemptParts } from '../attempt-parts.js';
import { describeThrown } from '../failure.js';
import type { ToolResult } from './offer.js';
import type { ToolContext } from './request.js';

/** The rest is cut, and the model is told so. One result must not fill the window, or outgrow a step. */
const RESULT_CHARS = 100_000;

export function bounded({ content, isError }: ToolResult): ToolResult {
  if (content.length <= RESULT_CHARS) return { content, isError };
  const notice = `\n[Cut off: ${content.length - RESULT_CHARS} more characters.]`;
  return { content: content.slice(0, RESULT_CHARS).toWellFormed() + notice, isError };
}

/** Runs a tool as a step. Its error is the step's result, so that a retry does not run it again. */
export function toolStep(
  { assignment, signal, steps }: AttemptParts,
  { step, tool }: { step: string; tool: string },
  work: (context: ToolContext) => Promise<ToolResult>,
): Promise<ToolResult> {
  return steps.run(step, async ({ idempotencyKey }) => {
    const { traceTool } = await import('#telemetry/tool-span');
    return traceTool(tool, assignment.traceparent, async () => {
      try {
        return bounded(await work({ idempotencyKey, signal }));
      } catch (thrown) {
        signal.throwIfAborted();
        return bounded({ content: describeThrown(thrown).message, isError: true });
      }
    });
  });
}
