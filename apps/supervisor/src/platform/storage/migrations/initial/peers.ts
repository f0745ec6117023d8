export const PEERS = `
-- Its row lock gives its messages their order.
CREATE TABLE godmode.channels (
  tenant text COLLATE "C",
  name text COLLATE "C",
  seq double precision NOT NULL DEFAULT 0,
  members text[],
  PRIMARY KEY (tenant, name)
) WITH (fillfactor = 70);

CREATE TABLE godmode.channel_messages (
  tenant text COLLATE "C",
  channel text COLLATE "C",
  seq double precision,
  id uuid NOT NULL,
  sender text NOT NULL,
  task_id uuid,
  subject text COLLATE "C",
  idempotency_key text COLLATE "C",
  data bytea NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (tenant, channel, seq)
);
CREATE UNIQUE INDEX channel_messages_key ON godmode.channel_messages (tenant, idempotency_key)
  WHERE idempotency_key IS NOT NULL;
ALTER TABLE godmode.channel_messages ALTER data SET STORAGE EXTERNAL;

-- A value's version is the number of the message that announced it.
CREATE TABLE godmode.board (
  tenant text COLLATE "C",
  key text COLLATE "C",
  version double precision NOT NULL,
  sender text NOT NULL,
  value bytea NOT NULL,
  updated_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (tenant, key)
);

-- One whose task has failed or was cancelled is free.
CREATE TABLE godmode.claims (
  tenant text COLLATE "C",
  key text COLLATE "C",
  task_id uuid NOT NULL,
  PRIMARY KEY (tenant, key)
);

-- The agents whose joining has been published, and whose leaving has not.
CREATE TABLE godmode.present_agents (name text COLLATE "C" PRIMARY KEY);
`;
