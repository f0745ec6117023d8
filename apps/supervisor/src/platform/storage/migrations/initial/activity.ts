const FIGURES = `
  succeeded integer NOT NULL DEFAULT 0,
  failed integer NOT NULL DEFAULT 0,
  cancelled integer NOT NULL DEFAULT 0,
  starts integer NOT NULL DEFAULT 0,
  wait_ms double precision NOT NULL DEFAULT 0,
  longest_wait_ms double precision NOT NULL DEFAULT 0,
  backlog integer NOT NULL DEFAULT 0,
  tokens bigint NOT NULL DEFAULT 0,
  nano_usd bigint NOT NULL DEFAULT 0`;

export const ACTIVITY = `
-- A statement that starts or ends tasks, or charges for model calls, adds one row for each tenant in its batch.
-- There is no index to keep up and no row to wait for. The rows are soon folded into their minutes.
CREATE TABLE godmode.tallies (
  tenant text COLLATE "C" NOT NULL,
  at timestamptz NOT NULL DEFAULT now(),${FIGURES}
) WITH (autovacuum_vacuum_scale_factor = 0.02);

CREATE TABLE godmode.activity (
  tenant text COLLATE "C",
  at timestamptz,${FIGURES},
  PRIMARY KEY (tenant, at)
) WITH (fillfactor = 70);
CREATE INDEX activity_age ON godmode.activity (at);
`;
