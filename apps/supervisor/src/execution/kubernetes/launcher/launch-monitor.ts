import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { attemptKey } from '#protocol';
import { log } from '#telemetry';
import { coalesce } from '#util/coalesce';
import { groupBy } from '#util/group-by';
import { jobRefOf, type TaskRow } from '../../../engine/index.js';
import { JobFleet } from '../../../fleet/index.js';
import { DutyScheduler, type Duty, Hints, JOB_LOCK_MS, Queues } from '../../../platform/index.js';
import { SessionRegistry, StepFeed } from '../../dispatch/index.js';
import { isLive, type LaunchStatus, LaunchStore } from '../launch-store.js';
import { JobCreator } from './job-creator.js';
import { JobDispatcher } from './job-dispatcher.js';
import { apiMessageOf, KubernetesClient } from './kubernetes-client.js';
import { KubernetesWatcher, type Snapshot } from './kubernetes-watcher.js';
import { LaunchInspector } from './launch-inspector.js';

const WARN_EVERY_MS = 10_000;
/** A pause between rounds, so that a stream of changes does not keep a core busy. */
const PAUSE_MS = 20;

/**
 * Checks every launch, on each change in Kubernetes and by a poll. Every replica does so: all the state is in Postgres
 * or Kubernetes, and each write is guarded.
 */
@Injectable()
export class LaunchMonitor implements Duty {
  private readonly reviewAgain = coalesce(() => this.review());
  /** Launches that are being processed. A slow call for one holds up no other. */
  private readonly busy = new Set<string>();
  private attemptKeys = new Set<string>();
  private renewedAt = -Infinity;
  private warnedAt = -Infinity;
  private isStopped = false;

  constructor(
    private readonly launches: LaunchStore,
    private readonly inspector: LaunchInspector,
    private readonly dispatcher: JobDispatcher,
    private readonly creator: JobCreator,
    private readonly kubernetes: KubernetesClient,
    private readonly watch: KubernetesWatcher,
    private readonly fleet: JobFleet,
    private readonly sessions: SessionRegistry,
    private readonly feed: StepFeed,
    private readonly queues: Queues,
    hints: Hints,
    duties: DutyScheduler,
  ) {
    // The poll retries after a failure, and logs it.
    const wake = () => void this.tick().catch(() => undefined);
    watch.on('change', wake);
    hints.on('jobs', wake);
    hints.on('abort', (key) => {
      if (this.attemptKeys.has(key)) wake();
    });
    duties.every(500, this);
  }

  tick(): Promise<void> {
    return this.reviewAgain();
  }

  stop(): void {
    this.isStopped = true;
  }

  private async review(): Promise<void> {
    if (this.isStopped) return;
    // A launch that is being processed during the query may be stale in its result.
    const busyBefore = new Set(this.busy);
    const statuses = await this.launches.statuses();
    const tasks = statuses.flatMap(({ task }) => task ?? []);
    this.fleet.agents = statuses.map(({ manifest }) => manifest.name);
    this.attemptKeys = new Set(tasks.map(({ id, attempt }) => attemptKey({ taskId: id, attempt })));
    this.inspector.noteContact();
    this.renewJobLocks(tasks);

    const snapshot = this.watch.snapshot();
    for (const status of statuses) {
      this.reconcileSession(status);
      if (!busyBefore.has(status.id) && !this.creator.isCreating(status.id))
        void this.processLaunch(status, snapshot);
    }
    await sleep(PAUSE_MS);
  }

  private async processLaunch(status: LaunchStatus, snapshot: Snapshot | undefined): Promise<void> {
    this.busy.add(status.id);
    try {
      if (isLive(status)) await this.inspector.inspect(status, snapshot);
      else if (snapshot) await this.cleanUp(status);
    } catch (error) {
      this.warn(`The Job ${status.name} could not be seen to, and will be again: ${apiMessageOf(error)}`);
      this.watch.noteFailure(error);
    } finally {
      this.busy.delete(status.id);
    }
  }

  /** The launch's row is deleted last, so that there are never more Jobs than the limit. */
  private async cleanUp({ id, name }: LaunchStatus): Promise<void> {
    await this.kubernetes.deleteJob(name);
    await this.launches.remove(id);
    this.dispatcher.wake();
  }

  /** What fails for one Job tends to fail for all, in every round. */
  private warn(message: string): void {
    if (performance.now() - this.warnedAt < WARN_EVERY_MS) return;
    this.warnedAt = performance.now();
    log.warn(message);
  }

  /** Makes up for lost hints to a pod that is connected here. */
  private reconcileSession({ id, task }: LaunchStatus): void {
    const session = this.sessions.get(id);
    if (!session) return;
    for (const held of session.held.values()) {
      if (!task) session.abort(held);
      else if (task.stepsEnded > held.sentUpTo) void this.feed.catchUp(session, held, task.stepsEnded);
    }
  }

  /** Keeps BullMQ from treating the running tasks' jobs as stalled. */
  private renewJobLocks(tasks: TaskRow[]): void {
    if (performance.now() - this.renewedAt < JOB_LOCK_MS / 3) return;
    this.renewedAt = performance.now();
    for (const [queue, running] of groupBy(tasks, (task) => this.queues.of(task))) {
      void queue.renew(running.map(jobRefOf));
    }
  }
}
