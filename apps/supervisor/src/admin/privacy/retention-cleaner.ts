import { setTimeout as sleep } from 'node:timers/promises';
import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { NIL, v7 as uuidv7 } from 'uuid';
import { log } from '#telemetry';
import { MemoryRemover, MessageCleaner, RoomSummaryCleanup } from '../../agents/index.js';
import { Config, type RetentionPeriods } from '../../config/index.js';
import { Database, DutyScheduler, type Duty } from '../../platform/index.js';
import { isUnfinishedUndo, type TreeStatus } from './removal-sql.js';
import { BATCH, TreeRemover } from './tree-remover.js';

const LONGEST_INTERVAL_MS = 60_000;
/** After each batch it pauses this many times as long as the batch took, so a busy database gets fewer batches. */
const PAUSE_FACTOR = 3;

// An id begins with its creation time, so old trees need no index of their own. An undo goes with its origin.
const OLD_TREES = {
  name: 'old trees',
  text: `
    SELECT root_id AS id,
           EXISTS (SELECT FROM godmode.webhook_deliveries WHERE root_id = tree.root_id AND state = 'pending')
           OR EXISTS (SELECT FROM godmode.tasks undo JOIN godmode.trees origin ON origin.root_id = undo.undoes_root
                      WHERE undo.id = tree.root_id) AS "isKept"
    FROM godmode.trees tree WHERE root_id > $1 AND root_id < $2 ORDER BY root_id LIMIT ${BATCH.trees}`,
};

const hasExpired = (tree: TreeStatus, periodMs: number) =>
  (tree.endedMsAgo ?? 0) > periodMs && !tree.hasDetachedTasks && !tree.hasForks && !isUnfinishedUndo(tree);

/** Deletes what has outlived its period, and finishes the deletions that a dead replica began. */
@Injectable()
export class RetentionCleaner implements Duty, BeforeApplicationShutdown {
  private readonly periods: RetentionPeriods;
  private readonly stopping = new AbortController();
  private resumedAt = 0;

  constructor(
    private readonly database: Database,
    private readonly trees: TreeRemover,
    private readonly messages: MessageCleaner,
    private readonly memoryRemover: MemoryRemover,
    private readonly rooms: RoomSummaryCleanup,
    { retention }: Config,
    duties: DutyScheduler,
  ) {
    this.periods = retention;
    const halves = Object.values(retention).map((ms) => (ms ?? Infinity) / 2);
    duties.every(Math.min(LONGEST_INTERVAL_MS, ...halves), this);
  }

  async tick(): Promise<void> {
    const { tasks, messages, memories } = this.periods;
    this.resumedAt = performance.now();
    const counts = {
      messages: messages ? await this.expireMessages(messages) : 0,
      memories: memories ? await this.inBatches(() => this.memoryRemover.expire(memories)) : 0,
      tasks: await this.inBatches(() => this.sweepLeftOver()),
    };
    if (tasks) counts.tasks += await this.expireTrees(tasks);
    if (Object.values(counts).some(Boolean)) log.info(counts, 'Old data was deleted');
  }

  beforeApplicationShutdown(): void {
    this.stopping.abort();
  }

  private async expireMessages(periodMs: number): Promise<number> {
    const count = await this.inBatches(() => this.messages.expire(periodMs));
    await this.rooms.clearWhereNoMessageIsLeft();
    return count;
  }

  private async sweepLeftOver(): Promise<number> {
    const rootIds = await this.trees.leftOver();
    return rootIds.length > 0 ? this.trees.sweep(rootIds, this.pause) : 0;
  }

  private async expireTrees(periodMs: number): Promise<number> {
    const before = uuidv7({ msecs: Math.max(1, Date.now() - periodMs) });
    let [count, after] = [0, NIL as string];
    for (;;) {
      const page = await this.database.run<{ id: string; isKept: boolean }>(OLD_TREES, [after, before]);
      const last = page.at(-1);
      if (!last) return count;
      const marked = await this.trees.markDeleted(
        page.filter(({ isKept }) => !isKept).map(({ id }) => id),
        (trees) => trees.every((tree) => hasExpired(tree, periodMs)),
      );
      if (marked.length > 0) count += await this.trees.sweep(marked, this.pause);
      after = last.id;
      await this.pause();
    }
  }

  /** Until a batch finds nothing. Gives how many they removed together. */
  private async inBatches(removeSome: () => Promise<number>): Promise<number> {
    let count = 0;
    for (let removed = await removeSome(); removed > 0; removed = await removeSome()) {
      count += removed;
      await this.pause();
    }
    return count;
  }

  /** It throws at shutdown, which ends the tick. */
  private readonly pause = async (): Promise<void> => {
    await sleep((performance.now() - this.resumedAt) * PAUSE_FACTOR, undefined, {
      signal: this.stopping.signal,
    });
    this.resumedAt = performance.now();
  };
}
