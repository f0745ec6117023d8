import { Injectable } from '@nestjs/common';
import { type Memory, Refusal } from '#protocol';
import { groupBy } from '#util/group-by';
import { Batcher } from '../../platform/index.js';
import type { Permit } from './permits.js';
import { Contents } from './store/contents.js';
import { type Draft, Drafts, type Order } from './store/drafts.js';
import { Erasures } from './store/erasures.js';
import { type ShelfChange, ShelfChanges, type Stored } from './store/shelf-change.js';
import { Shelves } from './store/shelves.js';
import { Embeddings } from './vectors/embeddings.js';

interface Write {
  permit: Permit;
  shelf: number;
  drafts: Draft[];
  /** Runs in the same transaction, before any later write to the shelf. */
  alsoDo?: (change: ShelfChange, stored: Stored[]) => Promise<void>;
}

export const erasedMeanwhile = () =>
  new Refusal(
    'conflict',
    'The subject was erased after this task was submitted, so it may store nothing about them.',
  );

const bytesOf = ({ drafts }: Write) => drafts.reduce((sum, { content }) => sum + content.length, 0);

/** Stores memories. Once it has answered, every replica can recall them. */
@Injectable()
export class Remembering {
  private readonly writes = new Batcher((writes: Write[]) => this.commit(writes), bytesOf);

  constructor(
    private readonly shelves: Shelves,
    private readonly drafts: Drafts,
    private readonly changes: ShelfChanges,
    private readonly erasures: Erasures,
    private readonly contents: Contents,
    private readonly embeddings: Embeddings,
  ) {}

  /** All or none. It gives nothing to a task whose subject has been erased since it was submitted. */
  async remember(permit: Permit, orders: Order[], alsoDo?: Write['alsoDo']): Promise<Memory[] | undefined> {
    const { task } = permit;
    const { id: shelf } = await this.shelves.open(permit);
    const own = orders.map((order) => {
      if (!task) return order;
      return {
        ...order,
        taskId: task.id,
        subject: order.subject === undefined ? task.subject : order.subject,
      };
    });
    const stored = await this.writes.add({ permit, shelf, drafts: await this.drafts.of(shelf, own), alsoDo });
    if (!stored) return undefined;
    await this.embeddings.addNow(permit, stored);
    return stored.map(({ row }) => this.contents.describe(row, permit.agent));
  }

  private commit(writes: Write[]): Promise<(Stored[] | undefined)[]> {
    const byShelf = groupBy(writes, ({ shelf }) => shelf);
    return this.changes.toAll([...byShelf.keys()], async (changes) => {
      const results = new Map<Write, Stored[]>();
      for (const [shelf, change] of changes) {
        const allowed = await this.withoutErased(change, byShelf.get(shelf) ?? []);
        const plain = allowed.filter(({ alsoDo }) => !alsoDo);
        const together = await change.add(plain.flatMap(({ drafts }) => drafts));
        for (const write of allowed) {
          const { drafts, alsoDo } = write;
          const stored = alsoDo ? await change.add(drafts) : together.splice(0, drafts.length);
          await alsoDo?.(change, stored);
          results.set(write, stored);
        }
        if (allowed[0]) await change.evict(allowed[0].permit.options);
      }
      return writes.map((write) => results.get(write));
    });
  }

  private async withoutErased({ sql }: ShelfChange, writes: Write[]): Promise<Write[]> {
    const allowed: Write[] = [];
    for (const write of writes) {
      const { task } = write.permit;
      if (!task || !(await this.erasures.forbid(sql, task, write.drafts))) allowed.push(write);
    }
    return allowed;
  }
}
