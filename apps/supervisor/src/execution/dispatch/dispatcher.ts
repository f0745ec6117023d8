import { Injectable } from '@nestjs/common';
import { ANY_QUEUED, type QueueGroup, TaskScans } from '../../engine/index.js';
import { Catalog, Fleet, inCluster, ofVersion, type Placement } from '../../fleet/index.js';
import { Duties, type Duty, Hints, queueNamed, type QueueRef, Queues } from '../../platform/index.js';
import { AttemptStarter } from './attempt-starter.js';
import { Lane } from './lane.js';
import { Sessions } from './sessions.js';

const POLL_MS = 250;
/** A delayed job is added just after its task is stored, so it falls due just after the task does. */
const JOB_LAG_MS = 10;

/** Keeps a lane for each agent, and wakes it on hints, on free slots and by a poll. */
@Injectable()
export class Dispatcher implements Duty {
  private readonly lanes = new Map<string, Lane>();
  private readonly starting = new Set<Promise<void>>();
  private onPoll?: (lines: QueueGroup[]) => void;
  private stopped = false;

  constructor(
    private readonly sessions: Sessions,
    private readonly starter: AttemptStarter,
    private readonly queues: Queues,
    private readonly catalog: Catalog,
    private readonly fleet: Fleet,
    private readonly scans: TaskScans,
    hints: Hints,
    duties: Duties,
  ) {
    hints.on('queue', (name, count) => {
      const queue = queueNamed(name);
      this.laneOf(queue.agent).wake(queue, Number(count) || undefined);
    });
    sessions.on('room', (agent) => this.laneOf(agent).pump());
    fleet.onRemoteLoad((agent) => this.laneOf(agent).pump());
    duties.every(POLL_MS, this, { ifAny: ANY_QUEUED });
  }

  /** Finds the tasks that no hint announced: those that were delayed, and those whose hint was lost. */
  async tick(): Promise<void> {
    const lines = this.sessions.all().length === 0 ? [] : await this.scans.queueGroups();
    this.onPoll?.(lines);
    for (const line of lines) {
      const lane = this.laneOf(line.agent);
      if (line.dueForMs >= 0) lane.wake(line);
      else if (-line.dueForMs < POLL_MS)
        setTimeout(() => lane.wake(line), JOB_LAG_MS - line.dueForMs).unref();
    }
  }

  /** For one caller at a time. */
  nextPoll(): Promise<QueueGroup[]> {
    return new Promise((resolve) => (this.onPoll = resolve));
  }

  giveTurn(queue: QueueRef): void {
    this.laneOf(queue.agent).giveTurn(queue);
  }

  /** Takes no more jobs, and waits until those that were taken have been handed over. */
  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.all(this.starting);
  }

  private laneOf(agent: string): Lane {
    const lane = this.lanes.get(agent) ?? this.openLane(agent);
    this.lanes.set(agent, lane);
    return lane;
  }

  private openLane(agent: string): Lane {
    const fitting = <Place extends Placement>(placements: Place[], { version, cluster }: QueueRef) =>
      ofVersion(inCluster(placements, cluster), version, () => this.fleet.placements(agent, cluster));
    return new Lane({
      queue: (ref) => this.queues.of(ref),
      local: (queue) =>
        this.stopped || this.catalog.get(agent)?.paused || this.catalog.jobFor(queue)
          ? []
          : fitting(this.sessions.placements(agent), queue),
      remote: (queue) => fitting(this.fleet.remotePlacements(agent), queue),
      start: (queue, delivery, opening) => {
        const started = this.starter
          .start(queue, delivery, opening)
          .finally(() => this.starting.delete(started));
        this.starting.add(started);
      },
    });
  }
}
