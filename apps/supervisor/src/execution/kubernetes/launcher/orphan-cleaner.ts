import { Injectable } from '@nestjs/common';
import { log } from '#telemetry';
import { DutyScheduler, type Duty } from '../../../platform/index.js';
import { LaunchStore } from '../launch-store.js';
import { KubernetesClient } from './kubernetes-client.js';
import { KubernetesWatcher } from './kubernetes-watcher.js';

/** Deletes Jobs that have no launch, such as one created late by a stalled replica, and pods that have no Job. */
@Injectable()
export class OrphanCleaner implements Duty {
  constructor(
    private readonly kubernetes: KubernetesClient,
    private readonly watch: KubernetesWatcher,
    private readonly launches: LaunchStore,
    duties: DutyScheduler,
  ) {
    duties.every(2000, this);
  }

  async tick(): Promise<void> {
    // A launch is committed before its Job is created. Reading the Jobs first means that none in use looks orphaned.
    const snapshot = this.watch.snapshot();
    if (!snapshot || snapshot.jobs.size + snapshot.pods.size === 0) return;
    const inUse = new Set((await this.launches.statuses()).map(({ name }) => name));

    for (const [name, job] of snapshot.jobs) {
      if (inUse.has(name) || job.metadata?.deletionTimestamp) continue;
      log.debug({ job: name }, 'Deleting a Job that has no attempt');
      await this.kubernetes.deleteJob(name);
    }
    const strays = [...snapshot.pods].flatMap(([job, pods]) => (inUse.has(job) ? [] : pods));
    for (const { metadata } of strays) {
      const isOrphan = !metadata?.ownerReferences?.length && !metadata?.deletionTimestamp;
      if (metadata?.name && isOrphan) await this.kubernetes.deletePod(metadata.name);
    }
  }
}
