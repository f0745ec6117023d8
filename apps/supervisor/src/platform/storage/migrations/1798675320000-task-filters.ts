import type { MigrationInterface, QueryRunner } from 'typeorm';

const INDEXES = `
-- Not in SQL, which Postgres would parse again, to inline it, in each statement that writes a task.
CREATE FUNCTION godmode.thread_of(gates json) RETURNS text LANGUAGE plpgsql IMMUTABLE STRICT AS $$
BEGIN
  RETURN (SELECT gate->>'key' FROM json_array_elements(gates) gate WHERE gate->>'kind' = 'thread');
END $$;
CREATE INDEX tasks_threads ON godmode.tasks (tenant, godmode.thread_of(gates), id) WHERE godmode.thread_of(gates) IS NOT NULL;

-- The state comes first, so that an agent's live tasks can be counted over all tenants.
CREATE INDEX tasks_versions ON godmode.tasks (state, agent, version, tenant, (parent_id IS NULL), id) WHERE version > 0;

-- Every task has a delivery. As in tasks_listed, that condition keeps the index from statements that do not ask for it.
CREATE INDEX tasks_finished ON godmode.tasks (tenant, finished_at) INCLUDE (id, agent, state)
  WHERE finished_at IS NOT NULL AND delivery > 0;
`;

export class TaskFilters1798675320000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(INDEXES);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. To go back, restore a backup.'));
  }
}
