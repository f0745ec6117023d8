import type { Redactor } from './redaction/index.js';

/** What this process's log lines, and its agents' spans, pass through on their way out. */
export const outgoing: { redactor?: Redactor } = {};
