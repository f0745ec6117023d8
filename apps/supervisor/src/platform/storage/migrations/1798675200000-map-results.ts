import type { MigrationInterface, QueryRunner } from 'typeorm';

const MAP_RESULTS = `
-- About how large the results of its children are, so far. A map that omits their outputs keeps no count.
ALTER TABLE godmode.steps
  ADD child_bytes double precision NOT NULL DEFAULT 0,
  ADD omits_outputs boolean NOT NULL DEFAULT false;

-- How each child of a large map had ended when its step did. The result is encrypted for the child.
CREATE TABLE godmode.map_results (
  task_id uuid,
  step text COLLATE "C",
  index integer,
  child_id uuid NOT NULL,
  state godmode.task_state NOT NULL,
  bytes integer NOT NULL,
  result bytea,
  PRIMARY KEY (task_id, step, index)
);
ALTER TABLE godmode.map_results ALTER result SET STORAGE EXTERNAL;
`;

export class MapResults1798675200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(MAP_RESULTS);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. To go back, restore a backup.'));
  }
}
