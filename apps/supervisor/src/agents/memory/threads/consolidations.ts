import { Injectable } from '@nestjs/common';
import {
  type ConsolidationResult,
  type ConsolidationWork,
  type Memory,
  MEMORY_LIMITS,
  Refusal,
} from '#protocol';
import type { Caller } from '../../../access/index.js';
import { Database } from '../../../platform/index.js';
import { type Permit, Permits } from '../permits.js';
import { Recall } from '../recall.js';
import { Contents } from '../store/contents.js';
import { Drafts, type Order } from '../store/drafts.js';
import { MEMORY_COLUMNS, type MemoryRow } from '../store/memory.entity.js';
import { REPLANNED } from '../store/replanned.js';
import { type ShelfChange, ShelfChanges } from '../store/shelf-change.js';
import { Embeddings } from '../vectors/embeddings.js';
import { type Consolidation, ConsolidationQueue } from './consolidation-queue.js';
import { keyOf, PENDING, ThreadReads } from './thread-reads.js';

type Named = Pick<Consolidation, 'id' | 'tenant'>;

const RELATED_FACTS = 20;
/** A contradiction may share no word with the old fact, so the subject's latest facts are shown as well. */
const RECENT_FACTS = 20;
const MESSAGES_PER_TASK = 40;

const RECENT = {
  name: 'recent facts of a subject',
  text: `
    SELECT ${MEMORY_COLUMNS} FROM godmode.memories memory WHERE subject = $2 AND shelf = $1 AND kind = 'fact'
    ORDER BY seq DESC LIMIT ${RECENT_FACTS}`,
};

const RECENT_GENERAL = {
  name: 'recent facts about nobody',
  text: `
    SELECT ${MEMORY_COLUMNS} FROM (SELECT * FROM godmode.memories WHERE shelf = $1 ORDER BY seq DESC LIMIT 2000) memory
    WHERE subject IS NULL AND kind = 'fact' ORDER BY seq DESC LIMIT ${RECENT_FACTS}`,
};

const SETTLE = {
  name: REPLANNED,
  text: `
    UPDATE godmode.memories SET pending = false
    WHERE shelf = $1 AND seq = ANY (ARRAY(SELECT seq ${PENDING} AND id = ANY ($4))) RETURNING id`,
};

const CONSULTED = {
  name: REPLANNED,
  text: `SELECT ${MEMORY_COLUMNS} FROM godmode.memories memory WHERE id = ANY ($2) AND shelf = $1`,
};

// What a summary was made from, less its messages: those are known by their thread.
const LINK_SUMMARY = {
  name: REPLANNED,
  text: `
    UPDATE godmode.memories SET made_from = made_from || ARRAY(
      SELECT id FROM godmode.memories WHERE id = ANY ($3) AND shelf = $1 AND kind = 'fact')
    WHERE shelf = $1 AND seq = $2`,
};

const outdated = () =>
  new Refusal('conflict', 'Something that this consolidation was made from has been forgotten since.');

function ordersFor(
  { thread, subject }: Consolidation,
  result: ConsolidationResult,
  taskId?: string,
): Order[] {
  const about = { thread, subject, taskId };
  const orders = result.facts
    .filter(({ repeats }) => !repeats)
    .map(({ content, importance, madeFrom }): Order => ({
      ...about,
      kind: 'fact',
      content,
      importance,
      madeFrom,
    }));
  if (thread === null) return orders;
  return [
    ...orders,
    { ...about, kind: 'summary', content: result.summary, importance: 0.5, madeFrom: result.messages },
  ];
}

/**
 * The supervisor's side of a consolidation. The task's input is only an id: it fetches its material here and hands
 * its result back, so no copy of either is left among its payloads.
 */
@Injectable()
export class Consolidations {
  constructor(
    private readonly database: Database,
    private readonly queue: ConsolidationQueue,
    private readonly reads: ThreadReads,
    private readonly recall: Recall,
    private readonly permits: Permits,
    private readonly contents: Contents,
    private readonly drafts: Drafts,
    private readonly changes: ShelfChanges,
    private readonly embeddings: Embeddings,
  ) {}

  async work(caller: Caller, named: Named): Promise<ConsolidationWork> {
    const [due, permit] = await this.find(caller, named);
    const describe = (row: MemoryRow) => this.contents.describe(row, due.agent);
    const limit = Math.max(MESSAGES_PER_TASK, permit.options.summarizeEvery);
    const messages = (await this.reads.pending(due, limit)).map(describe);
    if (messages.length === 0) await this.queue.finish(this.database, named.id);
    const summary = await this.reads.summary(due);
    return {
      model: permit.options.model ?? due.model ?? undefined,
      summary: summary ? describe(summary) : null,
      messages,
      facts: await this.factsFor(due, permit, messages),
    };
  }

  /** All or nothing: messages stay pending unless their summary and facts are stored. */
  async conclude(caller: Caller, named: Named, result: ConsolidationResult): Promise<void> {
    const [due, permit] = await this.find(caller, named);
    const drafts = await this.drafts.of(due.shelf, ordersFor(due, result, caller.attempt?.taskId));
    const stored = await this.changes.to(due.shelf, async (change) => {
      const consulted = await this.settle(change, due, result);
      const added = await change.add(drafts);
      await this.supersede(
        change,
        due,
        result,
        consulted,
        added.map(({ row }) => row),
      );
      await change.evict(permit.options);
      await this.queue.offer(change.sql, due, permit.options, due.model);
      return added;
    });
    this.queue.wake();
    await this.embeddings.addNow(permit, stored);
  }

  private async find({ attempt }: Caller, { id, tenant }: Named): Promise<[Consolidation, Permit]> {
    const due = attempt && (await this.queue.findFor(attempt.taskId, id));
    if (due?.tenant !== tenant)
      throw new Refusal('not_found', 'This task has no such consolidation. It may be over, or erased.');
    const { agent } = due;
    return [due, { tenant, agent, options: this.permits.optionsOf(agent), isConfined: false }];
  }

  private async factsFor(
    { shelf, subject, agent }: Consolidation,
    permit: Permit,
    messages: Memory[],
  ): Promise<Memory[]> {
    const related = await this.recall.search(permit, {
      query: messages
        .map(({ content }) => content)
        .join('\n')
        .slice(0, MEMORY_LIMITS.contentChars),
      limit: RELATED_FACTS,
      scope: { subject, kinds: ['fact'] },
      knowledge: false,
      refresh: false,
    });
    const recent = await (subject === null
      ? this.database.run<MemoryRow>(RECENT_GENERAL, [shelf])
      : this.database.run<MemoryRow>(RECENT, [shelf, subject]));
    const all = [...related, ...recent.map((row) => this.contents.describe(row, agent))];
    return [...new Map(all.map((fact) => [fact.id, fact])).values()];
  }

  /** Checks that all that the model saw is still there, and marks the messages as consolidated. */
  private async settle(
    { sql }: ShelfChange,
    due: Consolidation,
    result: ConsolidationResult,
  ): Promise<MemoryRow[]> {
    if (!(await this.queue.finish(sql, due.id))) throw outdated();
    const settled = await sql.run(SETTLE, [...keyOf(due), result.messages]);
    const consulted = await sql.run<MemoryRow>(CONSULTED, [due.shelf, result.consulted]);
    if (settled.length < result.messages.length || consulted.length < result.consulted.length)
      throw outdated();
    return consulted;
  }

  /** Reinforces the facts that were repeated, and removes those that were contradicted and the earlier summary. */
  private async supersede(
    change: ShelfChange,
    due: Consolidation,
    { facts }: ConsolidationResult,
    consulted: MemoryRow[],
    added: MemoryRow[],
  ): Promise<void> {
    const own = new Map(
      consulted.filter(({ subject }) => subject === due.subject).map((row) => [row.id, row]),
    );
    const repeated = facts.flatMap(({ repeats = '', importance, madeFrom }) => {
      const known = own.get(repeats);
      return known ? { shelf: due.shelf, seq: known.seq, importance, madeFrom } : [];
    });
    await change.reinforce(repeated);

    const summary = added.find(({ kind }) => kind === 'summary');
    if (summary) {
      const inherited = consulted.flatMap(({ id, kind, madeFrom }) => (kind === 'summary' ? madeFrom : [id]));
      await change.sql.run(LINK_SUMMARY, [due.shelf, summary.seq, inherited]);
    }

    const standing = new Set([...added, ...repeated].map(({ seq }) => seq));
    const replaced = new Set(facts.flatMap(({ replaces }) => replaces));
    const obsolete = [...own.values()].filter(({ id, kind }) => kind === 'summary' || replaced.has(id));
    await change.remove(obsolete.map(({ seq }) => seq).filter((seq) => !standing.has(seq)));
  }
}
