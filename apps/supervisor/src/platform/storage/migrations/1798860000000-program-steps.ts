import type { MigrationInterface, QueryRunner } from 'typeorm';

const PROGRAM_STEPS = `
-- The steps that a program has asked for over HTTP, each as the last attempt to ask has left it.
CREATE TABLE godmode.program_steps (
  task_id uuid,
  name text COLLATE "C",
  attempt integer NOT NULL,
  state text NOT NULL,
  index integer NOT NULL,
  asked_after integer NOT NULL,
  given_at integer,
  began_at timestamptz,
  request_key text,
  open_until text COLLATE "C",
  race text,
  PRIMARY KEY (task_id, name)
);
CREATE INDEX program_steps_states ON godmode.program_steps (task_id, attempt, state, asked_after);

CREATE TABLE godmode.program_attempts (
  task_id uuid PRIMARY KEY,
  attempt integer NOT NULL,
  counts json NOT NULL
);

-- A program's output may reach any supervisor, and must fit the schema of the version that it runs.
CREATE TABLE godmode.output_schemas (
  agent text COLLATE "C" REFERENCES godmode.agents ON DELETE CASCADE,
  version integer,
  schema json,
  PRIMARY KEY (agent, version)
);
INSERT INTO godmode.output_schemas SELECT name, version, manifest->'output' FROM godmode.agents;
`;

export class ProgramSteps1798860000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(PROGRAM_STEPS);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. To go back, restore a backup.'));
  }
}
