// `godmode/openai-agents`, for the OpenAI Agents SDK. It takes only types from that package, so it works with the user's own copy.
import type { FunctionTool } from '@openai/agents';
import type { Context } from '../context.js';
import { AttemptError } from '../failure.js';
import { ToolFailure } from '../journal/step-errors.js';
import type { StepOptions } from '../journal/step-options.js';
import { scopes } from '../journal/step-scope.js';
import { addToolset, assertNamesTools, callDurably } from './durable-call.js';

export { idempotencyKey } from './durable-call.js';

/** What the SDK's tools give in place of an error, unless they have an `errorFunction`. */
const SWALLOWED_ERROR = /^An error occurred while running the tool\. Please try again\./;

function parseArguments(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}

/** A tool has caught its own error by the time that it returns, so only its words and the step's scope tell of one. */
function assertSucceeded(result: unknown): unknown {
  const fatal = scopes.getStore()?.step?.fatal;
  if (fatal) throw fatal;
  if (typeof result === 'string' && SWALLOWED_ERROR.test(result))
    throw new ToolFailure(result, new Error(result));
  return result;
}

function withEdit(result: unknown, edit: string): unknown {
  const text = `${edit} The result:\n`;
  const parts = [result].flat();
  const isContent = parts.every((part) =>
    ['text', 'image', 'file'].includes((Object(part) as { type: string }).type),
  );
  if (isContent) return [{ type: 'text', text }, ...parts];
  return text + (typeof result === 'string' ? result : JSON.stringify(result));
}

function durableTool(
  ctx: Context,
  toolset: number,
  tool: FunctionTool,
  options: StepOptions | undefined,
): FunctionTool {
  const { name, timeoutMs, timeoutBehavior } = tool;
  const toldOf = (error: unknown) => {
    if (error instanceof ToolFailure) return error.told;
    const isTimeout = error instanceof AttemptError && error.code === 'timeout';
    return isTimeout && timeoutBehavior !== 'raise_exception' ? error.message : undefined;
  };
  const invoke: FunctionTool['invoke'] = async (runContext, json, details) => {
    const input = parseArguments(json);
    const outcome = await callDurably(ctx, {
      tool: name,
      input,
      id: details?.toolCall?.callId,
      toolset,
      conversation: runContext,
      editSchema: () => tool.parameters,
      needsApproval: () => tool.needsApproval(runContext, input as string, details?.toolCall?.callId),
      async run({ signal }, edited) {
        const signals = details?.signal ? AbortSignal.any([signal, details.signal]) : signal;
        const given = edited ? JSON.stringify(edited.input) : json;
        return assertSucceeded(await tool.invoke(runContext, given, { ...details, signal: signals }));
      },
      isTold: (error) => toldOf(error) !== undefined,
      // The SDK's own clock would run on while a person decides, and a replay would not know that it had run out.
      options: { timeout: timeoutMs, ...options },
    });
    if ('refusal' in outcome) return outcome.refusal;
    const result = 'result' in outcome ? outcome.result : toldOf(outcome.error);
    if ('error' in outcome && result === undefined) throw outcome.error;
    return outcome.edit && !tool.outputSchema ? withEdit(result, outcome.edit) : result;
  };
  return { ...tool, invoke, needsApproval: () => Promise.resolve(false), timeoutMs: undefined };
}

/**
 * Makes each call of these function tools a step, which a later attempt does not run again. A tool with `needsApproval` waits for
 * a person, and its task parks meanwhile. `options` gives a tool the `retry`, `timeout` and `undo` of a step.
 */
export function durableTools<Tool extends { type: string; name: string }>(
  ctx: Context,
  tools: Tool[],
  options: Partial<Record<string, StepOptions>> = {},
): Tool[] {
  const functions = tools.filter(({ type }) => type === 'function');
  assertNamesTools(
    options,
    functions.map(({ name }) => name),
  );
  const toolset = addToolset(ctx);
  return tools.map((tool) =>
    functions.includes(tool)
      ? (durableTool(ctx, toolset, tool as unknown as FunctionTool, options[tool.name]) as unknown as Tool)
      : tool,
  );
}
