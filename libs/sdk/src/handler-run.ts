import type { Assignment, Outcome, TaskRecord } from '#protocol';
import { describeIssues } from '#protocol/errors';
import { PREFACES } from '#protocol/replay/step-rules';
import type { AttemptRuntime } from './attempt-runtime.js';
import { type Context, createContext } from './context.js';
import { Continuation } from './continuation.js';
import type { AgentDefinition } from './definition.js';
import { encodeJson } from './encode.js';
import { AttemptError } from './failure.js';
import { Journal } from './journal/journal.js';
import type { RunningSteps } from './journal/running-steps.js';
import { StepCodec } from './journal/step-codec.js';
import { scopes } from './journal/step-scope.js';
import { Steps } from './journal/steps.js';
import { REAL_TIME, type Timing } from './journal/timing.js';
import { isStandardSchema } from './schema.js';
import { applySchema } from './validate.js';

export interface Handler
  extends Required<Pick<AgentDefinition, 'run'>>, Pick<AgentDefinition, 'input' | 'output' | 'errors'> {
  /** Called first, and is no part of the handler's own work. */
  prepare?(token: string): Promise<void>;
}

/** What all the runs of a handler in one attempt share. */
export interface AttemptParts extends Omit<AttemptRuntime, 'steps' | 'record'> {
  assignment: Assignment;
  running: RunningSteps;
  timing?: Timing;
}

/** Applies a Standard Schema. The supervisor checks plain JSON Schema. */
async function validate(schema: unknown, value: unknown, side: 'input' | 'output'): Promise<unknown> {
  if (!isStandardSchema(schema)) return value;
  const result = await applySchema(schema, value, side);
  if (result.issues) throw new AttemptError(`invalid_${side}`, describeIssues(result.issues), false);
  return result.value;
}

/** One run of a handler on a task's record. */
export class HandlerRun {
  readonly journal: Journal;
  readonly steps: Steps;
  readonly codec: StepCodec;
  /** Resolves when the handler ends, or when its journal parks or stops the task. */
  readonly ended: Promise<Outcome>;
  private readonly continuation: Continuation;
  private endAttempt!: (outcome: Outcome) => void;

  /** A run that `isReadOnly` starts no step. The steps of `outer` may use its `ctx`. */
  constructor(
    private readonly handler: Handler,
    private readonly record: TaskRecord,
    private readonly parts: AttemptParts,
    { isReadOnly = false, outer }: { isReadOnly?: boolean; outer?: HandlerRun } = {},
  ) {
    const { assignment, signal, reporter, credentials, running, timing = REAL_TIME } = parts;
    this.continuation = new Continuation(record.task);
    const { timeoutMs } = assignment;
    this.ended = new Promise((resolve) => (this.endAttempt = resolve));
    const codec = (this.codec = new StepCodec(handler.errors));
    const journal = (this.journal = new Journal({
      record,
      timeoutMs,
      isPatient: timing.isPatient,
      codec,
      reposition: isReadOnly ? undefined : (name) => reporter.record({ type: 'reposition', name }),
      endAttempt: (outcome) => this.endAttempt(this.continuation.check(outcome)),
    }));
    const fail = (outcome: Outcome) => (outer?.steps.current ? outer : this).journal.end(outcome);
    this.steps = new Steps({
      record,
      journal,
      codec,
      reporter,
      credentials,
      running,
      signal,
      timing,
      timeoutMs,
      fail,
    });
    signal.addEventListener('abort', () => journal.abort(signal.reason));
  }

  start(): Promise<Outcome> {
    void this.settle();
    return this.ended;
  }

  private async settle(): Promise<void> {
    const { handler, record, parts, journal, steps, continuation } = this;
    const { assignment, signal, reporter, credentials, openClient, defer, running } = parts;
    try {
      signal.throwIfAborted();
      const ctx: Context = createContext(
        { assignment, record, signal, reporter, steps, credentials, openClient, defer },
        continuation,
      );
      const input = await validate(handler.input, JSON.parse(record.input), 'input');
      if (handler.prepare) await handler.prepare(assignment.token);
      const scope = { running, io: journal.patience.io, onRace: journal.noteRace };
      const returned = await scopes.run(scope, () => handler.run(input, ctx));
      const next = continuation.inputIn(returned);
      if (next !== undefined) {
        credentials.assertNotIn(next, 'input', 'invalid_input', PREFACES.successor);
        return journal.handlerReturned({ kind: 'succeeded', output: 'null', successor: { input: next } });
      }
      const output = encodeJson(await validate(handler.output, returned, 'output'), 'The output');
      credentials.assertNotIn(output, 'output', 'invalid_output');
      journal.handlerReturned({ kind: 'succeeded', output });
    } catch (thrown) {
      await journal.handlerThrew(thrown);
    }
  }
}
