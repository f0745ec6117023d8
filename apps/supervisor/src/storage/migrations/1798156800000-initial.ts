import type { MigrationInterface, QueryRunner } from 'typeorm';

// Durations and sizes are `double precision`: exact up to 2^53, and the driver gives them as numbers.
const SCHEMA = `
CREATE TABLE godmode.installation (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  key_id text
);
INSERT INTO godmode.installation DEFAULT VALUES;

CREATE TABLE godmode.keys (
  id uuid PRIMARY KEY,
  name text NOT NULL,
  hash text NOT NULL UNIQUE,
  scopes text[] NOT NULL,
  tenant text,
  created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE godmode.agents (
  name text COLLATE "C" PRIMARY KEY,
  version integer NOT NULL,
  mode text NOT NULL CHECK (mode IN ('persistent', 'dynamic')),
  capabilities text[] NOT NULL,
  manifest json NOT NULL,
  digest text NOT NULL,
  paused boolean NOT NULL DEFAULT false
);

CREATE TABLE godmode.workers (
  id uuid PRIMARY KEY,
  name text NOT NULL,
  pid integer NOT NULL,
  state text NOT NULL CHECK (state IN ('online', 'draining', 'disconnected', 'stopped', 'lost')),
  session_id uuid NOT NULL,
  offers json NOT NULL,
  started_at timestamptz NOT NULL DEFAULT now(),
  seen_at timestamptz NOT NULL DEFAULT now()
);

CREATE TYPE godmode.task_state AS ENUM ('queued', 'running', 'waiting', 'succeeded', 'failed', 'cancelled');

CREATE TABLE godmode.trees (
  root_id uuid PRIMARY KEY,
  seq integer NOT NULL
) WITH (fillfactor = 70);

CREATE TABLE godmode.tasks (
  id uuid PRIMARY KEY,
  root_id uuid NOT NULL,
  parent_id uuid,
  ancestors uuid[] NOT NULL DEFAULT '{}',
  tenant text COLLATE "C" NOT NULL,
  agent text COLLATE "C" NOT NULL,
  mode text NOT NULL,
  routing text,
  labels jsonb NOT NULL,
  traceparent text NOT NULL,
  state godmode.task_state NOT NULL DEFAULT 'queued',
  priority smallint NOT NULL,
  attempt integer NOT NULL DEFAULT 0,
  delivery integer NOT NULL DEFAULT 1,
  failures integer NOT NULL DEFAULT 0,
  losses integer NOT NULL DEFAULT 0,
  max_attempts integer NOT NULL,
  backoff_ms double precision NOT NULL,
  timeout_ms double precision NOT NULL,
  deadline_ms double precision,
  worker_id uuid,
  last_report bigint NOT NULL DEFAULT 0,
  text_attempt integer,
  created_at timestamptz NOT NULL DEFAULT now(),
  run_at timestamptz NOT NULL,
  deadline_at timestamptz,
  started_at timestamptz,
  finished_at timestamptz,
  CHECK ((state IN ('succeeded', 'failed', 'cancelled')) = (finished_at IS NOT NULL)),
  CHECK ((state = 'running') = (worker_id IS NOT NULL)),
  CHECK ((parent_id IS NULL) = (root_id = id))
) WITH (autovacuum_vacuum_scale_factor = 0.02);
CREATE INDEX tasks_queued ON godmode.tasks (agent, priority, run_at, id) WHERE state = 'queued';
CREATE INDEX tasks_running ON godmode.tasks (worker_id) WHERE state = 'running';
CREATE INDEX tasks_deadline ON godmode.tasks (deadline_at) WHERE deadline_at IS NOT NULL AND finished_at IS NULL;
CREATE INDEX tasks_tenant ON godmode.tasks (tenant, id);
CREATE INDEX tasks_unsuccessful ON godmode.tasks (tenant, id) WHERE state IN ('failed', 'cancelled');
CREATE INDEX tasks_descendants ON godmode.tasks (root_id, id) WHERE parent_id IS NOT NULL;
CREATE INDEX tasks_children ON godmode.tasks (parent_id, id) WHERE parent_id IS NOT NULL;
CREATE INDEX tasks_labels ON godmode.tasks USING gin (labels jsonb_path_ops) WHERE labels <> '{}';

-- The result is the output of a task that succeeded, and otherwise its error.
CREATE TABLE godmode.payloads (
  task_id uuid,
  kind text COLLATE "C" CHECK (kind IN ('input', 'result')),
  data bytea NOT NULL,
  PRIMARY KEY (task_id, kind)
);

CREATE TABLE godmode.attempts (
  task_id uuid,
  attempt integer,
  delivery integer NOT NULL,
  worker_id uuid NOT NULL,
  worker_name text NOT NULL,
  mode text NOT NULL,
  version integer NOT NULL,
  routing text NOT NULL,
  outcome text,
  error bytea,
  cpu_ms double precision,
  memory_bytes double precision,
  started_at timestamptz NOT NULL DEFAULT now(),
  finished_at timestamptz,
  PRIMARY KEY (task_id, attempt),
  CHECK ((outcome IS NULL) = (finished_at IS NULL))
) WITH (fillfactor = 70);

CREATE TABLE godmode.events (
  root_id uuid,
  seq integer,
  task_id uuid NOT NULL,
  attempt integer NOT NULL,
  type text NOT NULL,
  at timestamptz NOT NULL DEFAULT now(),
  data bytea,
  PRIMARY KEY (root_id, seq)
);

CREATE TABLE godmode.idempotency_keys (
  tenant text COLLATE "C",
  key text COLLATE "C",
  task_id uuid NOT NULL,
  fingerprint text NOT NULL,
  PRIMARY KEY (tenant, key)
);

-- Ciphertext does not compress, so do not spend time trying.
ALTER TABLE godmode.payloads ALTER data SET STORAGE EXTERNAL;
ALTER TABLE godmode.events ALTER data SET STORAGE EXTERNAL;
`;

export class Initial1798156800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(SCHEMA);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. To go back, restore a backup.'));
  }
}
