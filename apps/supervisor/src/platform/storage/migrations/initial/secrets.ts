// A key id names a secret without revealing it.
export const SECRETS = `
-- One row, from the first supervisor's start. A replica joins, and the secret changes, under its lock.
CREATE TABLE godmode.keyring (
  id boolean PRIMARY KEY DEFAULT true CHECK (id),
  key_id text NOT NULL,
  old_key_ids text[] NOT NULL DEFAULT '{}',
  hash_key bytea NOT NULL,
  adopted_at timestamptz,
  progress json
);

-- Its key_id is that of its GODMODE_SECRET.
CREATE TABLE godmode.replicas (
  id uuid PRIMARY KEY,
  key_id text NOT NULL,
  sealing_key_id text NOT NULL,
  seen_at timestamptz NOT NULL DEFAULT now()
) WITH (fillfactor = 10);
`;
