import { Injectable } from '@nestjs/common';
import { coalesce } from '#util/coalesce';
import { Database, DutyScheduler, type Duty, Hints } from '../../platform/index.js';
import { type TreeTransaction, TreeTransactions } from '../tasks/state/index.js';
import { admit } from './admission.js';
import { advanceThroughGates } from './store/index.js';

const DUE_GATES = {
  name: 'gates to check',
  text: 'SELECT DISTINCT gate FROM (SELECT gate FROM godmode.gate_checks WHERE due_at <= now() ORDER BY due_at LIMIT 200) due',
};

const LOCK = {
  name: 'lock gates',
  text: `
    SELECT pg_advisory_xact_lock(key)
    FROM (SELECT DISTINCT hashtextextended(gate, 0) AS key FROM unnest($1::text[]) gate ORDER BY key) sorted`,
};

// Checks are deleted before the waiters are read, so a change that the read misses still has its `gate_checks` row.
const CLEAR = {
  name: 'clear gate checks',
  text: `
    WITH checked AS (DELETE FROM godmode.gate_checks WHERE due_at <= now() AND gate = ANY ($1))
    DELETE FROM godmode.gate_entries WHERE gate = ANY ($1) AND held AND expires_at <= now()`,
};

const FROM_WAITERS = `
  FROM godmode.gate_entries WHERE gate = gates.gate AND NOT held AND due_at <= now() ORDER BY rank, due_at, id`;
const MAX_GRANTS_AT_ONCE = 1000;

// Reads one more waiter than the first one's `max` admits, to see whether more are waiting.
const GATE_STATES = {
  name: 'waiters at gates',
  text: `
    SELECT gate, held, (SELECT coalesce(json_agg(next), '[]') FROM (
        SELECT id, root_id AS "rootId", max ${FROM_WAITERS}
        LIMIT least(greatest((SELECT max ${FROM_WAITERS} LIMIT 1) - gates.held + 1, 1), ${MAX_GRANTS_AT_ONCE})) next) AS waiters
    FROM (SELECT gate, (SELECT count(*)::int FROM godmode.gate_entries WHERE gate = given.gate AND held) AS held
          FROM unnest($1::text[]) AS given (gate) OFFSET 0) gates`,
};

const GRANT = {
  name: 'grant gates',
  text: `
    WITH again AS (INSERT INTO godmode.gate_checks (gate) SELECT unnest($2::text[])),
    granted AS (UPDATE godmode.gate_entries SET held = true WHERE id = ANY ($1) RETURNING id, task_id)
    SELECT task_id AS "taskId" FROM granted GROUP BY task_id ORDER BY min(id)`,
};

interface GateState {
  gate: string;
  held: number;
  waiters: { id: number; rootId: string; max: number }[];
}

async function grantGates(tx: TreeTransaction, gates: string[]): Promise<void> {
  const { sql } = tx;
  await sql.run(LOCK, [gates]);
  await sql.run(CLEAR, [gates]);
  const states = (await sql.run<GateState>(GATE_STATES, [gates])).map((state) => ({
    ...state,
    admitted: admit(state.waiters, state.held),
  }));
  const admitted = states.flatMap((state) => state.admitted);
  if (admitted.length === 0) return;

  const mayAdmitMore = states.filter(
    ({ waiters, admitted }) => waiters.length > 1 && admitted.length === waiters.length,
  );
  await tx.lock(admitted.map(({ rootId }) => rootId));
  const granted = await sql.run<{ taskId: string }>(GRANT, [
    admitted.map(({ id }) => id),
    mayAdmitMore.map(({ gate }) => gate),
  ]);
  await advanceThroughGates(
    sql,
    tx.changes,
    granted.map(({ taskId }) => taskId),
  );
}

/** Grants each gate's free places to its next waiters. One mechanism serves threads, limits and maps. */
@Injectable()
export class Gatekeeper implements Duty {
  private readonly run = coalesce(() => this.runOnce());

  constructor(
    private readonly database: Database,
    private readonly trees: TreeTransactions,
    hints: Hints,
    duties: DutyScheduler,
  ) {
    hints.on('gates', () => void this.tick().catch(() => undefined));
    duties.every(250, this, { ifAny: DUE_GATES.text });
  }

  tick(): Promise<void> {
    return this.run();
  }

  private async runOnce(): Promise<void> {
    for (;;) {
      const due = await this.database.run<{ gate: string }>(DUE_GATES);
      if (due.length === 0) return;
      await this.trees.run((tx) =>
        grantGates(
          tx,
          due.map(({ gate }) => gate),
        ),
      );
    }
  }
}
