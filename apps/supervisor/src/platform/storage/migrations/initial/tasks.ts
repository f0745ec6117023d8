// Durations and sizes are `double precision`: exact up to 2^53, and the driver gives them as numbers.
export const TASKS = `
CREATE TABLE godmode.installation (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid()
);
INSERT INTO godmode.installation DEFAULT VALUES;

CREATE TABLE godmode.agents (
  name text COLLATE "C" PRIMARY KEY,
  version integer NOT NULL,
  mode text NOT NULL CHECK (mode IN ('persistent', 'dynamic')),
  capabilities text[] NOT NULL,
  manifest json NOT NULL,
  allow json,
  digest text NOT NULL,
  paused boolean NOT NULL DEFAULT false
);

CREATE TABLE godmode.workers (
  id uuid PRIMARY KEY,
  name text NOT NULL,
  pid integer NOT NULL,
  state text NOT NULL CHECK (state IN ('online', 'draining', 'disconnected', 'stopped', 'lost')),
  key_id uuid,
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
  step text COLLATE "C",
  step_index integer,
  node text,
  budget json,
  fork json,
  gates json,
  gated boolean NOT NULL DEFAULT false,
  version integer NOT NULL DEFAULT 0,
  steps_ended integer NOT NULL DEFAULT 0,
  steps_seen integer NOT NULL DEFAULT 0,
  open_steps integer NOT NULL DEFAULT 0,
  tenant text COLLATE "C" NOT NULL,
  agent text COLLATE "C" NOT NULL,
  mode text NOT NULL,
  handler text NOT NULL,
  cluster text COLLATE "C" NOT NULL,
  routing text,
  labels jsonb NOT NULL,
  subject text COLLATE "C",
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
  CHECK ((parent_id IS NULL) = (root_id = id)),
  CHECK (NOT gated OR state = 'queued')
) WITH (fillfactor = 80, autovacuum_vacuum_scale_factor = 0.02);
CREATE INDEX tasks_queued ON godmode.tasks (gated, tenant, agent, version, cluster, priority, run_at, id) WHERE state = 'queued';
CREATE INDEX tasks_running ON godmode.tasks (worker_id) WHERE state = 'running';
CREATE INDEX tasks_deadline ON godmode.tasks (deadline_at) WHERE deadline_at IS NOT NULL AND finished_at IS NULL;
-- Every task is in it. The condition keeps it from statements that do not ask for it, whose own index is better.
CREATE INDEX tasks_listed ON godmode.tasks (tenant, agent, state, (parent_id IS NULL), id) INCLUDE (parent_id)
  WHERE attempt >= 0;
CREATE INDEX tasks_descendants ON godmode.tasks (root_id, id) WHERE parent_id IS NOT NULL;
CREATE UNIQUE INDEX tasks_children ON godmode.tasks (parent_id, step, step_index) WHERE parent_id IS NOT NULL;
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
  holdup text,
  outcome text,
  error bytea,
  cpu_ms double precision,
  memory_bytes double precision,
  started_at timestamptz NOT NULL DEFAULT now(),
  finished_at timestamptz,
  PRIMARY KEY (task_id, attempt),
  CHECK ((outcome IS NULL) = (finished_at IS NULL))
) WITH (fillfactor = 70);

-- An event has encrypted data, or a note that holds no payload, or neither. Its mark ties the data to it.
CREATE TABLE godmode.events (
  root_id uuid,
  seq integer,
  task_id uuid NOT NULL,
  attempt integer NOT NULL,
  type text NOT NULL,
  at timestamptz NOT NULL DEFAULT now(),
  data bytea,
  note text,
  mark bigint,
  PRIMARY KEY (root_id, seq)
);

-- A wait is a step with no outcome yet.
CREATE TABLE godmode.steps (
  task_id uuid,
  name text COLLATE "C",
  kind text NOT NULL,
  attempt integer NOT NULL,
  position integer,
  outcome text,
  result bytea,
  redo boolean NOT NULL DEFAULT false,
  pending integer,
  wanted integer,
  wake_at timestamptz,
  approval_id uuid,
  tenant text COLLATE "C",
  request bytea,
  shortfall json,
  started_at timestamptz NOT NULL DEFAULT now(),
  finished_at timestamptz,
  PRIMARY KEY (task_id, name),
  CHECK ((outcome IS NULL) = (finished_at IS NULL))
);
CREATE INDEX steps_timers ON godmode.steps (wake_at) WHERE wake_at IS NOT NULL AND finished_at IS NULL;
CREATE INDEX steps_budgets ON godmode.steps ((shortfall->>'budget'), finished_at, started_at) WHERE shortfall IS NOT NULL;
CREATE UNIQUE INDEX steps_approvals ON godmode.steps (approval_id) WHERE approval_id IS NOT NULL;
CREATE INDEX steps_pending_approvals ON godmode.steps (tenant, approval_id)
  WHERE approval_id IS NOT NULL AND finished_at IS NULL;

CREATE TABLE godmode.signals (
  task_id uuid,
  name text COLLATE "C",
  value bytea NOT NULL,
  PRIMARY KEY (task_id, name)
);

CREATE TABLE godmode.edges (
  task_id uuid,
  after_id uuid,
  PRIMARY KEY (task_id, after_id)
);
CREATE INDEX edges_after ON godmode.edges (after_id);

-- Its id is that of the task which has it, and which counts as its first.
CREATE TABLE godmode.budgets (
  id uuid PRIMARY KEY,
  max_tasks integer NOT NULL,
  tasks integer NOT NULL DEFAULT 1,
  CHECK (tasks <= max_tasks)
);

-- An entry is in line once it is due. One that has an expiry is a start that still counts against a rate.
CREATE TABLE godmode.gate_entries (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  gate text COLLATE "C" NOT NULL,
  kind text NOT NULL,
  task_id uuid NOT NULL,
  root_id uuid NOT NULL,
  max integer NOT NULL,
  per_ms double precision,
  rank smallint NOT NULL,
  held boolean NOT NULL DEFAULT false,
  due_at timestamptz,
  expires_at timestamptz
) WITH (autovacuum_vacuum_scale_factor = 0.02);
CREATE UNIQUE INDEX gate_entries_task ON godmode.gate_entries (task_id, gate) WHERE expires_at IS NULL;
CREATE INDEX gate_entries_line ON godmode.gate_entries (gate, rank, due_at, id) WHERE NOT held AND due_at IS NOT NULL;
CREATE INDEX gate_entries_held ON godmode.gate_entries (gate, expires_at) WHERE held;

CREATE TABLE godmode.gate_checks (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  gate text COLLATE "C" NOT NULL,
  due_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX gate_checks_due ON godmode.gate_checks (due_at);

CREATE TABLE godmode.schedules (
  tenant text COLLATE "C",
  name text COLLATE "C",
  definition bytea NOT NULL,
  next_at timestamptz NOT NULL,
  last_task_id uuid,
  last_error text,
  PRIMARY KEY (tenant, name)
);
CREATE INDEX schedules_due ON godmode.schedules (next_at);

CREATE TABLE godmode.artifacts (
  task_id uuid,
  name text COLLATE "C",
  blob_id uuid NOT NULL,
  size integer NOT NULL,
  content_type text NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (task_id, name)
);
CREATE INDEX artifacts_blob ON godmode.artifacts (blob_id);

CREATE TABLE godmode.chunks (
  blob_id uuid,
  index integer,
  data bytea NOT NULL,
  PRIMARY KEY (blob_id, index)
);

CREATE TABLE godmode.loose_blobs (
  id uuid PRIMARY KEY,
  since timestamptz NOT NULL DEFAULT now()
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
ALTER TABLE godmode.chunks ALTER data SET STORAGE EXTERNAL;
ALTER TABLE godmode.steps ALTER result SET STORAGE EXTERNAL;
ALTER TABLE godmode.events ALTER data SET STORAGE EXTERNAL;
`;
