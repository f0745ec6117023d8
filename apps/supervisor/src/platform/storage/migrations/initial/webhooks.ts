const TABLES = `
-- A root's own webhook: its sealed URL, and a keyed hash of that URL's origin.
ALTER TABLE godmode.tasks ADD webhook bytea, ADD webhook_origin text COLLATE "C";

-- The one with no name has no events and no URL. It holds the secret for the webhooks of its tenant's tasks.
CREATE TABLE godmode.webhooks (
  tenant text COLLATE "C",
  name text COLLATE "C",
  events text[] NOT NULL,
  endpoint bytea NOT NULL,
  disabled boolean NOT NULL DEFAULT false,
  PRIMARY KEY (tenant, name)
);

-- Its facts hold no payload. Its body is made from them, and from the sealed rows that they point to.
-- Its receiver is its webhook's name, or for a task's own, "@" and the hash of the origin.
CREATE TABLE godmode.webhook_deliveries (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  seq bigint GENERATED ALWAYS AS IDENTITY,
  tenant text COLLATE "C" NOT NULL,
  webhook text COLLATE "C" NOT NULL,
  receiver text COLLATE "C" NOT NULL,
  type text NOT NULL,
  task_id uuid,
  root_id uuid,
  facts json NOT NULL,
  state text NOT NULL DEFAULT 'pending' CHECK (state IN ('pending', 'delivered', 'failed')),
  tries integer NOT NULL DEFAULT 0,
  failures integer NOT NULL DEFAULT 0,
  status integer,
  error text,
  created_at timestamptz NOT NULL DEFAULT now(),
  queued_at timestamptz NOT NULL DEFAULT now(),
  tried_at timestamptz,
  due_at timestamptz DEFAULT now(),
  CHECK ((state = 'pending') = (due_at IS NOT NULL))
) WITH (fillfactor = 80, autovacuum_vacuum_scale_factor = 0.02);
CREATE INDEX webhook_deliveries_due ON godmode.webhook_deliveries (tenant, receiver, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX webhook_deliveries_tenant ON godmode.webhook_deliveries (tenant, seq);
CREATE INDEX webhook_deliveries_root ON godmode.webhook_deliveries (root_id) WHERE root_id IS NOT NULL;
CREATE INDEX webhook_deliveries_age ON godmode.webhook_deliveries (queued_at);
`;

// Triggers store each delivery in the commit that stores its event, whichever statement that is.
const TRIGGERS = `
CREATE FUNCTION godmode.deliver(of_tenant text, event text, task uuid, root uuid, facts json) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO godmode.webhook_deliveries (tenant, webhook, receiver, type, task_id, root_id, facts)
  SELECT of_tenant, name, receiver, event, task, root, facts FROM (
    SELECT name, name AS receiver FROM godmode.webhooks WHERE tenant = of_tenant AND event = ANY (events) AND NOT disabled
    UNION ALL
    SELECT '', '@' || webhook_origin FROM godmode.tasks WHERE id = root AND webhook_origin IS NOT NULL) listeners;
END $$;

-- Where nobody listens, a root's end costs two look-ups by key. A bid or a leader's choice is not a user's task.
CREATE FUNCTION godmode.deliver_ending() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  of_tenant text;
BEGIN
  SELECT tenant INTO of_tenant FROM godmode.tasks task
  WHERE id = NEW.root_id AND handler IN ('run', 'on')
    AND (webhook_origin IS NOT NULL OR (SELECT true FROM godmode.webhooks WHERE tenant = task.tenant LIMIT 1));
  IF FOUND THEN
    PERFORM godmode.deliver(of_tenant, 'task.' || NEW.type, NEW.root_id, NEW.root_id, json_build_object(
      'seq', NEW.seq, 'attempt', NEW.attempt,
      'spent', (SELECT to_json(balance) FROM godmode.balances balance WHERE id = NEW.root_id::text)));
  END IF;
  RETURN NULL;
END $$;
CREATE TRIGGER deliver AFTER INSERT ON godmode.events FOR EACH ROW
  WHEN (NEW.task_id = NEW.root_id AND NEW.type = ANY ('{succeeded,failed,cancelled}'))
  EXECUTE FUNCTION godmode.deliver_ending();

CREATE FUNCTION godmode.deliver_approval() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM godmode.deliver(tenant, 'approval.requested', id, root_id, json_build_object(
    'approvalId', NEW.approval_id, 'name', NEW.name, 'expiresAt', NEW.wake_at))
  FROM godmode.tasks WHERE id = NEW.task_id;
  RETURN NULL;
END $$;
CREATE TRIGGER deliver AFTER INSERT ON godmode.steps FOR EACH ROW WHEN (NEW.approval_id IS NOT NULL)
  EXECUTE FUNCTION godmode.deliver_approval();

CREATE FUNCTION godmode.deliver_exhaustion() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  balance json := (SELECT to_json(each) FROM godmode.balances each WHERE id = NEW.id);
BEGIN
  IF NEW.resets_at IS NULL THEN
    PERFORM godmode.deliver(tenant, 'budget.exhausted', id, root_id, balance) FROM godmode.tasks WHERE id = NEW.id::uuid;
  ELSE
    PERFORM godmode.deliver(regexp_replace(NEW.id, '^(room:)?[^:]+:', ''), 'budget.exhausted', NULL, NULL, balance);
  END IF;
  RETURN NULL;
END $$;
CREATE TRIGGER deliver AFTER UPDATE OF exhausted ON godmode.accounts FOR EACH ROW
  WHEN (NEW.exhausted AND NOT OLD.exhausted) EXECUTE FUNCTION godmode.deliver_exhaustion();

-- Agents belong to the fleet, so any tenant may hear of them.
CREATE FUNCTION godmode.deliver_presence() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  event text := CASE TG_OP WHEN 'INSERT' THEN 'agent.online' ELSE 'agent.offline' END;
BEGIN
  PERFORM godmode.deliver(tenant, event, NULL, NULL, json_build_object('name', coalesce(NEW.name, OLD.name)))
  FROM (SELECT DISTINCT tenant FROM godmode.webhooks WHERE event = ANY (events)) listeners;
  RETURN NULL;
END $$;
CREATE TRIGGER deliver AFTER INSERT OR DELETE ON godmode.present_agents FOR EACH ROW
  EXECUTE FUNCTION godmode.deliver_presence();
`;

export const WEBHOOKS = TABLES + TRIGGERS;
