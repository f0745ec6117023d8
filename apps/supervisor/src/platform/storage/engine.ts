import type pg from 'pg';

export interface PoolRequest {
  size: number;
  /** 0 for none. */
  queryTimeoutMs: number;
  /** SQL to run on each new connection. */
  setup?: string;
}

/** A Postgres to connect to: a server, or the embedded one. */
export interface DatabaseEngine {
  pool(request: PoolRequest): pg.Pool;
  /** Housekeeping that a server does by itself. */
  vacuum(): Promise<void>;
  close(): Promise<void>;
}

/** BullMQ's Postgres backend names its tables without a schema. Ours always carry theirs. */
export const QUEUE_SEARCH_PATH = 'SET search_path = bullmq, public';

/**
 * A prepared statement keeps its plan, and one planned while a table was small would go on scanning it as it
 * grows. Every prepared statement here is meant to walk an index, so the other choices are switched off.
 */
export const INDEX_PLANS = [
  'SET enable_seqscan = off',
  'SET enable_bitmapscan = off',
  'SET enable_hashjoin = off',
  'SET enable_mergejoin = off',
  'SET jit = off',
  'SET plan_cache_mode = force_generic_plan',
].join('; ');
