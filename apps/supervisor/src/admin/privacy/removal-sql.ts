export const LOCK_TREES = {
  name: 'lock trees to remove',
  text: 'SELECT FROM godmode.trees WHERE root_id = ANY ($1) ORDER BY root_id FOR UPDATE',
};

/** What stands in the way of removing a tree. */
export interface Standing {
  id: string;
  /** Null while it is live. A root's end is the end of all below it. */
  endedMsAgo: number | null;
  /** A live task that it started spends from its budgets. */
  hasHeirs: boolean;
  /** A live fork reads its results. */
  hasForks: boolean;
}

export const STANDINGS = {
  name: 'standing of trees to remove',
  text: `
    WITH forked AS MATERIALIZED (
      SELECT ARRAY(
        SELECT source.root_id FROM godmode.tasks live,
          LATERAL (SELECT (live.fork->>'origin')::uuid AS id
                   UNION ALL SELECT after_id FROM godmode.edges WHERE task_id = live.id) used
        JOIN godmode.tasks source USING (id) WHERE live.fork IS NOT NULL AND live.finished_at IS NULL) AS roots)
    SELECT id, extract(epoch FROM now() - finished_at)::float8 * 1000 AS "endedMsAgo", id = ANY (roots) AS "hasForks",
           EXISTS (SELECT FROM godmode.tasks heir
                   WHERE heir.budget #>> '{origins,0}' = coalesce(root.budget #>> '{origins,0}', root.id::text)
                     AND heir.finished_at IS NULL AND (heir.budget->'origins')::jsonb ? root.id::text) AS "hasHeirs"
    FROM godmode.tasks root, forked WHERE id = ANY ($1)`,
};

// An account is made from its task's row when it is first needed, which would be too late.
export const OPEN_ACCOUNTS = {
  name: 'open the accounts of trees',
  text: `
    SELECT godmode.lock_accounts(ARRAY(
      SELECT id::text FROM (
        SELECT id, budget FROM godmode.tasks WHERE id = ANY ($1)
        UNION ALL SELECT id, budget FROM godmode.tasks WHERE root_id = ANY ($1) AND parent_id IS NOT NULL) task
      WHERE budget->'ceiling' IS NOT NULL))`,
};

// With its row in `trees` gone, nothing can write to a tree any more.
export const CONDEMN = {
  name: 'condemn trees',
  text: `
    WITH trees AS (DELETE FROM godmode.trees WHERE root_id = ANY ($1)),
    roots AS (DELETE FROM godmode.tasks WHERE id = ANY ($1)),
    keys AS (DELETE FROM godmode.idempotency_keys WHERE task_id = ANY ($1)),
    deliveries AS (DELETE FROM godmode.webhook_deliveries WHERE root_id = ANY ($1))
    INSERT INTO godmode.doomed_trees SELECT id, id = ANY ($2) FROM unnest($1::uuid[]) id`,
};

export const ANY_DOOMED = {
  name: 'doomed trees',
  text: 'SELECT root_id AS id FROM godmode.doomed_trees LIMIT $1',
};

export const LOCK_DOOMED = {
  name: 'lock doomed trees',
  text: `
    SELECT root_id AS id, keeps_budgets AS "keepsBudgets" FROM godmode.doomed_trees
    WHERE root_id = ANY ($1) ORDER BY root_id FOR UPDATE`,
};

export const REMOVE_DESCENDANTS = {
  name: 'remove descendants',
  text: `
    DELETE FROM godmode.tasks WHERE id = ANY (ARRAY(
      SELECT id FROM godmode.tasks WHERE root_id = ANY ($1) AND parent_id IS NOT NULL LIMIT $2))
    RETURNING id, root_id AS "rootId"`,
};

export const REMOVE_EVENTS = {
  name: 'remove events',
  text: `
    WITH removed AS (
      DELETE FROM godmode.events
      WHERE (root_id, seq) IN (SELECT root_id, seq FROM godmode.events WHERE root_id = ANY ($1) LIMIT $2) RETURNING 1)
    SELECT count(*)::int FROM removed`,
};

const BY_TASK = ['payloads', 'attempts', 'steps', 'signals', 'edges', 'claims', 'holds'];

// A fork may share a file's blob, so that is only loosened. The update waits for whoever is deciding on it just now.
export const REMOVE_BELONGINGS = {
  name: 'remove what tasks own',
  text: `
    WITH ${BY_TASK.map((table) => `${table} AS (DELETE FROM godmode.${table} WHERE task_id = ANY ($1))`).join(',\n')},
    budgets AS (DELETE FROM godmode.budgets WHERE id = ANY ($2::uuid[])),
    accounts AS (DELETE FROM godmode.accounts WHERE id = ANY ($2::uuid[]::text[])),
    files AS (DELETE FROM godmode.artifacts WHERE task_id = ANY ($1) RETURNING blob_id)
    INSERT INTO godmode.loose_blobs (id, since) SELECT DISTINCT blob_id, timestamptz '-infinity' FROM files ORDER BY 1
    ON CONFLICT (id) DO UPDATE SET since = excluded.since RETURNING id`,
};

export const FINISH = {
  name: 'finish doomed trees',
  text: 'DELETE FROM godmode.doomed_trees WHERE root_id = ANY ($1)',
};
