import type { AttemptRuntime } from '../attempt-runtime.js';
import { AttemptError, describeThrown } from '../failure.js';
import type { ToolContext } from './request.js';
import type { ToolResult } from './resolved-tool.js';

/** Longer results are truncated, with a notice to the model, so that none fills the window or passes a step's limit. */
const RESULT_CHARS = 100_000;

export function truncateResult({ content, isError }: ToolResult): ToolResult {
  if (content.length <= RESULT_CHARS) return { content, isError };
  const notice = `\n[Cut off: ${content.length - RESULT_CHARS} more characters.]`;
  return { content: content.slice(0, RESULT_CHARS).toWellFormed() + notice, isError };
}

/** Runs a tool as a step. Its error is the step's result, so that a retry does not run it again. */
export function toolStep(
  { assignment, signal, steps }: AttemptRuntime,
  { step, tool }: { step: string; tool: string },
  work: (context: ToolContext) => Promise<ToolResult>,
): Promise<ToolResult> {
  return steps.run(step, async ({ idempotencyKey }) => {
    const { traceTool } = await import('#telemetry/tool-span');
    return traceTool(tool, assignment.traceparent, async () => {
      try {
        return truncateResult(await work({ idempotencyKey, signal }));
      } catch (thrown) {
        signal.throwIfAborted();
        // The tool has had its effect, which a model that was told of an error might repeat.
        if (thrown instanceof AttemptError && thrown.code === 'invalid_output') throw thrown;
        return truncateResult({ content: describeThrown(thrown).message, isError: true });
      }
    });
  });
}
