import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { attemptKey } from '#protocol';
import { log } from '#telemetry';
import { coalesce } from '#util/coalesce';
import { groupBy } from '#util/group-by';
import { jobRefOf, type TaskRow } from '../../../engine/index.js';
import { JobFleet } from '../../../fleet/index.js';
import { Duties, type Duty, Hints, JOB_LOCK_MS, Queues } from '../../../platform/index.js';
import { Sessions, StepFeed } from '../../dispatch/index.js';
import { isLive, LaunchStore, type Standing } from '../launch-store.js';
import { Cluster, wordsOf } from './cluster.js';
import { ClusterWatch, type Snapshot } from './cluster-watch.js';
import { Inspector } from './inspector.js';
import { JobDispatcher } from './job-dispatcher.js';
import { JobMaker } from './job-maker.js';

const WARN_EVERY_MS = 10_000;
/** Between rounds, so that a stream of changes does not keep a core busy. */
const REST_MS = 20;

/**
 * Goes over every launch, on each change in Kubernetes and by a poll. Every replica does so: all that it acts on is in
 * Postgres or Kubernetes, and each write is guarded.
 */
@Injectable()
export class Overseer implements Duty {
  private readonly reviewAgain = coalesce(() => this.review());
  /** Launches that are being seen to. A slow call for one holds up no other. */
  private readonly busy = new Set<string>();
  private attemptKeys = new Set<string>();
  private renewedAt = -Infinity;
  private warnedAt = -Infinity;
  private isStopped = false;

  constructor(
    private readonly launches: LaunchStore,
    private readonly inspector: Inspector,
    private readonly dispatcher: JobDispatcher,
    private readonly maker: JobMaker,
    private readonly cluster: Cluster,
    private readonly watch: ClusterWatch,
    private readonly fleet: JobFleet,
    private readonly sessions: Sessions,
    private readonly feed: StepFeed,
    private readonly queues: Queues,
    hints: Hints,
    duties: Duties,
  ) {
    // A failure here is met again, and logged, by the poll.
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
    // One that is being seen to during the query may be out of date in its answer.
    const busyBefore = new Set(this.busy);
    const standings = await this.launches.standings();
    const tasks = standings.flatMap(({ task }) => task ?? []);
    this.fleet.agents = standings.map(({ manifest }) => manifest.name);
    this.attemptKeys = new Set(tasks.map(({ id, attempt }) => attemptKey({ taskId: id, attempt })));
    this.inspector.noteContact();
    this.keepActive(tasks);

    const snapshot = this.watch.snapshot();
    for (const standing of standings) {
      this.audit(standing);
      if (!busyBefore.has(standing.id) && !this.maker.isMaking(standing.id))
        void this.seeTo(standing, snapshot);
    }
    await sleep(REST_MS);
  }

  private async seeTo(standing: Standing, snapshot: Snapshot | undefined): Promise<void> {
    this.busy.add(standing.id);
    try {
      if (isLive(standing)) await this.inspector.inspect(standing, snapshot);
      else if (snapshot) await this.clearAway(standing);
    } catch (error) {
      this.warn(`The Job ${standing.name} could not be seen to, and will be again: ${wordsOf(error)}`);
      this.watch.noteFailure(error);
    } finally {
      this.busy.delete(standing.id);
    }
  }

  /** The place is freed last, so that there are never more Jobs than the limit. */
  private async clearAway({ id, name }: Standing): Promise<void> {
    await this.cluster.deleteJob(name);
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
  private audit({ id, task }: Standing): void {
    const session = this.sessions.get(id);
    if (!session) return;
    for (const held of session.held.values()) {
      if (!task) session.abort(held);
      else if (task.stepsEnded > held.toldUpTo) void this.feed.catchUp(session, held, task.stepsEnded);
    }
  }

  /** So that BullMQ does not take their jobs for stalled. */
  private keepActive(tasks: TaskRow[]): void {
    if (performance.now() - this.renewedAt < JOB_LOCK_MS / 3) return;
    this.renewedAt = performance.now();
    for (const [queue, running] of groupBy(tasks, (task) => this.queues.of(task))) {
      void queue.renew(running.map(jobRefOf));
    }
  }
}
