export const PRIVACY = `
-- A tree whose root is gone, and whose other rows are being removed in batches.
CREATE TABLE godmode.doomed_trees (
  root_id uuid PRIMARY KEY,
  keeps_budgets boolean NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0.02);

CREATE INDEX tasks_subject ON godmode.tasks (tenant, subject, id) WHERE subject IS NOT NULL;
CREATE INDEX channel_messages_subject ON godmode.channel_messages (tenant, subject, channel, seq) WHERE subject IS NOT NULL;
CREATE INDEX channel_messages_age ON godmode.channel_messages (created_at);
CREATE INDEX memories_age ON godmode.memories (created_at) WHERE kind <> 'document' OR subject IS NOT NULL;
CREATE INDEX idempotency_keys_task ON godmode.idempotency_keys (task_id);
CREATE INDEX claims_task ON godmode.claims (task_id);

-- The live tasks that still depend on another tree: on its budgets, or on its results.
CREATE INDEX tasks_heirs ON godmode.tasks ((budget #>> '{origins,0}'))
  WHERE budget #>> '{origins,0}' IS NOT NULL AND finished_at IS NULL;
CREATE INDEX tasks_forks ON godmode.tasks (id) WHERE fork IS NOT NULL AND finished_at IS NULL;
`;
