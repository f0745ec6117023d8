import { Injectable } from '@nestjs/common';
import { coalesce } from '#util/coalesce';
import { Database, Duties, type Duty, Hints } from '../../platform/index.js';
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

// The checks go before the lines are read, so a change that the read misses has left a check of its own.
const CLEAR = {
  name: 'clear gate checks',
  text: `
    WITH checked AS (DELETE FROM godmode.gate_checks WHERE due_at <= now() AND gate = ANY ($1))
    DELETE FROM godmode.gate_entries WHERE gate = ANY ($1) AND held AND expires_at <= now()`,
};

const LINE = `
  FROM godmode.gate_entries WHERE gate = gates.gate AND NOT held AND due_at <= now() ORDER BY rank, due_at, id`;
const LONGEST_TURN = 1000;

// One more than the first has room for, to see whether the line goes on.
const LINES = {
  name: 'lines at gates',
  text: `
    SELECT gate, held, (SELECT coalesce(json_agg(next), '[]') FROM (
        SELECT id, root_id AS "rootId", max ${LINE}
        LIMIT least(greatest((SELECT max ${LINE} LIMIT 1) - gates.held + 1, 1), ${LONGEST_TURN})) next) AS line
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
  line: { id: number; rootId: string; max: number }[];
}

async function handOn(change: TreeTransaction, gates: string[]): Promise<void> {
  const { sql } = change;
  await sql.run(LOCK, [gates]);
  await sql.run(CLEAR, [gates]);
  const turns = (await sql.run<GateState>(LINES, [gates])).map((state) => ({
    ...state,
    admitted: admit(state.line, state.held),
  }));
  const admitted = turns.flatMap((turn) => turn.admitted);
  if (admitted.length === 0) return;

  const mayGoOn = turns.filter(({ line, admitted }) => line.length > 1 && admitted.length === line.length);
  await change.lock(admitted.map(({ rootId }) => rootId));
  const granted = await sql.run<{ taskId: string }>(GRANT, [
    admitted.map(({ id }) => id),
    mayGoOn.map(({ gate }) => gate),
  ]);
  await advanceThroughGates(
    sql,
    change.changes,
    granted.map(({ taskId }) => taskId),
  );
}

/** Hands each gate that has room to the next in its line. One mechanism serves threads, limits and maps. */
@Injectable()
export class Gatekeeper implements Duty {
  private readonly run = coalesce(() => this.runOnce());

  constructor(
    private readonly database: Database,
    private readonly trees: TreeTransactions,
    hints: Hints,
    duties: Duties,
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
      await this.trees.run((change) =>
        handOn(
          change,
          due.map(({ gate }) => gate),
        ),
      );
    }
  }
}
