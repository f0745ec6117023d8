import type { MigrationInterface, QueryRunner } from 'typeorm';

const INDEXES = `
-- A tree is deleted with its undos, also with those that have succeeded.
CREATE INDEX tasks_undo_roots ON godmode.tasks (undoes_root) WHERE undoes_root IS NOT NULL AND parent_id IS NULL;
-- Those that a person must see to, without the many that may be live.
CREATE INDEX tasks_failed_undos ON godmode.tasks (tenant, id) INCLUDE (agent)
  WHERE undoes_root IS NOT NULL AND parent_id IS NULL AND state IN ('failed', 'cancelled');
`;

// The delivery belongs to the tree that is undone, so that its root's own webhook hears of it too.
const WEBHOOK = `
CREATE FUNCTION godmode.deliver_undo_failure() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM godmode.deliver(tenant, 'undo.failed', id, undoes_root, json_build_object(
    'seq', NEW.seq, 'attempt', NEW.attempt, 'undoes', undoes,
    'spent', (SELECT to_json(balance) FROM godmode.balances balance WHERE id = NEW.root_id::text)))
  FROM godmode.tasks WHERE id = NEW.root_id AND undoes IS NOT NULL;
  RETURN NULL;
END $$;
CREATE TRIGGER deliver_undo_failure AFTER INSERT ON godmode.events FOR EACH ROW
  WHEN (NEW.task_id = NEW.root_id AND NEW.type = 'failed') EXECUTE FUNCTION godmode.deliver_undo_failure();
`;

export class UndoOperations1798675600000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(INDEXES + WEBHOOK);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. To go back, restore a backup.'));
  }
}
