import type { MigrationInterface, QueryRunner } from 'typeorm';

const COLUMNS = `
ALTER TABLE godmode.tasks
  ADD key_seed uuid,
  ADD retried text[],
  ADD divergence jsonb,
  -- Times and not flags: each update compares the indexed columns, and only a null is found without walking the row.
  ADD diverged_at timestamptz,
  ADD lingering_since timestamptz,
  ADD postponed_at timestamptz,
  ADD has_undo boolean NOT NULL DEFAULT false,
  ADD was_undone boolean NOT NULL DEFAULT false,
  ADD undo_id uuid,
  ADD undoes uuid,
  ADD undoes_root uuid;
CREATE INDEX tasks_diverged ON godmode.tasks (agent, version, id) WHERE diverged_at IS NOT NULL;
CREATE INDEX tasks_overlapping ON godmode.tasks (root_id) WHERE lingering_since IS NOT NULL OR postponed_at IS NOT NULL;
-- The undos that are not done: those that are live, and those that did not succeed.
CREATE INDEX tasks_undoing ON godmode.tasks (undoes_root) WHERE undoes_root IS NOT NULL AND state <> 'succeeded';

ALTER TABLE godmode.steps
  ADD asked_after integer,
  ADD rule text,
  -- The task's last attempt when a person skipped the step.
  ADD skipped_after integer,
  ADD acted_on boolean NOT NULL DEFAULT false;

-- A hash of the agent's code. It is null for an attempt on a worker of 0.1.0.
ALTER TABLE godmode.attempts ADD code text;

-- The steps that have begun and have an undo, or whose children have. A row does not wait for the step's end.
CREATE TABLE godmode.undoable_steps (
  task_id uuid,
  name text COLLATE "C",
  has_children boolean NOT NULL,
  seq bigint GENERATED ALWAYS AS IDENTITY,
  PRIMARY KEY (task_id, name)
);

-- By its task's key seed and not its id, since a retry may make the task anew.
CREATE TABLE godmode.undone_steps (
  root_id uuid,
  key_seed uuid,
  name text COLLATE "C",
  count integer NOT NULL,
  PRIMARY KEY (root_id, key_seed, name)
);
`;

// 0.1.0 makes other idempotency keys, and knows no undo or paged map. Its refused job goes back to the queue, for a newer worker.
const OLD_WORKERS = `
CREATE FUNCTION godmode.check_old_worker() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (SELECT FROM godmode.attempts WHERE task_id = NEW.task_id AND code IS NOT NULL)
     OR EXISTS (SELECT FROM godmode.map_results WHERE task_id = NEW.task_id)
     OR EXISTS (SELECT FROM godmode.tasks WHERE id = NEW.task_id AND (undoes IS NOT NULL OR was_undone)) THEN
    RAISE check_violation USING MESSAGE = 'A worker of 0.1.0 cannot go on with a task that a later release began';
  END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER check_old_worker BEFORE INSERT ON godmode.attempts FOR EACH ROW WHEN (NEW.code IS NULL)
  EXECUTE FUNCTION godmode.check_old_worker();
`;

const EXISTING_TASKS = `
UPDATE godmode.steps step SET rule = 'kept' FROM godmode.tasks task
WHERE task.fork IS NOT NULL AND task.attempt = 0 AND step.task_id = task.id AND step.kind <> 'graph';

-- A new job number makes the reconciler put it into its new queue.
UPDATE godmode.tasks task SET version = 0, delivery = delivery + 1
WHERE state = 'queued' AND version <> 0 AND NOT EXISTS (SELECT FROM godmode.steps WHERE task_id = task.id);
`;

export class ExactReplay1798675400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(COLUMNS + OLD_WORKERS + EXISTING_TASKS);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. To go back, restore a backup.'));
  }
}
