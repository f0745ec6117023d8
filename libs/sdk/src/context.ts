import type { Readable } from 'node:stream';
import type { ArtifactBody, ArtifactOptions } from '#client';
import type { Artifact, SignalResult, TaskInfo } from '#protocol';
import { type AttemptRuntime, RUNTIME } from './attempt-runtime.js';
import { approve, type Approve, type SignalOptions, waitFor } from './checked-waits.js';
import { type Call, type Detach, type MapCall, startChild, startMap } from './child-calls.js';
import type { Continuation } from './continuation.js';
import type { Duration } from './duration.js';
import type { StepOptions, StepWork } from './journal/step-options.js';
import type { LlmRequest, LlmResult } from './llm/request.js';
import { memoryOf } from './memory/agent-memory.js';
import type { AgentMemory } from './memory/types.js';
import { createPeerContext, type PeerContext } from './peers/peer-context.js';
import type { NameIfChanged, Recorded } from './values/recorded.js';

/** The result's type is `Recorded<Value>` where that differs from `Value`. */
export interface Step {
  <Value>(
    name: NameIfChanged<Value>,
    work: StepWork<Value>,
    options?: StepOptions<NoInfer<Recorded<Value>>>,
  ): Promise<Recorded<Value>>;
  <Value>(name: string, work: StepWork<Value>, options?: StepOptions<NoInfer<Value>>): Promise<Value>;
}

export interface Artifacts {
  /** Stores a file of up to 100 MB with the task. It is a step, unless it is called inside one. */
  put(name: string, body: ArtifactBody, options?: ArtifactOptions): Promise<Artifact>;
  /** Streams a file of this task, or of another in its tree. */
  get(name: string, options?: { taskId?: string }): Promise<Readable>;
}

/** What a handler gets besides its input. Each step's name must be unique within its task. `Input` is what its schema takes. */
export interface Context<Input = unknown> extends PeerContext {
  readonly task: TaskInfo;
  /** Aborts at a cancel, a timeout or a deadline. Pass it to whatever you wait for. */
  readonly signal: AbortSignal;
  /** An API key for the task's tenant, which expires when this attempt ends. */
  readonly token: string;
  /** In a graph, the outputs of the nodes in `after`, by name. */
  readonly inputs: Record<string, unknown>;
  /** The present value of one of the tenant's credentials. It is no step, and the value is never stored or logged. */
  readonly credential: (name: string) => Promise<string>;
  readonly artifacts: Artifacts;
  readonly memory: AgentMemory;
  readonly log: (message: string, fields?: Record<string, unknown>) => void;
  /** `fraction` is from 0 to 1. */
  readonly progress: (fraction: number, note?: string) => void;
  /** Streams text to whoever follows the task. */
  readonly emit: (text: string) => void;

  /** Runs `work` and records its result. Later attempts get that result without running it. */
  readonly step: Step;
  /** True, unless the task had passed this point before the patch was in the code. It lets one version serve both. */
  readonly patch: (name: string) => Promise<boolean>;
  /** Runs a child task and gives its output, or throws `ChildFailedError`. */
  readonly call: Call;
  /** Runs child tasks, and gives how each ended, in order. */
  readonly map: MapCall;
  /** Starts a task that outlives this one, and gives its id. */
  readonly detach: Detach;
  /** Return it from a root's handler. The task succeeds, and a successor with an empty record takes its place. */
  // A method's type, so that any agent's context is a plain `Context` too.
  readonly continueWith: { method(input: Input): Promise<never> }['method'];
  readonly sleep: (name: string, duration: Duration) => Promise<void>;
  /** Waits for the signal of this name. One that was sent earlier is kept. */
  readonly waitFor: <Value = unknown>(
    name: string,
    options?: SignalOptions<Value>,
  ) => Promise<SignalResult<Value>>;
  /** Waits for a person, who may edit `data`. With no `schema`, an edit keeps each field's JSON type. */
  readonly approve: Approve;
  /** Asks a model, and runs the tools that it calls. Each model call and each tool call is a step. */
  readonly llm: <Result = null>(name: string, request: LlmRequest<Result>) => Promise<LlmResult<Result>>;
}

export function createContext(
  runtime: AttemptRuntime,
  continuation: Continuation,
): Context & { [RUNTIME]: AttemptRuntime } {
  const { assignment, record, signal, reporter, steps, openClient } = runtime;
  const { task, inputs = [] } = record;
  return {
    [RUNTIME]: runtime,
    task,
    token: assignment.token,
    signal,
    inputs: Object.fromEntries(inputs.map(({ name, output }) => [name, JSON.parse(output)])),
    credential: (name) => runtime.credentials.read(runtime, name),
    log: reporter.log,
    progress: reporter.progress,
    emit: reporter.emit,
    step: <Value>(name: string, work: StepWork<Value>, options?: StepOptions<Value>) =>
      steps.refuseRepeat(name) ?? steps.run(name, work, options),
    patch: (name) => steps.patch(name),
    call: startChild(steps, 'call'),
    map: startMap(steps),
    detach: startChild(steps, 'detach'),
    continueWith: (input) => continuation.request(input, steps.current?.name),
    sleep: (name, duration) => steps.wait('sleep', name, { duration }),
    waitFor: (name, options) => steps.watchSignal(name, waitFor(steps, name, options)),
    approve: (name: string, request?: object) => approve(steps, name, request),
    async llm(name, request) {
      // Loaded on demand, since a runner starts for every attempt and many need no model.
      const { runConversation } = await steps.withoutParking(import('./llm/conversation.js'));
      return runConversation(runtime, name, request);
    },
    memory: memoryOf(runtime),
    artifacts: {
      put: (name, body, options) =>
        steps.run(`artifact ${name}`, async () =>
          (await openClient()).putArtifact(assignment.task.id, name, body, { signal, ...options }),
        ),
      get: async (name, { taskId = task.id } = {}) =>
        (await openClient()).getArtifact(taskId, name, { signal }),
    },
    // The spread comes last: V8 builds a new hidden class for each field that follows one, in every attempt.
    ...createPeerContext(runtime),
  };
}
