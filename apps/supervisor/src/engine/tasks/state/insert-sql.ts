import { batchStatement, type Columns } from '../../../platform/index.js';
import { insertFirstEvents, RECORD_EVENTS } from '../../events/store/index.js';
import { nowPlusMs, type Insertion, withTreesLocked } from '../store/index.js';

const json = (value: unknown) => value && JSON.stringify(value);

/** The columns that go into the task's row as they are. */
const ROW: Columns<Insertion> = {
  id: ['uuid', ({ newTask }) => newTask.task.id],
  root_id: ['uuid', ({ newTask }) => newTask.task.rootId],
  state: ['godmode.task_state', ({ newTask }) => newTask.task.state],
  tenant: ['text', ({ newTask }) => newTask.task.tenant],
  agent: ['text', ({ newTask }) => newTask.task.agent],
  mode: ['text', ({ newTask }) => newTask.task.mode],
  handler: ['text', ({ newTask }) => newTask.task.handler],
  cluster: ['text', ({ newTask }) => newTask.task.cluster],
  routing: ['text', ({ newTask }) => newTask.task.routing],
  labels: ['jsonb', ({ newTask }) => json(newTask.task.labels)],
  subject: ['text', ({ newTask }) => newTask.task.subject],
  traceparent: ['text', ({ newTask }) => newTask.task.traceparent],
  priority: ['smallint', ({ newTask }) => newTask.task.priority],
  max_attempts: ['int', ({ newTask }) => newTask.task.maxAttempts],
  backoff_ms: ['float8', ({ newTask }) => newTask.task.backoffMs],
  timeout_ms: ['float8', ({ newTask }) => newTask.task.timeoutMs],
  deadline_ms: ['float8', ({ newTask }) => newTask.task.deadlineMs],
  key_seed: ['uuid', ({ newTask }) => newTask.task.keySeed],
  node: ['text', ({ newTask }) => newTask.task.node],
  gates: ['json', ({ newTask }) => json(newTask.task.gates)],
  budget: ['json', ({ newTask }) => json(newTask.budget)],
};

const COLUMNS: Columns<Insertion> = {
  ...ROW,
  delay_ms: ['float8', ({ newTask }) => newTask.delayMs],
  input: ['bytea', ({ input }) => input],
};

function insertFrom(source: string, more: Record<string, string> = {}): string {
  const plain = Object.keys(ROW);
  const computed = { run_at: nowPlusMs('delay_ms'), deadline_at: nowPlusMs('deadline_ms'), ...more };
  return `
    tasks AS (
      INSERT INTO godmode.tasks (${[...plain, ...Object.keys(computed)].join(', ')})
      SELECT ${[...plain, ...Object.values(computed)].join(', ')} FROM ${source}),
    inputs AS (INSERT INTO godmode.payloads (task_id, kind, data) SELECT id, 'input', input FROM ${source})`;
}

export const INSERT_ROOTS = batchStatement<Insertion>(
  'insert roots',
  {
    ...COLUMNS,
    webhook: ['bytea', ({ webhook }) => webhook?.url],
    webhook_origin: ['text', ({ webhook }) => webhook?.origin],
    key: ['text', ({ newTask }) => newTask.idempotency?.key],
    fingerprint: ['text', ({ newTask }) => newTask.idempotency?.fingerprint],
  },
  (given) => `
    WITH given AS MATERIALIZED (SELECT * FROM ${given}),
    keys AS (
      INSERT INTO godmode.idempotency_keys (tenant, key, task_id, fingerprint)
      SELECT tenant, key, id, fingerprint FROM given WHERE key IS NOT NULL ORDER BY tenant, key),
    trees AS (INSERT INTO godmode.trees (root_id, seq) SELECT id, 1 FROM given),
    ${insertFrom('given', { webhook: 'webhook', webhook_origin: 'webhook_origin' })},
    events AS (${insertFirstEvents('given')})
    SELECT now()`,
);

const ANCESTORS =
  '(SELECT ancestors || parent.id FROM godmode.tasks parent WHERE parent.id = locked.parent_id)';

export const INSERT_CHILDREN = batchStatement<Insertion>(
  'insert children',
  {
    ...COLUMNS,
    parent_id: ['uuid', ({ newTask }) => newTask.task.parentId],
    step: ['text', ({ newTask }) => newTask.task.step],
    step_index: ['int', ({ newTask }) => newTask.stepIndex],
    was_undone: ['boolean', ({ newTask }) => newTask.task.wasUndone],
  },
  (given) => `
    WITH ${withTreesLocked(given)},
    ${insertFrom('locked', { parent_id: 'parent_id', step: 'step', step_index: 'step_index', was_undone: 'was_undone', ancestors: ANCESTORS })},
    new_events AS (
      SELECT root_id, tree_seq, n, id AS task_id, 0 AS attempt, state::text AS type, NULL::bytea AS data, NULL AS note
      FROM locked),
    ${RECORD_EVENTS}
    SELECT now()`,
);
