import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Informer, KubernetesObject, V1Job, V1Pod } from '@kubernetes/client-node';
import { Injectable } from '@nestjs/common';
import { log } from '#telemetry';
import { groupBy } from '#util/group-by';
import { JobFleet } from '../../../fleet/index.js';
import { DutyScheduler, type Duty } from '../../../platform/index.js';
import { LABEL } from '../names.js';
import { apiMessageOf, isUnanswered, KubernetesClient, statusOf, type Watched } from './kubernetes-client.js';

/** By the name of the Job. It may lag behind the API server. */
export interface Snapshot {
  jobs: Map<string, V1Job>;
  pods: Map<string, V1Pod[]>;
}

const START_MS = 15_000;
const CONNECTING = 'The supervisor is connecting to the Kubernetes API server.';

function describeOutage(error: unknown): string {
  const isDenied = statusOf(error) === 401 || statusOf(error) === 403;
  return isDenied
    ? `The Kubernetes API server refuses the supervisor (${apiMessageOf(error)}). Check the Role of its service account.`
    : `The Kubernetes API server cannot be reached (${apiMessageOf(error)}). Jobs start once it is back.`;
}

/**
 * Keeps a copy of all this installation's Jobs and pods, by one watch on each kind. The library renews a watch that
 * ends or expires. After any error both are begun anew, from a fresh list.
 */
@Injectable()
export class KubernetesWatcher extends EventEmitter<{ change: []; up: [] }> implements Duty {
  private watches?: { jobs: Watched<V1Job>; pods: Watched<V1Pod> };
  private isStopped = false;

  constructor(
    private readonly kubernetes: KubernetesClient,
    private readonly fleet: JobFleet,
    duties: DutyScheduler,
  ) {
    super();
    fleet.outage = CONNECTING;
    duties.every(1000, this);
  }

  async tick(): Promise<void> {
    if (this.watches || this.isStopped) return;
    const watches = { jobs: this.kubernetes.watchJobs(), pods: this.kubernetes.watchPods() };
    const both: Informer<KubernetesObject>[] = [watches.jobs, watches.pods];
    const fail = (error: unknown) => {
      if (this.watches === watches) this.reset(error);
    };
    this.watches = watches;
    for (const watch of both) {
      for (const verb of ['add', 'update', 'delete'] as const) watch.on(verb, () => this.emit('change'));
      watch.on('error', fail);
    }
    const started = Promise.all(both.map((watch) => watch.start().catch(fail)));
    // The library would wait for ever on a server that takes a watch and never answers.
    if (!(await Promise.race([started, sleep(START_MS, false, { ref: false })])))
      fail('it did not answer in time');

    if (this.watches !== watches) {
      // One may have got its connection only after the other had failed.
      void started.then(() => both.map((watch) => watch.stop()));
      return;
    }
    log.info('Watching the Jobs in Kubernetes');
    this.fleet.outage = undefined;
    this.emit('up');
  }

  /** Undefined while the API server is unavailable. */
  snapshot(): Snapshot | undefined {
    if (!this.watches || this.fleet.outage) return undefined;
    const { jobs, pods } = this.watches;
    return {
      jobs: new Map(jobs.list().map((job) => [job.metadata?.name ?? '', job])),
      pods: groupBy([...pods.list()], (pod) => pod.metadata?.labels?.[LABEL.job] ?? ''),
    };
  }

  /** A watch can stay open on a server that takes no more calls, so a call that gets no answer ends it too. */
  noteFailure(error: unknown): void {
    if (isUnanswered(error)) this.reset(error);
  }

  stop(): void {
    this.isStopped = true;
    this.close();
  }

  private reset(error: unknown): void {
    const outage = describeOutage(error);
    if (!this.fleet.outage || this.fleet.outage === CONNECTING) log.warn(outage);
    this.fleet.outage = outage;
    this.close();
    this.emit('change');
  }

  private close(): void {
    const { watches } = this;
    this.watches = undefined;
    void watches?.jobs.stop();
    void watches?.pods.stop();
  }
}
