// One call of a framework's tool, as a step. The adapters only say how their framework writes a tool.
import type { ApprovalResult } from '#protocol';
import { approvalStepOf, describeEdit, describeRefusal } from '#protocol/approvals';
import { secretRedactor } from '#telemetry/redaction/kind-redactor';
import { messageOf } from '#util/text';
import { type AttemptRuntime, runtimeOf } from '../attempt-runtime.js';
import type { Context } from '../context.js';
import { AttemptError, FatalError } from '../failure.js';
import type { StepContext, StepOptions } from '../journal/step-options.js';
import { scopes } from '../journal/step-scope.js';
import type { Steps } from '../journal/steps.js';
import { failsTask } from '../llm/tool-step.js';
import { baseNameOf, CallNames, markStepOf, type ToolCall } from './call-names.js';

export interface DurableCall extends ToolCall {
  needsApproval: () => unknown;
  /** The JSON Schema that a person's edit must fit. */
  editSchema: () => unknown;
  /** `edited` is set if a person changed the input. */
  run: (context: StepContext, edited?: { input: unknown }) => Promise<unknown>;
  /** Whether the framework gives this error to the model and goes on. No retry of the task then runs the tool again. */
  isTold: (error: Error) => boolean;
  options?: StepOptions;
}

/** What the framework is to tell the model: of a refusal, or beside the result or the error, of an edit. */
export type CallOutcome =
  { refusal: string } | (({ result: unknown } | { error: unknown }) & { edit?: string });

/** Numbers one use of `durableTools`. */
export const addToolset = (ctx: Context) => CallNames.of(runtimeOf(ctx).steps).addToolset();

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

/** A repeat of a call that failed is undone under the first one's keys, so that the two undos count as one. */
function withKeysOf(
  { keys }: Steps,
  first: string,
  options: StepOptions | undefined,
): StepOptions | undefined {
  if (!options?.undo) return options;
  const own = () => ({ stepKey: keys.of(first), idempotencyKey: keys.ofUndo(first) });
  return { ...options, undo: (value, context) => options.undo?.(value, { ...context, ...own() }) };
}

/** A framework would give the model any error, so one of the journal's own ends the task from here. */
function waitUncaught<Value>({ steps, signal }: AttemptRuntime, ...wait: Parameters<Steps['wait']>) {
  return steps.wait<Value>(...wait).catch((error: unknown) => {
    signal.throwIfAborted();
    return steps.failTask(error);
  });
}

async function decide(
  runtime: AttemptRuntime,
  name: string,
  call: DurableCall,
): Promise<ApprovalResult | undefined> {
  if (!(await isAsked(runtime, name, call))) return undefined;
  const schema = await runtime.steps.withoutParking(Promise.resolve(call.editSchema()));
  const request = { summary: `The model asks to use the tool "${call.tool}".`, data: call.input, schema };
  return waitUncaught<ApprovalResult>(runtime, 'approval', approvalStepOf(name), request);
}

/** Gives the name of the call's step, once its mark is recorded. */
async function begin(runtime: AttemptRuntime, call: DurableCall): Promise<string> {
  const { steps } = runtime;
  if (steps.current) {
    const why = `The tool "${call.tool}" was called inside the step "${steps.current.name}", where it cannot be recorded. If that step is a tool that runs a sub-agent, leave it out of durableTools, and wrap only the sub-agent's tools.`;
    return steps.failTask(new AttemptError('step_conflict', why, false));
  }
  const taken = CallNames.of(steps).take(call);
  if (!taken) {
    const why = `Several conversations made the same call of "${call.tool}", and the record does not tell which is which. Call durableTools for them in the same order in every attempt.`;
    return steps.diverge(baseNameOf(call), why);
  }
  const { name, mark } = taken;
  steps.noteFramework();
  steps.acceptFailure(name, (error) => !failsTask(error) && call.isTold(error));
  await waitUncaught(runtime, 'mark', markStepOf(name), { value: mark });
  return name;
}

/** At an error that ends the task, as at a park, it never settles. */
export async function callDurably(ctx: Context, call: DurableCall): Promise<CallOutcome> {
  const runtime = runtimeOf(ctx);
  const { steps, signal } = runtime;
  const name = await begin(runtime, call);
  const decision = await decide(runtime, name, call);
  if (decision && !decision.approved) return { refusal: describeRefusal(decision) };
  const edit = decision && describeEdit(call.input, decision);
  const edited = edit ? { input: decision.data } : undefined;
  const failed = CallNames.of(steps).failedLike({ ...call, ...edited });
  const first = failed.shift() ?? name;
  try {
    const options = withKeysOf(steps, first, call.options);
    return {
      result: await steps.run(name, (context) => call.run(context, edited), options, steps.keys.of(first)),
      edit,
    };
  } catch (error) {
    signal.throwIfAborted();
    if (failsTask(error)) return steps.failTask(error);
    failed.push(first);
    return { error: withoutSecrets(error), edit };
  }
}

const keyed = new WeakSet<object>();

/** Inside a tool: a key that is the same in every try and attempt of this call. Give it to the service that the tool calls. */
export function idempotencyKey(): string {
  const step = scopes.getStore()?.step;
  if (!step) throw new Error('idempotencyKey() works only inside a tool that durableTools has wrapped.');
  if (step.hasCalledModel && keyed.has(step)) {
    throw new FatalError(
      `idempotencyKey() was called again in "${step.name}", which has called a model, so a sub-agent's tools may be sharing one key. Wrap those in durableTools in place of this one, or keep the key in a variable.`,
    );
  }
  keyed.add(step);
  return step.key();
}

/** A misspelt name would leave a tool without its `undo`. */
export function assertNamesTools(options: object, tools: string[]): void {
  const unknown = Object.keys(options).find((name) => !tools.includes(name));
  if (unknown !== undefined)
    throw new FatalError(`durableTools has options for "${unknown}", which is none of its tools.`);
}
