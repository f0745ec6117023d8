import type { V1Pod } from '@kubernetes/client-node';
import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Outcome } from '#protocol';
import type { JobSettings } from '#settings';
import { formatDuration } from '#util/text';
import { Config } from '../../../config/index.js';
import { Lifecycle, moveAfter } from '../../../engine/index.js';
import { JobFleet } from '../../../fleet/index.js';
import { FIRST_HOLDUP, LaunchStore, type LiveStanding } from '../launch-store.js';
import { Cluster, JOB_SETTINGS, wordsOf } from './cluster.js';
import type { Snapshot } from './cluster-watch.js';
import { JobMaker } from './job-maker.js';
import { CONTAINER } from './job-spec.js';
import {
  failed,
  hasLeftNoWords,
  isSpent,
  judge,
  launchFailed,
  LINES_IN_AN_ERROR,
  type Sight,
} from './verdict.js';

/** A Job and its pod are there within this time, unless something is wrong. It is also the time between tries. */
const SETTLE_MS = 2000;
/** A pod of a pool's image times its own attempt, and reports what it used. It is given this long to do so. */
const OWN_TIMER_MS = 10_000;
/** The overseer comes round twice a second, so a longer gap is an outage. */
const GAP_MS = 5000;

/** The pod that has taken the attempt. Until one has, any that has not failed may yet. */
function podOf({ pod: holder }: LiveStanding, pods: V1Pod[] = []): V1Pod | undefined {
  if (holder) return pods.find(({ metadata }) => metadata?.uid === holder);
  return pods.find(({ status }) => status?.phase !== 'Failed') ?? pods[0];
}

/** Holds one running attempt against its Job, its pod and the clock, and does what follows. */
@Injectable()
export class Inspector {
  private readonly triedLately = new LRUCache<string, true>({ max: 10_000, ttl: SETTLE_MS });
  /** One list serves all the Jobs that have no pod. */
  private readonly refusals = new LRUCache<'all', Map<string, string>>({
    max: 1,
    ttl: SETTLE_MS,
    fetchMethod: () => this.cluster.podRefusals(),
  });
  private healthySince = Infinity;
  private lastContact = -Infinity;

  constructor(
    @Inject(JOB_SETTINGS) private readonly settings: JobSettings,
    private readonly launches: LaunchStore,
    private readonly cluster: Cluster,
    private readonly maker: JobMaker,
    private readonly fleet: JobFleet,
    private readonly lifecycle: Lifecycle,
    private readonly config: Config,
  ) {}

  /** To be called whenever the launches have been read from Postgres. */
  noteContact(): void {
    const now = performance.now();
    if (now - this.lastContact > GAP_MS) this.healthySince = now;
    this.lastContact = now;
  }

  async inspect(launch: LiveStanding, snapshot: Snapshot | undefined): Promise<void> {
    if (!snapshot) return this.inspectBlind(launch);
    if (!launch.created) return this.mend(launch);

    const subject = { manifest: launch.manifest, hasStarted: launch.runningMs !== null };
    const sight = await this.look(launch, snapshot);
    const verdict = judge({ ...sight, log: await this.logOf(sight) }, subject);
    if ('outcome' in verdict) return this.end(launch, verdict.outcome);
    if ('holdup' in verdict) return this.holdUp(launch, verdict.holdup);
    return subject.hasStarted ? this.enforceTimeout(launch) : this.launches.noteStarted(launch.id);
  }

  /** With the API server away, what runs carries on, and what does not goes back to its queue at no cost. */
  private async inspectBlind(launch: LiveStanding): Promise<void> {
    if (launch.runningMs !== null) return this.enforceTimeout(launch);
    // Another replica may well see its Job, so this one is not hasty.
    const patienceMs = launch.created ? this.settings.startTimeoutMs : SETTLE_MS;
    if (launch.ageMs > patienceMs && this.mayJudgeByClock()) {
      await this.end(launch, { kind: 'released', message: this.fleet.trouble ?? '' });
    }
  }

  /** Its replica died before it had made the Job, or Kubernetes refused it. */
  private async mend(launch: LiveStanding): Promise<void> {
    const { id, holdup, ageMs } = launch;
    if (ageMs < SETTLE_MS || this.triedLately.has(id)) return;
    this.triedLately.set(id, true);
    if (holdup && holdup !== FIRST_HOLDUP && this.isLate(launch)) await this.giveUp(launch, holdup);
    else await this.maker.make(launch);
  }

  private async look(launch: LiveStanding, { jobs, pods }: Snapshot): Promise<Sight> {
    const { name, ageMs } = launch;
    const seen = { job: jobs.get(name), pod: podOf(launch, pods.get(name)) };
    if (seen.pod) return seen;
    if (isSpent(seen.job)) {
      // The watches may lag, so only the API server itself can say that something is gone.
      const job = await this.cluster.readJob(name);
      return { job, pod: podOf(launch, await this.cluster.podsOf(name)) };
    }
    if (ageMs < SETTLE_MS) return seen;
    const refusal = await this.refusals.fetch('all').then(
      (refusals) => refusals?.get(name),
      (error: unknown) => `its events cannot be read: ${wordsOf(error)}`,
    );
    return { ...seen, refusal };
  }

  /** The attempt ends all the same if its log cannot be read. */
  private async logOf({ pod }: Sight): Promise<string | undefined> {
    if (!pod || !hasLeftNoWords(pod)) return undefined;
    return this.cluster
      .lastLinesOf(pod.metadata?.name ?? '', CONTAINER, LINES_IN_AN_ERROR)
      .catch((error: unknown) => `(They cannot be read: ${wordsOf(error)})`);
  }

  private async holdUp(launch: LiveStanding, holdup: string): Promise<void> {
    if (this.isLate(launch)) await this.giveUp(launch, holdup);
    else if (holdup !== launch.holdup) await this.launches.noteHoldup(launch.id, holdup);
  }

  private isLate({ ageMs }: LiveStanding): boolean {
    return ageMs > this.settings.startTimeoutMs && this.mayJudgeByClock();
  }

  private giveUp(launch: LiveStanding, holdup: string): Promise<void> {
    const limit = formatDuration(this.settings.startTimeoutMs);
    return this.end(launch, launchFailed(`It did not start within ${limit}. ${holdup}`));
  }

  private async enforceTimeout(launch: LiveStanding): Promise<void> {
    const { task, manifest, runningMs } = launch;
    const limitMs = task.timeoutMs + (manifest.job.kind === 'pool' ? OWN_TIMER_MS : 0);
    if ((runningMs ?? 0) <= limitMs || !this.mayJudgeByClock()) return;
    await this.end(
      launch,
      failed('timeout', `The attempt ran past its timeout of ${formatDuration(task.timeoutMs)}.`),
    );
  }

  /** While the supervisors or Postgres were down, no pod could give its result. Each has a lease's time to do so. */
  private mayJudgeByClock(): boolean {
    return performance.now() - this.healthySince >= this.config.settings.leaseMs;
  }

  private async end({ task }: LiveStanding, outcome: Outcome): Promise<void> {
    await this.lifecycle.interrupt(task, moveAfter(task, outcome));
  }
}
