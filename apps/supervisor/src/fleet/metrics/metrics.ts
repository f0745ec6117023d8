import { Injectable } from '@nestjs/common';
import { collectDefaultMetrics, Counter, exponentialBuckets, Gauge, Histogram, Registry } from 'prom-client';
import type { AttemptOutcome, TaskError, TaskState, Usage } from '#protocol';
import { METRIC } from '#telemetry';
import { Broker, Database } from '../../platform/index.js';
import { Catalog, Fleet } from '../registry/index.js';
import { FleetGauges } from './fleet-gauges.js';
import { RestartCounter } from './restart-counter.js';

const SECONDS = [0.01, 0.05, 0.25, 1, 5, 30, 120, 600, 3600];
const BYTES = exponentialBuckets(32 * 2 ** 20, 2, 8);

/**
 * Counters are this replica's own, so sum them. No label holds a tenant, a task or a worker: the number of series
 * grows only with the number of agents.
 */
@Injectable()
export class Metrics {
  readonly registry = new Registry();
  private readonly submitted = this.counter(METRIC.submitted, 'Tasks accepted');
  private readonly finished = this.counter(METRIC.finished, 'Tasks that reached a final state', 'state');
  private readonly undos = this.counter(METRIC.undos, 'Undos that reached a final state', 'state');
  private readonly failures = this.counter(METRIC.failures, 'Tasks that failed for good', 'code');
  private readonly retries = this.counter(METRIC.retries, 'Tasks that were queued again', 'code');
  private readonly attempts = this.counter(METRIC.attempts, 'Attempts that ended', 'outcome');
  private readonly cpu = this.counter(METRIC.cpu, 'CPU time of attempts that had a process of their own');
  private readonly restarts = this.counter(METRIC.restarts, 'Restarts after a crash or failed health checks');
  private readonly redelivered = this.counter(METRIC.redelivered, 'Tasks whose job the queue had lost');
  private readonly duration = this.histogram(METRIC.duration, 'From submit to the final state', SECONDS);
  private readonly wait = this.histogram(METRIC.wait, 'From submit to the first start', SECONDS);
  private readonly memory = this.histogram(METRIC.memory, "Peak memory of an attempt's own process", BYTES);
  private readonly lostWorkers = new Counter({
    name: METRIC.lostWorkers,
    help: 'Workers whose lease ran out',
    registers: [this.registry],
  });
  private readonly dependencyUp = new Gauge({
    name: METRIC.dependencyUp,
    help: 'Whether this replica can write to the database, and to the queue',
    labelNames: ['dependency'],
    registers: [this.registry],
  });
  private readonly restartCounter = new RestartCounter();

  constructor(
    private readonly catalog: Catalog,
    private readonly fleet: Fleet,
    private readonly gauges: FleetGauges,
    private readonly database: Database,
    private readonly broker: Broker,
  ) {
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 100 });
    for (const gauge of gauges.all) this.registry.registerMetric(gauge);
  }

  taskSubmitted(agent: string): void {
    this.submitted.inc({ agent });
  }

  taskWaited(agent: string, ms: number): void {
    this.wait.observe({ agent }, ms / 1000);
  }

  taskRetried(agent: string, code: TaskError['code']): void {
    this.retries.inc({ agent, code });
  }

  taskFailed(agent: string, code: TaskError['code']): void {
    this.failures.inc({ agent, code });
  }

  taskFinished(agent: string, state: TaskState, ms: number): void {
    this.finished.inc({ agent, state });
    this.duration.observe({ agent }, ms / 1000);
  }

  undoFinished(agent: string, state: TaskState): void {
    this.undos.inc({ agent, state });
  }

  attemptEnded(agent: string, outcome: AttemptOutcome, usage: Usage | undefined): void {
    this.attempts.inc({ agent, outcome });
    if (!usage) return;
    this.cpu.inc({ agent }, usage.cpuMs / 1000);
    this.memory.observe({ agent }, usage.memoryBytes);
  }

  workerLost(): void {
    this.lostWorkers.inc();
  }

  taskRedelivered(agent: string): void {
    this.redelivered.inc({ agent });
  }

  async render(): Promise<string> {
    const [database, queue] = await Promise.all([
      this.database.probe(),
      this.broker.probe(),
      this.gauges.measure(),
    ]);
    this.dependencyUp.set({ dependency: 'database' }, Number(database));
    this.dependencyUp.set({ dependency: 'queue' }, Number(queue));

    for (const { manifest } of this.catalog.all()) {
      const agent = manifest.name;
      this.restarts.inc({ agent }, this.restartCounter.newRestartsOf(agent, this.fleet));
      // Prometheus sees no increase in a series that begins above zero, so an alert would miss a first burst.
      this.submitted.inc({ agent }, 0);
      this.finished.inc({ agent, state: 'succeeded' }, 0);
      this.finished.inc({ agent, state: 'failed' }, 0);
    }
    return this.registry.metrics();
  }

  private counter(name: string, help: string, ...labels: string[]): Counter {
    return new Counter({ name, help, labelNames: ['agent', ...labels], registers: [this.registry] });
  }

  private histogram(name: string, help: string, buckets: number[]): Histogram {
    return new Histogram({ name, help, labelNames: ['agent'], buckets, registers: [this.registry] });
  }
}
