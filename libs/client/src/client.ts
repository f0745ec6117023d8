import { randomUUID } from 'node:crypto';
import type {
  Agent,
  Attempt,
  BatchItem,
  Page,
  Task,
  TaskEvent,
  TaskRequest,
  TaskState,
  Worker,
} from '#protocol';
import { DEFAULT_URL } from '#protocol/defaults';
import { isFinal } from '#protocol/states';
import { TaskFailedError } from './errors.js';
import { followEvents } from './event-stream.js';
import { type Call, Transport } from './transport.js';

export interface ClientOptions {
  /** Defaults to `GODMODE_URL`, then to http://127.0.0.1:4700. */
  url?: string;
  /** Defaults to `GODMODE_KEY`. */
  key?: string;
  tenant?: string;
  /** For how many milliseconds a call is tried again while the supervisor is away. Defaults to 30,000. */
  retryFor?: number;
}

export interface CallOptions {
  tenant?: string;
  signal?: AbortSignal;
}

export interface SubmitOptions extends CallOptions {
  /** Give your own to stay safe across restarts of your program. Retries within a call are always safe. */
  idempotencyKey?: string;
  traceparent?: string;
}

export interface PageOptions extends CallOptions {
  limit?: number;
  cursor?: string;
}

export interface TaskFilter extends PageOptions {
  state?: TaskState | TaskState[];
  agent?: string;
  rootId?: string;
  parentId?: string;
  labels?: Record<string, string>;
}

export interface EventOptions extends CallOptions {
  /** The `id` of the last event that you have. */
  cursor?: string;
  /** False ends at the present instead of at the task's end. */
  follow?: boolean;
}

const WAIT_SECONDS = 25;

const taskPath = (id: string, rest = '') => `/v1/tasks/${encodeURIComponent(id)}${rest}`;
const agentPath = (name: string, rest = '') => `/v1/agents/${encodeURIComponent(name)}${rest}`;

export class Client {
  private readonly transport: Transport;
  private readonly tenant: string | undefined;

  constructor(options: ClientOptions = {}) {
    this.tenant = options.tenant;
    this.transport = new Transport({
      url: options.url ?? (process.env.GODMODE_URL || DEFAULT_URL),
      key: options.key ?? process.env.GODMODE_KEY,
      retryFor: options.retryFor ?? 30_000,
    });
  }

  /** Resolves once the task is stored. */
  submit<Output = unknown>(request: TaskRequest, options: SubmitOptions = {}): Promise<Task<Output>> {
    return this.call(this.submission('/v1/tasks', request, options), options);
  }

  /** Up to 1,000 tasks, all or none. */
  async submitBatch(tasks: BatchItem[], options: SubmitOptions = {}): Promise<Task[]> {
    const { items } = await this.call<{ items: Task[] }>(
      this.submission('/v1/tasks/batch', { tasks }, options),
      options,
    );
    return items;
  }

  /** Submits a task and gives its output. Throws `TaskFailedError` if it fails or is cancelled. */
  async run<Output = unknown>(request: TaskRequest, options: SubmitOptions = {}): Promise<Output> {
    const call = { ...this.submission('/v1/tasks', request, options), wait: WAIT_SECONDS };
    let task = await this.call<Task<Output>>(call, options);
    if (!isFinal(task.state)) task = await this.wait(task.id, { ...options, tenant: task.tenant });
    if (task.state !== 'succeeded') throw new TaskFailedError(task);
    return task.output as Output;
  }

  get<Output = unknown>(id: string, options: CallOptions = {}): Promise<Task<Output>> {
    return this.call({ path: taskPath(id) }, options);
  }

  /** Resolves with the task once it has ended, however it ended. */
  async wait<Output = unknown>(id: string, options: CallOptions = {}): Promise<Task<Output>> {
    for (;;) {
      const task = await this.call<Task<Output>>({ path: taskPath(id), wait: WAIT_SECONDS }, options);
      if (isFinal(task.state)) return task;
    }
  }

  /** Newest first. */
  list(filter: TaskFilter = {}): Promise<Page<Task>> {
    const { state, agent, rootId, parentId, labels = {}, limit, cursor } = filter;
    const label = Object.entries(labels).map(([name, value]) => `${name}=${value}`);
    return this.call(
      { path: '/v1/tasks', query: { state, agent, rootId, parentId, label, limit, cursor } },
      filter,
    );
  }

  attempts(id: string, options: PageOptions = {}): Promise<Page<Attempt>> {
    return this.page(taskPath(id, '/attempts'), options);
  }

  /** Each event once and in order, until the task ends, across broken connections and restarts. */
  events(id: string, options: EventOptions = {}): AsyncGenerator<TaskEvent> {
    const call = this.scoped({ path: taskPath(id, '/events') }, options);
    return followEvents(this.transport, call, { cursor: options.cursor, follow: options.follow ?? true });
  }

  cancel(id: string, options: CallOptions = {}): Promise<Task> {
    return this.call({ method: 'POST', path: taskPath(id, '/cancel') }, options);
  }

  /** Reopens a failed or cancelled task. It is sent once only, since a repeat could reopen the task again. */
  retry(id: string, options: CallOptions = {}): Promise<Task> {
    return this.call({ method: 'POST', path: taskPath(id, '/retry'), once: true }, options);
  }

  agents(options: PageOptions = {}): Promise<Page<Agent>> {
    return this.page('/v1/agents', options);
  }

  agent(name: string, options: CallOptions = {}): Promise<Agent> {
    return this.call({ path: agentPath(name) }, options);
  }

  pause(name: string, options: CallOptions = {}): Promise<Agent> {
    return this.call({ method: 'POST', path: agentPath(name, '/pause') }, options);
  }

  resume(name: string, options: CallOptions = {}): Promise<Agent> {
    return this.call({ method: 'POST', path: agentPath(name, '/resume') }, options);
  }

  workers({ limit, cursor, signal }: Omit<PageOptions, 'tenant'> = {}): Promise<Page<Worker>> {
    return this.transport.json({ path: '/v1/workers', query: { limit, cursor }, signal });
  }

  private submission(path: string, body: unknown, { idempotencyKey, traceparent }: SubmitOptions): Call {
    // A header holds only ASCII, and the supervisor strips one pair of quotes.
    const key = `"${(idempotencyKey ?? randomUUID()).replace(/[^ -~]+/g, encodeURIComponent)}"`;
    return { method: 'POST', path, body, headers: { 'idempotency-key': key, traceparent } };
  }

  private page<Item>(path: string, options: PageOptions): Promise<Page<Item>> {
    return this.call({ path, query: { limit: options.limit, cursor: options.cursor } }, options);
  }

  private call<Answer>(call: Call, options: CallOptions): Promise<Answer> {
    return this.transport.json(this.scoped(call, options));
  }

  private scoped(call: Call, { tenant = this.tenant, signal }: CallOptions): Call {
    return { ...call, query: { ...call.query, tenant }, signal };
  }
}

export function createClient(options?: ClientOptions): Client {
  return new Client(options);
}
