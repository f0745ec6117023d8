export const ROOMS = `
-- Its history is the channel rooms.NAME. Every change of its flow is guarded by its revision.
CREATE TABLE godmode.rooms (
  id uuid PRIMARY KEY,
  tenant text COLLATE "C" NOT NULL,
  name text COLLATE "C" NOT NULL,
  paused boolean NOT NULL DEFAULT false,
  revision double precision NOT NULL DEFAULT 0,
  -- The last message that its rounds and triggers have taken in.
  heard double precision NOT NULL DEFAULT 0,
  due_at timestamptz DEFAULT now(),
  -- The only task that may write its summary.
  scribe_id uuid,
  settings bytea NOT NULL,
  flow bytea,
  minds bytea,
  summary bytea,
  created_at timestamptz NOT NULL DEFAULT now(),
  UNIQUE (tenant, name)
) WITH (fillfactor = 50);

-- The people whose sockets one replica holds.
CREATE TABLE godmode.room_presence (
  room_id uuid,
  replica uuid,
  names bytea NOT NULL,
  expires_at timestamptz NOT NULL,
  PRIMARY KEY (room_id, replica)
);
`;
