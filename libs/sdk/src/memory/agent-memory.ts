import type {
  Memory,
  MemoryContext,
  MemoryFilter,
  MemoryRequest,
  Recalled,
  SearchRequest,
  Turn,
} from '#protocol';
import { MEMORY_LIMITS } from '#protocol/memory-limits';
import { shorten } from '#util/text';
import type { AttemptClient } from '../attempt-client.js';
import type { AttemptParts } from '../attempt-parts.js';
import { fromRefusal } from '../failure.js';
import { fit } from './fit.js';
import { UNKNOWN_MODEL } from './room.js';
import type { AgentMemory, Prompt, PromptRequest } from './types.js';

type Ask<Answer> = (
  client: AttemptClient,
  options: { signal: AbortSignal; retryFor: number },
) => Promise<Answer>;

/** What a step records of a memory that it found. */
interface Trace {
  id: string;
  score?: number;
}

/** Lists of memories, by name. */
type Found = Record<string, (Memory & Trace)[]>;

/** A long message tends to say what it wants at one of its ends. */
function queryFrom(text: string): string {
  const half = MEMORY_LIMITS.queryChars / 2;
  return text.length <= 2 * half ? text : `${text.slice(0, half - 1)} ${text.slice(-half)}`;
}

function mapLists<From, To>(
  lists: Record<string, From[]>,
  change: (item: From) => To[],
): Record<string, To[]> {
  return Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, list.flatMap(change)]));
}

class AttemptMemory implements AgentMemory {
  private readonly agent: string;

  constructor(private readonly parts: AttemptParts) {
    this.agent = parts.assignment.task.agent;
  }

  remember(name: string, memory: MemoryRequest): Promise<{ id: string }> {
    return this.parts.steps.run(name, async ({ idempotencyKey }) => {
      const { id } = await this.ask(({ memories }, options) =>
        memories.remember(this.agent, memory, { ...options, idempotencyKey }),
      );
      return { id };
    });
  }

  async recall(name: string, search: SearchRequest): Promise<Recalled[]> {
    const { memories } = await this.find(name, async (client, options) => ({
      memories: await client.memories.search(this.agent, search, options),
    }));
    return memories;
  }

  forget(name: string, filter: MemoryFilter): Promise<number> {
    return this.parts.steps.run(name, () =>
      this.ask(({ memories }, options) => memories.forget(this.agent, filter, options)),
    );
  }

  append(name: string, turns: Turn[], { model }: { model?: string } = {}): Promise<void> {
    return this.parts.steps.run(name, async ({ idempotencyKey: step }) => {
      // A reply has been paid for by now, so one that is empty or very long must not fail the task.
      const messages = turns
        .filter(({ content }) => content.trim() !== '')
        .map(({ role, content }) => ({ role, content: shorten(content.trim(), MEMORY_LIMITS.contentChars) }));
      await this.ask(({ memories }, options) =>
        memories.append(this.agent, { messages, step, model }, options),
      );
    });
  }

  async context(name: string, { query = '' }: { query?: string } = {}): Promise<MemoryContext> {
    const { summaries, ...rest } = await this.find(name, async (client, options) => {
      const { summary, messages, memories } = await client.memories.context(
        this.agent,
        queryFrom(query),
        options,
      );
      return { summaries: summary ? [summary] : [], messages, memories };
    });
    return { summary: summaries[0] ?? null, ...rest };
  }

  async prompt(name: string, { recall = true, ...request }: PromptRequest): Promise<Prompt> {
    const context = await this.context(name, { query: recall ? request.prompt : '' });
    const { items } = await this.parts.steps.withoutParking(
      this.ask(({ models }, options) => models.list({ ...options, limit: 1000 })),
    );
    return fit(
      context,
      request,
      items.find((model) => model.name === (request.model ?? 'default')) ?? UNKNOWN_MODEL,
    );
  }

  /** A step that records which memories were found. A replay reads them again, and so misses the forgotten ones. */
  private async find<Lists extends Found>(name: string, search: Ask<Lists>): Promise<Lists> {
    const { steps } = this.parts;
    const fresh: { found?: Lists } = {};
    const traces = await steps.run(name, async () => {
      fresh.found = await this.ask(search);
      return mapLists(fresh.found, ({ id, score }): Trace[] => [{ id, score }]);
    });
    if (fresh.found) return fresh.found;

    const ids = Object.values(traces).flatMap((list) => list.map(({ id }) => id));
    const left = await steps.withoutParking(
      this.ask(({ memories }, options) => memories.lookUp(this.agent, ids, options)),
    );
    const byId = new Map(left.map((memory) => [memory.id, memory]));
    return mapLists(traces, (trace) => {
      const memory = byId.get(trace.id);
      return memory ? [{ ...memory, ...trace }] : [];
    }) as Lists;
  }

  private async ask<Answer>(question: Ask<Answer>): Promise<Answer> {
    const { openClient, signal } = this.parts;
    try {
      // An outage of the supervisor is not the task's failure, so only its timeout ends the waiting.
      return await question(await openClient(), { signal, retryFor: Infinity });
    } catch (error) {
      throw fromRefusal(error);
    }
  }
}

export const memoryOf = (parts: AttemptParts): AgentMemory => new AttemptMemory(parts);
