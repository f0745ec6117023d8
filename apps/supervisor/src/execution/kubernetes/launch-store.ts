import { Injectable } from '@nestjs/common';
import { SpanKind } from '@opentelemetry/api';
import { type JobAgent, Refusal } from '#protocol';
import { closeSpan, openSpan, queueSpan } from '#telemetry';
import type { Caller } from '../../access/index.js';
import { TASK_COLUMNS, type TaskRow, TaskWrites, updateLaunchedAttempts } from '../../engine/index.js';
import { Database, type JobRef, Hints, newId } from '../../platform/index.js';
import { LaunchRow } from './launch.entity.js';
import { jobName } from './names.js';

/** A launch whose attempt is running. */
export interface Launch extends Pick<LaunchRow, 'id' | 'name' | 'manifest' | 'traceparent'> {
  task: TaskRow;
}

export type AdmittedLaunch = Launch & { startedAt: Date };

/** A launch's current state. */
export interface LaunchStatus extends Omit<Launch, 'task'>, Pick<LaunchRow, 'created' | 'pod'> {
  /** Missing once the attempt has ended, and only the Job is left to be deleted. */
  task?: TaskRow;
  holdup: string | null;
  ageMs: number;
  /** Null until it has started. */
  runningMs: number | null;
}

export type LiveLaunch = LaunchStatus & Launch;

export const isLive = (status: LaunchStatus): status is LiveLaunch => status.task !== undefined;

export type LaunchOwner = Pick<LaunchRow, 'tenant' | 'agent'>;

/** How long after an attempt's own time limits Kubernetes and the WorkerReaper end it, if no launcher has. */
export const ABANDONED_AFTER_MS = 3_600_000;

const LOCK = { name: 'lock launches', text: `SELECT pg_advisory_xact_lock(hashtext('godmode.launches'))` };

// The table never has more rows than the limit on Jobs.
const OWNERS = { name: 'launch owners', text: 'SELECT tenant, agent FROM godmode.launches ORDER BY id' };

const INSERT = {
  name: 'insert launch',
  text: `
    WITH inserted AS (
      INSERT INTO godmode.launches (id, name, task_id, tenant, agent, manifest, traceparent, abandoned_at)
      VALUES ($1, $2, $3, $4, $5, $6, $7, now() + $8 * interval '1 ms') RETURNING id, task_id)
    ${updateLaunchedAttempts('inserted', 'worker_name = $2, holdup = $9')}`,
};

const msSince = (time: string) => `extract(epoch FROM now() - ${time})::float8 * 1000`;

type StatusRow = TaskRow & { launch: Omit<LaunchStatus, 'task' | 'manifest'>; manifest: JobAgent };

const STATUSES = {
  name: 'launch statuses',
  text: `
    SELECT ${TASK_COLUMNS}, manifest, json_build_object(
      'id', launch.id, 'name', name, 'traceparent', launch.traceparent, 'created', created, 'pod', pod,
      'holdup', (SELECT holdup FROM godmode.attempts WHERE task_id = task.id AND attempt = task.attempt),
      'ageMs', ${msSince('claimed_at')}, 'runningMs', ${msSince('launch.started_at')}) AS launch
    FROM godmode.launches launch LEFT JOIN godmode.tasks task ON task.id = launch.task_id`,
};

const STATUS = { name: 'launch status', text: `${STATUSES.text} WHERE launch.id = $1` };

function toStatus({ launch, manifest, ...task }: StatusRow): LaunchStatus {
  return { ...launch, manifest, task: task.workerId === launch.id ? task : undefined };
}

// The launch is locked first, so that a holdup is never written over the start of its attempt.
const SET_HOLDUP = {
  name: 'set launch holdup',
  text: `
    WITH waiting AS (SELECT id, task_id FROM godmode.launches WHERE id = $1 AND started_at IS NULL FOR UPDATE)
    ${updateLaunchedAttempts('waiting', 'holdup = $2')}`,
};

const START = {
  name: 'start launch',
  text: `
    WITH started AS (
      UPDATE godmode.launches
      SET started_at = coalesce(started_at, now()), pod = coalesce(pod, $2), process = coalesce(process, $3)
      WHERE id = $1 RETURNING id, task_id, pod, process, started_at),
    cleared AS (${updateLaunchedAttempts('started', 'holdup = NULL')})
    SELECT pod, process, started_at AS "startedAt" FROM started`,
};

const ALREADY_TAKEN = 'Another pod or process has already taken this attempt.';

export const FIRST_HOLDUP = 'Its Job is waiting for a pod.';

export interface LaunchLimits {
  limit: number;
  startTimeoutMs: number;
}

@Injectable()
export class LaunchStore {
  constructor(
    private readonly database: Database,
    private readonly writes: TaskWrites,
    private readonly hints: Hints,
  ) {}

  /** Starts an attempt and inserts its launch in one commit, so that the limits on Jobs hold over all replicas. */
  async startAttempt(
    job: JobRef,
    manifest: JobAgent,
    limits: LaunchLimits,
  ): Promise<Launch | 'full' | 'refused'> {
    const id = newId();
    const takenAt = new Date();
    const start = {
      ...job,
      workerId: id,
      workerName: '',
      mode: manifest.mode,
      version: manifest.version,
      code: manifest.job.image,
      routing: `It got a Kubernetes Job with the image ${manifest.job.image}.`,
    };
    const launch = await this.database.transaction(async (sql) => {
      await sql.run(LOCK);
      const owners = await sql.run<LaunchOwner>(OWNERS);
      const ofAgent = owners.filter(({ agent }) => agent === manifest.name);
      if (owners.length >= limits.limit || ofAgent.length >= manifest.concurrency) return 'full';
      const task = await this.writes.startWithin(sql, start);
      if (!task) return 'refused';

      const span = openSpan(queueSpan('process', task), SpanKind.CONSUMER, task.traceparent, takenAt);
      const { traceparent } = span;
      const name = jobName(task);
      const lifeMs = limits.startTimeoutMs + task.timeoutMs + ABANDONED_AFTER_MS;
      const owner = [task.id, task.tenant, task.agent];
      await sql.run(INSERT, [
        id,
        name,
        ...owner,
        JSON.stringify({ ...manifest, input: undefined }),
        traceparent,
        lifeMs,
        FIRST_HOLDUP,
      ]);
      closeSpan(span);
      return { id, name, manifest, traceparent, task };
    });
    if (typeof launch === 'object') this.hints.send('tree', job.rootId);
    return launch;
  }

  owners(): Promise<LaunchOwner[]> {
    return this.database.run(OWNERS);
  }

  async statuses(): Promise<LaunchStatus[]> {
    return (await this.database.run<StatusRow>(STATUSES)).map(toStatus);
  }

  /** Gives a running attempt to the first pod and process that ask for it, and refuses any other. */
  async admit(
    task: TaskRow | undefined,
    { attempt, pod }: Caller,
    kind: JobAgent['job']['kind'],
    process?: string,
  ): Promise<AdmittedLaunch> {
    const launch =
      task?.workerId && task.attempt === attempt?.attempt && (await this.findLive(task.workerId));
    if (!launch || !pod || launch.manifest.job.kind !== kind) {
      const wanted = kind === 'image' ? 'an `image` agent' : "an agent from a pool's image";
      throw new Refusal('forbidden', `This needs the GODMODE_KEY of a running Job of ${wanted}.`);
    }
    type Started = Pick<LaunchRow, 'pod' | 'process'> & { startedAt: Date };
    const [started] = await this.database.run<Started>(START, [launch.id, pod, process]);
    if (started?.pod !== pod || started.process !== (process ?? null))
      throw new Refusal('forbidden', ALREADY_TAKEN);
    return { ...launch, startedAt: started.startedAt };
  }

  async runsImage({ mode, workerId }: TaskRow): Promise<boolean> {
    return mode === 'dynamic' && !!workerId && (await this.findLive(workerId))?.manifest.job.kind === 'image';
  }

  private async findLive(id: string): Promise<Launch | undefined> {
    return (await this.database.run<StatusRow>(STATUS, [id])).map(toStatus).find(isLive);
  }

  async noteStarted(id: string): Promise<void> {
    await this.database.run(START, [id, null, null]);
  }

  async noteHoldup(id: string, holdup: string): Promise<void> {
    await this.database.run(SET_HOLDUP, [id, holdup]);
  }

  async noteCreated(id: string): Promise<void> {
    await this.database.orm((manager) => manager.update(LaunchRow, { id }, { created: true }));
  }

  async remove(id: string): Promise<void> {
    await this.database.orm((manager) => manager.delete(LaunchRow, { id }));
  }
}
