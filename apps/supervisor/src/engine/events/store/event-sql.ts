// Parts of the statements that change tasks, which store their events in the same commit.
import { advanceTrees } from '../../tasks/store/index.js';

/** The note of a text event that is the rest of the one before it, and so is not counted. */
export const NO_TEXT_INDEX = -1;

/** Numbers and stores the rows of `new_events`: root_id, tree_seq, n, task_id, attempt, type, data, note. */
const recordEvents = (mark: string) => `
  recorded AS (
    INSERT INTO godmode.events (root_id, seq, task_id, attempt, type, data, note, mark)
    SELECT root_id, tree_seq + row_number() OVER (PARTITION BY root_id ORDER BY n), task_id, attempt, type, data, note,
           ${mark}
    FROM new_events RETURNING root_id, seq),
  advanced AS (${advanceTrees('recorded')})`;

export const RECORD_EVENTS = recordEvents('NULL');
/** For events that may have data, and so have a `mark` in `new_events` too. */
export const RECORD_ENCRYPTED_EVENTS = recordEvents('CASE WHEN data IS NOT NULL THEN mark END');

/** `roots` is a table of new tasks, whose trees begin at 1. */
export const insertFirstEvents = (roots: string) =>
  `INSERT INTO godmode.events (root_id, seq, task_id, attempt, type) SELECT id, 1, id, 0, state FROM ${roots}`;
