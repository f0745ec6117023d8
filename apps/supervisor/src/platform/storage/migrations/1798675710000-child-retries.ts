import type { MigrationInterface, QueryRunner } from 'typeorm';

const RETRIED_ALONE = `
-- A child that was retried after all its ancestors had ended. Only such a task, and those below it, outlive their root.
ALTER TABLE godmode.tasks ADD retried_alone_at timestamptz;
CREATE INDEX tasks_retried_alone ON godmode.tasks (root_id, finished_at) WHERE retried_alone_at IS NOT NULL;
`;

export class ChildRetries1798675710000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(RETRIED_ALONE);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. To go back, restore a backup.'));
  }
}
