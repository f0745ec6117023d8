import type { MigrationInterface, QueryRunner } from 'typeorm';

const COLUMN = `
-- Why files did not load on the worker. Null if all did.
ALTER TABLE godmode.workers ADD faults json;
`;

export class WorkerFaults1798675500000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(COLUMN);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. To go back, restore a backup.'));
  }
}
