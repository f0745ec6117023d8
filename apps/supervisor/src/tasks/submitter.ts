import { Injectable } from '@nestjs/common';
import { SpanKind } from '@opentelemetry/api';
import { stringify as stableJson } from 'safe-stable-stringify';
import { v7 as uuidv7 } from 'uuid';
import { Refusal, type Submission, type Task, TASK_DEFAULTS } from '#protocol';
import { closeSpan, type OpenSpan, openSpan, queueSpan } from '#telemetry';
import { Metrics } from '../metrics/index.js';
import { Queues } from '../queue/index.js';
import { type Route, Router } from '../routing/index.js';
import { Codec, isDuplicate } from '../storage/index.js';
import { deliveryOf, type TaskRow } from './task.entity.js';
import { TaskReads } from './task-reads.js';
import { TaskViews } from './task-views.js';
import { type NewTask, TaskWrites } from './task-writes.js';

/** A request for one task, with its tenant settled. */
export interface Order extends Submission {
  tenant: string;
  /** Where it stands in the body, for messages: '' or 'tasks[3].'. */
  place: string;
  /** Set when its idempotency key comes from its batch's, which must not serve a longer or shorter batch. */
  batchSize?: number;
}

export interface Submitted {
  task: Task;
  /** It was made by an earlier request with the same idempotency key. */
  replayed: boolean;
}

/** An order on its way: its task's id is new, or that of the task that already has its key. */
interface Entry extends Order {
  input: unknown;
  id: string;
  isNew: boolean;
  fingerprint?: string;
}

function mismatch({ idempotencyKey, place }: Order): Refusal {
  const key = `${place && `${place}idempotencyKey: `}The idempotency key ${JSON.stringify(idempotencyKey)}`;
  return new Refusal('idempotency_mismatch', `${key} was already used for a different task. Use a new key.`);
}

/** A task's setting overrides its agent's, which overrides the default. */
function rowFor(entry: Entry, { manifest, why }: Route, traceparent: string): Omit<TaskRow, 'createdAt'> {
  return {
    id: entry.id,
    rootId: entry.id,
    parentId: null,
    tenant: entry.tenant,
    agent: manifest.name,
    mode: manifest.mode,
    routing: why,
    labels: entry.labels ?? {},
    traceparent,
    state: 'queued',
    priority: entry.priority ?? 0,
    attempt: 0,
    delivery: 1,
    failures: 0,
    losses: 0,
    maxAttempts: entry.retry?.attempts ?? manifest.retry?.attempts ?? TASK_DEFAULTS.attempts,
    backoffMs: entry.retry?.backoff ?? manifest.retry?.backoff ?? TASK_DEFAULTS.backoffMs,
    timeoutMs: entry.timeout ?? manifest.timeout ?? TASK_DEFAULTS.timeoutMs,
    deadlineMs: entry.deadline ?? manifest.deadline ?? null,
    workerId: null,
    startedAt: null,
    finishedAt: null,
  };
}

/** Accepts tasks, all or none. Once it has answered, they are in Postgres. */
@Injectable()
export class Submitter {
  constructor(
    private readonly router: Router,
    private readonly reads: TaskReads,
    private readonly writes: TaskWrites,
    private readonly views: TaskViews,
    private readonly queues: Queues,
    private readonly codec: Codec,
    private readonly metrics: Metrics,
  ) {}

  async submit(orders: Order[], traceparent: string | undefined): Promise<Submitted[]> {
    const entries = await this.identify(orders);
    const fresh = entries.filter(({ isNew }) => isNew);
    let created: Map<string, Task>;
    try {
      created = await this.create(fresh, traceparent);
    } catch (error) {
      // Another request took one of the keys meanwhile. Looking again finds its task.
      if (isDuplicate(error)) return this.submit(orders, traceparent);
      throw error;
    }
    return Promise.all(
      entries.map(async ({ id, tenant }) => {
        const task = created.get(id);
        return task ? { task, replayed: false } : { task: await this.views.read(id, tenant), replayed: true };
      }),
    );
  }

  private async identify(orders: Order[]): Promise<Entry[]> {
    const stored = await Promise.all(
      orders.map(async ({ tenant, idempotencyKey: key }) =>
        key ? this.reads.usedKey({ tenant, key }) : undefined,
      ),
    );
    const takenHere = new Map<string, { taskId: string; fingerprint: string }>();

    return orders.map((order, index) => {
      const input = order.input === undefined ? {} : order.input;
      const entry: Entry = { ...order, input, id: uuidv7(), isNew: true };
      if (!order.idempotencyKey) return entry;

      const fingerprint = this.fingerprintOf(entry);
      const name = `${order.tenant}\0${order.idempotencyKey}`;
      const earlier = stored[index] ?? takenHere.get(name);
      if (earlier && earlier.fingerprint !== fingerprint) throw mismatch(order);
      if (earlier) return { ...entry, id: earlier.taskId, isNew: false };
      takenHere.set(name, { taskId: entry.id, fingerprint });
      return { ...entry, fingerprint };
    });
  }

  /** The same for the same request, whatever its spacing or key order. It is keyed, so it reveals no input. */
  private fingerprintOf(entry: Entry): string {
    const { agent, needs, input, labels, priority, timeout, deadline, retry, delay, batchSize } = entry;
    const request = { agent, needs, input, labels, priority, timeout, deadline, retry, delay, batchSize };
    return this.codec.sign('idempotency', stableJson(request));
  }

  private async create(entries: Entry[], parent: string | undefined): Promise<Map<string, Task>> {
    const spans: OpenSpan[] = [];
    const tasks = (await this.router.route(entries)).map(([entry, route]): NewTask & { entry: Entry } => {
      const ids = { id: entry.id, agent: route.manifest.name, tenant: entry.tenant };
      const span = openSpan(queueSpan('send', ids), SpanKind.PRODUCER, parent);
      spans.push(span);
      return {
        entry,
        task: rowFor(entry, route, span.traceparent),
        input: JSON.stringify(entry.input),
        delayMs: entry.delay ?? 0,
        key: entry.idempotencyKey,
        fingerprint: entry.fingerprint,
      };
    });

    const createdAt = await this.writes.insert(tasks);
    if (!createdAt) return new Map();
    // Described before they are delivered, so that none is counted as filling the slot that it waits for.
    const views = tasks.map(({ task, entry, delayMs }) =>
      this.views.ofNew({ ...task, createdAt }, entry.input, delayMs),
    );
    await Promise.all(tasks.map((each) => this.deliver(each)));
    for (const span of spans) closeSpan(span);
    return new Map(views.map((view) => [view.id, view]));
  }

  private deliver({ task, delayMs }: NewTask): Promise<void> {
    this.metrics.taskSubmitted(task.agent);
    return this.queues.deliver(task.agent, {
      ...deliveryOf(task),
      priority: task.priority,
      resumed: false,
      delayMs,
    });
  }
}
