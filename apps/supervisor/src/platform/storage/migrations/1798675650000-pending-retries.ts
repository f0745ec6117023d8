import type { MigrationInterface, QueryRunner } from 'typeorm';

// For a retry, 0.1.0 deleted the failed step and noted nothing, so the steps that followed its failure would hold up the
// replay. Its events still say which step failed, and when. A task that has parked since is past that retry.
const PENDING_RETRIES = `
WITH ended AS MATERIALIZED (
  SELECT event.task_id, event.attempt, event.at, event.note
  FROM godmode.tasks task
  JOIN godmode.attempts failed ON failed.task_id = task.id AND failed.outcome = 'failed'
  JOIN godmode.events event ON event.root_id = task.root_id AND event.task_id = task.id AND event.attempt = failed.attempt
  WHERE task.state <> 'succeeded' AND event.type = 'step' AND NOT EXISTS (
    SELECT FROM godmode.attempts later WHERE later.task_id = task.id AND later.attempt > failed.attempt AND later.outcome = 'parked')),
failure AS MATERIALIZED (
  SELECT ended.task_id, ended.attempt, at, note::json->>'name' AS name, step.name IS NULL AS is_deleted
  FROM ended LEFT JOIN godmode.steps step ON step.task_id = ended.task_id AND step.name = note::json->>'name'
  WHERE note::json->>'state' = 'failed' AND (step.name IS NULL OR step.redo)),
noted AS (
  UPDATE godmode.tasks task SET retried = names
  FROM (SELECT task_id, array_agg(DISTINCT name) AS names FROM failure WHERE is_deleted GROUP BY task_id) deleted
  WHERE task.id = deleted.task_id AND retried IS NULL)
UPDATE godmode.steps step SET rule = 'owed' FROM failure
WHERE step.task_id = failure.task_id AND step.attempt = failure.attempt AND step.started_at >= failure.at
  AND rule IS NULL AND NOT redo`;

export class PendingRetries1798675650000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(PENDING_RETRIES);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. To go back, restore a backup.'));
  }
}
