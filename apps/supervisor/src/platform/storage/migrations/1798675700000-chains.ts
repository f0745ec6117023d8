import type { MigrationInterface, QueryRunner } from 'typeorm';

const CHAINS = `
-- Every link of a chain has the first link's id, and its own number from 0. All but the last name their successor.
ALTER TABLE godmode.tasks ADD chain_id uuid, ADD link double precision, ADD continued_as uuid;
CREATE UNIQUE INDEX tasks_last_links ON godmode.tasks (chain_id) WHERE chain_id IS NOT NULL AND continued_as IS NULL;

-- The end of a link that continues is not the end of the work. An undo's failure is delivered for the tree that it undoes,
-- so that the own webhook of that tree's root hears of it too.
CREATE OR REPLACE FUNCTION godmode.deliver_ending() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  of_tenant text;
BEGIN
  SELECT tenant INTO of_tenant FROM godmode.tasks task
  WHERE id = NEW.root_id AND handler IN ('run', 'on') AND continued_as IS NULL
    AND (webhook_origin IS NOT NULL OR (SELECT true FROM godmode.webhooks WHERE tenant = task.tenant LIMIT 1));
  IF FOUND THEN
    PERFORM godmode.deliver(of_tenant, 'task.' || NEW.type, NEW.root_id, NEW.root_id, json_build_object(
      'seq', NEW.seq, 'attempt', NEW.attempt,
      'spent', (SELECT to_json(balance) FROM godmode.balances balance WHERE id = NEW.root_id::text)));
  ELSIF NEW.type = 'failed' THEN
    PERFORM godmode.deliver(tenant, 'undo.failed', id, undoes_root, json_build_object(
      'seq', NEW.seq, 'attempt', NEW.attempt, 'undoes', undoes,
      'spent', (SELECT to_json(balance) FROM godmode.balances balance WHERE id = NEW.root_id::text)))
    FROM godmode.tasks WHERE id = NEW.root_id AND undoes IS NOT NULL;
  END IF;
  RETURN NULL;
END $$;
`;

export class Chains1798675700000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(CHAINS);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. To go back, restore a backup.'));
  }
}
