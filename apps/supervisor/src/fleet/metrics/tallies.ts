// Parts of the statements that start and end tasks. Each adds one row for each tenant in its batch.

const WAITED_MS = "greatest(0, date_part('epoch', now() - run_at) * 1000)";

/** `started` is a table with `tenant` and `run_at`. */
export const tallyStarts = (started: string) => `
  INSERT INTO godmode.tallies (tenant, starts, wait_ms, longest_wait_ms)
  SELECT tenant, count(*), sum(${WAITED_MS}), max(${WAITED_MS}) FROM ${started} GROUP BY tenant`;

/** `moved` is a table with `tenant`, `becomes`, `finished_at` and `undoes`. An undo's success is not that of a user's task. */
export const tallyEndings = (moved: string) => `
  INSERT INTO godmode.tallies (tenant, succeeded, failed, cancelled)
  SELECT tenant, count(*) FILTER (WHERE becomes = 'succeeded'), count(*) FILTER (WHERE becomes = 'failed'),
         count(*) FILTER (WHERE becomes = 'cancelled')
  FROM ${moved} WHERE finished_at IS NOT NULL AND undoes IS NULL GROUP BY tenant`;
