import type { MigrationInterface, QueryRunner } from 'typeorm';

const GATEWAY_STEPS = `
-- How a step of the kind 'model', a reply of the gateway, is found again. It has no position, since it has no name to be asked by.
CREATE TABLE godmode.model_steps (
  task_id uuid,
  name text COLLATE "C",
  seq bigint GENERATED ALWAYS AS IDENTITY,
  -- A keyed hash of its request. Null once the reply is to be asked for anew.
  request_key text COLLATE "C",
  -- A keyed hash of its tool calls, if their reasoning must go back with their results.
  calls_key text COLLATE "C",
  -- The step that the call was made inside.
  inside text COLLATE "C",
  -- The last run that took it. Runs are numbered in order: each attempt, and after it each attempt of its undo.
  taken_in bigint NOT NULL,
  -- Set from when it is taken until its caller has it.
  sending_since timestamptz,
  PRIMARY KEY (task_id, name)
);
CREATE INDEX model_steps_requests ON godmode.model_steps (task_id, request_key, taken_in DESC, seq);
CREATE INDEX model_steps_sending ON godmode.model_steps (task_id, request_key) WHERE sending_since IS NOT NULL;
CREATE INDEX model_steps_calls ON godmode.model_steps (task_id, calls_key) WHERE calls_key IS NOT NULL;

-- The input of a request to the Responses API, as hashes of parts, if a later request may go on from it.
ALTER TABLE godmode.model_calls ADD items text[];
`;

export class GatewaySteps1798850000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(GATEWAY_STEPS);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. To go back, restore a backup.'));
  }
}
