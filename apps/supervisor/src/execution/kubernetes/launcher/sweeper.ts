import { Injectable } from '@nestjs/common';
import { log } from '#telemetry';
import { Duties, type Duty } from '../../../platform/index.js';
import { LaunchStore } from '../launch-store.js';
import { Cluster } from './cluster.js';
import { ClusterWatch } from './cluster-watch.js';

/** Deletes the Jobs that have no launch, as one made late by a stalled replica, and the pods that have no Job. */
@Injectable()
export class Sweeper implements Duty {
  constructor(
    private readonly cluster: Cluster,
    private readonly watch: ClusterWatch,
    private readonly launches: LaunchStore,
    duties: Duties,
  ) {
    duties.every(2000, this);
  }

  async tick(): Promise<void> {
    // A launch is committed before its Job is made, so read in this order, none that is in use can be missing.
    const snapshot = this.watch.snapshot();
    if (!snapshot || snapshot.jobs.size + snapshot.pods.size === 0) return;
    const inUse = new Set((await this.launches.standings()).map(({ name }) => name));

    for (const [name, job] of snapshot.jobs) {
      if (inUse.has(name) || job.metadata?.deletionTimestamp) continue;
      log.debug({ job: name }, 'Deleting a Job that has no attempt');
      await this.cluster.deleteJob(name);
    }
    const strays = [...snapshot.pods].flatMap(([job, pods]) => (inUse.has(job) ? [] : pods));
    for (const { metadata } of strays) {
      const isLeftBehind = !metadata?.ownerReferences?.length && !metadata?.deletionTimestamp;
      if (metadata?.name && isLeftBehind) await this.cluster.deletePod(metadata.name);
    }
  }
}
