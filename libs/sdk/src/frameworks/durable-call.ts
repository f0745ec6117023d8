// One call of a framework's tool, as a step. The adapters only say how their framework writes a tool.
import { createHash } from 'node:crypto';
import stringify from 'safe-stable-stringify';
import type { ApprovalResult } from '#protocol';
import { approvalStepOf, describeEdit, describeRefusal } from '#protocol/approvals';
import { secretRedactor } from '#telemetry/redaction/kind-redactor';
import { messageOf } from '#util/text';
import { type AttemptRuntime, runtimeOf } from '../attempt-runtime.js';
import type { Context } from '../context.js';
import { FatalError } from '../failure.js';
import type { StepContext, StepOptions } from '../journal/step-options.js';
import { scopes } from '../journal/step-scope.js';
import type { Steps } from '../journal/steps.js';
import { failsTask } from '../llm/tool-step.js';

const DIGEST_CHARS = 12;

export interface DurableCall {
  tool: string;
  /** As JSON. */
  input: unknown;
  needsApproval: () => unknown;
  /** `edited` is set if a person changed the input. */
  run: (context: StepContext, edited?: { input: unknown }) => Promise<unknown>;
  /** Whether the framework gives this error to the model and goes on. No retry of the task then runs the tool again. */
  isTold: (error: Error) => boolean;
  options?: StepOptions;
}

/** What the framework is to tell the model: of a refusal, or beside the result, of an edit. */
export type CallOutcome = { refusal: string } | { result: unknown; edit?: string };

const callCounts = new WeakMap<Steps, Map<string, number>>();

/**
 * A call is named by its input and not by its id. If a prompt has changed, the model is asked anew and gives new ids, and
 * the same refund must still not run twice.
 */
function takeName(steps: Steps, { tool, input }: DurableCall): string {
  const digest = createHash('sha256')
    .update(stringify(input) ?? '')
    .digest('hex');
  const name = `${tool} ${digest.slice(0, DIGEST_CHARS)}`;
  // A replay skips a call that is inside another step.
  if (steps.current) return name;
  const counts = callCounts.get(steps) ?? new Map<string, number>();
  const count = (counts.get(name) ?? 0) + 1;
  callCounts.set(steps, counts.set(name, count));
  return count === 1 ? name : `${name} ${count}`;
}

/** A call that the record knows goes on as it began. A test that throws lets no call through. */
async function isAsked(
  { steps, reporter }: AttemptRuntime,
  name: string,
  call: DurableCall,
): Promise<boolean> {
  if (steps.isRecorded(approvalStepOf(name))) return true;
  if (steps.hasRecordOf(name)) return false;
  try {
    return Boolean(await steps.withoutParking(Promise.resolve(call.needsApproval())));
  } catch (thrown) {
    reporter.log(
      `The \`needsApproval\` of the tool "${call.tool}" threw, so a person is asked: ${messageOf(thrown)}`,
    );
    return true;
  }
}

/** The framework shows it to the model. */
function withoutSecrets(error: unknown): unknown {
  if (error instanceof Error) error.message = secretRedactor.text(error.message);
  return error;
}

/** It throws the tool's error, unless that is one that ends the task. Then, as at a park, it never settles. */
export async function callDurably(ctx: Context, call: DurableCall): Promise<CallOutcome> {
  const runtime = runtimeOf(ctx);
  const { steps, signal } = runtime;
  const { tool, input, options } = call;
  const name = takeName(steps, call);
  steps.noteFramework();
  steps.acceptFailure(name, (error) => !failsTask(error) && call.isTold(error));

  let decision: ApprovalResult | undefined;
  if (await isAsked(runtime, name, call)) {
    const request = { summary: `The model asks to use the tool "${tool}".`, data: input };
    decision = await steps
      .wait<ApprovalResult>('approval', approvalStepOf(name), request)
      .catch((error: unknown) => (signal.throwIfAborted(), steps.failTask(error)));
    if (!decision.approved) return { refusal: describeRefusal(decision) };
  }
  const edit = decision && describeEdit(input, decision);
  const edited = edit ? { input: decision?.data } : undefined;
  try {
    return {
      result: await (steps.refuseRepeat(name) ??
        steps.run(name, (context) => call.run(context, edited), options)),
      edit,
    };
  } catch (error) {
    signal.throwIfAborted();
    if (failsTask(error)) return steps.failTask(error);
    throw withoutSecrets(error);
  }
}

/** Inside a tool: a key that is the same in every try and attempt of this call. Give it to the service that the tool calls. */
export function idempotencyKey(): string {
  const step = scopes.getStore()?.step;
  if (!step) throw new Error('idempotencyKey() works only inside a tool that durableTools has wrapped.');
  return step.key();
}

/** A misspelt name would leave a tool without its `undo`. */
export function assertNamesTools(options: object, tools: string[]): void {
  const unknown = Object.keys(options).find((name) => !tools.includes(name));
  if (unknown !== undefined)
    throw new FatalError(`durableTools has options for "${unknown}", which is none of its tools.`);
}
