import type { Redactor } from './redaction/index.js';

/** Holds the redactor that this process applies to its log lines and its agents' spans. */
export const outgoing: { redactor?: Redactor } = {};
