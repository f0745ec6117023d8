import { randomUUID } from 'node:crypto';
import {
  type AgentEvent,
  type AgentMessage,
  type Assignment,
  type ChatRequest,
  type Delivered,
  describeIssues,
  type Manifest,
  type Memory,
  type Outcome,
  type Submission,
  TASK_DEFAULTS,
  type TaskError,
  timeoutSchema,
} from '#protocol';
import { stringifyExactly } from '#util/json-values';
import { compileOutputSchema, compileSchema } from '#validation/schema-check';
import type { AttemptClient } from '../attempt-client.js';
import type { AgentDefinition } from '../definition.js';
import { execute } from '../executor.js';
import { failure } from '../failure.js';
import { manifestOf } from '../manifest.js';
import { handlerFor } from '../peers/handlers.js';
import { Reporter } from '../reporter.js';
import type { LoadedAgent } from '../worker/agent.js';
import { Attempt } from '../worker/attempt.js';
import { InMemoryArtifacts } from './in-memory-artifacts.js';
import { InMemoryPeers, type PeerOptions } from './in-memory-peers.js';
import { InMemorySteps } from './in-memory-steps.js';
import { Script, type ScriptOptions } from './script.js';
import { type MemoryScript, ScriptedMemory } from './scripted-memory.js';
import { ScriptedModel, type ScriptedReply } from './scripted-model.js';

export interface TaskOptions extends ScriptOptions, MemoryScript, PeerOptions {
  input?: unknown;
  /** In place of `input`: a message for `on`. */
  message?: Pick<Delivered, 'channel'> & Partial<Delivered>;
  /** What the model says, call by call. */
  replies?: ScriptedReply[];
  /** As in a graph. */
  inputs?: Record<string, unknown>;
  tenant?: string;
  labels?: Record<string, string>;
  /** Overrides the agent's own. */
  timeout?: number | string;
  /** How often to try; the agent's own `retry.attempts` by default. There is no backoff between them. */
  attempts?: number;
  /** Aborting it cancels the task. */
  signal?: AbortSignal;
}

export interface Trial<Output> {
  state: 'succeeded' | 'failed' | 'cancelled';
  /** As it comes back from JSON. */
  output: Output | null;
  error: TaskError | null;
  /** Each start or resume is one. */
  attempts: number;
  /** Of every attempt. */
  events: AgentEvent[];
  logs: string[];
  /** What was emitted, less what a retry has voided. */
  text: string;
  /** The result of each step, in the order in which they ended. */
  steps: Record<string, unknown>;
  /** The tasks that it asked for. */
  children: Submission[];
  /** What the model was asked, call by call. */
  requests: ChatRequest[];
  published: InMemoryPeers['published'];
  board: Record<string, unknown>;
  artifacts: Record<string, Buffer>;
  /** All that the agent remembers afterwards. */
  memories: Memory[];
}

/** The JSON Schema checks, which the supervisor makes around a real attempt. */
function mismatch(
  manifest: Pick<Manifest, 'input' | 'output'>,
  side: 'input' | 'output',
  json: string,
): Outcome | undefined {
  const compile = side === 'input' ? compileSchema : compileOutputSchema;
  const issues = compile(manifest[side])(JSON.parse(json), side);
  return issues.length > 0 ? failure(`invalid_${side}`, describeIssues(issues), false) : undefined;
}

/** Runs one task for `tryAgent`, in place of a supervisor. */
export class TrialRun {
  private readonly id = randomUUID();
  private readonly manifest: Manifest;
  private readonly script: Script;
  private readonly steps: InMemorySteps;
  private readonly artifacts = new InMemoryArtifacts();
  private readonly peers: InMemoryPeers;
  private readonly model: ScriptedModel;
  private readonly memory: ScriptedMemory;
  private readonly events: AgentEvent[] = [];
  private attempts = 0;
  private text = '';
  /** The text up to the last step, which a retry keeps. */
  private keptText = '';

  constructor(
    private readonly definition: AgentDefinition,
    private readonly options: TaskOptions,
  ) {
    this.manifest = manifestOf(definition);
    this.script = new Script(options);
    this.peers = new InMemoryPeers(this.manifest.name, options);
    this.model = new ScriptedModel(options.replies);
    this.memory = new ScriptedMemory(this.manifest, options);
    this.steps = new InMemorySteps(this.script);
  }

  async untilFinal<Output>(): Promise<Trial<Output>> {
    let triesLeft = this.options.attempts ?? this.manifest.retry?.attempts ?? TASK_DEFAULTS.attempts;
    for (;;) {
      const outcome = await this.tryOnce(this.nextAssignment());
      if (outcome.kind === 'parked') {
        this.keptText = this.text;
        await this.steps.wake();
      } else if (outcome.kind === 'diverged') {
        throw new Error(`The replay has diverged. ${outcome.message}`);
      } else if (outcome.kind === 'failed' && outcome.retryable && --triesLeft > 0) {
        this.text = this.keptText;
        this.steps.prepareRetry(outcome);
      } else {
        this.model.assertFits({ hasSucceeded: outcome.kind === 'succeeded' });
        if (outcome.kind === 'succeeded') this.script.assertAllUsed();
        return this.summarise(outcome);
      }
    }
  }

  private nextAssignment(): Assignment {
    const { id, manifest, options } = this;
    const message = options.message && { id, from: 'test', data: null, ...options.message };
    const { input = message ?? {}, inputs = {}, tenant = 'default', labels = {} } = options;
    const traceId = id.replaceAll('-', '');
    const { name: agent, mode } = manifest;
    return {
      task: {
        id,
        attempt: ++this.attempts,
        agent,
        mode,
        handler: message ? 'on' : 'run',
        tenant,
        labels,
        rootId: id,
        parentId: null,
        traceId,
        thread: options.thread,
        subject: options.subject,
      },
      input: stringifyExactly(input, 'input'),
      inputs: Object.entries(inputs).map(([name, output]) => ({
        name,
        output: stringifyExactly(output, `inputs.${name}`),
      })),
      steps: this.steps.records,
      stepsSeen: this.steps.seen,
      past: this.steps.past,
      timeoutMs: timeoutSchema.parse(options.timeout ?? manifest.timeout ?? TASK_DEFAULTS.timeoutMs),
      token: 'test',
      traceparent: `00-${traceId}-${traceId.slice(16)}-01`,
    };
  }

  private async tryOnce(assignment: Assignment): Promise<Outcome> {
    const schemas = assignment.task.handler === 'run' ? this.manifest : {};
    const refused = mismatch(schemas, 'input', assignment.input);
    if (refused) return refused;

    const { signal } = this.options;
    const attempt = new Attempt(assignment);
    const cancel = () => attempt.abort();
    if (signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel);
    const recorded: Promise<void>[] = [];
    const { outcome } = await attempt.run({ run: this.run }, (message) => {
      const done = this.handleMessage(message, attempt);
      done.catch(cancel);
      recorded.push(done);
    });
    signal?.removeEventListener('abort', cancel);
    await Promise.all(recorded);
    return (outcome.kind === 'succeeded' && mismatch(schemas, 'output', outcome.output)) || outcome;
  }

  private get client(): AttemptClient {
    const { artifacts } = this;
    return {
      putArtifact: (...given) => artifacts.putArtifact(...given),
      getArtifact: (taskId, name) => artifacts.getArtifact(taskId, name),
      mapResults: () => Promise.reject(new Error('The test kit keeps every map in its step.')),
      models: {
        chat: (...given) => this.model.chat(...given),
        list: () => Promise.resolve({ items: [], next: null }),
      },
      memories: this.memory,
      ...this.peers.client,
      agent: () => Promise.resolve({ description: '', input: null }),
    };
  }

  private readonly run: LoadedAgent['run'] = async (assignment, { signal, inbox, onMessage }) => {
    const openClient = () => Promise.resolve(this.client);
    const dependencies = { signal, inbox, openClient, reporter: new Reporter(onMessage) };
    return { outcome: await execute(handlerFor(this.definition, assignment), assignment, dependencies) };
  };

  private async handleMessage(message: AgentMessage, attempt: Attempt): Promise<void> {
    if (message.type === 'step' && !message.failed) this.keptText = this.text;
    if (message.type !== 'log' && message.type !== 'progress' && message.type !== 'text')
      return this.steps.record(message, attempt.inbox);
    if (message.type === 'text') this.text += message.text;
    this.events.push(message);
  }

  private summarise<Output>(outcome: Outcome): Trial<Output> {
    const error = outcome.kind === 'failed' ? outcome.error : null;
    const unsuccessful = error?.code === 'cancelled' ? 'cancelled' : 'failed';
    return {
      state: outcome.kind === 'succeeded' ? 'succeeded' : unsuccessful,
      output: outcome.kind === 'succeeded' ? (JSON.parse(outcome.output) as Output) : null,
      error,
      attempts: this.attempts,
      events: this.events,
      logs: this.events.flatMap((event) => (event.type === 'log' ? event.message : [])),
      text: this.text,
      steps: this.steps.results,
      children: this.script.children,
      requests: this.model.requests,
      published: this.peers.published,
      board: Object.fromEntries(this.peers.values),
      artifacts: Object.fromEntries(this.artifacts.files),
      memories: this.memory.all,
    };
  }
}
