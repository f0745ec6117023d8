import { Injectable } from '@nestjs/common';
import { type AppendRequest, type Memory, type MemoryContext, Refusal } from '#protocol';
import type { TaskRow } from '../../../engine/index.js';
import { type Permit, Permits } from '../permits.js';
import { Recall } from '../recall.js';
import { Remembering } from '../remembering.js';
import { Contents } from '../store/contents.js';
import type { MemoryRow } from '../store/memory.entity.js';
import { Shelves } from '../store/shelves.js';
import { ConsolidationQueue } from './consolidation-queue.js';
import { type Conversation, ThreadReads } from './thread-reads.js';

/** Below a fact's, so that a full shelf drops what was said before what was learnt. */
const MESSAGE_IMPORTANCE = 0.3;

function taskOf({ task }: Permit): TaskRow {
  if (task) return task;
  throw new Refusal('forbidden', "This goes by a task's thread and subject, so it needs an attempt's token.");
}

/** Short-term memory: what a task finds of its conversation, and what it adds. */
@Injectable()
export class Threads {
  constructor(
    private readonly shelves: Shelves,
    private readonly reads: ThreadReads,
    private readonly contents: Contents,
    private readonly recall: Recall,
    private readonly remembering: Remembering,
    private readonly permits: Permits,
    private readonly queue: ConsolidationQueue,
  ) {}

  /** All that a prompt needs. It never holds anything about another subject, even for a task that has none. */
  async context(permit: Permit, query = ''): Promise<MemoryContext> {
    const { options, agent } = permit;
    const conversation = await this.conversationOf(permit);
    const [summary, window] = await Promise.all([
      this.reads.summary(conversation),
      this.reads.window(conversation, options.window),
    ]);
    const search = {
      query,
      limit: options.recall,
      scope: { subject: conversation.subject, withGeneral: true },
      knowledge: true,
      refresh: true,
      except: new Set([...window, ...(summary ? [summary] : [])].map(({ id }) => id)),
    };
    const describe = (row: MemoryRow) => this.contents.describe(row, agent);
    return {
      summary: summary ? describe(summary) : null,
      messages: window.map(describe),
      memories: options.recall > 0 ? await this.recall.search(permit, search) : [],
    };
  }

  /** Messages about a subject that has been erased meanwhile are dropped, and the task goes on. */
  async append(permit: Permit, { messages, step, model }: AppendRequest): Promise<Memory[]> {
    const conversation = await this.conversationOf(permit);
    const { thread, subject } = conversation;
    const pending = this.permits.consolidates(permit.agent);
    const orders = messages.map((message, index) => {
      const key = JSON.stringify([taskOf(permit).id, step, index]);
      return {
        ...message,
        kind: 'message' as const,
        importance: MESSAGE_IMPORTANCE,
        thread,
        subject,
        pending,
        key,
      };
    });
    let isDue = false as boolean;
    const stored = await this.remembering.remember(permit, orders, async ({ sql }) => {
      isDue = pending && (await this.queue.offer(sql, conversation, permit.options, model));
    });
    if (isDue) this.queue.wake();
    return stored ?? [];
  }

  /** A task that names no subject carries on with its thread's, so that an erasure reaches all of the conversation. */
  private async conversationOf(permit: Permit): Promise<Conversation> {
    const task = taskOf(permit);
    const thread = task.gates?.find(({ kind }) => kind === 'thread')?.key ?? null;
    const { id: shelf } = await this.shelves.open(permit);
    const subject = task.subject ?? (thread === null ? null : await this.reads.lastSubject(shelf, thread));
    return { shelf, thread, subject };
  }
}
