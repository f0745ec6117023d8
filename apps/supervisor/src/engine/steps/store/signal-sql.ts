import { batchStatement, type Sql } from '../../../platform/index.js';
import { markSignalled, type PayloadCodec } from '../../tasks/store/index.js';
import { STEP_REF, type StepRef } from './step-sql.js';

/**
 * The `FROM` and `WHERE` of the signals, as `signal`, that a table named `task` has not read. A signal is read once
 * it has ended a wait, and an attempt has been given that step and has not ignored it. The answer is the same before and after the task's end.
 */
export const UNREAD_SIGNALS = `
  FROM godmode.signals signal WHERE signal.task_id = task.id AND NOT EXISTS (
    SELECT FROM godmode.steps wait
    WHERE wait.task_id = signal.task_id AND wait.name = signal.name AND wait.kind = 'signal' AND wait.outcome = 'succeeded'
      AND NOT signal.is_ignored AND (task.state::text = 'running' OR wait.position <= task.steps_seen))`;

export const UNREAD_SIGNAL_NAMES = `ARRAY(SELECT signal.name ${UNREAD_SIGNALS} ORDER BY signal.name)`;

const NAMES = batchStatement<string>(
  'unread signals',
  { id: ['uuid', (id) => id] },
  (given) => `SELECT id, ${UNREAD_SIGNAL_NAMES} AS names FROM ${given} JOIN godmode.tasks task USING (id)`,
);

const IGNORE = batchStatement<StepRef>(
  'ignore signals',
  STEP_REF,
  (given) => `
    UPDATE godmode.signals signal SET is_ignored = true FROM ${given}
    WHERE signal.task_id = given.task_id AND signal.name = given.name`,
);

/** Marks as unread the signals of the waits whose result a handler has not read. */
export async function ignoreSignals(sql: Sql, taskId: string, waits: string[] = []): Promise<void> {
  await sql.runFor(
    IGNORE,
    waits.map((name) => ({ taskId, name })),
  );
}

/** By task, for those that have any. */
export async function unreadSignalsOf(sql: Sql, taskIds: string[]): Promise<Map<string, string[]>> {
  const rows = await sql.runFor<string, { id: string; names: string[] }>(NAMES, taskIds);
  return new Map(rows.filter(({ names }) => names.length > 0).map(({ id, names }) => [id, names]));
}

const TAKE_UNREAD = {
  name: 'take unread signals',
  text: `
    DELETE FROM godmode.signals USING godmode.tasks task
    WHERE task.id = $1 AND task_id = $1 AND name = ANY (${UNREAD_SIGNAL_NAMES}) RETURNING name, value`,
};

const INSERT = batchStatement<StepRef & { value: Buffer }>(
  'insert signals',
  { ...STEP_REF, value: ['bytea', ({ value }) => value] },
  (given) => `
    WITH inserted AS (
      INSERT INTO godmode.signals (task_id, name, value) SELECT task_id, name, value FROM ${given} RETURNING task_id)
    ${markSignalled('ANY (ARRAY(SELECT task_id FROM inserted))')}`,
);

/** Moves to a task's successor the signals that its handler has not read. */
export async function passUnreadSignals(
  { sql, payloads }: { sql: Sql; payloads: PayloadCodec },
  from: string,
  to: string,
): Promise<void> {
  const unread = await sql.run<{ name: string; value: Buffer }>(TAKE_UNREAD, [from]);
  await sql.runFor(
    INSERT,
    unread.map(({ name, value }) => {
      const kind = `signal ${name}` as const;
      return { taskId: to, name, value: payloads.encrypt(to, kind, payloads.decrypt(from, kind, value)) };
    }),
  );
}

/** After an undo. A signal may have been about an effect that is now undone, so only those of the waits that stay are kept. */
export const DROP_STALE_SIGNALS = {
  name: 'drop stale signals',
  text: `
    DELETE FROM godmode.signals signal WHERE task_id = ANY ($1) AND NOT EXISTS (
      SELECT FROM godmode.steps wait
      WHERE wait.task_id = signal.task_id AND wait.name = signal.name AND outcome = 'succeeded')`,
};
