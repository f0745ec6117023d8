export const KUBERNETES = `
ALTER TABLE godmode.agents ADD has_job boolean NOT NULL DEFAULT false;

-- A task that began on one version of an agent resumes in that version's image.
CREATE TABLE godmode.job_versions (
  agent text COLLATE "C" REFERENCES godmode.agents ON DELETE CASCADE,
  version integer,
  manifest json NOT NULL,
  PRIMARY KEY (agent, version)
);

-- A row is committed with its attempt's claim, before the Job is made, and is deleted after the Job is.
-- Its id is the task's worker_id while the attempt runs.
CREATE TABLE godmode.launches (
  id uuid PRIMARY KEY,
  name text NOT NULL UNIQUE,
  task_id uuid NOT NULL,
  tenant text COLLATE "C" NOT NULL,
  agent text COLLATE "C" NOT NULL,
  manifest json NOT NULL,
  traceparent text NOT NULL,
  created boolean NOT NULL DEFAULT false,
  pod text,
  process uuid,
  claimed_at timestamptz NOT NULL DEFAULT now(),
  started_at timestamptz,
  abandoned_at timestamptz NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0.02);
`;
