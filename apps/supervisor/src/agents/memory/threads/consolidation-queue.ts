import { Injectable } from '@nestjs/common';
import { CONSOLIDATOR_AGENT, isFinal, type MemoryOptions } from '#protocol';
import { log } from '#telemetry';
import { type Backoff, backoffDelay } from '#util/backoff';
import { coalesce } from '#util/coalesce';
import { messageOf } from '#util/text';
import { Submitter, TaskReads } from '../../../engine/index.js';
import { Catalog } from '../../../fleet/index.js';
import { Database, DutyScheduler, type Duty, type Sql } from '../../../platform/index.js';
import { MemoryAuthorizer } from '../memory-authorizer.js';
import type { CollectionOwner } from '../store/collection-store.js';
import { type Conversation, conversationParams, PENDING } from './thread-reads.js';

/** A conversation that has enough pending messages. */
export interface Consolidation extends Conversation, CollectionOwner {
  id: string;
  model: string | null;
  /** How many of its tasks have ended without a result. */
  failures: number;
}

const EVERY_MS = 2000;
const PER_LEASE = 50;
/** Enough for a full batch, and for asking twice more after an answer that cannot be used. */
const BUDGET = { tokens: 200_000, tasks: 1, onExhausted: 'fail' } as const;

const BACKOFF: Backoff = { firstMs: 2000, maxMs: 30 * 86_400_000, factor: 3 };

const COLUMNS = `
  due.id, shelf AS "collectionId", nullif(thread, '') AS thread, nullif(subject, '') AS subject,
  model, failures, tenant, agent`;

const ENQUEUE = {
  name: 'enqueue a consolidation',
  text: `
    INSERT INTO godmode.memory_consolidations AS due (shelf, thread, subject, model)
    SELECT $1::int, $2::text, $3::text, $4 WHERE (SELECT count(*) FROM (SELECT ${PENDING} LIMIT $5) found) = $5
    ON CONFLICT (shelf, thread, subject) DO UPDATE SET model = $4, due_at = least(due.due_at, now() + interval '1 hour')
    RETURNING due_at <= now() AS "isDue"`,
};

const LEASE = {
  name: 'lease consolidations',
  text: `
    UPDATE godmode.memory_consolidations due SET due_at = now() + interval '3 seconds' FROM godmode.memory_shelves collection
    WHERE collection.id = shelf AND due.id = ANY (ARRAY(
      SELECT id FROM godmode.memory_consolidations WHERE due_at <= now() ORDER BY due_at LIMIT ${PER_LEASE}
      FOR UPDATE SKIP LOCKED))
    RETURNING ${COLUMNS}`,
};

// Each try may be paid for, so a conversation that has ended must not be tried hourly for ever. A new message cuts
// the pause to an hour.
const BACK_OFF = {
  name: 'postpone a consolidation',
  text: `
    UPDATE godmode.memory_consolidations
    SET failures = failures + 1, due_at = now() + $3 * interval '1 ms'
    WHERE id = $1 AND failures = $2`,
};

const FIND = {
  name: 'find a consolidation',
  text: `SELECT ${COLUMNS} FROM godmode.memory_consolidations due JOIN godmode.memory_shelves collection ON collection.id = shelf WHERE due.id = $1`,
};

const FINISH = {
  name: 'finish a consolidation',
  text: 'DELETE FROM godmode.memory_consolidations WHERE id = $1 RETURNING id',
};

const idempotencyKeyOf = ({ id, failures }: Consolidation) => `consolidation ${id} ${failures}`;

/** Submits one task for each conversation that is due, and another whenever that ends without a result. */
@Injectable()
export class ConsolidationQueue implements Duty {
  private readonly run = coalesce(() => this.runOnce());

  constructor(
    private readonly database: Database,
    private readonly catalog: Catalog,
    private readonly authorizer: MemoryAuthorizer,
    private readonly submitter: Submitter,
    private readonly tasks: TaskReads,
    duties: DutyScheduler,
  ) {
    duties.every(EVERY_MS, this);
  }

  /** Queues a conversation if it has enough pending messages, and says whether it should be looked at now. */
  async enqueueIfDue(
    sql: Sql,
    conversation: Conversation,
    options: MemoryOptions,
    model?: string | null,
  ): Promise<boolean> {
    const values = [...conversationParams(conversation), model, Math.max(1, options.summarizeEvery)];
    const [row] = await sql.run<{ isDue: boolean }>(ENQUEUE, values);
    return row?.isDue ?? false;
  }

  /** False if it has been finished already, or its subject erased. */
  async finish(sql: Sql, id: string): Promise<boolean> {
    return (await sql.run(FINISH, [id])).length > 0;
  }

  /** Only for the task that was submitted for it, so that no other can read the messages. */
  async findFor(taskId: string, id: string): Promise<Consolidation | undefined> {
    const [due] = await this.database.run<Consolidation>(FIND, [id]);
    const used = due && (await this.tasks.usedKey({ tenant: due.tenant, key: idempotencyKeyOf(due) }));
    const task = used?.taskId === taskId ? await this.tasks.find(taskId) : undefined;
    return task?.agent === CONSOLIDATOR_AGENT ? due : undefined;
  }

  wake(): void {
    this.tick().catch((error: unknown) => log.debug(`A consolidation must wait: ${messageOf(error)}`));
  }

  async tick(): Promise<void> {
    const isInUse = this.catalog.all().some(({ manifest }) => this.authorizer.consolidates(manifest.name));
    if (isInUse) await this.run();
  }

  private async runOnce(): Promise<void> {
    for (;;) {
      const leased = await this.database.run<Consolidation>(LEASE);
      await Promise.all(leased.map((due) => this.ensureTask(due)));
      if (leased.length < PER_LEASE) return;
    }
  }

  // The key makes this the same task on every replica, until a failure has been counted.
  private async ensureTask(due: Consolidation): Promise<void> {
    const request = {
      agent: CONSOLIDATOR_AGENT,
      input: { consolidation: due.id },
      tenant: due.tenant,
      subject: due.subject ?? undefined,
      labels: { memory: due.agent },
      priority: -5,
      retry: { attempts: 1 },
      budget: BUDGET,
      idempotencyKey: idempotencyKeyOf(due),
      place: '',
    };
    const [submitted] = await this.submitter.submit([request], undefined);
    if (submitted && isFinal(submitted.task.state)) {
      await this.database.run(BACK_OFF, [due.id, due.failures, backoffDelay(due.failures + 1, BACKOFF)]);
    }
  }
}
