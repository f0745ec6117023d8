// `godmode/ai`, for the Vercel AI SDK. It takes only types from that package, so it works with the user's own copy.
import type { InferToolOutput, Tool, ToolExecutionOptions, ToolSet } from 'ai';
import stringify from 'safe-stable-stringify';
import { messageOf } from '#util/text';
import type { Context } from '../context.js';
import type { StepOptions } from '../journal/step-options.js';
import { editSchemaOf, parseEdit } from './ai-input.js';
import { addToolset, assertNamesTools, callDurably } from './durable-call.js';

export { idempotencyKey } from './durable-call.js';

type AnyTool = Tool<unknown, unknown>;

const isAsyncIterable = (value: unknown): value is AsyncIterable<unknown> =>
  Symbol.asyncIterator in Object(value);

/** A tool may yield results as it goes, and the last is the one that counts. */
async function lastOf(output: unknown): Promise<unknown> {
  if (!isAsyncIterable(output)) return output;
  let last: unknown;
  for await (last of output);
  return last;
}

function durableTool(
  ctx: Context,
  toolset: number,
  name: string,
  tool: AnyTool,
  stepOptions: StepOptions | undefined,
): AnyTool {
  const { execute, needsApproval, toModelOutput } = tool;
  if (!execute) return tool;
  const edits = new Map<string, string>();

  async function executeDurably(input: unknown, options: ToolExecutionOptions): Promise<unknown> {
    const json: unknown = JSON.parse(stringify(input) ?? 'null');
    const outcome = await callDurably(ctx, {
      tool: name,
      input: json,
      id: options.toolCallId,
      toolset,
      conversation: options.messages.find(({ role }) => role === 'user'),
      editSchema: () => editSchemaOf(tool, json),
      needsApproval: () =>
        typeof needsApproval === 'function' ? needsApproval.call(tool, input, options) : needsApproval,
      async run({ signal }, edited) {
        const abortSignal = options.abortSignal ? AbortSignal.any([signal, options.abortSignal]) : signal;
        return lastOf(
          await execute?.call(tool, edited ? await parseEdit(tool, edited.input) : input, {
            ...options,
            abortSignal,
          }),
        );
      },
      isTold: () => true,
      options: stepOptions,
    });
    if ('refusal' in outcome) throw new Error(outcome.refusal);
    if ('error' in outcome) {
      const { error, edit } = outcome;
      throw edit ? new Error(`${edit} The error:\n${messageOf(error)}`, { cause: error }) : error;
    }
    if (outcome.edit) edits.set(options.toolCallId, outcome.edit);
    return outcome.result;
  }

  const tellEdit: NonNullable<AnyTool['toModelOutput']> = async (call) => {
    const { output, toolCallId } = call;
    const plain =
      typeof output === 'string' ? { type: 'text', value: output } : { type: 'json', value: output ?? null };
    const told = (await toModelOutput?.call(tool, call)) ?? (plain as Awaited<ReturnType<typeof tellEdit>>);
    const edit = edits.get(toolCallId);
    if (!edit || !('value' in told)) return told;
    const text = `${edit} The result:\n`;
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- Only another kind of part is deprecated.
    if (told.type === 'content') return { ...told, value: [{ type: 'text', text }, ...told.value] };
    return {
      type: 'text',
      value: text + (typeof told.value === 'string' ? told.value : JSON.stringify(told.value)),
    };
  };

  return {
    ...tool,
    needsApproval: false,
    execute: executeDurably,
    ...(needsApproval && { toModelOutput: tellEdit }),
  };
}

/**
 * Makes each call of these tools a step, which a later attempt does not run again. A tool with `needsApproval` waits for a
 * person, and its task parks meanwhile. `options` gives a tool the `retry`, `timeout` and `undo` of a step.
 */
export function durableTools<Tools extends ToolSet>(
  ctx: Context,
  tools: Tools,
  options: { [Name in keyof Tools]?: StepOptions<InferToolOutput<Tools[Name]>> } = {},
): Tools {
  assertNamesTools(options, Object.keys(tools));
  const toolset = addToolset(ctx);
  const entries = Object.entries(tools).map(([name, tool]) => [
    name,
    durableTool(ctx, toolset, name, tool as AnyTool, options[name]),
  ]);
  return Object.fromEntries(entries) as Tools;
}
