import { type Bytes, describeContent, mapText } from '#protocol/content';
import type { AttemptRuntime } from '../attempt-runtime.js';
import { fieldOf } from '#protocol/error-causes';
import { AttemptError, describeThrown, FatalError } from '../failure.js';
import { isInstance, ToolFailure } from '../journal/step-errors.js';
import type { StepOptions } from '../journal/step-options.js';
import type { ToolContext } from './request.js';
import type { ToolResult } from './resolved-tool.js';
import { storeMedia } from './stored-media.js';
import { truncateResult } from './truncate-result.js';

/** What a tool's step records. `value` is what the tool returned, and is kept only for its `undo`. */
export type ToolRecord<Data = string> = ToolResult<Data> & { value?: unknown };

/** A tool could not be called at all. That fails the attempt, and the task's retry makes the call. */
export class ToolUnavailable extends AttemptError {
  constructor(message: string) {
    super('agent_error', message, true);
  }
}

/** A failure that a tool has reported, and not thrown. Another try would give the same. */
class ToolError extends Error {
  override readonly name = 'ToolError';
  readonly retryable = false;
}

const codeOf = (thrown: unknown) => (isInstance(thrown, AttemptError) ? thrown.code : undefined);

/** Whether a tool's error is the task's, and not for the model. */
export function failsTask(thrown: unknown): boolean {
  // The agent may have a copy of the SDK of its own.
  const isFatal = isInstance(thrown, FatalError) || fieldOf(thrown, 'name') === 'FatalError';
  // With a result that cannot be recorded the tool has had its effect, which a model that was told of an error might repeat.
  return isFatal || isInstance(thrown, ToolUnavailable) || codeOf(thrown) === 'invalid_output';
}

/** What the model is told of a step's error. Undefined if that error is the task's. */
function toldOf(error: unknown): string | undefined {
  if (error instanceof ToolFailure) return error.told;
  return error instanceof AttemptError && error.code === 'timeout' ? error.message : undefined;
}

/** Runs a tool as a step. If the tool fails so does the step, and the model is told. */
export async function toolStep(
  runtime: AttemptRuntime,
  { step, tool }: { step: string; tool: string },
  work: (context: ToolContext) => Promise<ToolRecord<Bytes>>,
  options?: StepOptions<ToolRecord>,
): Promise<ToolResult> {
  const { assignment, signal, steps, credentials } = runtime;
  const forModel = ({ content, isError }: ToolResult) =>
    truncateResult(runtime, step, {
      content: mapText(content, (text) => credentials.redactor?.text(text) ?? text),
      isError,
    });
  const call = async (context: ToolContext): Promise<ToolRecord> => {
    try {
      const { value, content, isError } = await work(context);
      if (isError) throw new ToolError(describeContent(content));
      const result = forModel({ content: await storeMedia(runtime, content), isError });
      return value === undefined ? result : { ...result, value };
    } catch (thrown) {
      if (failsTask(thrown)) throw thrown;
      const { content } = forModel({ content: describeThrown(thrown).message, isError: true });
      throw new ToolFailure(describeContent(content), thrown);
    }
  };
  const traced = async (context: ToolContext) => {
    const { traceTool } = await import('#telemetry/tool-span');
    return traceTool(tool, assignment.traceparent, signal, () => call(context));
  };

  steps.acceptFailure(step, (error) => toldOf(error) !== undefined);
  try {
    // 0.1.0 recorded an error as a result with `isError`.
    const { content, isError } = await steps.run(step, traced, options);
    return { content, isError };
  } catch (thrown) {
    signal.throwIfAborted();
    const told = toldOf(thrown);
    if (told === undefined) throw thrown;
    return { content: told, isError: true };
  }
}
