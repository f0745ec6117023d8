import { batchStatement, type Columns } from '../../../platform/index.js';
import { insertFirstEvents, RECORD_EVENTS } from '../../events/store/index.js';
import { after, type Insertion, withTreesLocked } from '../store/index.js';

const json = (value: unknown) => value && JSON.stringify(value);

/** Those that go into the task's row as they are. */
const ROW: Columns<Insertion> = {
  id: ['uuid', ({ draft }) => draft.task.id],
  root_id: ['uuid', ({ draft }) => draft.task.rootId],
  state: ['godmode.task_state', ({ draft }) => draft.task.state],
  tenant: ['text', ({ draft }) => draft.task.tenant],
  agent: ['text', ({ draft }) => draft.task.agent],
  mode: ['text', ({ draft }) => draft.task.mode],
  handler: ['text', ({ draft }) => draft.task.handler],
  cluster: ['text', ({ draft }) => draft.task.cluster],
  routing: ['text', ({ draft }) => draft.task.routing],
  labels: ['jsonb', ({ draft }) => json(draft.task.labels)],
  subject: ['text', ({ draft }) => draft.task.subject],
  traceparent: ['text', ({ draft }) => draft.task.traceparent],
  priority: ['smallint', ({ draft }) => draft.task.priority],
  max_attempts: ['int', ({ draft }) => draft.task.maxAttempts],
  backoff_ms: ['float8', ({ draft }) => draft.task.backoffMs],
  timeout_ms: ['float8', ({ draft }) => draft.task.timeoutMs],
  deadline_ms: ['float8', ({ draft }) => draft.task.deadlineMs],
  node: ['text', ({ draft }) => draft.task.node],
  gates: ['json', ({ draft }) => json(draft.task.gates)],
  budget: ['json', ({ draft }) => json(draft.budget)],
};

const COLUMNS: Columns<Insertion> = {
  ...ROW,
  delay_ms: ['float8', ({ draft }) => draft.delayMs],
  input: ['bytea', ({ input }) => input],
};

function insertFrom(source: string, more: Record<string, string> = {}): string {
  const plain = Object.keys(ROW);
  const computed = { run_at: after('delay_ms'), deadline_at: after('deadline_ms'), ...more };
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
    key: ['text', ({ draft }) => draft.idempotency?.key],
    fingerprint: ['text', ({ draft }) => draft.idempotency?.fingerprint],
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
    parent_id: ['uuid', ({ draft }) => draft.task.parentId],
    step: ['text', ({ draft }) => draft.task.step],
    step_index: ['int', ({ draft }) => draft.stepIndex],
  },
  (given) => `
    WITH ${withTreesLocked(given)},
    ${insertFrom('locked', { parent_id: 'parent_id', step: 'step', step_index: 'step_index', ancestors: ANCESTORS })},
    happened AS (
      SELECT root_id, tree_seq, n, id AS task_id, 0 AS attempt, state::text AS type, NULL::bytea AS data, NULL AS note
      FROM locked),
    ${RECORD_EVENTS}
    SELECT now()`,
);
