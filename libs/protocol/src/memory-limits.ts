// Apart from the schemas, for code that must start without zod.

/** Stands for a tenant's shared knowledge wherever an agent is named. No real agent's name can begin with "_". */
export const SHARED_KNOWLEDGE = '_shared';

/** The built-in agent that summarises messages and draws facts from them. */
export const CONSOLIDATOR_AGENT = 'memory-consolidator';

export const MEMORY_LIMITS = {
  contentChars: 16_384,
  queryChars: 4096,
  sourceChars: 500,
  batch: 1000,
  recall: 100,
  window: 200,
} as const;
