// What a program has asked for. The writes all run under the tree's lock.
import type { StepKind } from '#protocol';
import { lookUp } from '../../platform/index.js';

/**
 * - `asked`: it has not started, since it is held or was refused.
 * - `running`: the program has its idempotency key.
 * - `open`: the program has been told that the wait is open.
 * - `passed`: the same, and it has gone on without it: to a step, or with the result of another wait.
 * - `given`: it has the result.
 */
type AskState = 'asked' | 'running' | 'open' | 'passed' | 'given';

export interface Ask {
  name: string;
  attempt: number;
  state: AskState;
  /** How many steps the attempt had asked for before this one, and how many when it was given the result. */
  index: number;
  givenAt: number | null;
  askedAfter: number;
  /** Whether this attempt has run it, and how long ago it began. */
  hasBegun: boolean;
  runningMs?: number | null;
  /** A keyed hash of a wait's request. */
  requestKey: string | null;
  /** The last step that the program started without this wait's result. No replay is given that any earlier. */
  openUntil: string | null;
  /**
   * - `deferred`: it was called open in this attempt, since a rival had ended first.
   * - `lost`: the program went on with a rival's result.
   * - `due`: the program has parked for it after all, so it is given as soon as it is asked for.
   */
  race: 'deferred' | 'lost' | 'due' | null;
}

/** Of an attempt whose program keeps its own journal, and so reports its steps in place of asking for them. */
export interface ReportCounts {
  /** The number of the last message that has arrived. */
  received: number;
  /** Of all the task's steps. */
  resultBytes: number;
  messages: Partial<Record<string, number>>;
}

/** Of one attempt. */
export interface Counts {
  asks: number;
  /** The highest position that it has been given, and the highest of a wait. */
  given: number;
  givenWait: number;
  /** The last position when it made its first request. */
  endedBefore: number;
  /** The highest `seen` that it has sent. */
  seen: number;
  resultBytes: number;
  reports: number;
  logs: number;
  textBytes: number;
  /** It has asked for the whole record, so new steps may start. */
  isCaughtUp: boolean;
  /** A request was held in vain, so it has no other branch to wait for. */
  isSequential: boolean;
  /** In an undo: it has been told that the children's turn has come. */
  isDismissed: boolean;
  ownJournal?: ReportCounts;
}

export const NO_COUNTS: Readonly<Counts> = {
  asks: 0,
  given: 0,
  givenWait: 0,
  endedBefore: 0,
  seen: 0,
  resultBytes: 0,
  reports: 0,
  logs: 0,
  textBytes: 0,
  isCaughtUp: false,
  isSequential: false,
  isDismissed: false,
};

/** These end as soon as they can, so no program chooses between them. */
export const NOT_RACING: StepKind[] = ['step', 'detach', 'patch'];
const CAN_RACE = `kind NOT IN ('${NOT_RACING.join("', '")}')`;

/** Gives no row once the attempt has ended. */
export const READ_COUNTS = {
  name: 'counts of a program',
  text: `
    SELECT (SELECT counts FROM godmode.program_attempts WHERE task_id = $1 AND attempt = $2)
    FROM godmode.tasks WHERE id = $1 AND attempt = $2 AND state::text = 'running'`,
};

export const RESULT_BYTES = {
  name: 'size of the results of a task',
  text: `SELECT coalesce(sum(octet_length(result)), 0)::float8 AS bytes FROM godmode.steps WHERE task_id = $1 AND kind = 'step'`,
};

export const SAVE_COUNTS = {
  name: 'save the counts of a program',
  text: `
    INSERT INTO godmode.program_attempts VALUES ($1, $2, $3)
    ON CONFLICT (task_id) DO UPDATE SET attempt = $2, counts = $3`,
};

const ASKS = `
  SELECT name, attempt, state, index, given_at AS "givenAt", asked_after AS "askedAfter", began_at IS NOT NULL AS "hasBegun",
         extract(epoch FROM now() - began_at)::float8 * 1000 AS "runningMs", request_key AS "requestKey", open_until AS "openUntil", race
  FROM godmode.program_steps WHERE task_id = $1`;

export const READ_ASK = { name: 'step that a program has asked for', text: `${ASKS} AND name = $2` };
export const READ_ASKS = { name: 'steps that a program has asked for', text: `${ASKS} ORDER BY index` };

export const SAVE_ASK = {
  name: 'save a step that a program has asked for',
  text: `
    INSERT INTO godmode.program_steps AS ask
      (task_id, name, attempt, state, index, given_at, asked_after, began_at, request_key, open_until, race)
    VALUES ($1, $2, $3, $4, $5, $6, $7, CASE WHEN $8 THEN now() END, $9, $10, $11)
    ON CONFLICT (task_id, name) DO UPDATE
    SET attempt = $3, state = $4, index = $5, given_at = $6, asked_after = $7, request_key = $9, open_until = $10,
        race = $11,
        began_at = CASE WHEN $8 AND ask.attempt = $3 THEN coalesce(ask.began_at, now()) ELSE excluded.began_at END`,
};

/** Takes the task, its attempt, how many steps that has asked for, and the position that it has seen. */
export const NOTE_SEEN = {
  name: 'note the steps that a program has seen',
  text: `
    WITH seen AS MATERIALIZED (
      SELECT name, kind, position, asked_after, octet_length(result) AS bytes, $3 + row_number() OVER (ORDER BY position)::int AS asks
      FROM godmode.steps step WHERE task_id = $1 AND position <= $4 AND kind <> 'patch' AND rule IS NULL AND NOT EXISTS (
        SELECT FROM godmode.program_steps WHERE task_id = $1 AND ${lookUp('name', 'step.name')} AND attempt = $2)),
    noted AS (
      INSERT INTO godmode.program_steps (task_id, name, attempt, state, index, given_at, asked_after)
      SELECT $1, name, $2, 'given', asks - 1, asks, coalesce(asked_after, 0) FROM seen
      ON CONFLICT (task_id, name) DO UPDATE
      SET attempt = $2, state = 'given', index = excluded.index, given_at = excluded.given_at, began_at = NULL, request_key = NULL)
    SELECT count(*)::int AS asks, coalesce(max(position), 0) AS given, coalesce(sum(bytes), 0)::float8 AS "resultBytes",
           coalesce(max(position) FILTER (WHERE ${CAN_RACE}), 0) AS "givenWait"
    FROM seen`,
};

/** Takes the task, its attempt, a position that the waits were opened before, the step that it now starts, and its `givenWait`. */
export const PASS_OPEN_WAITS = {
  name: 'pass the open waits of a program',
  text: `
    UPDATE godmode.program_steps SET state = 'passed', open_until = $4, race = CASE WHEN asked_after < $5 THEN 'lost' END
    WHERE task_id = $1 AND attempt = $2 AND state = 'open' AND asked_after < $3`,
};

/** Takes the task, its attempt, and two positions. Finds a wait that ended between those, and has still to be given. */
export const EARLIER_RIVAL = {
  name: 'earlier rival of a wait',
  text: `
    SELECT FROM godmode.program_steps ask
    WHERE task_id = $1 AND (attempt < $2 OR state = 'open') AND open_until IS NULL AND EXISTS (
      SELECT FROM godmode.steps WHERE task_id = $1 AND name = ask.name AND position > $3 AND position < $4
        AND rule IS NULL AND ${CAN_RACE} OFFSET 0)
    LIMIT 1`,
};

export const MAKE_WAITS_DUE = {
  name: 'make the withheld waits of a program due',
  text: `UPDATE godmode.program_steps SET open_until = NULL, race = 'due' WHERE task_id = $1 AND name = ANY ($2)`,
};

/** Takes a fork and its origin, whose races then keep their winners in the fork. */
export const COPY_ASKS = {
  name: 'copy the steps that a program has asked for',
  text: `
    INSERT INTO godmode.program_steps (task_id, name, attempt, state, index, asked_after, open_until, race)
    SELECT $1, name, 0, 'asked', index, 0, open_until, race FROM godmode.program_steps WHERE task_id = $2`,
};

/** Whether the attempt is in a step, and whether it has yet to ask for one that an earlier attempt recorded. */
export const READ_PLACE = {
  name: 'place of a program in its record',
  text: `
    SELECT EXISTS (SELECT FROM godmode.program_steps WHERE task_id = $1 AND attempt = $2 AND state = 'running') AS "isInStep",
           EXISTS (SELECT FROM godmode.program_steps ask WHERE task_id = $1 AND attempt < $2 AND EXISTS (
             SELECT FROM godmode.steps WHERE task_id = $1 AND name = ask.name AND rule IS NULL AND kind <> 'patch' OFFSET 0)) AS "isBehind"`,
};
