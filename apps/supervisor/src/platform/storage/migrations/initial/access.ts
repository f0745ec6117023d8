export const ACCESS = `
CREATE TABLE godmode.keys (
  id uuid PRIMARY KEY,
  name text NOT NULL,
  hash text NOT NULL UNIQUE,
  scopes text[] NOT NULL,
  tenant text COLLATE "C",
  agents text[],
  task uuid,
  room text,
  rate integer NOT NULL,
  expires_at timestamptz,
  created_at timestamptz NOT NULL DEFAULT now(),
  CHECK (num_nonnulls(agents, task, room) <= 1),
  CHECK (tenant IS NOT NULL OR num_nonnulls(task, room) = 0)
);
CREATE INDEX keys_tenant ON godmode.keys (tenant, id);
CREATE INDEX keys_expiry ON godmode.keys (expires_at) WHERE expires_at IS NOT NULL;

-- It can never be erased or encrypted again, so it holds no payload.
CREATE TABLE godmode.audit (
  id uuid PRIMARY KEY,
  at timestamptz NOT NULL DEFAULT now(),
  actor text NOT NULL,
  key_id uuid,
  action text NOT NULL,
  target text NOT NULL,
  tenant text COLLATE "C",
  details json NOT NULL
);
CREATE INDEX audit_tenant ON godmode.audit (tenant, id);

CREATE FUNCTION godmode.refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'godmode.audit is append-only';
END
$$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON godmode.audit
  EXECUTE FUNCTION godmode.refuse_change();
`;
