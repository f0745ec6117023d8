import { Injectable } from '@nestjs/common';
import { Gauge } from 'prom-client';
import { METRIC } from '#telemetry';
import { Catalog, Fleet, isHealthy, type KnownAgent, slotsOf, sumOf } from '../registry/index.js';
import { NO_TASKS, type TaskCount, TaskStateCounts } from './task-state-counts.js';

/** The state of the whole fleet, measured at each scrape. Every replica reports the same. */
@Injectable()
export class FleetGauges {
  readonly all: Gauge[] = [];
  private readonly backlog = this.gauge(METRIC.backlog, 'Queued tasks, with delayed ones');
  private readonly due = this.gauge(METRIC.due, 'Queued tasks that could start now');
  private readonly oldestWait = this.gauge(METRIC.oldestWait, 'How long the first due task has been due');
  private readonly running = this.gauge(METRIC.running, 'Running tasks');
  private readonly slots = this.gauge(METRIC.slots, 'Slots on healthy workers');
  private readonly workers = this.gauge(METRIC.workers, 'Healthy workers');
  private readonly instances = this.gauge(METRIC.instances, 'Online workers, by health', ['agent', 'health']);
  private readonly paused = this.gauge(METRIC.paused, 'Whether the agent is paused');
  private readonly agents = this.gauge(METRIC.agents, 'Registered agents', ['status']);
  private readonly poolTasks = this.gauge(METRIC.poolTasks, "Due and running tasks of a pool's pods", [
    'pool',
  ]);

  constructor(
    private readonly catalog: Catalog,
    private readonly fleet: Fleet,
    private readonly counts: TaskStateCounts,
  ) {}

  async measure(): Promise<void> {
    const counts = await this.counts.byAgent().catch(() => undefined);
    for (const gauge of this.all) gauge.reset();
    // Without the database they are unknown, and are left out rather than shown stale.
    if (!counts) return;

    for (const status of ['online', 'offline', 'paused']) this.agents.set({ status }, 0);
    for (const agent of this.catalog.all()) {
      this.measureTasks(agent, counts.get(agent.manifest.name) ?? NO_TASKS);
      this.measureWorkers(agent);
    }
  }

  private measureTasks({ manifest: { name: agent }, paused }: KnownAgent, count: TaskCount): void {
    this.backlog.set({ agent }, count.queued);
    this.due.set({ agent }, count.due);
    this.oldestWait.set({ agent }, count.oldestSeconds);
    this.running.set({ agent }, count.running);

    // More pods would do nothing for the backlog of a paused agent.
    const pool = this.catalog.poolOf(agent);
    if (pool) this.poolTasks.inc({ pool }, count.running + (paused ? 0 : count.due));
  }

  private measureWorkers({ manifest: { name: agent }, paused }: KnownAgent): void {
    const placements = this.fleet.placements(agent);
    const healthy = placements.filter(isHealthy);
    this.slots.set({ agent }, sumOf(healthy, slotsOf));
    this.workers.set({ agent }, healthy.length);
    for (const { offer } of placements) this.instances.inc({ agent, health: offer.health });

    const whenActive = healthy.length > 0 ? 'online' : 'offline';
    this.paused.set({ agent }, Number(paused));
    this.agents.inc({ status: paused ? 'paused' : whenActive });
  }

  private gauge(name: string, help: string, labelNames = ['agent']): Gauge {
    const gauge = new Gauge({ name, help, labelNames, registers: [] });
    this.all.push(gauge);
    return gauge;
  }
}
