import type { MigrationInterface, QueryRunner } from 'typeorm';

const HAS_SIGNALS = `
ALTER TABLE godmode.tasks ADD has_signals boolean NOT NULL DEFAULT false;
UPDATE godmode.tasks SET has_signals = true WHERE id IN (SELECT task_id FROM godmode.signals);
-- It has ended its wait, but the handler that then succeeded did not read the result.
ALTER TABLE godmode.signals ADD is_ignored boolean NOT NULL DEFAULT false;
`;

export class UnreadSignals1798675260000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(HAS_SIGNALS);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. To go back, restore a backup.'));
  }
}
