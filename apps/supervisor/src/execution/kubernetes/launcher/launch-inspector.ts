import type { V1Pod } from '@kubernetes/client-node';
import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Outcome } from '#protocol';
import type { JobSettings } from '#settings';
import { formatDuration } from '#util/text';
import { Config } from '../../../config/index.js';
import { ProgramOutcomes, TaskLifecycle } from '../../../engine/index.js';
import { JobFleet } from '../../../fleet/index.js';
import { FIRST_HOLDUP, LaunchStore, type LiveLaunch } from '../launch-store.js';
import {
  diagnose,
  ERROR_LOG_LINES,
  failed,
  launchFailed,
  needsLogFetch,
  type Observation,
  willHaveNoPod,
} from './diagnosis.js';
import { JobCreator } from './job-creator.js';
import { CONTAINER } from './job-spec.js';
import { apiMessageOf, JOB_SETTINGS, KubernetesClient } from './kubernetes-client.js';
import type { Snapshot } from './kubernetes-watcher.js';

/** A Job and its pod are there within this time, unless something is wrong. It is also the time between tries. */
const SETTLE_MS = 2000;
/** A pod of a pool's image times its own attempt, and reports what it used. It is given this long to do so. */
const POOL_TIMEOUT_GRACE_MS = 10_000;
/** The LaunchMonitor polls twice a second, so a longer gap is an outage. */
const OUTAGE_GAP_MS = 5000;

/** The pod that has taken the attempt or, until one has, a pod that has not failed. */
function podOf({ pod: podUid }: LiveLaunch, pods: V1Pod[] = []): V1Pod | undefined {
  if (podUid) return pods.find(({ metadata }) => metadata?.uid === podUid);
  return pods.find(({ status }) => status?.phase !== 'Failed') ?? pods[0];
}

/** Checks one running attempt against its Job, its pod and its time limits, and updates or ends it. */
@Injectable()
export class LaunchInspector {
  private readonly recentlyRetried = new LRUCache<string, true>({ max: 10_000, ttl: SETTLE_MS });
  /** One list serves all the Jobs that have no pod. */
  private readonly refusals = new LRUCache<'all', Map<string, string>>({
    max: 1,
    ttl: SETTLE_MS,
    fetchMethod: () => this.kubernetes.podRefusals(),
  });
  private healthySince = Infinity;
  private lastContact = -Infinity;

  constructor(
    @Inject(JOB_SETTINGS) private readonly settings: JobSettings,
    private readonly launches: LaunchStore,
    private readonly kubernetes: KubernetesClient,
    private readonly creator: JobCreator,
    private readonly fleet: JobFleet,
    private readonly lifecycle: TaskLifecycle,
    private readonly programs: ProgramOutcomes,
    private readonly config: Config,
  ) {}

  /** To be called whenever the launches have been read from Postgres. */
  noteContact(): void {
    const now = performance.now();
    if (now - this.lastContact > OUTAGE_GAP_MS) this.healthySince = now;
    this.lastContact = now;
  }

  async inspect(launch: LiveLaunch, snapshot: Snapshot | undefined): Promise<void> {
    if (!snapshot) return this.inspectWithoutApi(launch);
    if (!launch.created) return this.retryCreate(launch);

    const context = { manifest: launch.manifest, hasStarted: launch.runningMs !== null };
    const observation = await this.observe(launch, snapshot);
    const diagnosis = diagnose({ ...observation, log: await this.logOf(observation) }, context);
    if ('outcome' in diagnosis) return this.end(launch, diagnosis.outcome);
    if ('holdup' in diagnosis) return this.handleHoldup(launch, diagnosis.holdup);
    return context.hasStarted ? this.enforceTimeout(launch) : this.launches.noteStarted(launch.id);
  }

  /** While the API server is unavailable, a started attempt carries on. Any other is released, which costs no retry. */
  private async inspectWithoutApi(launch: LiveLaunch): Promise<void> {
    if (launch.runningMs !== null) return this.enforceTimeout(launch);
    // Another replica may still see the Job, so a created Job gets the whole start timeout.
    const limitMs = launch.created ? this.settings.startTimeoutMs : SETTLE_MS;
    if (launch.ageMs > limitMs && this.mayEnforceTimeouts()) {
      await this.end(launch, { kind: 'released', message: this.fleet.outage ?? '' });
    }
  }

  /** Creates the Job again, because its replica died before creating it, or Kubernetes refused it. */
  private async retryCreate(launch: LiveLaunch): Promise<void> {
    const { id, holdup, ageMs } = launch;
    if (ageMs < SETTLE_MS || this.recentlyRetried.has(id)) return;
    this.recentlyRetried.set(id, true);
    if (holdup && holdup !== FIRST_HOLDUP && this.isLate(launch)) await this.failLaunch(launch, holdup);
    else await this.creator.create(launch);
  }

  private async observe(launch: LiveLaunch, { jobs, pods }: Snapshot): Promise<Observation> {
    const { name, ageMs } = launch;
    const seen = { job: jobs.get(name), pod: podOf(launch, pods.get(name)) };
    if (seen.pod) return seen;
    if (willHaveNoPod(seen.job)) {
      // The watches may lag, so only the API server itself can say that something is gone.
      const job = await this.kubernetes.readJob(name);
      return { job, pod: podOf(launch, await this.kubernetes.podsOf(name)) };
    }
    if (ageMs < SETTLE_MS) return seen;
    const refusal = await this.refusals.fetch('all').then(
      (refusals) => refusals?.get(name),
      (error: unknown) => `its events cannot be read: ${apiMessageOf(error)}`,
    );
    return { ...seen, refusal };
  }

  /** The attempt ends all the same if its log cannot be read. */
  private async logOf({ pod }: Observation): Promise<string | undefined> {
    if (!pod || !needsLogFetch(pod)) return undefined;
    return this.kubernetes
      .lastLinesOf(pod.metadata?.name ?? '', CONTAINER, ERROR_LOG_LINES)
      .catch((error: unknown) => `(They cannot be read: ${apiMessageOf(error)})`);
  }

  private async handleHoldup(launch: LiveLaunch, holdup: string): Promise<void> {
    if (this.isLate(launch)) await this.failLaunch(launch, holdup);
    else if (holdup !== launch.holdup) await this.launches.noteHoldup(launch.id, holdup);
  }

  private isLate({ ageMs }: LiveLaunch): boolean {
    return ageMs > this.settings.startTimeoutMs && this.mayEnforceTimeouts();
  }

  private failLaunch(launch: LiveLaunch, holdup: string): Promise<void> {
    const limit = formatDuration(this.settings.startTimeoutMs);
    return this.end(launch, launchFailed(`It did not start within ${limit}. ${holdup}`));
  }

  private async enforceTimeout(launch: LiveLaunch): Promise<void> {
    const { task, manifest, runningMs } = launch;
    const limitMs = task.timeoutMs + (manifest.job.kind === 'pool' ? POOL_TIMEOUT_GRACE_MS : 0);
    if ((runningMs ?? 0) <= limitMs || !this.mayEnforceTimeouts()) return;
    await this.end(
      launch,
      failed('timeout', `The attempt ran past its timeout of ${formatDuration(task.timeoutMs)}.`),
    );
  }

  /**
   * No pod can report its result while the supervisors or Postgres are down, so timeouts wait for one lease afterwards.
   */
  private mayEnforceTimeouts(): boolean {
    return performance.now() - this.healthySince >= this.config.settings.leaseMs;
  }

  private async end({ task, manifest }: LiveLaunch, outcome: Outcome): Promise<void> {
    const isProgram = manifest.job.kind === 'image';
    await this.lifecycle.interruptAttempt(
      task,
      isProgram ? await this.programs.conclude(task, outcome) : outcome,
    );
  }
}
