import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { log } from '#telemetry';
import { backoffDelay } from '#util/backoff';
import { groupBy } from '#util/group-by';
import { messageOf } from '#util/text';
import { Database, DutyScheduler, type Duty } from '../../../platform/index.js';
import { REPLANNED } from '../store/replanned.js';
import { type Embeddable, TEXTS_PER_CALL, VectorIndex } from './vector-index.js';

type LeasedMemory = Embeddable & { tenant: string; tries: number };

const EVERY_MS = 2000;
const TIMEOUT_MS = 60_000;
/** From this try on a memory is sent alone, so that one which the provider refuses does not block the others. */
const SEND_ALONE_FROM_TRY = 3;
/**
 * A vector that another model made since this replica started is left alone for so long. Otherwise, while a change
 * of model is rolled out, the old and the new replicas would pay to undo each other's work without a pause.
 */
const ROLLOUT_GRACE_SECONDS = 3600;

/** The delay after each try. The last one repeats. */
const DELAYS_MS = Array.from({ length: 8 }, (_, tries) =>
  backoffDelay(tries + 1, { firstMs: 5000, maxMs: Infinity }),
);
const RETRY_DELAY_MS = `(ARRAY[${DELAYS_MS.join()}])[least(embed_tries + 1, ${DELAYS_MS.length})]`;

// Used for two ranges, `<` and `>`, since an index cannot serve `<>`.
const due = (comparison: string) => `
  SELECT shelf, seq FROM godmode.memories WHERE embedded_by ${comparison} $1 AND embed_at <= now() AND shelf <> ALL ($2)
    AND (embedded_by = '' OR embed_tries > 0 OR embed_at <= now() - make_interval(secs => $3))
  ORDER BY embedded_by, embed_at LIMIT ${TEXTS_PER_CALL} FOR NO KEY UPDATE SKIP LOCKED`;

// The time of the next try is also a lease, which keeps other replicas from paying for the same vectors.
const LEASE = {
  name: REPLANNED,
  text: `
    WITH below AS MATERIALIZED (${due('<')}), above AS MATERIALIZED (${due('>')}),
    due AS MATERIALIZED (SELECT * FROM below UNION ALL SELECT * FROM above LIMIT ${TEXTS_PER_CALL})
    UPDATE godmode.memories memory
    SET embed_tries = embed_tries + 1, embed_at = now() + ${RETRY_DELAY_MS} * interval '1 ms'
    FROM due WHERE (memory.shelf, memory.seq) = (due.shelf, due.seq)
    RETURNING memory.shelf AS "collectionId", memory.seq, id, content, embed_tries AS tries,
              (SELECT tenant FROM godmode.memory_shelves collection WHERE collection.id = memory.shelf)`,
};

/** Embeds the memories that have no vector of the present model: after a large load, an outage or a change of model. */
@Injectable()
export class EmbeddingBackfill implements Duty, BeforeApplicationShutdown {
  private readonly stopping = new AbortController();
  private isFailing = false;

  constructor(
    private readonly database: Database,
    private readonly vectorIndex: VectorIndex,
    duties: DutyScheduler,
  ) {
    if (vectorIndex.tag) duties.every(EVERY_MS, this);
  }

  beforeApplicationShutdown(): void {
    this.stopping.abort();
  }

  /** A collection that fails, as for its tenant's budget, is left until the next tick, and the others go on. */
  async tick(): Promise<void> {
    const failed = new Set<number>();
    while (!this.stopping.signal.aborted) {
      const graceSeconds = Math.min(process.uptime(), ROLLOUT_GRACE_SECONDS);
      const leased = await this.database.run<LeasedMemory>(LEASE, [
        this.vectorIndex.tag,
        [...failed],
        graceSeconds,
      ]);
      if (leased.length === 0) return;
      const calls = groupBy(leased, ({ collectionId, id, tries }) =>
        tries < SEND_ALONE_FROM_TRY ? collectionId : id,
      );
      for (const memories of calls.values()) {
        const [{ collectionId, tenant }] = memories;
        if (!(await this.embed(tenant, memories))) failed.add(collectionId);
      }
    }
  }

  private async embed(tenant: string, memories: LeasedMemory[]): Promise<boolean> {
    const signal = AbortSignal.any([this.stopping.signal, AbortSignal.timeout(TIMEOUT_MS)]);
    try {
      await this.vectorIndex.add({ tenant }, memories, signal);
      this.isFailing = false;
    } catch (error) {
      if (!this.isFailing && !this.stopping.signal.aborted) {
        log.warn(
          { tenant },
          `Some memories could not be embedded, and will be tried again: ${messageOf(error)}`,
        );
      }
      this.isFailing = true;
    }
    return !this.isFailing;
  }
}
