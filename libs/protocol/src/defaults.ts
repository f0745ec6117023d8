/** Used when neither the request nor the agent sets a value. */
export const TASK_DEFAULTS = { timeoutMs: 600_000, attempts: 3, backoffMs: 1000 } as const;

/** These stop a runaway tree. */
export const BUDGET_DEFAULTS = { depth: 16, tasks: 100_000 } as const;

export const DEFAULT_HOST = '127.0.0.1';
export const DEFAULT_PORT = 4700;
export const DEFAULT_URL = `http://${DEFAULT_HOST}:${DEFAULT_PORT}`;
