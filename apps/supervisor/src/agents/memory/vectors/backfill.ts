import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { log } from '#telemetry';
import { backoffDelay } from '#util/backoff';
import { groupBy } from '#util/group-by';
import { messageOf } from '#util/text';
import { Database, Duties, type Duty } from '../../../platform/index.js';
import { REPLANNED } from '../store/replanned.js';
import { type Embeddable, Embeddings, TEXTS_PER_CALL } from './embeddings.js';

type Claimed = Embeddable & { tenant: string; tries: number };

const EVERY_MS = 2000;
const TIMEOUT_MS = 60_000;
/** From this try on a memory is sent alone, so that one which the provider refuses holds up no other. */
const ALONE_FROM = 3;
/**
 * A vector that another model made since this replica started is left alone for so long. Otherwise, while a change
 * of model is rolled out, the old and the new replicas would pay to undo each other's work without a pause.
 */
const TRUCE_SECONDS = 3600;

/** After each try. The last stands for all later ones. */
const DELAYS_MS = Array.from({ length: 8 }, (_, tries) =>
  backoffDelay(tries + 1, { firstMs: 5000, maxMs: Infinity }),
);
const RETRY_DELAY_MS = `(ARRAY[${DELAYS_MS.join()}])[least(embed_tries + 1, ${DELAYS_MS.length})]`;

// Two ranges, since an index cannot be walked for "is not".
const due = (comparison: string) => `
  SELECT shelf, seq FROM godmode.memories WHERE embedded_by ${comparison} $1 AND embed_at <= now() AND shelf <> ALL ($2)
    AND (embedded_by = '' OR embed_tries > 0 OR embed_at <= now() - make_interval(secs => $3))
  ORDER BY embedded_by, embed_at LIMIT ${TEXTS_PER_CALL} FOR NO KEY UPDATE SKIP LOCKED`;

// The time of the next try is also a lease, which keeps other replicas from paying for the same vectors.
const CLAIM = {
  name: REPLANNED,
  text: `
    WITH below AS MATERIALIZED (${due('<')}), above AS MATERIALIZED (${due('>')}),
    due AS MATERIALIZED (SELECT * FROM below UNION ALL SELECT * FROM above LIMIT ${TEXTS_PER_CALL})
    UPDATE godmode.memories memory
    SET embed_tries = embed_tries + 1, embed_at = now() + ${RETRY_DELAY_MS} * interval '1 ms'
    FROM due WHERE (memory.shelf, memory.seq) = (due.shelf, due.seq)
    RETURNING memory.shelf, memory.seq, id, content, embed_tries AS tries,
              (SELECT tenant FROM godmode.memory_shelves shelves WHERE shelves.id = memory.shelf)`,
};

/** Embeds the memories that have no vector of the present model: after a large load, an outage or a change of model. */
@Injectable()
export class Backfill implements Duty, BeforeApplicationShutdown {
  private readonly stopping = new AbortController();
  private isFailing = false;

  constructor(
    private readonly database: Database,
    private readonly embeddings: Embeddings,
    duties: Duties,
  ) {
    if (embeddings.tag) duties.every(EVERY_MS, this);
  }

  beforeApplicationShutdown(): void {
    this.stopping.abort();
  }

  /** A shelf that fails, as for its tenant's budget, is left until the next tick, and the others go on. */
  async tick(): Promise<void> {
    const failed = new Set<number>();
    while (!this.stopping.signal.aborted) {
      const truce = Math.min(process.uptime(), TRUCE_SECONDS);
      const claimed = await this.database.run<Claimed>(CLAIM, [this.embeddings.tag, [...failed], truce]);
      if (claimed.length === 0) return;
      const calls = groupBy(claimed, ({ shelf, id, tries }) => (tries < ALONE_FROM ? shelf : id));
      for (const memories of calls.values()) {
        const [{ shelf, tenant }] = memories;
        if (!(await this.embed(tenant, memories))) failed.add(shelf);
      }
    }
  }

  private async embed(tenant: string, memories: Claimed[]): Promise<boolean> {
    const signal = AbortSignal.any([this.stopping.signal, AbortSignal.timeout(TIMEOUT_MS)]);
    try {
      await this.embeddings.add({ tenant }, memories, signal);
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
