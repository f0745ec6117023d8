import type { Readable } from 'node:stream';
import type { ArtifactBody, ArtifactOptions } from '#client';
import type {
  ApprovalResult,
  Artifact,
  Assignment,
  ChildResult,
  SignalResult,
  TaskInfo,
  TaskRequest,
} from '#protocol';
import type { StepContext, Steps } from './journal/steps.js';
import type { Reporter } from './reporter.js';

/** Milliseconds, or text such as "30s". */
export type Duration = number | string;

export interface Artifacts {
  /** Stores a file of up to 100 MB with the task. It is a step, unless it is called inside one. */
  put(name: string, body: ArtifactBody, options?: ArtifactOptions): Promise<Artifact>;
  /** Streams a file of this task, or of another in the tenant. */
  get(name: string, options?: { taskId?: string }): Promise<Readable>;
}

/** What a handler gets besides its input. Each step's name must be unique within its task. */
export interface Context {
  readonly task: TaskInfo;
  /** Aborts at a cancel, a timeout or a deadline. Pass it to whatever you wait for. */
  readonly signal: AbortSignal;
  /** An API key for the task's tenant, which dies with this attempt. */
  readonly token: string;
  /** In a graph, the outputs of the nodes in `after`, by name. */
  readonly inputs: Record<string, unknown>;
  readonly artifacts: Artifacts;
  readonly log: (message: string, fields?: Record<string, unknown>) => void;
  /** `fraction` is from 0 to 1. */
  readonly progress: (fraction: number, note?: string) => void;
  /** Streams text to whoever follows the task. */
  readonly emit: (text: string) => void;

  /** Runs `work` and records its result as JSON. Later attempts get that result without running it. */
  readonly step: <Value>(
    name: string,
    work: (context: StepContext) => Value | Promise<Value>,
  ) => Promise<Value>;
  /** Runs a child task and gives its output, or throws `ChildFailedError`. */
  readonly call: <Output = unknown>(name: string, task: TaskRequest) => Promise<Output>;
  /** Runs child tasks, and gives how each ended, in order. */
  readonly map: <Output = unknown>(
    name: string,
    tasks: TaskRequest[],
    options?: { concurrency?: number },
  ) => Promise<ChildResult<Output>[]>;
  /** Starts a task that outlives this one, and gives its id. */
  readonly detach: (name: string, task: TaskRequest) => Promise<string>;
  readonly sleep: (name: string, duration: Duration) => Promise<void>;
  /** Waits for the signal of this name. One that was sent earlier is kept. */
  readonly waitFor: <Value = unknown>(
    name: string,
    options?: { timeout?: Duration },
  ) => Promise<SignalResult<Value>>;
  /** Waits for a person, who may edit `data`. */
  readonly approve: <Data = unknown>(
    name: string,
    request?: { summary?: string; data?: Data; timeout?: Duration },
  ) => Promise<ApprovalResult<Data>>;
}

/** Where an attempt's files go: the supervisor, or the test kit's memory. */
export interface ArtifactStore {
  putArtifact(taskId: string, name: string, body: ArtifactBody, options?: ArtifactOptions): Promise<Artifact>;
  getArtifact(taskId: string, name: string, options?: { signal?: AbortSignal }): Promise<Readable>;
}

interface Parts {
  signal: AbortSignal;
  reporter: Reporter;
  steps: Steps;
  openStore: () => Promise<ArtifactStore>;
}

export function createContext({ task, token, inputs = [] }: Assignment, parts: Parts): Context {
  const { signal, reporter, steps, openStore } = parts;
  return {
    task,
    token,
    signal,
    inputs: Object.fromEntries(inputs.map(({ name, output }) => [name, JSON.parse(output)])),
    log: reporter.log,
    progress: reporter.progress,
    emit: reporter.emit,
    step: (name, work) => steps.run(name, work),
    call: (name, child) => steps.wait('call', name, { tasks: [child] }),
    map: (name, tasks, options) => steps.wait('map', name, { ...options, tasks }),
    detach: (name, child) => steps.wait('detach', name, { tasks: [child] }),
    sleep: (name, duration) => steps.wait('sleep', name, { duration }),
    waitFor: (name, options = {}) => steps.wait('signal', name, options),
    approve: (name, request = {}) => steps.wait('approval', name, request),
    artifacts: {
      put: (name, body, options) =>
        steps.run(`artifact ${name}`, async () =>
          (await openStore()).putArtifact(task.id, name, body, { signal, ...options }),
        ),
      get: async (name, { taskId = task.id } = {}) =>
        (await openStore()).getArtifact(taskId, name, { signal }),
    },
  };
}
