import { randomUUID } from 'node:crypto';
import { type Client, createClient } from '#client';
import {
  type AgentEvent,
  type Assignment,
  describeIssues,
  type Manifest,
  type Outcome,
  TASK_DEFAULTS,
  type TaskError,
  timeoutSchema,
} from '#protocol';
import { compileOutputSchema, compileSchema } from '#protocol/schema-check';
import type { AgentDefinition } from '../definition.js';
import { execute } from '../executor.js';
import { failure } from '../failure.js';
import { Life } from '../life.js';
import { manifestOf } from '../manifest.js';
import { Reporter } from '../reporter.js';
import { ALWAYS_HEALTHY, type LoadedAgent } from '../worker/agent.js';
import { Attempt } from '../worker/attempt.js';

export interface TrialOptions {
  input?: unknown;
  tenant?: string;
  labels?: Record<string, string>;
  /** Overrides the agent's own. */
  timeout?: number | string;
  /** How often to try; the agent's own `retry.attempts` by default. There is no backoff between them. */
  attempts?: number;
  /** Aborting it cancels the task. */
  signal?: AbortSignal;
  /** What `start` is given. */
  client?: Client;
}

export interface Trial<Output> {
  state: 'succeeded' | 'failed' | 'cancelled';
  /** As it comes back from JSON. */
  output: Output | null;
  error: TaskError | null;
  attempts: number;
  /** Of every attempt. */
  events: AgentEvent[];
  logs: string[];
  /** What the last attempt emitted. */
  text: string;
}

function assignmentFor(manifest: Manifest, id: string, attempt: number, options: TrialOptions): Assignment {
  const { input = {}, tenant = 'default', labels = {} } = options;
  const traceId = id.replaceAll('-', '');
  return {
    task: {
      id,
      attempt,
      agent: manifest.name,
      mode: manifest.mode,
      tenant,
      labels,
      rootId: id,
      parentId: null,
      traceId,
    },
    input: JSON.stringify(input),
    timeoutMs: timeoutSchema.parse(options.timeout ?? manifest.timeout ?? TASK_DEFAULTS.timeoutMs),
    token: 'test',
    traceparent: `00-${traceId}-${traceId.slice(16)}-01`,
  };
}

/** The JSON Schema checks, which the supervisor makes around a real attempt. */
function mismatch(manifest: Manifest, side: 'input' | 'output', json: string): Outcome | undefined {
  const compile = side === 'input' ? compileSchema : compileOutputSchema;
  const issues = compile(manifest[side])(JSON.parse(json), side);
  return issues.length > 0 ? failure(`invalid_${side}`, describeIssues(issues), false) : undefined;
}

async function tryOnce(
  agent: LoadedAgent,
  assignment: Assignment,
  events: AgentEvent[],
  signal?: AbortSignal,
): Promise<Outcome> {
  const refused = mismatch(agent.manifest, 'input', assignment.input);
  if (refused) return refused;

  const attempt = new Attempt(assignment);
  const cancel = () => attempt.abort();
  if (signal?.aborted) cancel();
  signal?.addEventListener('abort', cancel);
  const { outcome } = await attempt.run(agent, (event) => events.push(event));
  signal?.removeEventListener('abort', cancel);
  return (outcome.kind === 'succeeded' && mismatch(agent.manifest, 'output', outcome.output)) || outcome;
}

function summarise<Output>(outcome: Outcome, eventsByAttempt: AgentEvent[][]): Trial<Output> {
  const error = outcome.kind === 'failed' ? outcome.error : null;
  const unsuccessful = error?.code === 'cancelled' ? 'cancelled' : 'failed';
  const events = eventsByAttempt.flat();
  return {
    state: outcome.kind === 'succeeded' ? 'succeeded' : unsuccessful,
    output: outcome.kind === 'succeeded' ? (JSON.parse(outcome.output) as Output) : null,
    error,
    attempts: eventsByAttempt.length,
    events,
    logs: events.flatMap((event) => (event.type === 'log' ? event.message : [])),
    text: (eventsByAttempt.at(-1) ?? []).map((event) => (event.type === 'text' ? event.text : '')).join(''),
  };
}

async function tryUntilFinal<Output>(agent: LoadedAgent, options: TrialOptions): Promise<Trial<Output>> {
  const { manifest } = agent;
  const allowed = options.attempts ?? manifest.retry?.attempts ?? TASK_DEFAULTS.attempts;
  const id = randomUUID();
  const eventsByAttempt: AgentEvent[][] = [];
  for (let attempt = 1; ; attempt++) {
    const events: AgentEvent[] = [];
    eventsByAttempt.push(events);
    const outcome = await tryOnce(
      agent,
      assignmentFor(manifest, id, attempt, options),
      events,
      options.signal,
    );
    const triesAgain = outcome.kind === 'failed' && outcome.retryable && attempt < allowed;
    if (!triesAgain) return summarise(outcome, eventsByAttempt);
  }
}

/**
 * Runs one task on the real executor, in this process and with no supervisor or sandbox: `start`, the attempts,
 * then `stop`. A task that fails is a result; a wrong definition, or a hook that throws, is thrown.
 */
export async function tryAgent<Input, Output>(
  definition: AgentDefinition<Input, Output>,
  options: TrialOptions = {},
): Promise<Trial<Output>> {
  const agent: LoadedAgent = {
    manifest: manifestOf(definition),
    condition: () => ALWAYS_HEALTHY,
    run: async (assignment, { signal, onEvent }) => ({
      outcome: await execute(definition, assignment, { signal, reporter: new Reporter(onEvent) }),
    }),
  };

  const life = new Life(definition);
  try {
    throwIf(await life.start(options.client ?? createClient({ retryFor: 0 })));
    const trial = await tryUntilFinal<Output>(agent, options);
    throwIf(await life.stop());
    return trial;
  } finally {
    await life.stop();
  }
}

function throwIf(problem: string | null): void {
  if (problem) throw new Error(problem);
}
