import { Injectable } from '@nestjs/common';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { AttemptOutcome, TaskState } from '#protocol';
import { METRIC } from '#telemetry';
import { Catalog, Fleet, isHealthy, LoadStore, runningOf, slotsOf, sumOf } from '../registry/index.js';

/** Counters are this replica's own, so sum them. Gauges are the fleet's, so take their maximum. */
@Injectable()
export class Metrics {
  readonly registry = new Registry();
  private readonly submitted = this.counter(METRIC.submitted, 'Tasks accepted');
  private readonly finished = this.counter(METRIC.finished, 'Tasks that reached a final state', 'state');
  private readonly attempts = this.counter(METRIC.attempts, 'Attempts that ended', 'outcome');
  private readonly redelivered = this.counter(METRIC.redelivered, 'Tasks whose job the queue had lost');
  private readonly lostWorkers = new Counter({
    name: METRIC.lostWorkers,
    help: 'Workers whose lease ran out',
    registers: [this.registry],
  });
  private readonly backlog = this.gauge(METRIC.backlog, 'Queued tasks, with delayed ones');
  private readonly running = this.gauge(METRIC.running, 'Attempts running on online workers');
  private readonly slots = this.gauge(METRIC.slots, 'Slots on healthy workers');
  private readonly workers = this.gauge(METRIC.workers, 'Healthy workers');
  private readonly duration = new Histogram({
    name: METRIC.duration,
    help: 'From submit to the final state',
    labelNames: ['agent'],
    buckets: [0.01, 0.05, 0.25, 1, 5, 30, 120, 600, 3600],
    registers: [this.registry],
  });

  constructor(
    private readonly catalog: Catalog,
    private readonly fleet: Fleet,
    private readonly loads: LoadStore,
  ) {
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 100 });
  }

  taskSubmitted(agent: string): void {
    this.submitted.inc({ agent });
  }

  taskFinished(agent: string, state: TaskState, ms: number): void {
    this.finished.inc({ agent, state });
    this.duration.observe({ agent }, ms / 1000);
  }

  attemptEnded(agent: string, outcome: AttemptOutcome): void {
    this.attempts.inc({ agent, outcome });
  }

  workerLost(): void {
    this.lostWorkers.inc();
  }

  taskRedelivered(agent: string): void {
    this.redelivered.inc({ agent });
  }

  async render(): Promise<string> {
    // Without the database the gauges are unknown, and are left out rather than shown stale.
    await this.measureFleet().catch(() => {
      for (const gauge of [this.backlog, this.running, this.slots, this.workers]) gauge.reset();
    });
    return this.registry.metrics();
  }

  private async measureFleet(): Promise<void> {
    const agents = this.catalog.all().map(({ manifest }) => manifest.name);
    const backlog = await this.loads.queued(agents, null);
    for (const agent of agents) {
      const placements = this.fleet.placements(agent);
      const healthy = placements.filter(isHealthy);
      this.backlog.set({ agent }, backlog.get(agent) ?? 0);
      this.running.set({ agent }, sumOf(placements, runningOf));
      this.slots.set({ agent }, sumOf(healthy, slotsOf));
      this.workers.set({ agent }, healthy.length);
    }
  }

  private counter(name: string, help: string, ...labels: string[]): Counter {
    return new Counter({ name, help, labelNames: ['agent', ...labels], registers: [this.registry] });
  }

  private gauge(name: string, help: string): Gauge {
    return new Gauge({ name, help, labelNames: ['agent'], registers: [this.registry] });
  }
}
