import type { MigrationInterface, QueryRunner } from 'typeorm';

const INDEXES = `
-- A tree is deleted with its undos, also with those that have succeeded.
CREATE INDEX tasks_undo_roots ON godmode.tasks (undoes_root) WHERE undoes_root IS NOT NULL AND parent_id IS NULL;
-- Those that a person must see to, without the many that may be live.
CREATE INDEX tasks_failed_undos ON godmode.tasks (tenant, id) INCLUDE (agent)
  WHERE undoes_root IS NOT NULL AND parent_id IS NULL AND state IN ('failed', 'cancelled');
`;

export class UndoOperations1798675600000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(INDEXES);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. To go back, restore a backup.'));
  }
}
