import { Injectable } from '@nestjs/common';
import { type AppendRequest, type Memory, type MemoryContext, Refusal } from '#protocol';
import type { TaskRow } from '../../../engine/index.js';
import { type MemoryAccess, MemoryAuthorizer } from '../memory-authorizer.js';
import { MemorySearcher } from '../memory-searcher.js';
import { MemoryWriter } from '../memory-writer.js';
import { CollectionStore } from '../store/collection-store.js';
import { MemoryCodec } from '../store/memory-codec.js';
import type { MemoryRow } from '../store/memory.entity.js';
import { ConsolidationQueue } from './consolidation-queue.js';
import { type Conversation, ThreadReads } from './thread-reads.js';

/** Lower than a fact's, so that a full collection evicts messages before facts. */
const MESSAGE_IMPORTANCE = 0.3;

function taskOf({ task }: MemoryAccess): TaskRow {
  if (task) return task;
  throw new Refusal('forbidden', "This goes by a task's thread and subject, so it needs an attempt's token.");
}

/** Short-term memory: reads a task's conversation, and appends to it. */
@Injectable()
export class ThreadMemory {
  constructor(
    private readonly collections: CollectionStore,
    private readonly reads: ThreadReads,
    private readonly memoryCodec: MemoryCodec,
    private readonly searcher: MemorySearcher,
    private readonly writer: MemoryWriter,
    private readonly authorizer: MemoryAuthorizer,
    private readonly queue: ConsolidationQueue,
  ) {}

  /** All that a prompt needs. It never holds anything about another subject, even for a task that has none. */
  async context(access: MemoryAccess, query = ''): Promise<MemoryContext> {
    const { options, agent } = access;
    const conversation = await this.conversationOf(access);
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
    const describe = (row: MemoryRow) => this.memoryCodec.describe(row, agent);
    return {
      summary: summary ? describe(summary) : null,
      messages: window.map(describe),
      memories: options.recall > 0 ? await this.searcher.search(access, search) : [],
    };
  }

  /** Messages about a subject that has been erased meanwhile are dropped, and the task goes on. */
  async append(access: MemoryAccess, { messages, step, model }: AppendRequest): Promise<Memory[]> {
    const conversation = await this.conversationOf(access);
    const { thread, subject } = conversation;
    const pending = this.authorizer.consolidates(access.agent);
    const requests = messages.map((message, index) => {
      const key = JSON.stringify([taskOf(access).id, step, index]);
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
    const stored = await this.writer.remember(access, requests, async ({ sql }) => {
      isDue = pending && (await this.queue.enqueueIfDue(sql, conversation, access.options, model));
    });
    if (isDue) this.queue.wake();
    return stored ?? [];
  }

  /** A task that names no subject carries on with its thread's, so that an erasure reaches all of the conversation. */
  private async conversationOf(access: MemoryAccess): Promise<Conversation> {
    const task = taskOf(access);
    const thread = task.gates?.find(({ kind }) => kind === 'thread')?.key ?? null;
    const { id: collectionId } = await this.collections.findOrCreate(access);
    const subject =
      task.subject ?? (thread === null ? null : await this.reads.lastSubject(collectionId, thread));
    return { collectionId, thread, subject };
  }
}
