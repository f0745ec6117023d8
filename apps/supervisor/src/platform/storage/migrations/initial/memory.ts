export const MEMORY = `
-- All that one agent remembers for one tenant. Every change to it is made under this row's lock.
CREATE TABLE godmode.memory_shelves (
  id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  tenant text COLLATE "C" NOT NULL,
  agent text COLLATE "C" NOT NULL,
  next_seq integer NOT NULL DEFAULT 0,
  count integer NOT NULL DEFAULT 0 CHECK (count >= 0),
  words double precision NOT NULL DEFAULT 0,
  last_stamp integer NOT NULL DEFAULT 0,
  vector_model text,
  vector_size integer,
  UNIQUE (tenant, agent)
) WITH (fillfactor = 50);

-- A message is pending until it has been consolidated.
CREATE TABLE godmode.memories (
  shelf integer,
  seq integer,
  id uuid NOT NULL,
  kind text NOT NULL,
  importance double precision NOT NULL CHECK (importance BETWEEN 0 AND 1),
  subject text COLLATE "C",
  thread text COLLATE "C",
  role text,
  source text COLLATE "C",
  task_id uuid,
  made_from uuid[] NOT NULL,
  digest text COLLATE "C",
  content bytea NOT NULL,
  terms bigint[] NOT NULL,
  length integer NOT NULL,
  pending boolean NOT NULL,
  created_at timestamptz NOT NULL,
  recalled_at timestamptz NOT NULL,
  embedded_by text COLLATE "C" NOT NULL DEFAULT '',
  embed_at timestamptz NOT NULL DEFAULT now() + interval '3 seconds',
  embed_tries integer NOT NULL DEFAULT 0,
  PRIMARY KEY (shelf, seq),
  UNIQUE (id, shelf),
  CHECK (NOT pending OR kind = 'message')
) WITH (fillfactor = 90);
CREATE UNIQUE INDEX memories_digest ON godmode.memories (digest) WHERE digest IS NOT NULL;
CREATE INDEX memories_subject ON godmode.memories (subject, shelf, seq) WHERE subject IS NOT NULL;
CREATE INDEX memories_thread ON godmode.memories (thread, shelf, kind, seq) WHERE thread IS NOT NULL;
CREATE INDEX memories_source ON godmode.memories (source, shelf, seq) WHERE source IS NOT NULL;
CREATE INDEX memories_task ON godmode.memories (task_id) WHERE task_id IS NOT NULL AND kind = 'message';
CREATE INDEX memories_derived ON godmode.memories (shelf) WHERE made_from <> '{}';
CREATE INDEX memories_pending ON godmode.memories (shelf, coalesce(thread, ''), coalesce(subject, ''), seq) WHERE pending;
CREATE INDEX memories_embedded ON godmode.memories (embedded_by, embed_at);

-- A term is the keyed hash of a word. A row lists the memories that have it, within one block of numbers.
CREATE TABLE godmode.memory_postings (
  shelf integer,
  term bigint,
  block integer,
  entries bytea NOT NULL,
  PRIMARY KEY (shelf, term, block)
) WITH (fillfactor = 80, autovacuum_vacuum_scale_factor = 0.05);

-- Stamps rise in the order of their commits, so a replica can fetch just what its cache lacks.
CREATE TABLE godmode.memory_vectors (
  shelf integer,
  seq integer,
  stamp integer NOT NULL,
  model text NOT NULL,
  data bytea NOT NULL,
  PRIMARY KEY (shelf, seq),
  FOREIGN KEY (shelf, seq) REFERENCES godmode.memories ON DELETE CASCADE
);
CREATE INDEX memory_vectors_stamp ON godmode.memory_vectors (shelf, stamp);

-- A row for as long as a thread has enough pending messages. Empty text stands for no thread, or no subject.
CREATE TABLE godmode.memory_consolidations (
  id uuid NOT NULL UNIQUE DEFAULT gen_random_uuid(),
  shelf integer,
  thread text COLLATE "C",
  subject text COLLATE "C",
  model text,
  failures integer NOT NULL DEFAULT 0,
  due_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (shelf, thread, subject)
);
CREATE INDEX memory_consolidations_due ON godmode.memory_consolidations (due_at);

-- Keeps a task from before an erasure from bringing its subject back. It names the subject by a keyed hash.
CREATE TABLE godmode.memory_erasures (
  digest text COLLATE "C" PRIMARY KEY,
  at timestamptz NOT NULL DEFAULT now()
);

ALTER TABLE godmode.memories ALTER content SET STORAGE EXTERNAL;
ALTER TABLE godmode.memory_vectors ALTER data SET STORAGE EXTERNAL;
`;
