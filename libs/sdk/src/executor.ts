// The one executor. It runs an attempt in a host, in a runner, for a command, in a user's program and in the test
// kit. A runner loads it at every start, so it imports no library.
import type { Assignment, Outcome } from '#protocol';
import { describeIssues } from '#protocol/errors';
import type { AttemptClient } from './attempt-client.js';
import type { AttemptRuntime } from './attempt-runtime.js';
import { type Context, createContext } from './context.js';
import type { AgentDefinition } from './definition.js';
import { encodeJson } from './encode.js';
import { AttemptError, failureFrom } from './failure.js';
import { Journal } from './journal/journal.js';
import { StepCodec } from './journal/step-codec.js';
import { Steps } from './journal/steps.js';
import { PagedMaps } from './paged-maps.js';
import type { Reporter } from './reporter.js';
import { isStandardSchema } from './schema.js';
import type { StepInbox } from './step-inbox.js';
import { applySchema } from './validate.js';

/** How long a handler has to finish once its signal has aborted. */
export const ABORT_GRACE_MS = 1000;

export type Handler = Required<Pick<AgentDefinition, 'run'>> & Pick<AgentDefinition, 'input' | 'output'>;

export interface Dependencies {
  signal: AbortSignal;
  reporter: Reporter;
  inbox: StepInbox;
  /** Called on demand, since many attempts need none. */
  openClient: () => Promise<AttemptClient>;
  /** Called when a handler ignores the abort and is left running. The promise resolves if it ever ends. */
  onAbandoned?: (ended: Promise<unknown>) => void;
}

/** Applies a Standard Schema. The supervisor checks plain JSON Schema. */
async function validate(schema: unknown, value: unknown, side: 'input' | 'output'): Promise<unknown> {
  if (!isStandardSchema(schema)) return value;
  const result = await applySchema(schema, value, side);
  if (result.issues) throw new AttemptError(`invalid_${side}`, describeIssues(result.issues), false);
  return result.value;
}

async function settle(handler: Handler, inputJson: string, ctx: Context, journal: Journal): Promise<Outcome> {
  try {
    ctx.signal.throwIfAborted();
    const input = await validate(handler.input, JSON.parse(inputJson), 'input');
    const output = await validate(handler.output, await handler.run(input, ctx), 'output');
    return { kind: 'succeeded', output: encodeJson(output, 'The output') };
  } catch (thrown) {
    return { ...failureFrom(thrown), redo: await journal.afterThrow(thrown) };
  }
}

/** Resolves with the work's result, or with undefined `graceMs` after `signal` aborts. */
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

/** Resolves when the handler ends, or when its journal parks or fails the task. */
function runHandler(
  handler: Handler,
  assignment: Assignment,
  dependencies: Dependencies,
  maps: PagedMaps,
  defer: AttemptRuntime['defer'],
): Promise<Outcome> {
  const { signal, reporter, inbox, openClient } = dependencies;
  return new Promise((resolve) => {
    const journal = new Journal(assignment, new StepCodec(), resolve);
    const steps = new Steps(journal, assignment, reporter, signal);
    reporter.isMuted = () => journal.isReplaying && steps.current === undefined;
    inbox.listen(
      maps.listener(
        (step) => steps.receive(step),
        (outcome) => journal.end(outcome),
      ),
    );
    signal.addEventListener('abort', () => journal.abort(signal.reason));
    const ctx = createContext({ assignment, signal, reporter, steps, openClient, defer });
    void settle(handler, assignment.input, ctx, journal).then((outcome) => journal.end(outcome));
  });
}

/** Runs one attempt. Every outcome is returned as a value, and never thrown. */
export async function execute(
  handler: Handler,
  assignment: Assignment,
  dependencies: Dependencies,
): Promise<Outcome> {
  const { signal, reporter, openClient, onAbandoned } = dependencies;
  const closers: (() => Promise<void>)[] = [];
  const maps = new PagedMaps(assignment.task.id, openClient, signal);
  const ended = maps.afterReading(assignment.steps, () =>
    runHandler(handler, assignment, dependencies, maps, (close) => closers.push(close)),
  );
  const outcome = await withinGrace(ended, signal, ABORT_GRACE_MS);
  reporter.close();
  for (const close of closers) void close();
  if (outcome) return outcome;
  onAbandoned?.(ended);
  return failureFrom(signal.reason);
}
