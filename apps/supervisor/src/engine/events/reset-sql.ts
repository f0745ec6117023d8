// Where a reset goes back to. These are parts of a statement in which `event` is the reset, and $1 its tree.
import { NO_TEXT_INDEX } from './store/index.js';

/** The text events that came before an event, in its attempt. */
const textsBefore = (event: string) => `
  godmode.events WHERE root_id = $1 AND seq < ${event}.seq AND task_id = ${event}.task_id AND attempt = ${event}.attempt
    AND type = 'text' AND note IS DISTINCT FROM '${NO_TEXT_INDEX}'`;

/** Within an attempt, the note is the index of the first text event that is void. */
const BEFORE_VOID_TEXT = `
  SELECT seq - 1 FROM ${textsBefore('event')} ORDER BY seq OFFSET event.note::int LIMIT 1`;

/**
 * A retry does not repeat the text that came before a step which it keeps. If such text has been sent again since, its
 * copy stays too. The note of a copy is the index of its original.
 */
const LAST_KEPT = `
  SELECT greatest(kept.seq, (
    SELECT max(seq) FROM godmode.events
    WHERE root_id = $1 AND seq > kept.seq AND seq < event.seq AND task_id = kept.task_id AND attempt = kept.attempt
      AND CASE WHEN type = 'text' THEN nullif(note::int, ${NO_TEXT_INDEX}) END < (SELECT count(*) FROM ${textsBefore('kept')})))
  FROM (SELECT seq, task_id, attempt FROM godmode.events WHERE root_id = $1 AND seq < event.seq AND task_id = event.task_id
          AND (type = 'waiting' OR (type = 'step' AND note::json->>'state' <> 'failed')) ORDER BY seq DESC LIMIT 1) kept`;

export const RESET_AFTER = `
  CASE WHEN event.note IS NULL THEN coalesce((${LAST_KEPT}), 0) ELSE coalesce((${BEFORE_VOID_TEXT}), event.seq - 1) END`;
