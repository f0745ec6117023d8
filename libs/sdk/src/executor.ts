// The one executor. It runs an attempt in a host, in a runner, for a command, in a user's program and in the test
// kit. A runner loads it at every start, so it imports no library.
import type { Assignment, ErrorCode, Outcome } from '#protocol';
import { describeIssues } from '#protocol/errors';
import { formatPath, isTooDeep } from '#protocol/json';
import { LIMITS } from '#protocol/limits';
import { formatMegabytes, messageOf } from '#protocol/text';
import { type AgentDefinition, type Context, isStandardSchema } from './definition.js';
import { AttemptError, failureFrom } from './failure.js';
import type { Reporter } from './reporter.js';

/** How long a handler has to wind up once its signal has aborted. */
export const ABORT_GRACE_MS = 1000;

export type Handler = Pick<AgentDefinition, 'run' | 'input' | 'output'>;

export interface Surroundings {
  signal: AbortSignal;
  reporter: Reporter;
  /** Told of a handler that ignored the abort and was left running. The promise resolves if it ever ends. */
  onAbandoned?: (ended: Promise<unknown>) => void;
}

/** Applies a schema's defaults, transforms and refinements. Plain JSON Schema is the supervisor's to check. */
async function conform(schema: unknown, value: unknown, side: 'input' | 'output'): Promise<unknown> {
  if (!isStandardSchema(schema)) return value;
  const result = await schema['~standard'].validate(value);
  if (!result.issues) return result.value;
  const issues = result.issues.slice(0, 10).map(({ path = [], message }) => {
    const keys = path.map((part) => (typeof part === 'object' ? part.key : part));
    return { path: formatPath([side, ...keys]), message };
  });
  throw new AttemptError(`invalid_${side}`, describeIssues(issues), false);
}

function badOutput(code: ErrorCode, why: string): AttemptError {
  // Another attempt would repeat the work only to return the same.
  return new AttemptError(code, `The output ${why}`, false);
}

export function outputTooLarge(): AttemptError {
  return badOutput('too_large', `is over the limit of ${formatMegabytes(LIMITS.payloadBytes)}.`);
}

function encodeOutput(output: unknown): string {
  let json: string;
  try {
    // Inside an array, whatever JSON cannot spell, such as undefined, becomes null.
    json = JSON.stringify([output]).slice(1, -1);
  } catch (error) {
    throw badOutput('invalid_output', `cannot be written as JSON: ${messageOf(error)}`);
  }
  if (Buffer.byteLength(json) > LIMITS.payloadBytes) throw outputTooLarge();
  if (json.length > LIMITS.jsonDepth * 2 && isTooDeep(JSON.parse(json))) {
    throw badOutput('invalid_output', `is nested more than ${LIMITS.jsonDepth} levels deep.`);
  }
  return json;
}

async function settle(handler: Handler, inputJson: string, ctx: Context): Promise<Outcome> {
  try {
    ctx.signal.throwIfAborted();
    const input = await conform(handler.input, JSON.parse(inputJson), 'input');
    const output = await conform(handler.output, await handler.run(input, ctx), 'output');
    return { kind: 'succeeded', output: encodeOutput(output) };
  } catch (thrown) {
    return failureFrom(thrown);
  }
}

/** Resolves with the work's result, or with nothing once `signal` has been aborted for the length of the grace. */
export function withinGrace<Result>(
  work: Promise<Result>,
  signal: AbortSignal,
  graceMs: number,
): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    let timer: NodeJS.Timeout | undefined;
    const startTimer = () => {
      timer = setTimeout(() => resolve(undefined), graceMs);
    };
    if (signal.aborted) startTimer();
    else signal.addEventListener('abort', startTimer);
    void work.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      signal.removeEventListener('abort', startTimer);
    });
  });
}

/** Runs one attempt. Every way in which it can end is a value. */
export async function execute(
  handler: Handler,
  { task, input, token }: Assignment,
  { signal, reporter, onAbandoned }: Surroundings,
): Promise<Outcome> {
  const { log, progress, emit } = reporter;
  const ended = settle(handler, input, { task, token, signal, log, progress, emit });
  const outcome = await withinGrace(ended, signal, ABORT_GRACE_MS);
  reporter.close();
  if (outcome) return outcome;
  onAbandoned?.(ended);
  return failureFrom(signal.reason);
}
