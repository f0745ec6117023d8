import type { Readable } from 'node:stream';
import type {
  Agent,
  Approval,
  Artifact,
  Attempt,
  AuditEntry,
  AuditFilter,
  BatchItem,
  Decision,
  ForkRequest,
  GraphRequest,
  Identity,
  ImageAgentInput,
  MapResult,
  Page,
  Schedule,
  ScheduleRequest,
  Step,
  Task,
  TaskEvent,
  TaskRequest,
  TreeNode,
  Worker,
} from '#protocol';
import { DEFAULT_URL } from '#protocol/defaults';
import { isFinal } from '#protocol/states';
import { Board } from './board.js';
import { Budgets } from './budgets.js';
import { Channels } from './channels.js';
import { Claims } from './claims.js';
import { TaskFailedError } from './errors.js';
import { followEvents } from './event-stream.js';
import { Insight } from './insight.js';
import { Keys } from './keys.js';
import { Memories } from './memories.js';
import { Models } from './models.js';
import type {
  ArtifactBody,
  ArtifactOptions,
  CallOptions,
  ClientOptions,
  EventOptions,
  PageOptions,
  SubmitOptions,
  TaskFilter,
} from './options.js';
import { Privacy } from './privacy.js';
import { Rooms } from './rooms.js';
import { Routes, submission } from './routes.js';
import { type Call, type Query, Transport } from './transport.js';
import { Webhooks } from './webhooks.js';

const WAIT_SECONDS = 25;

const taskPath = (id: string, rest = '') => `/v1/tasks/${encodeURIComponent(id)}${rest}`;
const agentPath = (name: string, rest = '') => `/v1/agents/${encodeURIComponent(name)}${rest}`;
const schedulePath = (name: string) => `/v1/schedules/${encodeURIComponent(name)}`;
const artifactPath = (id: string, name: string) => taskPath(id, `/artifacts/${encodeURIComponent(name)}`);

function queryOf({ state, agent, rootId, parentId, roots, labels = {} }: TaskFilter): Query {
  return {
    state,
    agent,
    rootId,
    parentId,
    roots: roots || undefined,
    label: Object.entries(labels).map(([name, value]) => `${name}=${value}`),
  };
}

export class Client {
  readonly board: Board;
  readonly channels: Channels;
  readonly claims: Claims;
  readonly keys: Keys;
  readonly budgets: Budgets;
  readonly insight: Insight;
  readonly models: Models;
  readonly memories: Memories;
  readonly privacy: Privacy;
  readonly rooms: Rooms;
  readonly webhooks: Webhooks;
  private readonly transport: Transport;
  private readonly routes: Routes;

  constructor(options: ClientOptions = {}) {
    // A browser has no environment, and needs no key: it sends the cookie that it got at sign-in.
    const env = typeof process === 'undefined' ? {} : process.env;
    this.transport = new Transport({
      url: options.url ?? (env.GODMODE_URL || DEFAULT_URL),
      key: options.key ?? env.GODMODE_KEY,
      retryFor: options.retryFor ?? 30_000,
    });
    this.routes = new Routes(this.transport, options.tenant);
    this.webhooks = new Webhooks(this.routes);
    this.board = new Board(this.routes);
    this.channels = new Channels(this.routes);
    this.claims = new Claims(this.routes);
    this.keys = new Keys(this.routes);
    this.budgets = new Budgets(this.routes);
    this.insight = new Insight(this.routes);
    this.models = new Models(this.routes);
    this.memories = new Memories(this.routes);
    this.privacy = new Privacy(this.routes);
    this.rooms = new Rooms(this.routes);
  }

  /** What this client's key may do. */
  me(options: CallOptions = {}): Promise<Identity> {
    return this.routes.call({ path: '/v1/me' }, options);
  }

  /** Who did what, newest first. */
  audit(options: AuditFilter & PageOptions = {}): Promise<Page<AuditEntry>> {
    const { action, actor, target, limit, cursor } = options;
    return this.routes.call({ path: '/v1/audit', query: { action, actor, target, limit, cursor } }, options);
  }

  /** Resolves once the task is stored. */
  submit<Output = unknown>(request: TaskRequest, options: SubmitOptions = {}): Promise<Task<Output>> {
    return this.routes.call(submission('/v1/tasks', request, options), options);
  }

  /** Up to 1,000 tasks, all or none. */
  async submitBatch(tasks: BatchItem[], options: SubmitOptions = {}): Promise<Task[]> {
    const { items } = await this.routes.call<{ items: Task[] }>(
      submission('/v1/tasks/batch', { tasks }, options),
      options,
    );
    return items;
  }

  /** Gives the graph's root, whose output will be each node's output by name. */
  submitGraph(graph: GraphRequest, options: SubmitOptions = {}): Promise<Task<Record<string, unknown>>> {
    return this.routes.call(submission('/v1/graphs', graph, options), options);
  }

  /** Starts a new root that keeps the task's steps before `fromStep`. */
  fork(id: string, request: ForkRequest, options: SubmitOptions = {}): Promise<Task> {
    return this.routes.call(submission(taskPath(id, '/fork'), request, options), options);
  }

  /** Submits a task and gives its output. Throws `TaskFailedError` if it fails or is cancelled. */
  async run<Output = unknown>(request: TaskRequest, options: SubmitOptions = {}): Promise<Output> {
    const call = { ...submission('/v1/tasks', request, options), wait: WAIT_SECONDS };
    let task = await this.routes.call<Task<Output>>(call, options);
    if (!isFinal(task.state)) task = await this.wait(task.id, { ...options, tenant: task.tenant });
    if (task.state !== 'succeeded') throw new TaskFailedError(task);
    return task.output as Output;
  }

  get<Output = unknown>(id: string, options: CallOptions = {}): Promise<Task<Output>> {
    return this.routes.call({ path: taskPath(id) }, options);
  }

  /** Resolves with the task once it has ended, however it ended. */
  async wait<Output = unknown>(id: string, options: CallOptions = {}): Promise<Task<Output>> {
    for (;;) {
      const task = await this.routes.call<Task<Output>>({ path: taskPath(id), wait: WAIT_SECONDS }, options);
      if (isFinal(task.state)) return task;
    }
  }

  /** Newest first. */
  list(filter: TaskFilter & PageOptions = {}): Promise<Page<Task>> {
    const { limit, cursor } = filter;
    return this.routes.call({ path: '/v1/tasks', query: { ...queryOf(filter), limit, cursor } }, filter);
  }

  /** As `list`, without their payloads. */
  outlines(filter: TaskFilter & PageOptions = {}): Promise<Page<TreeNode>> {
    const { limit, cursor } = filter;
    const query = { ...queryOf(filter), limit, cursor, payloads: false };
    return this.routes.call({ path: '/v1/tasks', query }, filter);
  }

  /** The task and its descendants, oldest first, without their payloads. */
  tree(id: string, options: PageOptions = {}): Promise<Page<TreeNode>> {
    return this.routes.page(taskPath(id, '/tree'), options);
  }

  steps(id: string, options: PageOptions = {}): Promise<Page<Step>> {
    return this.routes.page(taskPath(id, '/steps'), options);
  }

  step(id: string, name: string, options: CallOptions = {}): Promise<Step> {
    return this.routes.call({ path: taskPath(id, `/steps/${encodeURIComponent(name)}`) }, options);
  }

  /** What a map gave its handler, in order, however large. */
  mapResults(id: string, name: string, options: PageOptions = {}): Promise<Page<MapResult>> {
    return this.routes.page(taskPath(id, `/steps/${encodeURIComponent(name)}/results`), options);
  }

  attempts(id: string, options: PageOptions = {}): Promise<Page<Attempt>> {
    return this.routes.page(taskPath(id, '/attempts'), options);
  }

  /** Each event once and in order, until the task ends, across broken connections and restarts. */
  events(id: string, options: EventOptions = {}): AsyncGenerator<TaskEvent> {
    const call = this.routes.scoped({ path: taskPath(id, '/events') }, options);
    return followEvents(this.transport, call, { cursor: options.cursor, follow: options.follow ?? true });
  }

  cancel(id: string, options: CallOptions = {}): Promise<Task> {
    return this.routes.call({ method: 'POST', path: taskPath(id, '/cancel') }, options);
  }

  /** Reopens a failed or cancelled task. It is sent once only, since a repeat could reopen the task again. */
  retry(id: string, options: CallOptions = {}): Promise<Task> {
    return this.routes.call({ method: 'POST', path: taskPath(id, '/retry'), once: true }, options);
  }

  /** Deletes a root that has ended, with its tree, payloads and artifacts. */
  delete(id: string, options: CallOptions = {}): Promise<void> {
    return this.routes.call({ method: 'DELETE', path: taskPath(id), isSlow: true }, options);
  }

  /** Gives the number of tasks that it cancelled. The filter must not be empty. */
  cancelAll(filter: TaskFilter): Promise<number> {
    return this.bulk('cancel', filter);
  }

  /** Gives the number of roots that it reopened. */
  retryAll(filter: TaskFilter): Promise<number> {
    return this.bulk('retry', filter);
  }

  /** Ends the task's `waitFor` of this name, or is kept until it gets there. */
  async signal(id: string, name: string, value: unknown = null, options: CallOptions = {}): Promise<void> {
    const path = taskPath(id, `/signals/${encodeURIComponent(name)}`);
    await this.routes.call({ method: 'POST', path, body: value }, options);
  }

  /** Those that are pending, oldest first. */
  approvals(options: PageOptions = {}): Promise<Page<Approval>> {
    return this.routes.page('/v1/approvals', options);
  }

  approval(id: string, options: CallOptions = {}): Promise<Approval> {
    return this.routes.call({ path: `/v1/approvals/${encodeURIComponent(id)}` }, options);
  }

  /** It is sent once only, since a second decision is refused. */
  async decide(approvalId: string, decision: Decision, options: CallOptions = {}): Promise<void> {
    const path = `/v1/approvals/${encodeURIComponent(approvalId)}`;
    await this.routes.call({ method: 'POST', path, body: decision, once: true }, options);
  }

  artifacts(id: string, options: PageOptions = {}): Promise<Page<Artifact>> {
    return this.routes.page(taskPath(id, '/artifacts'), options);
  }

  getArtifact(id: string, name: string, options: CallOptions = {}): Promise<Readable> {
    return this.transport.download(this.routes.scoped({ path: artifactPath(id, name) }, options));
  }

  /** Only the task's running attempt may, with its token. */
  putArtifact(
    id: string,
    name: string,
    bytes: ArtifactBody,
    options: ArtifactOptions = {},
  ): Promise<Artifact> {
    const headers = { 'content-type': options.contentType ?? 'application/octet-stream' };
    const once = typeof bytes !== 'string' && !(bytes instanceof Uint8Array);
    return this.routes.call(
      { method: 'PUT', path: artifactPath(id, name), headers, bytes, once, isSlow: true },
      options,
    );
  }

  schedules(options: PageOptions = {}): Promise<Page<Schedule>> {
    return this.routes.page('/v1/schedules', options);
  }

  schedule(name: string, options: CallOptions = {}): Promise<Schedule> {
    return this.routes.call({ path: schedulePath(name) }, options);
  }

  putSchedule(name: string, schedule: ScheduleRequest, options: CallOptions = {}): Promise<Schedule> {
    return this.routes.call({ method: 'PUT', path: schedulePath(name), body: schedule }, options);
  }

  deleteSchedule(name: string, options: CallOptions = {}): Promise<void> {
    return this.routes.call({ method: 'DELETE', path: schedulePath(name) }, options);
  }

  agents(options: PageOptions = {}): Promise<Page<Agent>> {
    return this.routes.page('/v1/agents', options);
  }

  agent(name: string, options: CallOptions = {}): Promise<Agent> {
    return this.routes.call({ path: agentPath(name) }, options);
  }

  /** Registers an agent that runs as a Kubernetes Job from any image. */
  putAgent(name: string, agent: ImageAgentInput, options: CallOptions = {}): Promise<Agent> {
    return this.routes.call({ method: 'PUT', path: agentPath(name), body: agent }, options);
  }

  deleteAgent(name: string, options: CallOptions = {}): Promise<void> {
    return this.routes.call({ method: 'DELETE', path: agentPath(name) }, options);
  }

  pause(name: string, options: CallOptions = {}): Promise<Agent> {
    return this.routes.call({ method: 'POST', path: agentPath(name, '/pause') }, options);
  }

  resume(name: string, options: CallOptions = {}): Promise<Agent> {
    return this.routes.call({ method: 'POST', path: agentPath(name, '/resume') }, options);
  }

  workers({ limit, cursor, signal }: Omit<PageOptions, 'tenant'> = {}): Promise<Page<Worker>> {
    return this.transport.json({ path: '/v1/workers', query: { limit, cursor }, signal });
  }

  private async bulk(action: 'cancel' | 'retry', filter: TaskFilter): Promise<number> {
    const body = { filter: { ...queryOf(filter), tenant: filter.tenant } };
    const call: Call = { method: 'POST', path: `/v1/tasks/${action}`, body, once: true, isSlow: true };
    return (await this.routes.call<{ count: number }>(call, filter)).count;
  }
}

export function createClient(options?: ClientOptions): Client {
  return new Client(options);
}
