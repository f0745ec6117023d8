import { Injectable } from '@nestjs/common';
import { Gauge } from 'prom-client';
import { METRIC } from '#telemetry';
import { Catalog, Fleet, isHealthy, type KnownAgent, slotsOf, sumOf } from '../registry/index.js';
import { StuckTaskReads } from './stuck-task-reads.js';
import { NO_TASKS, type TaskCount, TaskStateCounts } from './task-state-counts.js';

/** The state of the whole fleet, measured at each scrape. Every replica reports the same. */
@Injectable()
export class FleetGauges {
  readonly all: Gauge[] = [];
  private readonly backlog = this.gauge(METRIC.backlog, 'Queued tasks, with delayed ones');
  private readonly due = this.gauge(METRIC.due, 'Queued tasks that could start now');
  private readonly oldestWait = this.gauge(METRIC.oldestWait, 'How long the first due task has been due');
  private readonly running = this.gauge(METRIC.running, 'Running tasks');
  private readonly stranded = this.gauge(METRIC.stranded, 'Tasks bound to a version that no worker runs');
  private readonly diverged = this.gauge(METRIC.diverged, 'Tasks whose replay has diverged');
  private readonly stuckUndos = this.gauge(
    METRIC.stuckUndos,
    'Undos that will not succeed until a person acts',
  );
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
    private readonly stuck: StuckTaskReads,
  ) {}

  async measure(): Promise<void> {
    const found = await Promise.all([
      this.counts.byAgent(),
      this.stuck.stranded(),
      this.stuck.diverged(),
      this.stuck.failedUndoCounts(),
    ]).catch(() => undefined);
    for (const gauge of this.all) gauge.reset();
    // Without the database they are unknown, and are left out rather than shown stale.
    if (!found) return;
    const [counts, stranded, diverged, failedUndos] = found;

    for (const status of ['online', 'offline', 'paused']) this.agents.set({ status }, 0);
    for (const agent of this.catalog.all()) {
      this.measureTasks(agent, counts.get(agent.manifest.name) ?? NO_TASKS);
      this.measureWorkers(agent);
    }
    for (const { agent, count } of stranded) this.stranded.inc({ agent }, count);
    for (const { agent, count } of diverged) this.diverged.inc({ agent }, count);
    for (const { agent, count } of failedUndos) this.stuckUndos.inc({ agent }, count);
    for (const { agent, undoCount } of [...stranded, ...diverged]) this.stuckUndos.inc({ agent }, undoCount);
  }

  private measureTasks({ manifest: { name: agent }, paused }: KnownAgent, count: TaskCount): void {
    this.backlog.set({ agent }, count.queued);
    this.due.set({ agent }, count.due);
    this.oldestWait.set({ agent }, count.oldestSeconds);
    this.running.set({ agent }, count.running);
    for (const gauge of [this.stranded, this.diverged, this.stuckUndos]) gauge.set({ agent }, 0);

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
