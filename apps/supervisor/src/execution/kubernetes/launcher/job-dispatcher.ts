import { Inject, Injectable } from '@nestjs/common';
import type { JobAgent } from '#protocol';
import type { JobSettings } from '#settings';
import { coalesce } from '#util/coalesce';
import { jobRefOf, type QueueGroup, TaskScans } from '../../../engine/index.js';
import { Catalog, JobFleet } from '../../../fleet/index.js';
import { Duties, type Duty, Hints, queueName, queueNamed, Queues } from '../../../platform/index.js';
import { AttemptStarter } from '../../dispatch/index.js';
import { type Holder, LaunchStore } from '../launch-store.js';
import { JOB_SETTINGS } from './cluster.js';
import { ClusterWatch } from './cluster-watch.js';
import { JobMaker } from './job-maker.js';
import { Turns } from './turns.js';

const POLL_MS = 250;

/** Takes the queued tasks of agents that run as Jobs, one at a time, while there is room. */
@Injectable()
export class JobDispatcher implements Duty {
  private readonly turns = new Turns();
  private readonly fillAgain = coalesce(() => this.fill());
  private isStopped = false;

  constructor(
    @Inject(JOB_SETTINGS) private readonly settings: JobSettings,
    private readonly launches: LaunchStore,
    private readonly maker: JobMaker,
    private readonly starter: AttemptStarter,
    private readonly scans: TaskScans,
    private readonly queues: Queues,
    private readonly catalog: Catalog,
    private readonly fleet: JobFleet,
    watch: ClusterWatch,
    hints: Hints,
    duties: Duties,
  ) {
    hints.on('queue', (name) => {
      if (catalog.jobFor(queueNamed(name))) this.wake();
    });
    watch.on('up', () => this.wake());
    duties.every(POLL_MS, this);
  }

  async tick(): Promise<void> {
    if (this.catalog.all().some(({ jobVersions }) => jobVersions.length > 0)) await this.fillAgain();
  }

  /** A failure here is met again, and logged, by the poll. */
  wake(): void {
    this.fillAgain().catch(() => undefined);
  }

  /** Takes no more tasks, and waits for the one in hand. */
  async stop(): Promise<void> {
    this.isStopped = true;
    await this.fillAgain();
  }

  private async fill(): Promise<void> {
    // Their jobs are still on the way, or lost. A hint or the poll comes back to them.
    const emptyQueues = new Set<string>();
    while (!this.isStopped && !this.fleet.trouble) {
      const [holders, all] = await Promise.all([this.launches.holders(), this.scans.queueGroups()]);
      this.fleet.agents = holders.map(({ agent }) => agent);
      if (holders.length >= this.settings.limit) break;

      const lines = all.filter((line) => !emptyQueues.has(queueName(line)) && this.mayStart(line, holders));
      const line = this.turns.next(lines, holders);
      const manifest = line && this.catalog.jobFor(line);
      if (!line || !manifest) break;
      const isShared = lines.some(
        (other) => other.tenant !== line.tenant && queueName(other) === queueName(line),
      );
      if (isShared) await this.promote(line);
      if (!(await this.launchFrom(line, manifest))) emptyQueues.add(queueName(line));
    }
  }

  private mayStart(line: QueueGroup, holders: Holder[]): boolean {
    const manifest = this.catalog.jobFor(line);
    if (!manifest || line.dueForMs < 0 || this.catalog.get(line.agent)?.paused) return false;
    return holders.filter(({ agent }) => agent === line.agent).length < manifest.concurrency;
  }

  private async promote(line: QueueGroup): Promise<void> {
    const first = await this.scans.entries(line, 0, 1);
    await this.queues.of(line).promote(first.map(jobRefOf));
  }

  /** False if the queue gave nothing that could be launched. */
  private async launchFrom(line: QueueGroup, manifest: JobAgent): Promise<boolean> {
    const queue = this.queues.of(line);
    const [delivery] = await queue.take(1);
    if (!delivery) return false;
    const launch = await this.launches
      .claim(delivery, manifest, this.settings)
      .catch(async (error: unknown) => {
        // If the claim did commit, the inspector finds a launch that has no Job.
        await queue.putBack(delivery);
        throw error;
      });
    if (launch === 'refused') return (await this.starter.settleRefused(queue, delivery)) === 'dropped';
    if (launch === 'full') await queue.putBack(delivery);
    else void this.maker.make(launch);
    return launch !== 'full';
  }
}
