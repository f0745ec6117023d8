

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA godmode;

CREATE TYPE godmode.call AS (
	id uuid,
	model text,
	tenant text,
	agent text,
	accounts text[],
	"inputTokens" bigint,
	"outputTokens" bigint,
	"nanoUsd" bigint
);

CREATE TYPE godmode.task_state AS ENUM (
    'queued',
    'running',
    'waiting',
    'succeeded',
    'failed',
    'cancelled'
);

CREATE FUNCTION godmode.deliver(of_tenant text, event text, task uuid, root uuid, facts json) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
  INSERT INTO godmode.webhook_deliveries (tenant, webhook, receiver, type, task_id, root_id, facts)
  SELECT of_tenant, name, receiver, event, task, root, facts FROM (
    SELECT name, name AS receiver FROM godmode.webhooks WHERE tenant = of_tenant AND event = ANY (events) AND NOT disabled
    UNION ALL
    SELECT '', '@' || webhook_origin FROM godmode.tasks WHERE id = root AND webhook_origin IS NOT NULL) listeners;
END $$;

CREATE FUNCTION godmode.deliver_approval() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  PERFORM godmode.deliver(tenant, 'approval.requested', id, root_id, json_build_object(
    'approvalId', NEW.approval_id, 'name', NEW.name, 'expiresAt', NEW.wake_at))
  FROM godmode.tasks WHERE id = NEW.task_id;
  RETURN NULL;
END $$;

CREATE FUNCTION godmode.deliver_ending() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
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

CREATE FUNCTION godmode.deliver_exhaustion() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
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

CREATE FUNCTION godmode.deliver_presence() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
  event text := CASE TG_OP WHEN 'INSERT' THEN 'agent.online' ELSE 'agent.offline' END;
BEGIN
  PERFORM godmode.deliver(tenant, event, NULL, NULL, json_build_object('name', coalesce(NEW.name, OLD.name)))
  FROM (SELECT DISTINCT tenant FROM godmode.webhooks WHERE event = ANY (events)) listeners;
  RETURN NULL;
END $$;

CREATE FUNCTION godmode.lock_accounts(ids text[]) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
  INSERT INTO godmode.accounts (id, max_nano_usd, max_tokens, on_exhausted, resets_at)
  SELECT wanted, (task.budget #>> '{ceiling,nanoUsd}')::bigint, (task.budget #>> '{ceiling,tokens}')::bigint,
         coalesce(task.budget #>> '{ceiling,onExhausted}', 'pause'), godmode.period_end(wanted)
  FROM unnest(ids) wanted
  LEFT JOIN godmode.tasks task ON task.id = CASE WHEN wanted NOT LIKE '%:%' THEN wanted::uuid END
  WHERE NOT EXISTS (SELECT FROM godmode.accounts WHERE id = wanted)
  ORDER BY wanted ON CONFLICT DO NOTHING;

  PERFORM FROM godmode.accounts WHERE id = ANY (ids) ORDER BY id FOR UPDATE;
  UPDATE godmode.accounts
  SET input_tokens = 0, output_tokens = 0, nano_usd = 0, exhausted = false, resets_at = godmode.period_end(id)
  WHERE id = ANY (ids) AND resets_at <= now();
END $$;

CREATE FUNCTION godmode.period_end(account text) RETURNS timestamp with time zone
    LANGUAGE sql STABLE
    AS $$
  SELECT CASE
           WHEN account ~ '^(day|room):' THEN date_trunc('day', now() AT TIME ZONE 'UTC') + interval '1 day'
           WHEN account ~ '^month:' THEN date_trunc('month', now() AT TIME ZONE 'UTC') + interval '1 month'
         END AT TIME ZONE 'UTC'
$$;

CREATE FUNCTION godmode.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
  RAISE EXCEPTION 'godmode.audit is append-only';
END
$$;

CREATE FUNCTION godmode.reserve_budgets(call godmode.call, OUT verdict text, OUT account text) RETURNS record
    LANGUAGE plpgsql
    AS $$
DECLARE
  tokens bigint := call."inputTokens" + call."outputTokens";
BEGIN
  -- Spending only grows, so a call that does not fit beside what is spent gains nothing by waiting.
  SELECT judged.verdict, id INTO verdict, account
  FROM godmode.accounts, LATERAL (
    SELECT CASE WHEN max_nano_usd IS NOT NULL AND call."nanoUsd" IS NULL THEN 'unpriced'
                WHEN nano_usd + call."nanoUsd" > max_nano_usd OR input_tokens + output_tokens + tokens > max_tokens
                  THEN CASE on_exhausted WHEN 'fail' THEN 'exhausted' ELSE 'paused' END
                WHEN nano_usd + reserved_nano_usd + call."nanoUsd" > max_nano_usd
                  OR input_tokens + output_tokens + reserved_tokens + tokens > max_tokens THEN 'crowded'
           END AS verdict) judged
  WHERE id = ANY (call.accounts) AND judged.verdict IS NOT NULL
  ORDER BY array_position('{unpriced,exhausted,paused,crowded}', judged.verdict), array_position(call.accounts, id)
  LIMIT 1;
  IF verdict IN ('exhausted', 'paused') THEN
    UPDATE godmode.accounts SET exhausted = true WHERE id = account AND NOT exhausted;
  END IF;
  IF verdict IS NOT NULL THEN RETURN; END IF;

  UPDATE godmode.accounts
  SET reserved_tokens = reserved_tokens + tokens, reserved_nano_usd = reserved_nano_usd + coalesce(call."nanoUsd", 0)
  WHERE id = ANY (call.accounts);
END $$;

CREATE FUNCTION godmode.reserve_calls(of_provider text, concurrency integer, per_minute double precision, asker uuid, lease interval, turn_lease interval, asked json) RETURNS TABLE(verdict text, account text, "waitMs" double precision)
    LANGUAGE plpgsql
    AS $$
DECLARE
  calls godmode.call[] := ARRAY(SELECT each FROM json_populate_recordset(NULL::godmode.call, asked) each);
  call godmode.call;
  bucket float8;
  busy integer;
  ahead integer;
  granted integer := 0;
BEGIN
  INSERT INTO godmode.providers AS old (name, tokens) VALUES (of_provider, coalesce(per_minute, 0))
  ON CONFLICT (name) DO UPDATE SET filled_at = clock_timestamp(), tokens = least(
    excluded.tokens, old.tokens + excluded.tokens * extract(epoch FROM clock_timestamp() - old.filled_at) / 60)
  RETURNING tokens, in_flight INTO bucket, busy;

  DELETE FROM godmode.provider_turns WHERE provider = of_provider AND expires_at < now();
  SELECT count(*) INTO ahead FROM godmode.provider_turns WHERE provider = of_provider AND since < coalesce(
    (SELECT since FROM godmode.provider_turns WHERE provider = of_provider AND replica = asker), 'infinity');
  IF busy + ahead < concurrency THEN
    PERFORM godmode.lock_accounts(ARRAY(SELECT DISTINCT unnest(accounts) FROM unnest(calls)));
  END IF;

  FOREACH call IN ARRAY calls LOOP
    account := NULL;
    SELECT extract(epoch FROM ends_at - now()) * 1000 INTO "waitMs"
    FROM godmode.throttles WHERE model = call.model AND ends_at > now();
    IF EXISTS (SELECT FROM godmode.reservations WHERE id = call.id) THEN
      -- It was granted before, and the answer was lost.
      UPDATE godmode.reservations SET expires_at = now() + lease WHERE id = call.id;
      verdict := 'granted';
    ELSIF "waitMs" IS NOT NULL THEN
      verdict := 'throttled';
    ELSIF busy + granted + ahead >= concurrency
      OR (per_minute IS NOT NULL AND (ahead > 0 OR bucket < least(call."inputTokens" + call."outputTokens", per_minute))) THEN
      verdict := 'busy';
    ELSE
      SELECT coalesce(hindrance.verdict, 'granted'), hindrance.account INTO verdict, account
      FROM godmode.reserve_budgets(call) hindrance;
      IF verdict = 'granted' THEN
        INSERT INTO godmode.reservations
          (id, provider, model, tenant, agent, accounts, input_tokens, output_tokens, nano_usd, expires_at)
        VALUES (call.id, of_provider, call.model, call.tenant, call.agent, call.accounts,
                call."inputTokens", call."outputTokens", coalesce(call."nanoUsd", 0), now() + lease);
        granted := granted + 1;
        bucket := bucket - call."inputTokens" - call."outputTokens";
      END IF;
    END IF;
    RETURN NEXT;
    EXIT WHEN verdict = 'busy';
  END LOOP;

  IF granted > 0 THEN
    UPDATE godmode.providers SET in_flight = in_flight + granted, tokens = bucket WHERE name = of_provider;
  END IF;
  IF granted > 0 OR verdict <> 'busy' THEN
    DELETE FROM godmode.provider_turns WHERE provider = of_provider AND replica = asker;
  END IF;
  IF verdict = 'busy' THEN
    INSERT INTO godmode.provider_turns VALUES (of_provider, asker, clock_timestamp(), now() + turn_lease)
    ON CONFLICT (provider, replica) DO UPDATE SET expires_at = excluded.expires_at;
  END IF;
END $$;

CREATE FUNCTION godmode.settle_calls(ids uuid[], inputs bigint[], outputs bigint[], costs bigint[], throttles_ms double precision[]) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
  -- If a crash loses this commit, the reservations remain and are charged whole. So it need not wait for the disk.
  SET LOCAL synchronous_commit = off;
  PERFORM FROM godmode.providers
  WHERE name = ANY (ARRAY(SELECT provider FROM godmode.reservations WHERE id = ANY (ids))) ORDER BY name FOR UPDATE;
  PERFORM godmode.lock_accounts(ARRAY(SELECT DISTINCT unnest(accounts) FROM godmode.reservations WHERE id = ANY (ids)));

  WITH settled AS (
    DELETE FROM godmode.reservations held
    USING unnest(ids, inputs, outputs, costs, throttles_ms) AS given (id, input, output, cost, throttle_ms)
    WHERE held.id = given.id
    RETURNING provider, model, tenant, agent, accounts, throttle_ms,
              input_tokens + output_tokens AS held_tokens, nano_usd AS held_cost,
              coalesce(input, input_tokens) AS input, coalesce(output, output_tokens) AS output,
              coalesce(cost, nano_usd) AS cost),
  freed AS (
    UPDATE godmode.providers SET in_flight = in_flight - total.calls, tokens = tokens + total.unused
    FROM (SELECT provider, count(*) AS calls, sum(held_tokens - input - output) AS unused
          FROM settled GROUP BY provider) total
    WHERE name = total.provider),
  throttled AS (
    INSERT INTO godmode.throttles AS old
    SELECT model, now() + max(throttle_ms) * interval '1 ms' FROM settled WHERE throttle_ms > 0 GROUP BY model
    ON CONFLICT (model) DO UPDATE SET ends_at = greatest(old.ends_at, excluded.ends_at)),
  charged AS (
    UPDATE godmode.accounts
    SET input_tokens = input_tokens + total.input, output_tokens = output_tokens + total.output,
        nano_usd = nano_usd + total.cost, reserved_tokens = reserved_tokens - total.held_tokens,
        reserved_nano_usd = reserved_nano_usd - total.held_cost
    FROM (SELECT account, sum(input) AS input, sum(output) AS output, sum(cost) AS cost,
                 sum(held_tokens) AS held_tokens, sum(held_cost) AS held_cost
          FROM settled, unnest(accounts) account GROUP BY account) total
    WHERE id = total.account),
  tallied AS (
    INSERT INTO godmode.tallies (tenant, tokens, nano_usd)
    SELECT tenant, sum(input + output), sum(cost) FROM settled WHERE input + output > 0 GROUP BY tenant)
  INSERT INTO godmode.usage AS old
  SELECT tenant, (now() AT TIME ZONE 'UTC')::date, agent, model, count(*), sum(input), sum(output), sum(cost)
  FROM settled WHERE input + output > 0 GROUP BY tenant, agent, model
  ON CONFLICT (tenant, day, agent, model) DO UPDATE
  SET calls = old.calls + excluded.calls, input_tokens = old.input_tokens + excluded.input_tokens,
      output_tokens = old.output_tokens + excluded.output_tokens, nano_usd = old.nano_usd + excluded.nano_usd;
END $$;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE godmode.accounts (
    id text NOT NULL COLLATE pg_catalog."C",
    max_nano_usd bigint,
    max_tokens bigint,
    on_exhausted text NOT NULL,
    input_tokens bigint DEFAULT 0 NOT NULL,
    output_tokens bigint DEFAULT 0 NOT NULL,
    nano_usd bigint DEFAULT 0 NOT NULL,
    reserved_tokens bigint DEFAULT 0 NOT NULL,
    reserved_nano_usd bigint DEFAULT 0 NOT NULL,
    exhausted boolean DEFAULT false NOT NULL,
    resets_at timestamp with time zone,
    CONSTRAINT accounts_on_exhausted_check CHECK ((on_exhausted = ANY (ARRAY['pause'::text, 'fail'::text]))),
    CONSTRAINT accounts_reserved_nano_usd_check CHECK ((reserved_nano_usd >= 0)),
    CONSTRAINT accounts_reserved_tokens_check CHECK ((reserved_tokens >= 0))
)
WITH (fillfactor='70');

CREATE TABLE godmode.activity (
    tenant text NOT NULL COLLATE pg_catalog."C",
    at timestamp with time zone NOT NULL,
    succeeded integer DEFAULT 0 NOT NULL,
    failed integer DEFAULT 0 NOT NULL,
    cancelled integer DEFAULT 0 NOT NULL,
    starts integer DEFAULT 0 NOT NULL,
    wait_ms double precision DEFAULT 0 NOT NULL,
    longest_wait_ms double precision DEFAULT 0 NOT NULL,
    backlog integer DEFAULT 0 NOT NULL,
    tokens bigint DEFAULT 0 NOT NULL,
    nano_usd bigint DEFAULT 0 NOT NULL
)
WITH (fillfactor='70');

CREATE TABLE godmode.agents (
    name text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    mode text NOT NULL,
    capabilities text[] NOT NULL,
    manifest json NOT NULL,
    allow json,
    digest text NOT NULL,
    paused boolean DEFAULT false NOT NULL,
    has_job boolean DEFAULT false NOT NULL,
    CONSTRAINT agents_mode_check CHECK ((mode = ANY (ARRAY['persistent'::text, 'dynamic'::text])))
);

CREATE TABLE godmode.artifacts (
    task_id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    blob_id uuid NOT NULL,
    size integer NOT NULL,
    content_type text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE godmode.attempts (
    task_id uuid NOT NULL,
    attempt integer NOT NULL,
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
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone,
    CONSTRAINT attempts_check CHECK (((outcome IS NULL) = (finished_at IS NULL)))
)
WITH (fillfactor='70');

CREATE TABLE godmode.audit (
    id uuid NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    actor text NOT NULL,
    key_id uuid,
    action text NOT NULL,
    target text NOT NULL,
    tenant text COLLATE pg_catalog."C",
    details json NOT NULL
);

CREATE VIEW godmode.balances AS
 SELECT accounts.id,
    (accounts.max_nano_usd)::double precision AS "maxNanoUsd",
    (accounts.max_tokens)::double precision AS "maxTokens",
    accounts.on_exhausted AS "onExhausted",
    ((accounts.input_tokens)::double precision * period.counts) AS "inputTokens",
    ((accounts.output_tokens)::double precision * period.counts) AS "outputTokens",
    ((accounts.nano_usd)::double precision * period.counts) AS "nanoUsd",
    (accounts.reserved_tokens)::double precision AS "reservedTokens",
    (accounts.reserved_nano_usd)::double precision AS "reservedNanoUsd",
        CASE period.counts
            WHEN 1 THEN accounts.resets_at
            ELSE godmode.period_end(accounts.id)
        END AS "resetsAt"
   FROM godmode.accounts,
    LATERAL ( SELECT (
                CASE
                    WHEN (accounts.resets_at <= now()) THEN 0
                    ELSE 1
                END)::double precision AS counts) period;

CREATE TABLE godmode.board (
    tenant text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    version double precision NOT NULL,
    sender text NOT NULL,
    value bytea NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE godmode.budget_checks (
    id bigint NOT NULL,
    account text NOT NULL COLLATE pg_catalog."C",
    due_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE godmode.budget_checks ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME godmode.budget_checks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE godmode.budgets (
    id uuid NOT NULL,
    max_tasks integer NOT NULL,
    tasks integer DEFAULT 1 NOT NULL,
    CONSTRAINT budgets_check CHECK ((tasks <= max_tasks))
);

CREATE TABLE godmode.channel_messages (
    tenant text NOT NULL COLLATE pg_catalog."C",
    channel text NOT NULL COLLATE pg_catalog."C",
    seq double precision NOT NULL,
    id uuid NOT NULL,
    sender text NOT NULL,
    task_id uuid,
    subject text COLLATE pg_catalog."C",
    idempotency_key text COLLATE pg_catalog."C",
    data bytea NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE ONLY godmode.channel_messages ALTER COLUMN data SET STORAGE EXTERNAL;

CREATE TABLE godmode.channels (
    tenant text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    seq double precision DEFAULT 0 NOT NULL,
    members text[]
)
WITH (fillfactor='70');

CREATE TABLE godmode.chunks (
    blob_id uuid NOT NULL,
    index integer NOT NULL,
    data bytea NOT NULL
);
ALTER TABLE ONLY godmode.chunks ALTER COLUMN data SET STORAGE EXTERNAL;

CREATE TABLE godmode.claims (
    tenant text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    task_id uuid NOT NULL
);

CREATE TABLE godmode.doomed_trees (
    root_id uuid NOT NULL,
    keeps_budgets boolean NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02');

CREATE TABLE godmode.edges (
    task_id uuid NOT NULL,
    after_id uuid NOT NULL
);

CREATE TABLE godmode.events (
    root_id uuid NOT NULL,
    seq integer NOT NULL,
    task_id uuid NOT NULL,
    attempt integer NOT NULL,
    type text NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    data bytea,
    note text,
    mark bigint
);
ALTER TABLE ONLY godmode.events ALTER COLUMN data SET STORAGE EXTERNAL;

CREATE TABLE godmode.gate_checks (
    id bigint NOT NULL,
    gate text NOT NULL COLLATE pg_catalog."C",
    due_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE godmode.gate_checks ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME godmode.gate_checks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE godmode.gate_entries (
    id bigint NOT NULL,
    gate text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    task_id uuid NOT NULL,
    root_id uuid NOT NULL,
    max integer NOT NULL,
    per_ms double precision,
    rank smallint NOT NULL,
    held boolean DEFAULT false NOT NULL,
    due_at timestamp with time zone,
    expires_at timestamp with time zone
)
WITH (autovacuum_vacuum_scale_factor='0.02');

ALTER TABLE godmode.gate_entries ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME godmode.gate_entries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE godmode.holds (
    task_id uuid NOT NULL,
    shortfall json NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE godmode.idempotency_keys (
    tenant text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    task_id uuid NOT NULL,
    fingerprint text NOT NULL
);

CREATE TABLE godmode.installation (
    id uuid DEFAULT gen_random_uuid() NOT NULL
);

CREATE TABLE godmode.job_versions (
    agent text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    manifest json NOT NULL
);

CREATE TABLE godmode.keyring (
    id boolean DEFAULT true NOT NULL,
    key_id text NOT NULL,
    old_key_ids text[] DEFAULT '{}'::text[] NOT NULL,
    hash_key bytea NOT NULL,
    adopted_at timestamp with time zone,
    progress json,
    CONSTRAINT keyring_id_check CHECK (id)
);

CREATE TABLE godmode.keys (
    id uuid NOT NULL,
    name text NOT NULL,
    hash text NOT NULL,
    scopes text[] NOT NULL,
    tenant text COLLATE pg_catalog."C",
    agents text[],
    task uuid,
    room text,
    rate integer NOT NULL,
    expires_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT keys_check CHECK ((num_nonnulls(agents, task, room) <= 1)),
    CONSTRAINT keys_check1 CHECK (((tenant IS NOT NULL) OR (num_nonnulls(task, room) = 0)))
);

CREATE TABLE godmode.launches (
    id uuid NOT NULL,
    name text NOT NULL,
    task_id uuid NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    manifest json NOT NULL,
    traceparent text NOT NULL,
    created boolean DEFAULT false NOT NULL,
    pod text,
    process uuid,
    claimed_at timestamp with time zone DEFAULT now() NOT NULL,
    started_at timestamp with time zone,
    abandoned_at timestamp with time zone NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02');

CREATE TABLE godmode.loose_blobs (
    id uuid NOT NULL,
    since timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE godmode.memories (
    shelf integer NOT NULL,
    seq integer NOT NULL,
    id uuid NOT NULL,
    kind text NOT NULL,
    importance double precision NOT NULL,
    subject text COLLATE pg_catalog."C",
    thread text COLLATE pg_catalog."C",
    role text,
    source text COLLATE pg_catalog."C",
    task_id uuid,
    made_from uuid[] NOT NULL,
    digest text COLLATE pg_catalog."C",
    content bytea NOT NULL,
    terms bigint[] NOT NULL,
    length integer NOT NULL,
    pending boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    recalled_at timestamp with time zone NOT NULL,
    embedded_by text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    embed_at timestamp with time zone DEFAULT (now() + '00:00:03'::interval) NOT NULL,
    embed_tries integer DEFAULT 0 NOT NULL,
    CONSTRAINT memories_check CHECK (((NOT pending) OR (kind = 'message'::text))),
    CONSTRAINT memories_importance_check CHECK (((importance >= (0)::double precision) AND (importance <= (1)::double precision)))
)
WITH (fillfactor='90');
ALTER TABLE ONLY godmode.memories ALTER COLUMN content SET STORAGE EXTERNAL;

CREATE TABLE godmode.memory_consolidations (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    shelf integer NOT NULL,
    thread text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    model text,
    failures integer DEFAULT 0 NOT NULL,
    due_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE godmode.memory_erasures (
    digest text NOT NULL COLLATE pg_catalog."C",
    at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE godmode.memory_postings (
    shelf integer NOT NULL,
    term bigint NOT NULL,
    block integer NOT NULL,
    entries bytea NOT NULL
)
WITH (fillfactor='80', autovacuum_vacuum_scale_factor='0.05');

CREATE TABLE godmode.memory_shelves (
    id integer NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    next_seq integer DEFAULT 0 NOT NULL,
    count integer DEFAULT 0 NOT NULL,
    words double precision DEFAULT 0 NOT NULL,
    last_stamp integer DEFAULT 0 NOT NULL,
    vector_model text,
    vector_size integer,
    CONSTRAINT memory_shelves_count_check CHECK ((count >= 0))
)
WITH (fillfactor='50');

ALTER TABLE godmode.memory_shelves ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME godmode.memory_shelves_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE godmode.memory_vectors (
    shelf integer NOT NULL,
    seq integer NOT NULL,
    stamp integer NOT NULL,
    model text NOT NULL,
    data bytea NOT NULL
);
ALTER TABLE ONLY godmode.memory_vectors ALTER COLUMN data SET STORAGE EXTERNAL;

CREATE TABLE godmode.migrations (
    id integer NOT NULL,
    "timestamp" bigint NOT NULL,
    name character varying NOT NULL
);

CREATE SEQUENCE godmode.migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE godmode.migrations_id_seq OWNED BY godmode.migrations.id;

CREATE TABLE godmode.payloads (
    task_id uuid NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    data bytea NOT NULL,
    CONSTRAINT payloads_kind_check CHECK ((kind = ANY (ARRAY['input'::text, 'result'::text])))
);
ALTER TABLE ONLY godmode.payloads ALTER COLUMN data SET STORAGE EXTERNAL;

CREATE TABLE godmode.present_agents (
    name text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE godmode.provider_turns (
    provider text NOT NULL COLLATE pg_catalog."C",
    replica uuid NOT NULL,
    since timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE godmode.providers (
    name text NOT NULL COLLATE pg_catalog."C",
    in_flight integer DEFAULT 0 NOT NULL,
    tokens double precision NOT NULL,
    filled_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT providers_in_flight_check CHECK ((in_flight >= 0))
)
WITH (fillfactor='10');

CREATE TABLE godmode.replicas (
    id uuid NOT NULL,
    key_id text NOT NULL,
    sealing_key_id text NOT NULL,
    seen_at timestamp with time zone DEFAULT now() NOT NULL
)
WITH (fillfactor='10');

CREATE TABLE godmode.reservations (
    id uuid NOT NULL,
    provider text NOT NULL COLLATE pg_catalog."C",
    model text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    accounts text[] NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    nano_usd bigint NOT NULL,
    expires_at timestamp with time zone NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02');

CREATE TABLE godmode.room_presence (
    room_id uuid NOT NULL,
    replica uuid NOT NULL,
    names bytea NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE godmode.rooms (
    id uuid NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    paused boolean DEFAULT false NOT NULL,
    revision double precision DEFAULT 0 NOT NULL,
    heard double precision DEFAULT 0 NOT NULL,
    due_at timestamp with time zone DEFAULT now(),
    scribe_id uuid,
    settings bytea NOT NULL,
    flow bytea,
    minds bytea,
    summary bytea,
    created_at timestamp with time zone DEFAULT now() NOT NULL
)
WITH (fillfactor='50');

CREATE TABLE godmode.schedules (
    tenant text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    definition bytea NOT NULL,
    next_at timestamp with time zone NOT NULL,
    last_task_id uuid,
    last_error text
);

CREATE TABLE godmode.signals (
    task_id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    value bytea NOT NULL
);

CREATE TABLE godmode.steps (
    task_id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    attempt integer NOT NULL,
    "position" integer,
    outcome text,
    result bytea,
    redo boolean DEFAULT false NOT NULL,
    pending integer,
    wanted integer,
    wake_at timestamp with time zone,
    approval_id uuid,
    tenant text COLLATE pg_catalog."C",
    request bytea,
    shortfall json,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone,
    CONSTRAINT steps_check CHECK (((outcome IS NULL) = (finished_at IS NULL)))
);
ALTER TABLE ONLY godmode.steps ALTER COLUMN result SET STORAGE EXTERNAL;

CREATE TABLE godmode.tallies (
    tenant text NOT NULL COLLATE pg_catalog."C",
    at timestamp with time zone DEFAULT now() NOT NULL,
    succeeded integer DEFAULT 0 NOT NULL,
    failed integer DEFAULT 0 NOT NULL,
    cancelled integer DEFAULT 0 NOT NULL,
    starts integer DEFAULT 0 NOT NULL,
    wait_ms double precision DEFAULT 0 NOT NULL,
    longest_wait_ms double precision DEFAULT 0 NOT NULL,
    backlog integer DEFAULT 0 NOT NULL,
    tokens bigint DEFAULT 0 NOT NULL,
    nano_usd bigint DEFAULT 0 NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02');

CREATE TABLE godmode.tasks (
    id uuid NOT NULL,
    root_id uuid NOT NULL,
    parent_id uuid,
    ancestors uuid[] DEFAULT '{}'::uuid[] NOT NULL,
    step text COLLATE pg_catalog."C",
    step_index integer,
    node text,
    budget json,
    fork json,
    gates json,
    gated boolean DEFAULT false NOT NULL,
    version integer DEFAULT 0 NOT NULL,
    steps_ended integer DEFAULT 0 NOT NULL,
    steps_seen integer DEFAULT 0 NOT NULL,
    open_steps integer DEFAULT 0 NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    mode text NOT NULL,
    handler text NOT NULL,
    cluster text NOT NULL COLLATE pg_catalog."C",
    routing text,
    labels jsonb NOT NULL,
    subject text COLLATE pg_catalog."C",
    traceparent text NOT NULL,
    state godmode.task_state DEFAULT 'queued'::godmode.task_state NOT NULL,
    priority smallint NOT NULL,
    attempt integer DEFAULT 0 NOT NULL,
    delivery integer DEFAULT 1 NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    losses integer DEFAULT 0 NOT NULL,
    max_attempts integer NOT NULL,
    backoff_ms double precision NOT NULL,
    timeout_ms double precision NOT NULL,
    deadline_ms double precision,
    worker_id uuid,
    last_report bigint DEFAULT 0 NOT NULL,
    text_attempt integer,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    run_at timestamp with time zone NOT NULL,
    deadline_at timestamp with time zone,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    webhook bytea,
    webhook_origin text COLLATE pg_catalog."C",
    CONSTRAINT tasks_check CHECK (((state = ANY (ARRAY['succeeded'::godmode.task_state, 'failed'::godmode.task_state, 'cancelled'::godmode.task_state])) = (finished_at IS NOT NULL))),
    CONSTRAINT tasks_check1 CHECK (((state = 'running'::godmode.task_state) = (worker_id IS NOT NULL))),
    CONSTRAINT tasks_check2 CHECK (((parent_id IS NULL) = (root_id = id))),
    CONSTRAINT tasks_check3 CHECK (((NOT gated) OR (state = 'queued'::godmode.task_state)))
)
WITH (fillfactor='80', autovacuum_vacuum_scale_factor='0.02');

CREATE TABLE godmode.throttles (
    model text NOT NULL COLLATE pg_catalog."C",
    ends_at timestamp with time zone NOT NULL
);

CREATE TABLE godmode.trees (
    root_id uuid NOT NULL,
    seq integer NOT NULL
)
WITH (fillfactor='70');

CREATE TABLE godmode.usage (
    tenant text NOT NULL COLLATE pg_catalog."C",
    day date NOT NULL,
    agent text NOT NULL COLLATE pg_catalog."C",
    model text NOT NULL COLLATE pg_catalog."C",
    calls bigint NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    nano_usd bigint NOT NULL
)
WITH (fillfactor='70');

CREATE TABLE godmode.webhook_deliveries (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    seq bigint NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    webhook text NOT NULL COLLATE pg_catalog."C",
    receiver text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    task_id uuid,
    root_id uuid,
    facts json NOT NULL,
    state text DEFAULT 'pending'::text NOT NULL,
    tries integer DEFAULT 0 NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    status integer,
    error text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    queued_at timestamp with time zone DEFAULT now() NOT NULL,
    tried_at timestamp with time zone,
    due_at timestamp with time zone DEFAULT now(),
    CONSTRAINT webhook_deliveries_check CHECK (((state = 'pending'::text) = (due_at IS NOT NULL))),
    CONSTRAINT webhook_deliveries_state_check CHECK ((state = ANY (ARRAY['pending'::text, 'delivered'::text, 'failed'::text])))
)
WITH (fillfactor='80', autovacuum_vacuum_scale_factor='0.02');

ALTER TABLE godmode.webhook_deliveries ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME godmode.webhook_deliveries_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE godmode.webhooks (
    tenant text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    events text[] NOT NULL,
    endpoint bytea NOT NULL,
    disabled boolean DEFAULT false NOT NULL
);

CREATE TABLE godmode.workers (
    id uuid NOT NULL,
    name text NOT NULL,
    pid integer NOT NULL,
    state text NOT NULL,
    key_id uuid,
    session_id uuid NOT NULL,
    offers json NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    seen_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT workers_state_check CHECK ((state = ANY (ARRAY['online'::text, 'draining'::text, 'disconnected'::text, 'stopped'::text, 'lost'::text])))
);

ALTER TABLE ONLY godmode.migrations ALTER COLUMN id SET DEFAULT nextval('godmode.migrations_id_seq'::regclass);

INSERT INTO godmode.accounts VALUES
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 1000000000, NULL, 'pause', 26, 8, 42000, 0, 0, false, NULL),
	('01a2b1da-d126-70a1-b4af-204269f4b9ab', NULL, NULL, 'pause', 257, 79, 415000, 0, 0, false, NULL),
	('01a2b1da-d397-7039-9fec-203f25d1e2f0', NULL, NULL, 'pause', 425, 103, 631000, 0, 0, false, NULL),
	('month:default', NULL, NULL, 'pause', 708, 190, 1088000, 0, 0, false, '2027-01-01 00:00:00+00'),
	('room:hoard:default', NULL, 1000000, 'fail', 682, 182, 1046000, 0, 0, false, '2026-12-27 00:00:00+00'),
	('day:default', NULL, NULL, 'pause', 708, 190, 1088000, 0, 0, false, '2026-12-27 00:00:00+00');

INSERT INTO godmode.agents VALUES
	('gossip', 1, 'persistent', '{}', '{"name":"gossip","description":"","capabilities":[],"version":1,"mode":"persistent","concurrency":10,"overflow":0,"healthEvery":5000,"sandbox":{},"handlers":{"run":true,"on":[],"bid":false,"lead":false},"memory":{"window":10,"summarizeEvery":2,"halfLife":7776000000,"max":200000,"recall":10,"knowledge":true},"persona":{"name":"Gossip","aliases":[],"speakChance":1,"priority":0,"mood":"","goals":[]}}', NULL, 'dac106bec1a87ad8c0c0e66967c43f8575ddba0b6fac9c0c4c3a0789f040be59', false, false),
	('hoarder', 1, 'persistent', '{}', '{"name":"hoarder","description":"","capabilities":[],"version":1,"mode":"persistent","concurrency":10,"overflow":0,"healthEvery":5000,"sandbox":{},"handlers":{"run":true,"on":[],"bid":false,"lead":false}}', NULL, 'd59e5a667cb5972858691caea984c9dbb0b8d006da5a1c579c5c4ef4cf20af07', false, false),
	('listener', 1, 'dynamic', '{}', '{"name":"listener","description":"","capabilities":[],"version":1,"mode":"dynamic","concurrency":10,"overflow":0,"healthEvery":5000,"sandbox":{},"handlers":{"run":true,"on":["hoard"],"bid":false,"lead":false}}', NULL, '1a1196eb76706c82ffec0d243a3b303581c43a4d41636afd1c08038f4d60caeb', false, false),
	('waiter', 1, 'persistent', '{}', '{"name":"waiter","description":"","capabilities":[],"version":1,"mode":"persistent","concurrency":10,"overflow":0,"healthEvery":5000,"sandbox":{},"handlers":{"run":true,"on":[],"bid":false,"lead":false}}', NULL, '802f403eed3f6cf883e22d98ba6c7a4725802a29bb423bdfb44d1eb162590d83', true, false);

INSERT INTO godmode.artifacts VALUES
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 'file', 'fc620758-615c-4ae6-a83c-86d781f0f4d4', 29, 'application/octet-stream', '2026-12-26 10:17:14.384867+00');

INSERT INTO godmode.attempts VALUES
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 1, 1, '01a2b1da-b856-76fe-94da-aa333d1e23e0', 'host:17081', 'persistent', 1, 'It went to the least loaded worker, host:17081 (0 of 10 slots busy).', NULL, 'failed', '\x01235ff5575b13baeffce94d99e6fcfbd0d8fecae6f0a27016e4f3aebb0a82e6572129ae74af2b684dbee453c1613b789476a594f5f33998c6a42e73fcdeeed815410be2e1367fd88be188a93a261709ffc68143aea5c1a9ddebb886f65a630e179288633d1178bcd4f0cdfcd0398f365362483696b6c021cbb9ab006f3b739ff3229cb6e2b42666e75e2ca083f38c8b1e324436a5a7945eb3c45e174a8a22f339c3351981215b3856ff82dd3ab6b89b3442b8f992074b4850c60f427fdf29b3b2ecf2373fa91f5b90324842a50bd1ce79d8f8cb2c741d254e21b5cca9cb0d3abef7a353c80fc8a6ae4d20c66fa0d260c9aad2be1a775803619c42a744560d1a676625759862d0be57fc77b30ca7ee3a4089903b02e5780114eaa50015635a4bf46a2dfb845364f9d35619899cc555f64418925de6242d1ef8fe990de7b00d6b8122c2eb47008af5e9398a0942d3d0c54b7ab97148d5acd0a165f477730c7c3955b785986833bd6a5f92dce3900bda763d8595', NULL, NULL, '2026-12-26 10:17:13.747327+00', '2026-12-26 10:17:14.020497+00'),
	('01a2b1da-c936-71c1-ac66-e4136387058a', 1, 1, '01a2b1da-b856-76fe-94da-aa333d1e23e0', 'host:17081', 'dynamic', 1, 'It went to the least loaded worker, host:17081 (0 of 10 slots busy).', NULL, 'succeeded', NULL, 8.21, 54558720, '2026-12-26 10:17:15.572065+00', '2026-12-26 10:17:15.704092+00'),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 2, 2, '01a2b1da-b856-76fe-94da-aa333d1e23e0', 'host:17081', 'persistent', 1, 'It went to the least loaded worker, host:17081 (0 of 10 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-26 10:17:14.091282+00', '2026-12-26 10:17:16.101755+00'),
	('01a2b1da-cc14-72ae-b957-c22f849c75e7', 1, 1, '01a2b1da-b856-76fe-94da-aa333d1e23e0', 'host:17081', 'dynamic', 1, 'It went to the least loaded worker, host:17081 (0 of 10 slots busy).', NULL, 'succeeded', NULL, 7.574, 54497280, '2026-12-26 10:17:16.126984+00', '2026-12-26 10:17:16.426638+00'),
	('01a2b1da-cc15-73b1-8de1-7e0241da715a', 1, 1, '01a2b1da-b856-76fe-94da-aa333d1e23e0', 'host:17081', 'dynamic', 1, 'It went to the least loaded worker, host:17081 (1 of 10 slots busy).', NULL, 'failed', '\x01235ff557cc267c40fdbce74ce2a34e48752662edbfefd1c1c97a79d74818070318bcdc31dbc4a67567dc1f55a27f5e40d517dd0ab2ed9822b9955a89dafcc20ee471cf7d9bb48fe0e657d91e57e836d93bf5c29232a9fdcc7ee0ec128a9e693afe8f87782edead85ce496e79bb0828245a83e909180552c0801b5b278c592b2dc4c0f04a61a1499b1f6d9bc30f70d3d77aec8351a394da8ca7e7d6571c9dc4aa989c54432be843b9953e5686534b026b082e0bdff0c607adadd563112f6c716b3ce5374458122eaa6a831ba5b1fec381c3a27d1de665599ee3b176d2b62a44676d0dffaf83ddb17c565f9eaa94995c811b7ff2dfbf407c492e74dfb1e9843fb516980362b3f25bad3e4ec2c770b03073071e122b6957730d90bffb004545498d9ec86b7be60ea472fb05f625b31d4fb23697ad75908a32fa447bc81265c91a81ceb79bb686ac184d038595cb95e2f834607b2ba6ff2c226f3017435e7769a89e03d36867c8006e31e53d594e493c27ac90b8bd2070825bf175567392fee08f54f1d3680c70c90351b104204d2de2abc61361e1ca0ed32f95cc0ecbf57d99a345b72d0af41b3525aa659a513afc9bb2977b0cc0f4891710f9bc8d0905df8db3cc466ca2af878da84179fd4676b88ce5a05d775722aea82ee59cbf2696230de509cda20d320325e5442372ab891cc3459f9efbe48ca41b30276588ac1ea338df6fa97253868f0c3c259362683cd7d49b4da325adac', 8.562, 54804480, '2026-12-26 10:17:16.126984+00', '2026-12-26 10:17:16.655643+00'),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 3, 3, '01a2b1da-b856-76fe-94da-aa333d1e23e0', 'host:17081', 'persistent', 1, 'It went to the least loaded worker, host:17081 (0 of 10 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-26 10:17:16.773009+00', '2026-12-26 10:17:16.842781+00'),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 4, 4, '01a2b1da-b856-76fe-94da-aa333d1e23e0', 'host:17081', 'persistent', 1, 'It went to the least loaded worker, host:17081 (0 of 10 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-26 10:17:16.867892+00', '2026-12-26 10:17:16.899821+00'),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 5, 5, '01a2b1da-b856-76fe-94da-aa333d1e23e0', 'host:17081', 'persistent', 1, 'It went to the least loaded worker, host:17081 (0 of 10 slots busy).', NULL, 'succeeded', NULL, NULL, NULL, '2026-12-26 10:17:16.99418+00', '2026-12-26 10:17:17.050353+00'),
	('01a2b1da-d126-70a1-b4af-204269f4b9ab', 1, 1, '01a2b1da-b856-76fe-94da-aa333d1e23e0', 'host:17081', 'persistent', 1, 'It went to the least loaded worker, host:17081 (0 of 10 slots busy).', NULL, 'succeeded', NULL, NULL, NULL, '2026-12-26 10:17:17.386198+00', '2026-12-26 10:17:17.932923+00'),
	('01a2b1da-d397-7039-9fec-203f25d1e2f0', 1, 1, '01a2b1da-b856-76fe-94da-aa333d1e23e0', 'host:17081', 'persistent', 1, 'It went to the least loaded worker, host:17081 (0 of 10 slots busy).', NULL, 'succeeded', NULL, NULL, NULL, '2026-12-26 10:17:18.004791+00', '2026-12-26 10:17:18.558174+00'),
	('01a2b1da-d796-718c-94e9-71f26f1f0701', 1, 1, '01a2b1da-c05e-7238-bae7-960102569554', 'host:17148', 'persistent', 1, 'It went to the least loaded worker, host:17148 (3 of 10 slots busy).', NULL, NULL, NULL, NULL, NULL, '2026-12-26 10:17:19.045346+00', NULL),
	('01a2b1da-d64e-775d-b90b-6b88d58d4811', 1, 1, '01a2b1da-c05e-7238-bae7-960102569554', 'host:17148', 'persistent', 1, 'It went to the least loaded worker, host:17148 (0 of 10 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-26 10:17:18.804961+00', '2026-12-26 10:17:19.044732+00'),
	('01a2b1da-d6f6-74d9-9b40-d036cdf55a3f', 1, 1, '01a2b1da-c05e-7238-bae7-960102569554', 'host:17148', 'persistent', 1, 'It went to the least loaded worker, host:17148 (1 of 10 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-26 10:17:18.901514+00', '2026-12-26 10:17:19.296828+00'),
	('01a2b1da-d751-7778-8653-05545ea38086', 1, 1, '01a2b1da-c05e-7238-bae7-960102569554', 'host:17148', 'persistent', 1, 'It went to the least loaded worker, host:17148 (2 of 10 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-26 10:17:18.968652+00', '2026-12-26 10:17:19.296828+00'),
	('01a2b1da-d7dc-77ce-8c62-db9ec24e823b', 1, 1, '01a2b1da-c05e-7238-bae7-960102569554', 'host:17148', 'persistent', 1, 'It went to the least loaded worker, host:17148 (3 of 10 slots busy).', NULL, 'failed', '\x01235ff557cd018228021f4fe5fa5e59aeacf4496cc99eb688641bd476aebbf9599d9dab1a4b13ab02275eaf471aedf9bbe54332cd3c94b7fe878dba1583c115068c4a80dc56a9a9b4446deb361284b8df05265b433ff8a348cf71aa49f07d98bcc5d54874ff17d656121e8b8ab430407a0a795dde1bc96d5a9dc65ddcf7ff408057bff3418fe703a3d5652999f32c84d323cd300c3396c4ee6e46fc5ce6b8a7c6206e29da559b4888d4ef950c731562638c4424981717c4234daaa709c2216555d2a74837696a5a32d2b320e53c194da19efe9ce45339756c181a293fd66583796bc7e3152b9de1c97b7f57cd01d8a91fa60219d7e968d70931b93bceb79e7a9fc0a3c3f82558858d7c364d48a6fec235ba1e38c9718b706614725ca21fe7ed801b2c455384b72a8180a040c9abc694496636539b564214b162feed3617169144624989e2ee664e6fa12318915b8d8489a50822554ba28fb6a7bf3d8e14b9', NULL, NULL, '2026-12-26 10:17:19.120684+00', '2026-12-26 10:17:19.247973+00'),
	('01a2b1da-d831-72b7-aa2c-c90bcff3fa39', 1, 1, '01a2b1da-c05e-7238-bae7-960102569554', 'host:17148', 'persistent', 1, 'It went to the least loaded worker, host:17148 (4 of 10 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-26 10:17:19.220378+00', '2026-12-26 10:17:19.400098+00'),
	('01a2b1da-d823-74f1-829e-47d51ca8c3dd', 1, 1, '01a2b1da-c05e-7238-bae7-960102569554', 'host:17148', 'persistent', 1, 'It went to the least loaded worker, host:17148 (4 of 10 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-26 10:17:19.303669+00', '2026-12-26 10:17:19.449652+00');

INSERT INTO godmode.audit VALUES
	('01a2b1da-ba9c-723c-9271-33ced1a2b619', '2026-12-26 10:17:11.57051+00', 'admin', '00000000-0000-7000-8000-000000000000', 'agent.register', 'gossip', NULL, '{"version":1}'),
	('01a2b1da-baa2-768f-923b-3a2aa996049b', '2026-12-26 10:17:11.57051+00', 'admin', '00000000-0000-7000-8000-000000000000', 'agent.register', 'hoarder', NULL, '{"version":1}'),
	('01a2b1da-baa2-768f-923b-3fa09d997a6d', '2026-12-26 10:17:11.57051+00', 'admin', '00000000-0000-7000-8000-000000000000', 'agent.register', 'listener', NULL, '{"version":1}'),
	('01a2b1da-c1d9-7711-ac4d-338cc7f460c1', '2026-12-26 10:17:13.430523+00', 'admin', '00000000-0000-7000-8000-000000000000', 'agent.register', 'waiter', NULL, '{"version":1}'),
	('01a2b1da-c26b-77ff-b92d-38411f1924db', '2026-12-26 10:17:13.582092+00', 'admin', '00000000-0000-7000-8000-000000000000', 'webhook.put', 'hoard', 'default', '{}'),
	('01a2b1da-cfa9-718d-863e-969e089ca381', '2026-12-26 10:17:16.963819+00', 'admin', '00000000-0000-7000-8000-000000000000', 'approval.approve', '01a2b1da-cf57-7691-be85-d7045e20b38a', 'default', '{"taskId":"01a2b1da-c2c1-71bf-9f6d-f23fbef7916a","edited":true}'),
	('01a2b1da-cfde-7405-a204-a13cd12d0044', '2026-12-26 10:17:17.023644+00', 'admin', '00000000-0000-7000-8000-000000000000', 'schedule.put', 'hoard', 'default', '{}'),
	('01a2b1da-d05f-7476-81a2-bb93c30ce82b', '2026-12-26 10:17:17.154088+00', 'admin', '00000000-0000-7000-8000-000000000000', 'room.put', 'hoard', 'default', '{}'),
	('01a2b1da-da9b-7636-859a-ca53a06a3bb0', '2026-12-26 10:17:19.771576+00', 'admin', '00000000-0000-7000-8000-000000000000', 'task.cancel', '01a2b1da-d831-72b7-aa2c-c90bcff3fa39', 'default', '{}'),
	('01a2b1da-db59-761a-8921-754f74f5980c', '2026-12-26 10:17:19.961632+00', 'admin', '00000000-0000-7000-8000-000000000000', 'agent.pause', 'waiter', NULL, '{}'),
	('01a2b1da-db97-722a-8da0-ecc2011917e4', '2026-12-26 10:17:20.01137+00', 'admin', '00000000-0000-7000-8000-000000000000', 'key.create', '01a2b1da-db8b-77bd-b934-16fbd5e10b07', NULL, '{"name":"reader","scopes":["read"],"agents":null,"task":null,"room":null,"rate":1000,"expiresAt":null}');

INSERT INTO godmode.board VALUES
	('default', 'hoard.01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 1, 'hoarder', '\x01235ff557a2e1b7be30d9284b72bf7d050cbc33e8cf079c38fc9827a39d8ee62aec9e5db91e0574bf8e564549833fc1fa566dce3801b6f465e5af9c897b8770', '2026-12-26 10:17:15.557655+00');

INSERT INTO godmode.budget_checks OVERRIDING SYSTEM VALUE VALUES
	(2, 'room:hoard:default', '2026-12-27 00:00:00+00');

INSERT INTO godmode.budgets VALUES
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 100000, 4),
	('01a2b1da-d751-7778-8653-05545ea38086', 100000, 2);

INSERT INTO godmode.channel_messages VALUES
	('default', 'agents.joined', 1, '01a2b1da-bdca-71ce-b221-af9bdfe85519', 'gossip', NULL, NULL, NULL, '\x01235ff557bd92ba2791aa9578f333b7565796989386b32e8728c0a54de6bb2d5c2b1330cecfcce641b5763b375138e2db9ce33afddee1582188ab3d20325d0b22478760c24547204ae3225225c839f49911ea8de2', '2026-12-26 10:17:12.37395+00'),
	('default', 'agents.joined', 2, '01a2b1da-bdcb-7053-b179-3cc2f6f48fec', 'hoarder', NULL, NULL, NULL, '\x01235ff557d44ea31221034d2b0fcf2a4f5b797dae8f1e4002d8059112d3512f732812669449acfb277ef6c5987d12b2be455d891faaa8d397f6843ec338abb9408736caf6925e75ea578c413786e02bbe46957f67b6', '2026-12-26 10:17:12.37395+00'),
	('default', 'agents.joined', 3, '01a2b1da-bdcb-7053-b179-426ed6163f84', 'listener', NULL, NULL, NULL, '\x01235ff55705db68a015ef3bbd1c0d678ce64bd6a7387c26e5b815176e41d80c628ede56d6b025d28dffcb2256434ab5b875a2ca198688cec116d66e11230eca9315ee261724814b4eda9f672e6950b13b5baa237eed8e', '2026-12-26 10:17:12.37395+00'),
	('default', 'agents.joined', 4, '01a2b1da-c60b-7450-b8d8-3df285fba165', 'waiter', NULL, NULL, NULL, '\x01235ff557e4dcdf2378fc1d624ec8e48e4455e89ba2b1df72e27a77e5e7e6a49fdddd5e11bb336fb9098412c6ac9f50d62a960ff8f7c07a680e857ba7eddbb4b2aec82a0a8b34c186f38f77fe1943d32cba270eff', '2026-12-26 10:17:14.444351+00'),
	('default', 'hoard', 1, '01a2b1da-c903-71df-b02c-5d137916a371', 'hoarder', '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 'ada', 'ab77c4a39609679d762cbe37ffa210e922f6a3f96bb9358ec8c443cc3523be47', '\x01235ff5574e618d98753951e55836f1dfaf079a563da6ad2bb13bed7c0e23cfccb0a3a6ae4bd9fd9400ee92e5219ad33298d628588a05d8560da819ef6839d1593f53b6f90271e293', '2026-12-26 10:17:15.281193+00'),
	('default', 'board.hoard.01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 1, '01a2b1da-ca08-77f2-affb-3c055f117cbe', 'hoarder', '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 'ada', '82a1a6300cef06a580601d56ce53d45266c3fcc616b400413c5ba3fb8701890a', '\x01235ff5578ac74584ec157db930c22277bb74e2ee1bbccbde183813f00c7adaf1007d1d75295a7052335de5bf63a7e9d6673d6a3aba574c7114378b7ea618cf3c265b4a1aea6f727189959628fd9b870dac198e442f7ea4e594b0ce7a9bddf57470d624d87c278969badc5c90e56b62a76296501a2b756d97696e9ac7', '2026-12-26 10:17:15.557655+00'),
	('default', 'rooms.hoard', 1, '01a2b1da-d102-71f7-8c75-ab15ab01242b', 'admin', NULL, NULL, NULL, '\x01235ff55766cebfe84caa1707d88ba762e130be9e9d64d5167240332c98eb788cc09a698e375c3ac3e345bf5197828f563be85487422d6b46c69ec4e8779404660a7606a1274327bd3475ff1d41b578871a578c93f58990022297ae3ea448ca6bcc8db2db7d13f9c3feb308fa444d8d657044b6f27c5c472701f9e81ea66489bd4dd9f51ecaf97810ee30cdb11f46a3a03c0cf9d5520af1757e0576abff6e11da5b9fb750c6569e65821d9d31959d', '2026-12-26 10:17:17.315324+00'),
	('default', 'rooms.hoard', 2, '01a2b1da-d37d-7090-9b69-f20dd568aafb', 'gossip', NULL, NULL, NULL, '\x01235ff557f2e922d2b016daa2801d1ed32701eddcdf395ad8b18a4c33a92b0f1fc6240492c26921541545b0b78439ce2c4e17e69955f1e99e3ae2199249af01b2ed2ca26d02b5dcb318850cb30424c2c930a3d6b7d027a599ee3f342949143c2d2064ea26c6d66ec633e399521f2b481e381c163eea551ae3fa907e596a1dc177b722c693bb3a517c9143fc6984d75871ec33d526479c8b8a9c5613077a88451cd352f943fbf966aaf255940c43f7911f34726ccbd48ae6c20aea44d5977a2967c277989610cbfa730e09b417eb175c9f323a069d0759e65c9a826329ee31280cef5dd0715d492ff030fca28ecc48b88fb955991b2b042c529e420effdb81ca3f1d6da9c138c59d7845134e67bff8eeb56baf2b8189014296d44e74b3ff0f6e025b02ec48491ae26b19cad2060e38282f984dc5e686b23abd840e42a31223eaa7cd4bba41fbf1950338dc647a1d75fa9a01dbe81c11f5922c45b6295b9dbfa6d41f57fed2f2dfe692fe55036b37b10d2eb7120f0155841c88d0772a14079ea38800c942', '2026-12-26 10:17:17.949617+00');

INSERT INTO godmode.channels VALUES
	('default', 'agents.joined', 4, NULL),
	('default', 'hoard', 1, NULL),
	('default', 'board.hoard.01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 1, NULL),
	('default', 'rooms.hoard', 2, NULL);

INSERT INTO godmode.chunks VALUES
	('fc620758-615c-4ae6-a83c-86d781f0f4d4', 0, '\x01235ff557a53023c8f6f6cb26c0a860fa3b47c71f7c19a4da638d9307f37bc30ab99566bda30204df7bbaba5a8b3ad3c15d50c36c105e1c66bc5acc9fcf');

INSERT INTO godmode.events VALUES
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 1, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 0, 'queued', '2026-12-26 10:17:13.679762+00', NULL, NULL, NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 2, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 1, 'started', '2026-12-26 10:17:13.747327+00', NULL, NULL, NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 3, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 1, 'log', '2026-12-26 10:17:13.893187+00', '\x01235ff5576261b5e734dda18478e530731ea3a7b751c7ee619041bf5b5293c05e999fb161b386b800b1063a0ba5ccb646d156dcd3e1889a7b676ca3e0f63a19fa6a0275afaf02e3ac508eeac6520e052948f9910544ba4e25c6128ff8e16b86ceea1735be3c7b2abb16366dcdbe391ff0923258810ef93fb8b7a8e8ed66', NULL, 1),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 4, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 1, 'progress', '2026-12-26 10:17:13.893187+00', '\x01235ff557d808e5b4126d3946868768cef878d38e8a64ce2e1f3ba509242d33a5189e277b649d325ef5e53f6721a8bcad7cea826024e56ad412be353892febc97fdebf4d6ea21d705f7a276d24fec8aad45bbf60f5f1657', NULL, 2),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 5, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 1, 'text', '2026-12-26 10:17:13.958998+00', '\x01235ff557af9415252710d69facaf1b8193979da10ec5a9414fc030b15a091287662a1bc04adb25a966a5d455043e66cedacbac94d2bf441a75a383e884329208e427de00ab7351e3', NULL, 3),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 6, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 1, 'retrying', '2026-12-26 10:17:14.020497+00', '\x01235ff557ceff738dcb6442e362c71b26c5d850d2b219734c11182160fce4daac4be5b0f66ad54af78d530870dc33a2f609b1a638552338ff59d927f73801e9bb49af67e59f58d6d78d6a932ef65eee87ff6724946e9a6fe7972256aa0c64d50d9abfa8f175a7293b3c4c9b127a5fa38e2e77d1fbd6524ae996daf2e5c8a6d1a8a204fc729fffb159ad1435e61868d6787440fbc95e4cd1a77fbb5bfb187d14b18ca20b3e1a089da7ac18bfb7ba4471d24bfa91e3429203007de49d17ac0e8a9878f670bdb49bae5f6e34e3de46b0e5506295458642ee1e2608698d1bf5712ef6a1a994db12280c1f818fec82933d9dc847e732afc8c31055effc9d83873871718d8eb4fc7927dbb555af254680480ab96aba51b65f5936bfef3c4142d1ac2e2d032689d711188f4e916e237d8eb9ce32f1f1229096392a75ccf074c8ec4172169b40c03e330cb49c56604ce2038a1ac63a92b676c8e62d1de53a98b390839a2a6c7250eb0cc63c30bc675f5388c0b9b28640b1c62ba1f86551ac6052c343289dea540c38bbcd', NULL, 1),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 7, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 2, 'reset', '2026-12-26 10:17:14.091282+00', NULL, NULL, NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 8, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 2, 'started', '2026-12-26 10:17:14.091282+00', NULL, NULL, NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 9, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 2, 'log', '2026-12-26 10:17:14.119268+00', '\x01235ff5578cd5f272a45e6ae6fdd883061cf63c10286fbb59fca4f8ac229deaf8437d5d7c67601bcea1e91d9644e1eee864831a6bf57cb7b4491ee48de9c6308448edb42e3925e9dbc9de35a887a169f1a4dc79777a4a02558d0bde2925d07ddad1e218dc2e1a00141d38dbb9d0b18eceabba0b6e586dd115acfc97fac0', NULL, 5),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 10, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 2, 'progress', '2026-12-26 10:17:14.119268+00', '\x01235ff5577de6e12e764832b2ed98a6646e2732dad6d339b312d48be1a07e12d952641a2eef8181e4d29eebf1cf699c92576b6f6e01192b5493e182417532c48b3c250c2dda66ef112d87d5444c0b7b0052a42d452a55ab', NULL, 6),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 11, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 2, 'text', '2026-12-26 10:17:14.142168+00', '\x01235ff5577caca442504bfb06907f435cf43a58ce74102ef95b678bd641f40c75ea659a680a9120373e7a500c341384adb25483a6881ecbf648fe17805fcdaa345fbd82cb45a03718', NULL, 7),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 12, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 2, 'step', '2026-12-26 10:17:14.142168+00', NULL, '{"name" : "step", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 13, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 2, 'step', '2026-12-26 10:17:14.427882+00', NULL, '{"name" : "artifact file", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 14, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 2, 'step', '2026-12-26 10:17:15.1642+00', NULL, '{"name" : "remember", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2b1da-c936-71c1-ac66-e4136387058a', 1, '01a2b1da-c936-71c1-ac66-e4136387058a', 0, 'queued', '2026-12-26 10:17:15.281193+00', NULL, NULL, NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 15, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 2, 'step', '2026-12-26 10:17:15.371532+00', NULL, '{"name" : "publish", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2b1da-c936-71c1-ac66-e4136387058a', 2, '01a2b1da-c936-71c1-ac66-e4136387058a', 1, 'started', '2026-12-26 10:17:15.572065+00', NULL, NULL, NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 16, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 2, 'step', '2026-12-26 10:17:15.678664+00', NULL, '{"name" : "board", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2b1da-c936-71c1-ac66-e4136387058a', 3, '01a2b1da-c936-71c1-ac66-e4136387058a', 1, 'succeeded', '2026-12-26 10:17:15.704092+00', NULL, NULL, NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 17, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 2, 'step', '2026-12-26 10:17:15.946537+00', NULL, '{"name" : "llm", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 18, '01a2b1da-cc14-72ae-b957-c22f849c75e7', 0, 'queued', '2026-12-26 10:17:16.060014+00', NULL, NULL, NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 19, '01a2b1da-cc15-73b1-8de1-7e0241da715a', 0, 'queued', '2026-12-26 10:17:16.060014+00', NULL, NULL, NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 20, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 2, 'waiting', '2026-12-26 10:17:16.101755+00', NULL, '{"steps":[{"name":"children","kind":"map"}]}', NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 21, '01a2b1da-cc14-72ae-b957-c22f849c75e7', 1, 'started', '2026-12-26 10:17:16.126984+00', NULL, NULL, NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 22, '01a2b1da-cc15-73b1-8de1-7e0241da715a', 1, 'started', '2026-12-26 10:17:16.126984+00', NULL, NULL, NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 23, '01a2b1da-cc14-72ae-b957-c22f849c75e7', 1, 'succeeded', '2026-12-26 10:17:16.426638+00', NULL, NULL, NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 24, '01a2b1da-cc15-73b1-8de1-7e0241da715a', 1, 'failed', '2026-12-26 10:17:16.655643+00', '\x01235ff55747931cb4d65289862206572fb4c6106c3314c615b94757a3b9b56ecad6d7bd13724707b2c01baf0ef364e4f6ac19e7abb355ea38dbdba68a67a93057e258e49f9269687769f83950428761cef9c9a6a8ef4ec616938139b271831d7c04ad3e6045bb6dfafe7ae52fdb6631b55d2a137cf142d19ea570aa6ba0ec213fe5576fd6d0fd1f05325ea7ed2af23e8b3392a63ff1a12eb3f7b2ff6b9ea39e7bfd2a3e4b0bb680000bfada47b970c77375dc9d0079df05d379831391d64d2a8a9f7c77584b681137311bdffb7793284567c7941d1f2d33b2feaf824b02356d6c0b91e2edfe477c62ba5a01a8ec3b7934bdb430c1bbca58587d80b61f4d8465f32b22f6ef0ea78fb7e9ee54624dfd0f6d1da2c13403e7de25b38a4bd6f6af823a463b57b74e7eadbb994c6ce2cf8cf02390ba5d5eaf960f7f59e28a89149686107a892726ac4345d801015cebe17a19658fc301e7340ee6321d3e1d61cfa696deecb44b8ef1cc41a738f353b426f5b69e2005e701776e2d46d3b5c2fe131a96d62fb916dfa72f0d7386a030fb0c282deb72a656611faa4ba45bf4f695ab3e491c7f54c00b9ce46786a1e6af65a50c962a21ed31949d2c7f9c48a7d7ee50542332bb786c888f3300333ccb57a72050bb73bf0a50c016ae35da74545db4573fd71e15dfa9e73b03d5c9334c911393d50d24f5f5d776378495cc8c1cd5f9a2d8e3db9c21188b578b44884f59b050ccfa7e6c3e11ba4e9083d4ca844026879779', NULL, 1),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 25, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 2, 'step', '2026-12-26 10:17:16.655643+00', NULL, '{"name" : "children", "kind" : "map", "state" : "partial"}', NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 26, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 2, 'queued', '2026-12-26 10:17:16.655643+00', NULL, NULL, NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 27, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 3, 'started', '2026-12-26 10:17:16.773009+00', NULL, NULL, NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 28, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 3, 'step', '2026-12-26 10:17:16.817669+00', NULL, '{"name" : "signal", "kind" : "signal", "state" : "succeeded"}', NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 29, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 3, 'waiting', '2026-12-26 10:17:16.842781+00', NULL, '{"steps":[{"name":"signal","kind":"signal"}]}', NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 30, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 3, 'queued', '2026-12-26 10:17:16.842781+00', NULL, NULL, NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 31, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 4, 'started', '2026-12-26 10:17:16.867892+00', NULL, NULL, NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 32, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 4, 'waiting', '2026-12-26 10:17:16.899821+00', NULL, '{"steps":[{"name":"approval","kind":"approval"}]}', NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 33, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 4, 'step', '2026-12-26 10:17:16.963819+00', NULL, '{"name" : "approval", "kind" : "approval", "state" : "succeeded"}', NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 34, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 4, 'queued', '2026-12-26 10:17:16.963819+00', NULL, NULL, NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 35, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 5, 'started', '2026-12-26 10:17:16.99418+00', NULL, NULL, NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 36, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 5, 'succeeded', '2026-12-26 10:17:17.050353+00', NULL, NULL, NULL),
	('01a2b1da-d126-70a1-b4af-204269f4b9ab', 1, '01a2b1da-d126-70a1-b4af-204269f4b9ab', 0, 'queued', '2026-12-26 10:17:17.350877+00', NULL, NULL, NULL),
	('01a2b1da-d126-70a1-b4af-204269f4b9ab', 2, '01a2b1da-d126-70a1-b4af-204269f4b9ab', 1, 'started', '2026-12-26 10:17:17.386198+00', NULL, NULL, NULL),
	('01a2b1da-d126-70a1-b4af-204269f4b9ab', 3, '01a2b1da-d126-70a1-b4af-204269f4b9ab', 1, 'step', '2026-12-26 10:17:17.653323+00', NULL, '{"name" : "recall", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2b1da-d126-70a1-b4af-204269f4b9ab', 4, '01a2b1da-d126-70a1-b4af-204269f4b9ab', 1, 'step', '2026-12-26 10:17:17.902384+00', NULL, '{"name" : "speak", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2b1da-d126-70a1-b4af-204269f4b9ab', 5, '01a2b1da-d126-70a1-b4af-204269f4b9ab', 1, 'succeeded', '2026-12-26 10:17:17.932923+00', NULL, NULL, NULL),
	('01a2b1da-d397-7039-9fec-203f25d1e2f0', 1, '01a2b1da-d397-7039-9fec-203f25d1e2f0', 0, 'queued', '2026-12-26 10:17:17.977743+00', NULL, NULL, NULL),
	('01a2b1da-d397-7039-9fec-203f25d1e2f0', 2, '01a2b1da-d397-7039-9fec-203f25d1e2f0', 1, 'started', '2026-12-26 10:17:18.004791+00', NULL, NULL, NULL),
	('01a2b1da-d397-7039-9fec-203f25d1e2f0', 3, '01a2b1da-d397-7039-9fec-203f25d1e2f0', 1, 'step', '2026-12-26 10:17:18.507196+00', NULL, '{"name" : "summarise", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2b1da-d397-7039-9fec-203f25d1e2f0', 4, '01a2b1da-d397-7039-9fec-203f25d1e2f0', 1, 'succeeded', '2026-12-26 10:17:18.558174+00', NULL, NULL, NULL),
	('01a2b1da-d64e-775d-b90b-6b88d58d4811', 1, '01a2b1da-d64e-775d-b90b-6b88d58d4811', 0, 'queued', '2026-12-26 10:17:18.670651+00', NULL, NULL, NULL),
	('01a2b1da-d682-76ae-b063-0d508d0574a4', 1, '01a2b1da-d682-76ae-b063-0d508d0574a4', 0, 'queued', '2026-12-26 10:17:18.723904+00', NULL, NULL, NULL),
	('01a2b1da-d64e-775d-b90b-6b88d58d4811', 2, '01a2b1da-d64e-775d-b90b-6b88d58d4811', 1, 'started', '2026-12-26 10:17:18.804961+00', NULL, NULL, NULL),
	('01a2b1da-d6f6-74d9-9b40-d036cdf55a3f', 1, '01a2b1da-d6f6-74d9-9b40-d036cdf55a3f', 0, 'queued', '2026-12-26 10:17:18.840158+00', NULL, NULL, NULL),
	('01a2b1da-d6f6-74d9-9b40-d036cdf55a3f', 2, '01a2b1da-d6f6-74d9-9b40-d036cdf55a3f', 1, 'started', '2026-12-26 10:17:18.901514+00', NULL, NULL, NULL),
	('01a2b1da-d64e-775d-b90b-6b88d58d4811', 3, '01a2b1da-d64e-775d-b90b-6b88d58d4811', 1, 'step', '2026-12-26 10:17:18.908334+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2b1da-d751-7778-8653-05545ea38086', 1, '01a2b1da-d751-7778-8653-05545ea38086', 0, 'queued', '2026-12-26 10:17:18.947403+00', NULL, NULL, NULL),
	('01a2b1da-d751-7778-8653-05545ea38086', 2, '01a2b1da-d751-7778-8653-05545ea38086', 1, 'started', '2026-12-26 10:17:18.968652+00', NULL, NULL, NULL),
	('01a2b1da-d796-718c-94e9-71f26f1f0701', 1, '01a2b1da-d796-718c-94e9-71f26f1f0701', 0, 'queued', '2026-12-26 10:17:18.998794+00', NULL, NULL, NULL),
	('01a2b1da-d6f6-74d9-9b40-d036cdf55a3f', 3, '01a2b1da-d6f6-74d9-9b40-d036cdf55a3f', 1, 'step', '2026-12-26 10:17:19.043721+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2b1da-d751-7778-8653-05545ea38086', 3, '01a2b1da-d751-7778-8653-05545ea38086', 1, 'step', '2026-12-26 10:17:19.043721+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2b1da-d751-7778-8653-05545ea38086', 4, '01a2b1da-d823-74f1-829e-47d51ca8c3dd', 0, 'queued', '2026-12-26 10:17:19.140821+00', NULL, NULL, NULL),
	('01a2b1da-d831-72b7-aa2c-c90bcff3fa39', 5, '01a2b1da-d831-72b7-aa2c-c90bcff3fa39', 1, 'cancelled', '2026-12-26 10:17:19.638681+00', '\x01235ff557c2dca737a4fca1943da5621ec4f953ef2c99adbbeaaf356893a752827ceaa4004391688b5897c9016008f5ea691aedf6b9e615b44b7078c5751a6de8eabb672b7564b0c442a40caa046ce5fe48df25a468f1397985ccee09315fb7fc51de', NULL, 1),
	('01a2b1da-d796-718c-94e9-71f26f1f0701', 2, '01a2b1da-d796-718c-94e9-71f26f1f0701', 1, 'started', '2026-12-26 10:17:19.045346+00', NULL, NULL, NULL),
	('01a2b1da-d7dc-77ce-8c62-db9ec24e823b', 3, '01a2b1da-d7dc-77ce-8c62-db9ec24e823b', 1, 'step', '2026-12-26 10:17:19.157654+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2b1da-d7dc-77ce-8c62-db9ec24e823b', 1, '01a2b1da-d7dc-77ce-8c62-db9ec24e823b', 0, 'queued', '2026-12-26 10:17:19.069419+00', NULL, NULL, NULL),
	('01a2b1da-d796-718c-94e9-71f26f1f0701', 3, '01a2b1da-d796-718c-94e9-71f26f1f0701', 1, 'step', '2026-12-26 10:17:19.100829+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2b1da-d831-72b7-aa2c-c90bcff3fa39', 1, '01a2b1da-d831-72b7-aa2c-c90bcff3fa39', 0, 'queued', '2026-12-26 10:17:19.15704+00', NULL, NULL, NULL),
	('01a2b1da-d7dc-77ce-8c62-db9ec24e823b', 4, '01a2b1da-d7dc-77ce-8c62-db9ec24e823b', 1, 'failed', '2026-12-26 10:17:19.247973+00', '\x01235ff5570e149647ac7172a4758c3d6e17fb563f990d290d933dda476bea212b2dfcb85daa55c2769a338c4f8834e5a44a8a7717c36b1e010b4ea8f607e65ca078182c9eb48d6e0b3e62e67370342608b4859070b706c0bae62d52310b56fa28f95d84bc4aa865b4d0e87607ebf38aae8c15e83eca00874f6a60f6358afb79728fe3cbef30438eca506ccff3c75a9dc38a1893a0f601e950093c183d8602bd56bae12226c422b9a6ed9684f764fce97116e25fd3a2a78118a21b290a46e1eba23a8a2b98d4fbfe314743a4e9da634097d069d8458c25b90114fa4df5555c5a94c4d9a33a9694c35fc63e7852735f062183ed0a3be436370772e7e0fcd0b570084840a3c2daaf0894ed8278040ebd001c9fe736a531bf744d9f872f5a2fd2727b78666924aef440f0c41957de3040dadcd27f469f889d238d0dd0330dedef0828c3dcbd81d9934c6c7456126debf1953503762d755ed7cd019a4b9a7be1ebec28d6ff63cc7feb3bc4', NULL, 1),
	('01a2b1da-d831-72b7-aa2c-c90bcff3fa39', 3, '01a2b1da-d831-72b7-aa2c-c90bcff3fa39', 1, 'step', '2026-12-26 10:17:19.278354+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2b1da-d6f6-74d9-9b40-d036cdf55a3f', 4, '01a2b1da-d6f6-74d9-9b40-d036cdf55a3f', 1, 'waiting', '2026-12-26 10:17:19.296828+00', NULL, '{"steps":[{"name":"review","kind":"approval"}]}', NULL),
	('01a2b1da-d751-7778-8653-05545ea38086', 5, '01a2b1da-d751-7778-8653-05545ea38086', 1, 'waiting', '2026-12-26 10:17:19.296828+00', NULL, '{"steps":[{"name":"child","kind":"call"}]}', NULL),
	('01a2b1da-d751-7778-8653-05545ea38086', 7, '01a2b1da-d823-74f1-829e-47d51ca8c3dd', 1, 'step', '2026-12-26 10:17:19.362835+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2b1da-d64e-775d-b90b-6b88d58d4811', 4, '01a2b1da-d64e-775d-b90b-6b88d58d4811', 1, 'waiting', '2026-12-26 10:17:19.044732+00', NULL, '{"steps":[{"name":"go","kind":"signal"}]}', NULL),
	('01a2b1da-d7dc-77ce-8c62-db9ec24e823b', 2, '01a2b1da-d7dc-77ce-8c62-db9ec24e823b', 1, 'started', '2026-12-26 10:17:19.120684+00', NULL, NULL, NULL),
	('01a2b1da-d831-72b7-aa2c-c90bcff3fa39', 2, '01a2b1da-d831-72b7-aa2c-c90bcff3fa39', 1, 'started', '2026-12-26 10:17:19.220378+00', NULL, NULL, NULL),
	('01a2b1da-d751-7778-8653-05545ea38086', 8, '01a2b1da-d823-74f1-829e-47d51ca8c3dd', 1, 'waiting', '2026-12-26 10:17:19.449652+00', NULL, '{"steps":[{"name":"go","kind":"signal"}]}', NULL),
	('01a2b1da-d751-7778-8653-05545ea38086', 6, '01a2b1da-d823-74f1-829e-47d51ca8c3dd', 1, 'started', '2026-12-26 10:17:19.303669+00', NULL, NULL, NULL),
	('01a2b1da-d831-72b7-aa2c-c90bcff3fa39', 4, '01a2b1da-d831-72b7-aa2c-c90bcff3fa39', 1, 'waiting', '2026-12-26 10:17:19.400098+00', NULL, '{"steps":[{"name":"go","kind":"signal"}]}', NULL),
	('01a2b1da-db6e-73f6-8d41-795b5d616b3d', 1, '01a2b1da-db6e-73f6-8d41-795b5d616b3d', 0, 'queued', '2026-12-26 10:17:19.984346+00', NULL, NULL, NULL);

INSERT INTO godmode.gate_entries OVERRIDING SYSTEM VALUE VALUES
	(2, '["thread","default","waiter","one"]', 'thread', '01a2b1da-d64e-775d-b90b-6b88d58d4811', '01a2b1da-d64e-775d-b90b-6b88d58d4811', 1, NULL, 0, true, '-infinity', NULL),
	(3, '["thread","default","waiter","one"]', 'thread', '01a2b1da-d682-76ae-b063-0d508d0574a4', '01a2b1da-d682-76ae-b063-0d508d0574a4', 1, NULL, 0, false, '-infinity', NULL);

INSERT INTO godmode.idempotency_keys VALUES
	('default', '2759801094-1204100264-1606226545-376629711', '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 'WkoawqNh-DO9rpXkWam3rcXOUD5XHVVckvAYtUhzm_U'),
	('default', '3411210691-326443464-2524943680-2478418925', '01a2b1da-d64e-775d-b90b-6b88d58d4811', 'xwR2Q2R5H0eHSUubkz1Qusxqc4VOXKCCTYTUj9nB2No'),
	('default', '864235225-3500837603-2298884839-2729101779', '01a2b1da-d682-76ae-b063-0d508d0574a4', 'mRUgNRM2-Og157yO1BXo2I67zEXNaRKX4SKc-Ibagpc'),
	('default', '979931577-2678043195-3417072854-2822444820', '01a2b1da-d6f6-74d9-9b40-d036cdf55a3f', 'LyIOjg_WAQrdtFSKa_Q-lNV8qkvc-URVoJdUy2RkAVM'),
	('default', '3225791543-3390390406-2288196860-3879067980', '01a2b1da-d751-7778-8653-05545ea38086', 'qIYr88l_IL-eZu8c5dJPy8-bXdqxIgHzuGqIfnDGG6k'),
	('default', '770490312-2404742960-2191259639-1598245911', '01a2b1da-d796-718c-94e9-71f26f1f0701', 's0n1FQKSfB26lJItxvQ8SWshWd2qsJOtsflfK_v_PhE'),
	('default', '2106607989-3078100190-791885603-2793922283', '01a2b1da-d7dc-77ce-8c62-db9ec24e823b', 'j-cQgje9jsorzQwQs_EVLVAOdRDUgFHZuMLq6FrUiRg'),
	('default', '1638898808-2263169313-2963254504-3129829817', '01a2b1da-d831-72b7-aa2c-c90bcff3fa39', 'm4jlcCIiGNVk8NE3eZgNjSH3vHrIADrRhETUooiGTUE'),
	('default', '387060868-370736209-3409318389-2042000382', '01a2b1da-db6e-73f6-8d41-795b5d616b3d', 'LFpHcITdqFdw2uW87Oo0mBsPdv-DMPwlm29O6jI99A4');

INSERT INTO godmode.installation VALUES
	('3d136dac-4493-48ad-9df9-d34e30659b21');

INSERT INTO godmode.keyring VALUES
	(true, '235ff557', '{}', '\x01235ff557e801dc3b0d296bf8239eaab0a7bf81444da1344b6dc93c7cfbef1af5e018e8986b92c9b7f7a29ca687a0625cf7fe7fa9e91aabf749a3dcf16ee19ca5', NULL, NULL);

INSERT INTO godmode.keys VALUES
	('00000000-0000-7000-8000-000000000000', 'admin', '76e748b58ac2d47970d8208e193653e03f2652b8d35ba9a75344aae8eb9078ee', '{admin}', NULL, NULL, NULL, NULL, 100000, NULL, '2026-12-26 10:17:07.4+00'),
	('01a2b1da-db8b-77bd-b934-16fbd5e10b07', 'reader', '230fc1a11563b6a9c7b8bbf904dd3a200591c9ccf12d15fa32d2bbfb1cc97a92', '{read}', NULL, NULL, NULL, NULL, 1000, NULL, '2026-12-26 10:17:20.011+00');

INSERT INTO godmode.memories VALUES
	(1, 0, '01a2b1da-c6f5-7530-909e-0a4c6cbac3c0', 'fact', 0.5, 'ada', NULL, NULL, NULL, '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', '{}', 'xeoGRQyPjLXccEL5di44vs__u34V5sH0nV0NgEOSfHc', '\x01235ff5570c0819be493e90a70bf9d7cf4ace925f025f458891e8aea002fbdd4d986d77702346b008cbc21cd9ad05185502c2cbc87658b709b52b5a81964468', '{21100658806007,-30765756920404,132038423961345,76481535786798,16643403482025,-62288705363221,-130940084959169,-110643153032480}', 5, false, '2026-12-26 10:17:14.783645+00', '2026-12-26 10:17:14.783645+00', 'sealed local/test-embedding', '2026-12-26 10:17:15.079352+00', 0);

INSERT INTO godmode.memory_postings VALUES
	(1, 21100658806007, 0, '\x00112980'),
	(1, -30765756920404, 0, '\x00112980'),
	(1, 132038423961345, 0, '\x00112980'),
	(1, 76481535786798, 0, '\x00112980'),
	(1, 16643403482025, 0, '\x00112980'),
	(1, -62288705363221, 0, '\x00112980'),
	(1, -130940084959169, 0, '\x00112980'),
	(1, -110643153032480, 0, '\x00112980');

INSERT INTO godmode.memory_shelves OVERRIDING SYSTEM VALUE VALUES
	(1, 'default', 'hoarder', 1, 1, 5, 1, 'local/test-embedding', 32);

INSERT INTO godmode.memory_vectors VALUES
	(1, 0, 1, 'local/test-embedding', '\x01235ff55759e455432e8baba5a140c769ff5e3552cd80b1d640328da8212b300373d55a5747ea0039e643c8b77cacc6f7f4727031c28e5e88d85b71168ba0f92e');

INSERT INTO godmode.migrations VALUES
	(1, 1798156800000, 'Initial1798156800000');

INSERT INTO godmode.payloads VALUES
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 'input', '\x01235ff55769a4500c675c0faced6eda86bbac25b180151831b9b5fb21841a31bf41a413c7c233472b2a4cc52315fb5d00ccde6125b3e3cd2e00fb0a992b203d1c93fc25fe2d8b7d43'),
	('01a2b1da-c936-71c1-ac66-e4136387058a', 'input', '\x01235ff5574bb89bb7787998c55319db86446441ba21d5bfa81d5a468f3e53002a07c1a6f4ff6ac54319b310fac89c20f41d2b68a9362d0a537ec5a7116f46a7e7a7ba056c77c1e9230e4218cb908aabe025096d883c6bc214ad1f7a6cda567521ce6a54ff7399b6e2d440bbbd747cd511079bf247cf8077b3a0f94f1938df1c0241ce4dda4fd422abf8fa0a0935a88e09965c22dc0921b23f46f7b00d2a8fd9ae'),
	('01a2b1da-c936-71c1-ac66-e4136387058a', 'result', '\x01235ff5572337a573604c795f94ce54662d6d6130b349bc09db33efedbfd585b859c31631e1fd526667dd0cbb0a0cbfa18feb864437919fc4c18a4aa1c374faa8afd5c323a76c71f0'),
	('01a2b1da-cc14-72ae-b957-c22f849c75e7', 'input', '\x01235ff55764a1e30dd08e5891d48485aa9fb62ffd215b91061d56c5a48f3cddf58ffb3825162ed1263d346b869768cb42bdf2822aabfdc72f9889627a597f38514d5b48e252f3def1'),
	('01a2b1da-cc15-73b1-8de1-7e0241da715a', 'input', '\x01235ff5577db973a8478c0f6fd499eafccde6bbf1ee761d3bc95c766c75315d38e20322d42382afb5cc842bca719fa554e40d314c978737af1fe70cf288416578208d16509034bc26b71879f69f122a1c13fdbbce15'),
	('01a2b1da-cc14-72ae-b957-c22f849c75e7', 'result', '\x01235ff557e1ff34c769fae7cccd18937e6c7b42eab88e2b4bf41535df6128530f1852732b36f27c0f89146725a91178d96db468f200f42d00ee8904ae2f3d77'),
	('01a2b1da-cc15-73b1-8de1-7e0241da715a', 'result', '\x01235ff55794f5f008cb9ff44a2c18a8c4e63baa07351045e950c6362418cd6d77c369707bb5e11b0762cf84dc427ece405965de36c1eaa215e0b286f4bf769287518477f0abaf0604537287ddd991bc3235a88a6aa5d19e2dc08e179efff479a90519ff00bb04a5a8be127b90d3a90c4c06da343b10f2b30e0c11af331301622fdf35567ee7e2ede685f5e3eebfb207980beb1867482b3073148a774f3ca018b692c82b3f773f54713f10de22204ea3d7b9a0f5d4786ce96537926bcb24efb0c4a3e339dbb0347b5a1b53d0fd3f28dfa35b15c848901c6e12343f1048cb7998adf689b4276506d1fb041a679e5dd0d8b3b37573cf4bc8cfb3577a1c05c022ae1a5c8059d15244bd321a1ebda4d8c7fe19c7d8c4cc78441a7b4ff1036073523b068c1ff9032228f3eb49e75aa1b86f97bebd3e8bad856e3e34ca873a8f825b6a53ffffef2c66d65f5a199519fe447455747ab7c5a7703e721534a75049976b6c6e811891fd7943444b4f9065e8a3e13ed02e697a8fe183d918aeddd893e7e47a06e6a91d696985c8fe3356f5220688c02d9687742a06648b8c99896741f9eadbe86ae392e55abe61344fca57829f02d9c2f9ae41f31278b9a30dcb3c3018eb87ef63893e785144aa6c57b0ac867db4d83f72b7f6843b6353e2d212e57b4fc470e29db9350c038cf1d2778e70818edb094660dba4adbd299f4b96c5970309961ff59c9c7e4dad36497471bce9110616bcb54cf92ff9'),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 'result', '\x01235ff5575bc9f43404ffb16a113f179abe0162018bb5574261ca240a0856e95487b949ea69b9bab28c3d29c23de4a5483852a8cfcb17cb156b6743da0eb896eb6f604535e407c115'),
	('01a2b1da-d126-70a1-b4af-204269f4b9ab', 'input', '\x01235ff557c7852848002805b39542737d9d8aaf2775920eb5429900cf820040f4f5dd532d9032e89517a0e8e11fc06b320c558c26abeff840a81e6b9473bd6c9bc451d8b60c76d677'),
	('01a2b1da-d126-70a1-b4af-204269f4b9ab', 'result', '\x01235ff55744704de7058d12057335d7969ca5c2bc2faccf1f40e151c0754db53fb0c167b0a48d17b096e8134926090049001f191301382e0c72b5bd5d785effa0052a11b269864726d762e588d6ff9047570ca6d2418f0fdf9560811b089adee2a31b8d674b5391f0d35710008dbe0ad2336a5a8fc681acbcfe906d1b97f854677e5410e6d28d05ddd629c5811826e5310d0312f3bf4cd7ffbbe694b1a3e432f98f150aa8500a37f0b71b5b3322d4cf59b6d76d8926299f52752d3ffde93b7edba5bcf4a5668bf0e6279fd53b7c00f7f99d972414b5a13f002418dfad788c86af4f76903119688476316f5a68cc1ff2a55309e79d1ceb990552bd146bf9eb12a3147c52fe5f5dacf721e378008e0266803326ed9f73e2e0453be231aab63f1b6d872155f53e2efbc54efa17'),
	('01a2b1da-d397-7039-9fec-203f25d1e2f0', 'input', '\x01235ff5570362468fd1ab22bb1a788710098a626475edcb230e330fb59e28336ba96817e136f828c24b113340953dd8a9f6df7ac03469fd1b142c54e48689dfadca79aa18d1620fa8774cb5c6'),
	('01a2b1da-d397-7039-9fec-203f25d1e2f0', 'result', '\x01235ff557e4f5b500d2667ffe1ee6bd13cdbcb70fcedcaa8478c3f654fdbea90dc96f8f6b8dccb849e6147b'),
	('01a2b1da-d64e-775d-b90b-6b88d58d4811', 'input', '\x01235ff557247e4611bc3f2773bea8f3eb2b7533407568fb888db76f98c5a69c03c815e094a3c33b2ebb75bafa96f5e4'),
	('01a2b1da-d682-76ae-b063-0d508d0574a4', 'input', '\x01235ff5572463895324f92dc5f49edf9e4fec11ecad933ecbbe6da273b0a561ddaf4443e1cc82aeb0932c4049d9'),
	('01a2b1da-d6f6-74d9-9b40-d036cdf55a3f', 'input', '\x01235ff557be583da7a086285e994479ff93ccdfa44b70a6120b40e9b1a1ef72b8aeff799cab420063ea3922670bb37c83cb'),
	('01a2b1da-d751-7778-8653-05545ea38086', 'input', '\x01235ff557e685846e3499d9aae7380c1589e64e20fb608292817b2e7bce65dde0797add160dccfdf26d190325735b9a7778'),
	('01a2b1da-d796-718c-94e9-71f26f1f0701', 'input', '\x01235ff557e5a1c6d1420866cc86ab95b78c16ff7377b97424140d9fd7f4b83f83cea9c5a676cb8dc5ca2b7f9aa1'),
	('01a2b1da-d7dc-77ce-8c62-db9ec24e823b', 'input', '\x01235ff5573b92ca82ea04e4072e755adbd9b8a4d4e0b1d37adad7a8308874e8b5dd0e8bfd39f8c0cc4901643c54a1a16b'),
	('01a2b1da-d831-72b7-aa2c-c90bcff3fa39', 'input', '\x01235ff5575b8fe029e258f23d71b524449022093840474c139c741512c94c72be2e6687541fcca8afb95e8ec78992fc'),
	('01a2b1da-d7dc-77ce-8c62-db9ec24e823b', 'result', '\x01235ff557eeab509513b00aac724ff5d4fc82d577777fad2ea020cb67aa0c967015c5d90e5857c855a9b42de55bead9326b971e2f756510b264b4b88b06bd2781f1b01d4dd6bb500735548749f56e91c41b183d27e19aad0f8e33e3878d735b5ade9966012adbd7360baba7ea67da3b8de1141c1e21d8f34b14cdb8b79a89f9e41a6979adc369c42b4e31b127d86215216f9af7d7edf6084cce972c873c00367abbbd1629efca7263f534df3e50262fb88ce1877747be70e99ddd63fb630213fbb83b88b5a585cd6d25d467fe038a62017f19faae3a13e966d1ed6c5b619f677f4dce9369e9c5d5f02c42e9c31803cba059fdf9cc52efec96dedd339ee7c3913a1fa478b29cec78f4d79368e11fcf031bcbb2b6c7ded102d17a220498764fb61b832a9cb57ac9a12a0d54358bd8a5a712b3e4b3fb9a9f215f92f0efe3ecddf3c3d1f1a6e587d52552112ccc9f3efb47776c6c70b243861530e7686575897f'),
	('01a2b1da-d823-74f1-829e-47d51ca8c3dd', 'input', '\x01235ff5575cadc48a15d10f115fafcc379183cb816033f8b6a7f8f05fb99efc973af99d4705e074144185f240ae8874'),
	('01a2b1da-d831-72b7-aa2c-c90bcff3fa39', 'result', '\x01235ff557c09b56c6f7a665514b0181eaf0da60912316a879a97fec143e65fb482ee2970fd82a73951bcb05da8e6b0bfe0511ce6437d23ae4a7f08fc3de63555fe06c7abcf9a8b344e95b367a3e7544d391d607b111d47f56'),
	('01a2b1da-db6e-73f6-8d41-795b5d616b3d', 'input', '\x01235ff5571495cfcb89cfba8f526af6771228639e2fcaa2847e1f84bc741cc96669bdd1f4f86241bdd1100db2af');

INSERT INTO godmode.present_agents VALUES
	('hoarder'),
	('gossip'),
	('listener'),
	('waiter');

INSERT INTO godmode.providers VALUES
	('local', 0, -898, '2026-12-26 10:17:18.070603+00');

INSERT INTO godmode.replicas VALUES
	('71fbcdd5-107a-4ce7-b950-ec9f05b85d5f', '235ff557', '235ff557', '2026-12-26 10:17:18.337592+00');

INSERT INTO godmode.rooms VALUES
	('01a2b1da-d04e-7691-9726-39850df66727', 'default', 'hoard', false, 5, 2, NULL, '01a2b1da-d397-7039-9fec-203f25d1e2f0', '\x01235ff557286fbf5c594af11decd8d53c8712ab550af0ff792e8414a30259cf7be6207603a9d9795aee0982adea2ef60ff351fe5a66123c20d0cc0dd8cd87c9e87e751a169b3d91a50a2f966436ab51c0a5fcec37294e62d68b27833af6b2a0fdc4f4865a7b1f140566bea4b6c317444c012ef90ac661eaf7863d957138e7bb2bd5a634c36b1ef63bd7dc2dd1f5dddd2c23c1fc44142fd2321f3796f91253ee6de6152c26a47f85fe4176b8ecf9d64cb32ff1889e2699', '\x01235ff5571ef29241158684018e4d3e5bddd597df8b9f1d5ea488dbd784928d0dd42c6ab1680262bb585b28560e9d72ff49e278ccc5bc031755396b1551354b9a08050b5c91b99803031d92452bf8add0cabc876dca23d66abae65e37b0903d093cdf39e76353147e23744bc1aba39b79e6c8a4bbc94694993846f478093ee16b450b1cdc8820431a4b00e749acc6edd3f3f664fb3b8736c3697834', '\x01235ff557b4070588b9ceae8424a08963bc003dded8b9b9849f11db014d9bb82948078651031814fd9206386e1c3ee494e278910d6767682012cbe3fb5d89dde643f8af50b78f34f030cdcb2b9c96', '\x01235ff557afa46d61b992d8270cf0e93e9d31739b5a68e65b95e77aec35c8cdb1cbd5f3b08e149bb47942d55072fddff4cd473616acb604c009de1f8f0651574590133a18291cc93bc68619c2f71eb15966cf898dd4cc86f0a0514cfa8403f49edc55b99df085b565516769fa08824fea2cbd1887fba647403c9ce2bc2c85be50d10318aa834d20bfdfb2e14f0637462d522b4fbe145b0068480dccc13d08ca6b594c56501cc4d6cdaf47f8800ddb46cd9417ea30d11717fa9127f3292bf6459b75b28d205a0fdf878c8141b61a59bb5f3f761becb9341b343d390a4aa595db7a50605b85d61b67e8625536e271843e85f240ef50020d777e73b449307ca313e45fa5d4d8becc7abf78f066dc5c7044c9c24de69f9a4486fb5fd26ef3986d9766fce2aade8955e068ac5a4088ea4b65106b112630d6881b68e6558ba24e83f14b07dbf28a2bcf5a7f64f294d1947661ca0f281e2499aaf95c83673340cc24bcdd5651c5adb0d2093efd050d173a78f7398ee7a5647dfd639152b9bf8934336e8ea8dec3f1a2ecaf6e63a3697db6fff8d13379078e3817ed8c00b91a085ea0f5a7b010db3506f4cec834d42338352be70983b32ad5', '2026-12-26 10:17:17.134834+00');

INSERT INTO godmode.schedules VALUES
	('default', 'hoard', '\x01235ff557fcbd661633358d4d73a94f016c66694bd3f885a5b246bed413613b7e6be7c557e0b0a9cf89e75eca6d387a403c36448f15ed6bd0ebf6b17e931cb4f6dfdb3293dae569b228559bd6b816194a7d5fbc723374d8623ac5c55537a850f50ea5624c7a891e86b4ea0d9e61acc6edaf6c2436bf8b8b71ffd4783ce7bb51115ce82529bc03ad9c1a06b411cbbaefbaa8304af00e719371c17ad889da696ce544ce78b64498b3774813de259f317d4ff19bcbb990f9df22b9ca96db419c7b9e8873c7652f8278e0cc3cbf954f7efb3b724e16f1bf', '2026-12-27 10:17:17.007+00', NULL, NULL);

INSERT INTO godmode.signals VALUES
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 'signal', '\x01235ff5579271a907f2a9525c4e6a38caae4ae607c9c187385dafef98df06f5a7f1edeb6e582b9ba5a4fb295e8f994ec083de1a3909533fbc393d28220480cc');

INSERT INTO godmode.steps VALUES
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 'step', 'step', 2, 1, 'succeeded', '\x01235ff557f616d847cb53f10a5ccee75d9139f3eb5a2a3f93a67af3cc7e3bb654266676aa6203203745ee6c5df3d7f1ce94869b608ef927b14748c3e662b1ed', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-26 10:17:14.141786+00', '2026-12-26 10:17:14.142168+00'),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 'artifact file', 'step', 2, 2, 'succeeded', '\x01235ff557f85c711f753e7353128f1d314304dcde17b9983589f6e5f880290bce03448a2fddf3d12857c870d662e08ab5aff646d6ed6600c9b4d8f20656fc6ae4ad360e3a57e8d8f4f962381198b277176688782ae1914819e13ce01346e697f3f3a084dedb1fa35788a2d196da6977abd8528e3b6037c8dee3dbcade566731f70528a0d5aa2ee39849', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-26 10:17:14.16416+00', '2026-12-26 10:17:14.427882+00'),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 'remember', 'step', 2, 3, 'succeeded', '\x01235ff557187f6f5fe52739011817886b6e68bb56c2fffbcc453a3b3c58032b849a9a15608f17688a4bfb415502675a21f094af0ff2f9a489ac47caa2fdda6578d16ae5e6219f27d918ab95a3ab', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-26 10:17:14.459102+00', '2026-12-26 10:17:15.1642+00'),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 'publish', 'step', 2, 4, 'succeeded', '\x01235ff5574c57eca533395c8f1db05136ed21f9f333fe67ca8dd6f817d92048f7a4abf7e60fa784043a624bb5f2dba3f97166a21a10e0523c07503f35d717f6fcc722efebec9b', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-26 10:17:15.183386+00', '2026-12-26 10:17:15.371532+00'),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 'board', 'step', 2, 5, 'succeeded', '\x01235ff557f4b0cfbe141acdd88d39e82e0d7eb7b2d67e4c9767772acaaeade0483fb5eaf1e3ce7a17c4e560035d4eacb1f6961a79e08d84a8dc1fa753cc0a70', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-26 10:17:15.405846+00', '2026-12-26 10:17:15.678664+00'),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 'llm', 'step', 2, 6, 'succeeded', '\x01235ff557ff1b73f8833eb4f1d01102f271a550b25fbb20d21d715289a7d7be4e747f7caa8c95ea193e2cb76d696e1eabc656644c690a1c93e2b8b4570d33ea2702a324bd943cbb89f14b19bb536b8b00c8ec238e023d96ec09ba5c51be6d8e69d1da82bd7dcb591245956a19ca7329536c7de3ff6d9a3090ba4c8ec566b2c0ce8a377501d6c4403532b06ddcaf9830a9f4514822056236acd99b3282573bda19d1b7639b0761c4cc7a63f2937ccfb15b56bea9a8', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-26 10:17:15.770203+00', '2026-12-26 10:17:15.946537+00'),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 'children', 'map', 2, 7, 'partial', '\x01235ff5573343548aec5553a6d4004c023d497de9a17b4cde0f1a8fae07e3189f0d57b8ca2f6c31a8fbb8f4c0ed5348304345659476ef193329633c5a78dfe6776f4b3f48b0cf58b113d0a5b052f455af03a810a5b78a880c43e6105035decf5e0c14f81df13e302902a9f7cb86bc4a053c7884e6708a6a0068ed20ae5e4622d481fa42c6d3ece578fb2fd08439cf60e0e878941d01fd013cadf5d33bbd5dd856590f19b5609362de5587affb44305bbc9d463ed43d4221a2904207f4a2ec5a3c988d7b37d0a7d50269d984ddd715eb1afb63fd3c104b066a707f4e2bad95bdb4c322b808eee76dd8668356b9b9d787cd6cbb0e6bceaa33bc6323bee323bbda9fa4b1113af927a7a159bd2f54a3f1128ed893a840dd5f6910bd02a7f09557a4a4aa1e4b607593527ab08dc94666acd34fb2f68a1fb430fc8e001ed8b17a44423087c8a29c8b997e379ef9abfaf23732aced84cc7150ae8f8754a88158486e1e5bbb037660e6a7d753f79c0bec15d823c37c84c1f611787f49a48de88dda9e97ba50afc9e73d7cba4daeb9c3808a756c59c20870d7d29274010f5b14613e29c0d5fe272a7b943e1482844e86d8481bc62ad987d63247894da3683a41d6eb7ef4035691091ec3d27f3d518c208fb0ee5aeb8dd249da1e59c9aeb3e758c2fc6b981f956afe757f349ce1b9b4080ac28a80401fc19ce30e3360a2e16315e8bb8e7cce3c52eb3e1e22d8c1779baac8cf380af079059b3e548877060511f1ef008e4e4cddebdee9cb5bec4a36d52bf3372a4c05d348ccf7f6f5d70ef8b500b7bdf864bbeafd0340fc38a5873505da993e81d164df83539fdb898afb2201dbbad04584035eb6a1d420c844bc1443fa5677a7f5e46f4c45136e0caf953a85c43ad1f371cee928016bbc9d72bffc1abb8d8b8b74316fa68a4fe407967f3fd7e6d8e80e61f8f5305d27a73769c22d7bb68db837b2604cb4c9d7fa59ef871bf9c48e49a4426c358c45144a809fc42d0084bb532133e6ef064b169206a62cb1cc253c27d3de9e13ea90', false, 0, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-26 10:17:16.060014+00', '2026-12-26 10:17:16.655643+00'),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 'signal', 'signal', 3, 8, 'succeeded', '\x01235ff55783c7985e8eea3f22a362f5e2d6f937ac24315a30fe95af5ec634d1dc9c52dbb82843e82c78aaddc389a7d141cb245cb681c8f715aa74d500995cade82e62ace12219bf6961db081ae42d67dcb77ced5c02fed73b5ac8', false, NULL, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-26 10:17:16.817669+00', '2026-12-26 10:17:16.817669+00'),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 'approval', 'approval', 4, 9, 'succeeded', '\x01235ff557cf2051bfb73edf545267dee705e74ab023724da80c67ce437e470511cd62976619be6d46281f1dcc1fe70ac75d5ea2f208b3986faee5995215103623b3dfc83249c502d122ceeedc21376c13b0690c19c1bae017e41fcfbe7ef78fcae0fd49128a012c3e1d2ce182a58ec8348a5eaed65b59e88c4fc1a32c28c6a2c4dc67134ce84ad77ff29f7122de1e2affa62f17a4d520feb54fb7734f99a5971caea5b145a6cfadec57', false, NULL, NULL, NULL, '01a2b1da-cf57-7691-be85-d7045e20b38a', 'default', '\x01235ff557155e2ffc3d98ec7a973b6a75dbf81cf9539b630838840520bf27d68a514eae40f7061938459d51661824048603d2a7021ce463c4f60720dc6aa9932098e77aed101a5490db1f563bf11d6b74b42691305c710665198ba9c70ed65cf32af0eec9a3d12f2b24c48d667bee2b0857604a065de17ed6e9747d', NULL, '2026-12-26 10:17:16.888164+00', '2026-12-26 10:17:16.963819+00'),
	('01a2b1da-d126-70a1-b4af-204269f4b9ab', 'recall', 'step', 1, 1, 'succeeded', '\x01235ff55757712eeda2ae28f6bde47b9753e1504e085725ed45a98c6074cf8ff53048b0f92b6dc094181a26a7c23689', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-26 10:17:17.608778+00', '2026-12-26 10:17:17.653323+00'),
	('01a2b1da-d126-70a1-b4af-204269f4b9ab', 'speak', 'step', 1, 2, 'succeeded', '\x01235ff55796a010ff09b6f793b8aa25b27284df8bd801c739c23281a14646875218178eb4786cb6671ceeb5dc0eeb6475f0f50dbf6321e2eb413630b141042291c40d7474e584b2fd271cda4819ed626960e34451c487e91297e12abbffc90664c4b13d3d72bfa85448867c1d7b42bf0cf3ba2bff49aae45fb4391551a421543264834c40615d40e32b69d5f4527b5253e2bc8592797f68ba08887ab69f57e4f9550e6799cb47b4e5b440d657c69a30a66e111aa6483d7b23c12e2543e7a083202c57551e12bc9877fced1f5ef2f7521721e26e6b055d697dfe2542f655bd6c27ab7c76ad59e848a8a0567f715145f0bc9496450e5098fb1a90b3b05d95136380a76d3d2f6c75998083a6044447d0ef39c4c1247fc6a77d8338f2665c5bb9f61c0c2c1247a3379ecf185e1a8191fd16207b792652ef44d586992fe023aeb20524b48863da71dae876e1d8937b1c4590b34eeb8ffe2c6b8781bad26b4c0687c618ccf1a173283c1354a2b08553525986eeb3600bece57825b74418b1809de41746624880e8126653d38ada981c9369065a307f6edb01dbb1e5eb69bfd1456681f28efbc063131258f5dbb8f61d3df430ed33ade25426b3911b10c273d3447b1f616f79f2d189a62348d94cae9adc9cce9b19b8247faa9c9bf6de7edc82c08680845cdc89be38f726a97fc56903966f6919eb07b742dc22f77c46', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-26 10:17:17.775473+00', '2026-12-26 10:17:17.902384+00'),
	('01a2b1da-d397-7039-9fec-203f25d1e2f0', 'summarise', 'step', 1, 1, 'succeeded', '\x01235ff55728fa8f5922ac6ce8bbeff50944e2414d9ef2f09dcb4d1cf2dfc45b1b99ef675b8e09a5911d5080', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-26 10:17:18.026073+00', '2026-12-26 10:17:18.507196+00'),
	('01a2b1da-d64e-775d-b90b-6b88d58d4811', 'first', 'step', 1, 1, 'succeeded', '\x01235ff557754d6014654ddcc304d87bb2dacb43b717a36302269fd9eef5d81fa0ad3f14cfa1bd4cfc', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-26 10:17:18.907898+00', '2026-12-26 10:17:18.908334+00'),
	('01a2b1da-d64e-775d-b90b-6b88d58d4811', 'go', 'signal', 1, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-26 10:17:18.969426+00', NULL),
	('01a2b1da-d6f6-74d9-9b40-d036cdf55a3f', 'first', 'step', 1, 1, 'succeeded', '\x01235ff55796cec2a30e7b34e70ac9d175f85569b800cd69c458444af256ccee5376a983fb4956f27c', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-26 10:17:19.04365+00', '2026-12-26 10:17:19.043721+00'),
	('01a2b1da-d751-7778-8653-05545ea38086', 'first', 'step', 1, 1, 'succeeded', '\x01235ff5579f575e4ea788b6b9468a7b41804e72e9074b043c7bc29c38a1c27769157a011802ad1abb', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-26 10:17:19.041912+00', '2026-12-26 10:17:19.043721+00'),
	('01a2b1da-d796-718c-94e9-71f26f1f0701', 'first', 'step', 1, 1, 'succeeded', '\x01235ff557dce3917796caaec3088e7d6f35183dde70ce7f736fa064c8d603eb53da0674568ad64e78', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-26 10:17:19.100783+00', '2026-12-26 10:17:19.100829+00'),
	('01a2b1da-d7dc-77ce-8c62-db9ec24e823b', 'first', 'step', 1, 1, 'succeeded', '\x01235ff5573176c78c379e23391b06e39fd5606382bda5d62a7c0c82c77fab8cfee8a42097843acda5', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-26 10:17:19.157594+00', '2026-12-26 10:17:19.157654+00'),
	('01a2b1da-d6f6-74d9-9b40-d036cdf55a3f', 'review', 'approval', 1, NULL, NULL, NULL, false, NULL, NULL, NULL, '01a2b1da-d801-76e0-a2b7-ecd3731ee562', 'default', '\x01235ff557ae891f8abf47e1d578117faef9d9d4272dfbc12923dd727c8bc7852ff65408b50977c5f955eb894f13e5c25007705c48318c3052440af3cf9724304ff5681045b1', NULL, '2026-12-26 10:17:19.140821+00', NULL),
	('01a2b1da-d751-7778-8653-05545ea38086', 'child', 'call', 1, NULL, NULL, NULL, false, 1, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-26 10:17:19.140821+00', NULL),
	('01a2b1da-d831-72b7-aa2c-c90bcff3fa39', 'first', 'step', 1, 1, 'succeeded', '\x01235ff55775d4bf80f3379c2424d6c2ad71f9c56c6ea288ce03d6020719d4f7fb7b0a2346b75397d2', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-26 10:17:19.274342+00', '2026-12-26 10:17:19.278354+00'),
	('01a2b1da-d823-74f1-829e-47d51ca8c3dd', 'first', 'step', 1, 1, 'succeeded', '\x01235ff55701a40f08eebcaa2ccd809936130be34b1d24eb68708a5748bde9f581ec4f460c7cef4afe', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-26 10:17:19.362777+00', '2026-12-26 10:17:19.362835+00'),
	('01a2b1da-d823-74f1-829e-47d51ca8c3dd', 'go', 'signal', 1, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-26 10:17:19.398407+00', NULL),
	('01a2b1da-d831-72b7-aa2c-c90bcff3fa39', 'go', 'signal', 1, NULL, 'abandoned', NULL, true, NULL, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-26 10:17:19.3365+00', '2026-12-26 10:17:19.638681+00');

INSERT INTO godmode.tallies VALUES
	('default', '2026-12-26 10:17:13.747327+00', 0, 0, 0, 1, 67.565, 67.565, 0, 0, 0),
	('default', '2026-12-26 10:17:14.091282+00', 0, 0, 0, 1, 70.785, 70.785, 0, 0, 0),
	('default', '2026-12-26 10:17:15.055874+00', 0, 0, 0, 0, 0, 0, 0, 8, 8000),
	('default', '2026-12-26 10:17:15.572065+00', 0, 0, 0, 1, 200.161, 200.161, 0, 0, 0),
	('default', '2026-12-26 10:17:15.704092+00', 1, 0, 0, 0, 0, 0, 0, 0, 0),
	('default', '2026-12-26 10:17:15.879097+00', 0, 0, 0, 0, 0, 0, 0, 26, 34000),
	('default', '2026-12-26 10:17:16.126984+00', 0, 0, 0, 2, 133.94, 66.97, 0, 0, 0),
	('default', '2026-12-26 10:17:16.426638+00', 1, 0, 0, 0, 0, 0, 0, 0, 0),
	('default', '2026-12-26 10:17:16.655643+00', 0, 1, 0, 0, 0, 0, 0, 0, 0),
	('default', '2026-12-26 10:17:16.773009+00', 0, 0, 0, 1, 117.366, 117.366, 0, 0, 0),
	('default', '2026-12-26 10:17:16.867892+00', 0, 0, 0, 1, 25.111, 25.111, 0, 0, 0),
	('default', '2026-12-26 10:17:16.99418+00', 0, 0, 0, 1, 30.361, 30.361, 0, 0, 0),
	('default', '2026-12-26 10:17:17.050353+00', 1, 0, 0, 0, 0, 0, 0, 0, 0),
	('default', '2026-12-26 10:17:17.386198+00', 0, 0, 0, 1, 35.321, 35.321, 0, 0, 0),
	('default', '2026-12-26 10:17:17.858462+00', 0, 0, 0, 0, 0, 0, 0, 336, 415000),
	('default', '2026-12-26 10:17:17.932923+00', 1, 0, 0, 0, 0, 0, 0, 0, 0),
	('default', '2026-12-26 10:17:18.004791+00', 0, 0, 0, 1, 27.048, 27.048, 0, 0, 0),
	('default', '2026-12-26 10:17:18.093512+00', 0, 0, 0, 0, 0, 0, 0, 528, 631000),
	('default', '2026-12-26 10:17:18.558174+00', 1, 0, 0, 0, 0, 0, 0, 0, 0),
	('default', '2026-12-26 10:17:18.804961+00', 0, 0, 0, 1, 108.049, 108.049, 0, 0, 0),
	('default', '2026-12-26 10:17:18.901514+00', 0, 0, 0, 1, 61.356, 61.356, 0, 0, 0),
	('default', '2026-12-26 10:17:18.968652+00', 0, 0, 0, 1, 21.249, 21.249, 0, 0, 0),
	('default', '2026-12-26 10:17:19.045346+00', 0, 0, 0, 1, 46.552, 46.552, 0, 0, 0),
	('default', '2026-12-26 10:17:19.120684+00', 0, 0, 0, 1, 51.265, 51.265, 0, 0, 0),
	('default', '2026-12-26 10:17:19.220378+00', 0, 0, 0, 1, 63.33800000000001, 63.33800000000001, 0, 0, 0),
	('default', '2026-12-26 10:17:19.247973+00', 0, 1, 0, 0, 0, 0, 0, 0, 0),
	('default', '2026-12-26 10:17:19.303669+00', 0, 0, 0, 1, 162.84799999999998, 162.84799999999998, 0, 0, 0),
	('default', '2026-12-26 10:17:19.638681+00', 0, 0, 1, 0, 0, 0, 0, 0, 0);

INSERT INTO godmode.tasks VALUES
	('01a2b1da-c936-71c1-ac66-e4136387058a', '01a2b1da-c936-71c1-ac66-e4136387058a', NULL, '{}', NULL, NULL, NULL, '{"depth":1,"maxDepth":16,"maxTasks":null,"above":["01a2b1da-c2c1-71bf-9f6d-f23fbef7916a"],"origins":["01a2b1da-c2c1-71bf-9f6d-f23fbef7916a"]}', NULL, '[{"id":"[\"thread\",\"default\",\"listener\",\"channel hoard\"]","kind":"thread","key":"channel hoard","max":1}]', false, 1, 0, 0, 0, 'default', 'listener', 'dynamic', 'on', '', '"listener" listens on hoard.', '{}', 'ada', '00-fda4b84dccdf41eaad2357bdaa7b3901-ac2ade480e3629b4-01', 'succeeded', 0, 1, 1, 0, 0, 3, 1000, 600000, NULL, NULL, 0, NULL, '2026-12-26 10:17:15.281193+00', '2026-12-26 10:17:15.371904+00', NULL, '2026-12-26 10:17:15.572065+00', '2026-12-26 10:17:15.704092+00', NULL, NULL),
	('01a2b1da-cc14-72ae-b957-c22f849c75e7', '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', '{01a2b1da-c2c1-71bf-9f6d-f23fbef7916a}', 'children', 0, NULL, '{"depth":1,"maxDepth":16,"maxTasks":null,"above":["01a2b1da-c2c1-71bf-9f6d-f23fbef7916a"]}', NULL, NULL, false, 1, 0, 0, 0, 'default', 'listener', 'dynamic', 'run', '', NULL, '{}', 'ada', '00-fda4b84dccdf41eaad2357bdaa7b3901-ac2ade480e3629b4-01', 'succeeded', 0, 1, 1, 0, 0, 3, 1000, 600000, NULL, NULL, 0, NULL, '2026-12-26 10:17:16.060014+00', '2026-12-26 10:17:16.060014+00', NULL, '2026-12-26 10:17:16.126984+00', '2026-12-26 10:17:16.426638+00', NULL, NULL),
	('01a2b1da-cc15-73b1-8de1-7e0241da715a', '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', '{01a2b1da-c2c1-71bf-9f6d-f23fbef7916a}', 'children', 1, NULL, '{"depth":1,"maxDepth":16,"maxTasks":null,"above":["01a2b1da-c2c1-71bf-9f6d-f23fbef7916a"]}', NULL, NULL, false, 1, 0, 0, 0, 'default', 'listener', 'dynamic', 'run', '', NULL, '{}', 'ada', '00-fda4b84dccdf41eaad2357bdaa7b3901-ac2ade480e3629b4-01', 'failed', 0, 1, 1, 1, 0, 1, 1000, 600000, NULL, NULL, 0, NULL, '2026-12-26 10:17:16.060014+00', '2026-12-26 10:17:16.060014+00', NULL, '2026-12-26 10:17:16.126984+00', '2026-12-26 10:17:16.655643+00', NULL, NULL),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', NULL, '{}', NULL, NULL, NULL, '{"depth":0,"maxDepth":16,"maxTasks":100000,"above":[],"ceiling":{"nanoUsd":1000000000}}', NULL, NULL, false, 1, 9, 9, 0, 'default', 'hoarder', 'persistent', 'run', '', NULL, '{}', 'ada', '00-fda4b84dccdf41eaad2357bdaa7b3901-ac2ade480e3629b4-01', 'succeeded', 0, 5, 5, 1, 0, 2, 0, 600000, NULL, NULL, 0, NULL, '2026-12-26 10:17:13.679762+00', '2026-12-26 10:17:16.963819+00', NULL, '2026-12-26 10:17:13.747327+00', '2026-12-26 10:17:17.050353+00', '\x01235ff5579cb8fc1949b0131a1894ca22e790d012c05499b1d9daf5458b39c32d24d2e9adc9aced064c6c5bc0bc7bcf69f3bf13700b0858dcfbe0d4ab91a95ea08e2e597f9407a08947a73315a9d7aa9363fb575c6386d3766af5c11669b3016e1a06840fa3bde3227842e55a1a7747d21c', 'Jb5Eoxu2kyKnPxPLACwA6UpMl84osUBi3I7E9YP8xgM'),
	('01a2b1da-d126-70a1-b4af-204269f4b9ab', '01a2b1da-d126-70a1-b4af-204269f4b9ab', NULL, '{}', NULL, NULL, NULL, '{"depth":0,"maxDepth":16,"maxTasks":100000,"above":[],"origins":["room:hoard:default"]}', NULL, NULL, false, 1, 2, 2, 0, 'default', 'gossip', 'persistent', 'run', '', '"gossip" is a persona of the room "hoard".', '{"duty": "speak", "room": "hoard"}', NULL, '00-68379fe4f0414e1486aa6477d0b1b332-86f5a3e4d94ffa1d-01', 'succeeded', 0, 1, 1, 0, 0, 1, 1000, 600000, 180000, NULL, 25, NULL, '2026-12-26 10:17:17.350877+00', '2026-12-26 10:17:17.350877+00', '2026-12-26 10:20:17.350877+00', '2026-12-26 10:17:17.386198+00', '2026-12-26 10:17:17.932923+00', NULL, NULL),
	('01a2b1da-d397-7039-9fec-203f25d1e2f0', '01a2b1da-d397-7039-9fec-203f25d1e2f0', NULL, '{}', NULL, NULL, NULL, '{"depth":0,"maxDepth":16,"maxTasks":100000,"above":[],"origins":["room:hoard:default"]}', NULL, NULL, false, 1, 1, 1, 0, 'default', 'gossip', 'persistent', 'run', '', '"gossip" is a persona of the room "hoard".', '{"duty": "summarise", "room": "hoard"}', NULL, '00-2526d6318adb4a998508ae2a02ef69c3-842143f32f723997-01', 'succeeded', 0, 1, 1, 0, 0, 1, 1000, 600000, 180000, NULL, 27, NULL, '2026-12-26 10:17:17.977743+00', '2026-12-26 10:17:17.977743+00', '2026-12-26 10:20:17.977743+00', '2026-12-26 10:17:18.004791+00', '2026-12-26 10:17:18.558174+00', NULL, NULL),
	('01a2b1da-d682-76ae-b063-0d508d0574a4', '01a2b1da-d682-76ae-b063-0d508d0574a4', NULL, '{}', NULL, NULL, NULL, NULL, NULL, '[{"id":"[\"thread\",\"default\",\"waiter\",\"one\"]","kind":"thread","key":"one","max":1}]', true, 0, 0, 0, 0, 'default', 'waiter', 'persistent', 'run', '', NULL, '{}', NULL, '00-04631241d5a142dda7cae6cfb0864aba-9ddba928fbde3b7a-01', 'queued', 0, 0, 1, 0, 0, 3, 1000, 600000, NULL, NULL, 0, NULL, '2026-12-26 10:17:18.723904+00', '2026-12-26 10:17:18.723904+00', NULL, NULL, NULL, NULL, NULL),
	('01a2b1da-d6f6-74d9-9b40-d036cdf55a3f', '01a2b1da-d6f6-74d9-9b40-d036cdf55a3f', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, false, 1, 1, 1, 1, 'default', 'waiter', 'persistent', 'run', '', NULL, '{}', NULL, '00-6e6f8d82496c444ab652b8c3de5d251e-893e22a3bf48fdfe-01', 'waiting', 0, 1, 1, 0, 0, 3, 1000, 600000, NULL, NULL, 3, NULL, '2026-12-26 10:17:18.840158+00', '2026-12-26 10:17:18.840158+00', NULL, '2026-12-26 10:17:18.901514+00', NULL, NULL, NULL),
	('01a2b1da-d64e-775d-b90b-6b88d58d4811', '01a2b1da-d64e-775d-b90b-6b88d58d4811', NULL, '{}', NULL, NULL, NULL, NULL, NULL, '[{"id":"[\"thread\",\"default\",\"waiter\",\"one\"]","kind":"thread","key":"one","max":1}]', false, 1, 1, 1, 1, 'default', 'waiter', 'persistent', 'run', '', NULL, '{}', NULL, '00-74dc5b108445478080a0e6523fe92979-b3c5be0697aa56cd-01', 'waiting', 0, 1, 1, 0, 0, 3, 1000, 600000, NULL, NULL, 1, NULL, '2026-12-26 10:17:18.670651+00', '2026-12-26 10:17:18.696912+00', NULL, '2026-12-26 10:17:18.804961+00', NULL, NULL, NULL),
	('01a2b1da-d796-718c-94e9-71f26f1f0701', '01a2b1da-d796-718c-94e9-71f26f1f0701', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, false, 0, 1, 0, 0, 'default', 'waiter', 'persistent', 'run', '', NULL, '{}', NULL, '00-7fcd110c222b42dc8632defc21c53cb1-9f4014edea270b36-01', 'running', 0, 1, 1, 0, 0, 3, 1000, 600000, NULL, '01a2b1da-c05e-7238-bae7-960102569554', 8, NULL, '2026-12-26 10:17:18.998794+00', '2026-12-26 10:17:18.998794+00', NULL, '2026-12-26 10:17:19.045346+00', NULL, NULL, NULL),
	('01a2b1da-d751-7778-8653-05545ea38086', '01a2b1da-d751-7778-8653-05545ea38086', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, false, 1, 1, 1, 1, 'default', 'waiter', 'persistent', 'run', '', NULL, '{}', NULL, '00-6b29e08d20bd48c3aa92e1ea697846dc-b85be49951c2ab25-01', 'waiting', 0, 1, 1, 0, 0, 3, 1000, 600000, NULL, NULL, 5, NULL, '2026-12-26 10:17:18.947403+00', '2026-12-26 10:17:18.947403+00', NULL, '2026-12-26 10:17:18.968652+00', NULL, NULL, NULL),
	('01a2b1da-d831-72b7-aa2c-c90bcff3fa39', '01a2b1da-d831-72b7-aa2c-c90bcff3fa39', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, false, 1, 1, 1, 0, 'default', 'waiter', 'persistent', 'run', '', NULL, '{}', NULL, '00-cb76254df53a4d9ca62e48e377d60401-843db60bc441bf2b-01', 'cancelled', 0, 1, 1, 0, 0, 3, 1000, 600000, NULL, NULL, 13, NULL, '2026-12-26 10:17:19.15704+00', '2026-12-26 10:17:19.15704+00', NULL, '2026-12-26 10:17:19.220378+00', '2026-12-26 10:17:19.638681+00', NULL, NULL),
	('01a2b1da-d7dc-77ce-8c62-db9ec24e823b', '01a2b1da-d7dc-77ce-8c62-db9ec24e823b', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, false, 1, 1, 1, 0, 'default', 'waiter', 'persistent', 'run', '', NULL, '{}', NULL, '00-528c3c1ba93a4e44a656f3dde8ed1278-aa66f200e8ae23c4-01', 'failed', 0, 1, 1, 1, 0, 1, 1000, 600000, NULL, NULL, 11, NULL, '2026-12-26 10:17:19.069419+00', '2026-12-26 10:17:19.069419+00', NULL, '2026-12-26 10:17:19.120684+00', '2026-12-26 10:17:19.247973+00', NULL, NULL),
	('01a2b1da-d823-74f1-829e-47d51ca8c3dd', '01a2b1da-d751-7778-8653-05545ea38086', '01a2b1da-d751-7778-8653-05545ea38086', '{01a2b1da-d751-7778-8653-05545ea38086}', 'child', 0, NULL, '{"depth":1,"maxDepth":16,"maxTasks":null,"above":["01a2b1da-d751-7778-8653-05545ea38086"]}', NULL, NULL, false, 1, 1, 1, 1, 'default', 'waiter', 'persistent', 'run', '', NULL, '{}', NULL, '00-6b29e08d20bd48c3aa92e1ea697846dc-b85be49951c2ab25-01', 'waiting', 0, 1, 1, 0, 0, 3, 1000, 600000, NULL, NULL, 16, NULL, '2026-12-26 10:17:19.140821+00', '2026-12-26 10:17:19.140821+00', NULL, '2026-12-26 10:17:19.303669+00', NULL, NULL, NULL),
	('01a2b1da-db6e-73f6-8d41-795b5d616b3d', '01a2b1da-db6e-73f6-8d41-795b5d616b3d', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, false, 0, 0, 0, 0, 'default', 'waiter', 'persistent', 'run', '', NULL, '{"kept": "yes"}', NULL, '00-17e759834b94441e9b00bac7373bf62c-b2cbd23d458e0c17-01', 'queued', 0, 0, 1, 0, 0, 3, 1000, 600000, NULL, NULL, 0, NULL, '2026-12-26 10:17:19.984346+00', '2026-12-26 10:17:19.984346+00', NULL, NULL, NULL, NULL, NULL);

INSERT INTO godmode.trees VALUES
	('01a2b1da-c936-71c1-ac66-e4136387058a', 3),
	('01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', 36),
	('01a2b1da-d126-70a1-b4af-204269f4b9ab', 5),
	('01a2b1da-d397-7039-9fec-203f25d1e2f0', 4),
	('01a2b1da-d682-76ae-b063-0d508d0574a4', 1),
	('01a2b1da-d64e-775d-b90b-6b88d58d4811', 4),
	('01a2b1da-d796-718c-94e9-71f26f1f0701', 3),
	('01a2b1da-d7dc-77ce-8c62-db9ec24e823b', 4),
	('01a2b1da-d6f6-74d9-9b40-d036cdf55a3f', 4),
	('01a2b1da-d751-7778-8653-05545ea38086', 8),
	('01a2b1da-d831-72b7-aa2c-c90bcff3fa39', 5),
	('01a2b1da-db6e-73f6-8d41-795b5d616b3d', 1);

INSERT INTO godmode.usage VALUES
	('default', '2026-12-26', 'hoarder', 'local/test-embedding', 1, 8, 0, 8000),
	('default', '2026-12-26', 'hoarder', 'local/test-default', 1, 18, 8, 34000),
	('default', '2026-12-26', 'gossip', 'local/test-default', 2, 682, 182, 1046000);

INSERT INTO godmode.webhook_deliveries OVERRIDING SYSTEM VALUE VALUES
	('90bd667e-b3ce-403b-8195-6aa38620f99f', 1, 'default', 'hoard', 'hoard', 'task.succeeded', '01a2b1da-c936-71c1-ac66-e4136387058a', '01a2b1da-c936-71c1-ac66-e4136387058a', '{"seq" : 3, "attempt" : 1, "spent" : null}', 'delivered', 1, 0, 200, NULL, '2026-12-26 10:17:15.704092+00', '2026-12-26 10:17:15.704092+00', '2026-12-26 10:17:15.953164+00', NULL),
	('9211804f-f8c0-4f48-807e-fe69370bb552', 2, 'default', 'hoard', 'hoard', 'approval.requested', '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', '{"approvalId" : "01a2b1da-cf57-7691-be85-d7045e20b38a", "name" : "approval", "expiresAt" : null}', 'delivered', 1, 0, 200, NULL, '2026-12-26 10:17:16.888164+00', '2026-12-26 10:17:16.888164+00', '2026-12-26 10:17:17.035811+00', NULL),
	('0ef0cec8-cb98-4125-8912-81771cccc951', 3, 'default', '', '@Jb5Eoxu2kyKnPxPLACwA6UpMl84osUBi3I7E9YP8xgM', 'approval.requested', '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', '{"approvalId" : "01a2b1da-cf57-7691-be85-d7045e20b38a", "name" : "approval", "expiresAt" : null}', 'delivered', 1, 0, 200, NULL, '2026-12-26 10:17:16.888164+00', '2026-12-26 10:17:16.888164+00', '2026-12-26 10:17:17.021725+00', NULL),
	('91789a4f-4650-49ab-ba00-7252e09eaccc', 5, 'default', '', '@Jb5Eoxu2kyKnPxPLACwA6UpMl84osUBi3I7E9YP8xgM', 'task.succeeded', '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', '{"seq" : 36, "attempt" : 5, "spent" : {"id":"01a2b1da-c2c1-71bf-9f6d-f23fbef7916a","maxNanoUsd":1000000000,"maxTokens":null,"onExhausted":"pause","inputTokens":26,"outputTokens":8,"nanoUsd":42000,"reservedTokens":0,"reservedNanoUsd":0,"resetsAt":null}}', 'delivered', 1, 0, 200, NULL, '2026-12-26 10:17:17.050353+00', '2026-12-26 10:17:17.050353+00', '2026-12-26 10:17:17.170662+00', NULL),
	('dcf3ebd3-decf-4858-a10a-4e60775f6d24', 4, 'default', 'hoard', 'hoard', 'task.succeeded', '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', '01a2b1da-c2c1-71bf-9f6d-f23fbef7916a', '{"seq" : 36, "attempt" : 5, "spent" : {"id":"01a2b1da-c2c1-71bf-9f6d-f23fbef7916a","maxNanoUsd":1000000000,"maxTokens":null,"onExhausted":"pause","inputTokens":26,"outputTokens":8,"nanoUsd":42000,"reservedTokens":0,"reservedNanoUsd":0,"resetsAt":null}}', 'delivered', 1, 0, 200, NULL, '2026-12-26 10:17:17.050353+00', '2026-12-26 10:17:17.050353+00', '2026-12-26 10:17:17.177023+00', NULL),
	('ffd599b2-158c-44b7-9af1-adade3e6582a', 6, 'default', 'hoard', 'hoard', 'task.succeeded', '01a2b1da-d126-70a1-b4af-204269f4b9ab', '01a2b1da-d126-70a1-b4af-204269f4b9ab', '{"seq" : 5, "attempt" : 1, "spent" : {"id":"01a2b1da-d126-70a1-b4af-204269f4b9ab","maxNanoUsd":null,"maxTokens":null,"onExhausted":"pause","inputTokens":257,"outputTokens":79,"nanoUsd":415000,"reservedTokens":0,"reservedNanoUsd":0,"resetsAt":null}}', 'delivered', 1, 0, 200, NULL, '2026-12-26 10:17:17.932923+00', '2026-12-26 10:17:17.932923+00', '2026-12-26 10:17:18.015879+00', NULL),
	('7554a90a-242b-4599-abd0-c28f61a2f793', 7, 'default', 'hoard', 'hoard', 'task.succeeded', '01a2b1da-d397-7039-9fec-203f25d1e2f0', '01a2b1da-d397-7039-9fec-203f25d1e2f0', '{"seq" : 4, "attempt" : 1, "spent" : {"id":"01a2b1da-d397-7039-9fec-203f25d1e2f0","maxNanoUsd":null,"maxTokens":null,"onExhausted":"pause","inputTokens":425,"outputTokens":103,"nanoUsd":631000,"reservedTokens":0,"reservedNanoUsd":0,"resetsAt":null}}', 'delivered', 1, 0, 200, NULL, '2026-12-26 10:17:18.558174+00', '2026-12-26 10:17:18.558174+00', '2026-12-26 10:17:18.84933+00', NULL),
	('e00126ed-794a-4011-bd69-306bcd760bb0', 8, 'default', 'hoard', 'hoard', 'approval.requested', '01a2b1da-d6f6-74d9-9b40-d036cdf55a3f', '01a2b1da-d6f6-74d9-9b40-d036cdf55a3f', '{"approvalId" : "01a2b1da-d801-76e0-a2b7-ecd3731ee562", "name" : "review", "expiresAt" : null}', 'delivered', 1, 0, 200, NULL, '2026-12-26 10:17:19.140821+00', '2026-12-26 10:17:19.140821+00', '2026-12-26 10:17:19.292609+00', NULL);

INSERT INTO godmode.webhooks VALUES
	('default', 'hoard', '{task.succeeded,approval.requested}', '\x01235ff557fe8aa10d8ca6251d5e745e166df28d051b9df52e989a42f87acacb4bbaffb1dd2cd0a98cce51669b885f993b332600d7f4b61e0e067abcce7309beaccb0f3cc1433708a46bddc5dee95e107f283d6b0426635824c4caa18c11b431efaed0b6d9cd1d70876968f37b11854e6ca7abb8c42b779e15f06ba82f7832a2fd3c3869c7883ee9f2917fa3d073433dba1c481bf867b6f5fbd566bee845f95436cb4dffa0bbe4ddc5e52a3b2876010bf300855de9d18fed801b', false),
	('default', '', '{}', '\x01235ff557ee66889065195703c904517309412fc5cce9a4c8800a632ab28d0163d97c9229c80bec1c1b9a0827ad1da0e200acb73b653ed580b8a1496e771756cb9417daf01ed0b98163a74ca2d425d5b87789439c824c2ed68803a7298041cc2571554c021c36009d', false);

INSERT INTO godmode.workers VALUES
	('01a2b1da-c05e-7238-bae7-960102569554', 'host:17148', 17148, 'online', '00000000-0000-7000-8000-000000000000', '940acfee-bb88-4f80-9019-9c139794361f', '[{"health":"healthy","detail":null,"restarts":0,"name":"waiter","meanMs":104.6117753414399,"version":1,"mode":"persistent","slots":10,"overflow":0}]', '2026-12-26 10:17:13.445082+00', '2026-12-26 10:17:19.48674+00'),
	('01a2b1da-b856-76fe-94da-aa333d1e23e0', 'host:17081', 17081, 'online', '00000000-0000-7000-8000-000000000000', 'f9701f5f-5758-4a7b-930b-54bf1dec4933', '[{"health":"healthy","detail":null,"restarts":0,"name":"hoarder","meanMs":218.7398738719998,"version":1,"mode":"persistent","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"isolation":"namespaces","name":"listener","meanMs":200.8122802000002,"version":1,"mode":"dynamic","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"name":"gossip","meanMs":526.9637863999993,"version":1,"mode":"persistent","slots":10,"overflow":0}]', '2026-12-26 10:17:11.601655+00', '2026-12-26 10:17:19.680915+00');

SELECT pg_catalog.setval('godmode.budget_checks_id_seq', 2, true);

SELECT pg_catalog.setval('godmode.gate_checks_id_seq', 4, true);

SELECT pg_catalog.setval('godmode.gate_entries_id_seq', 3, true);

SELECT pg_catalog.setval('godmode.memory_shelves_id_seq', 1, true);

SELECT pg_catalog.setval('godmode.migrations_id_seq', 1, true);

SELECT pg_catalog.setval('godmode.webhook_deliveries_seq_seq', 8, true);

ALTER TABLE ONLY godmode.migrations
    ADD CONSTRAINT "PK_8c82d7f526340ab734260ea46be" PRIMARY KEY (id);

ALTER TABLE ONLY godmode.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);

ALTER TABLE ONLY godmode.activity
    ADD CONSTRAINT activity_pkey PRIMARY KEY (tenant, at);

ALTER TABLE ONLY godmode.agents
    ADD CONSTRAINT agents_pkey PRIMARY KEY (name);

ALTER TABLE ONLY godmode.artifacts
    ADD CONSTRAINT artifacts_pkey PRIMARY KEY (task_id, name);

ALTER TABLE ONLY godmode.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (task_id, attempt);

ALTER TABLE ONLY godmode.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);

ALTER TABLE ONLY godmode.board
    ADD CONSTRAINT board_pkey PRIMARY KEY (tenant, key);

ALTER TABLE ONLY godmode.budget_checks
    ADD CONSTRAINT budget_checks_pkey PRIMARY KEY (id);

ALTER TABLE ONLY godmode.budgets
    ADD CONSTRAINT budgets_pkey PRIMARY KEY (id);

ALTER TABLE ONLY godmode.channel_messages
    ADD CONSTRAINT channel_messages_pkey PRIMARY KEY (tenant, channel, seq);

ALTER TABLE ONLY godmode.channels
    ADD CONSTRAINT channels_pkey PRIMARY KEY (tenant, name);

ALTER TABLE ONLY godmode.chunks
    ADD CONSTRAINT chunks_pkey PRIMARY KEY (blob_id, index);

ALTER TABLE ONLY godmode.claims
    ADD CONSTRAINT claims_pkey PRIMARY KEY (tenant, key);

ALTER TABLE ONLY godmode.doomed_trees
    ADD CONSTRAINT doomed_trees_pkey PRIMARY KEY (root_id);

ALTER TABLE ONLY godmode.edges
    ADD CONSTRAINT edges_pkey PRIMARY KEY (task_id, after_id);

ALTER TABLE ONLY godmode.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (root_id, seq);

ALTER TABLE ONLY godmode.gate_checks
    ADD CONSTRAINT gate_checks_pkey PRIMARY KEY (id);

ALTER TABLE ONLY godmode.gate_entries
    ADD CONSTRAINT gate_entries_pkey PRIMARY KEY (id);

ALTER TABLE ONLY godmode.holds
    ADD CONSTRAINT holds_pkey PRIMARY KEY (task_id);

ALTER TABLE ONLY godmode.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (tenant, key);

ALTER TABLE ONLY godmode.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (id);

ALTER TABLE ONLY godmode.job_versions
    ADD CONSTRAINT job_versions_pkey PRIMARY KEY (agent, version);

ALTER TABLE ONLY godmode.keyring
    ADD CONSTRAINT keyring_pkey PRIMARY KEY (id);

ALTER TABLE ONLY godmode.keys
    ADD CONSTRAINT keys_hash_key UNIQUE (hash);

ALTER TABLE ONLY godmode.keys
    ADD CONSTRAINT keys_pkey PRIMARY KEY (id);

ALTER TABLE ONLY godmode.launches
    ADD CONSTRAINT launches_name_key UNIQUE (name);

ALTER TABLE ONLY godmode.launches
    ADD CONSTRAINT launches_pkey PRIMARY KEY (id);

ALTER TABLE ONLY godmode.loose_blobs
    ADD CONSTRAINT loose_blobs_pkey PRIMARY KEY (id);

ALTER TABLE ONLY godmode.memories
    ADD CONSTRAINT memories_id_shelf_key UNIQUE (id, shelf);

ALTER TABLE ONLY godmode.memories
    ADD CONSTRAINT memories_pkey PRIMARY KEY (shelf, seq);

ALTER TABLE ONLY godmode.memory_consolidations
    ADD CONSTRAINT memory_consolidations_id_key UNIQUE (id);

ALTER TABLE ONLY godmode.memory_consolidations
    ADD CONSTRAINT memory_consolidations_pkey PRIMARY KEY (shelf, thread, subject);

ALTER TABLE ONLY godmode.memory_erasures
    ADD CONSTRAINT memory_erasures_pkey PRIMARY KEY (digest);

ALTER TABLE ONLY godmode.memory_postings
    ADD CONSTRAINT memory_postings_pkey PRIMARY KEY (shelf, term, block);

ALTER TABLE ONLY godmode.memory_shelves
    ADD CONSTRAINT memory_shelves_pkey PRIMARY KEY (id);

ALTER TABLE ONLY godmode.memory_shelves
    ADD CONSTRAINT memory_shelves_tenant_agent_key UNIQUE (tenant, agent);

ALTER TABLE ONLY godmode.memory_vectors
    ADD CONSTRAINT memory_vectors_pkey PRIMARY KEY (shelf, seq);

ALTER TABLE ONLY godmode.payloads
    ADD CONSTRAINT payloads_pkey PRIMARY KEY (task_id, kind);

ALTER TABLE ONLY godmode.present_agents
    ADD CONSTRAINT present_agents_pkey PRIMARY KEY (name);

ALTER TABLE ONLY godmode.provider_turns
    ADD CONSTRAINT provider_turns_pkey PRIMARY KEY (provider, replica);

ALTER TABLE ONLY godmode.providers
    ADD CONSTRAINT providers_pkey PRIMARY KEY (name);

ALTER TABLE ONLY godmode.replicas
    ADD CONSTRAINT replicas_pkey PRIMARY KEY (id);

ALTER TABLE ONLY godmode.reservations
    ADD CONSTRAINT reservations_pkey PRIMARY KEY (id);

ALTER TABLE ONLY godmode.room_presence
    ADD CONSTRAINT room_presence_pkey PRIMARY KEY (room_id, replica);

ALTER TABLE ONLY godmode.rooms
    ADD CONSTRAINT rooms_pkey PRIMARY KEY (id);

ALTER TABLE ONLY godmode.rooms
    ADD CONSTRAINT rooms_tenant_name_key UNIQUE (tenant, name);

ALTER TABLE ONLY godmode.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (tenant, name);

ALTER TABLE ONLY godmode.signals
    ADD CONSTRAINT signals_pkey PRIMARY KEY (task_id, name);

ALTER TABLE ONLY godmode.steps
    ADD CONSTRAINT steps_pkey PRIMARY KEY (task_id, name);

ALTER TABLE ONLY godmode.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);

ALTER TABLE ONLY godmode.throttles
    ADD CONSTRAINT throttles_pkey PRIMARY KEY (model);

ALTER TABLE ONLY godmode.trees
    ADD CONSTRAINT trees_pkey PRIMARY KEY (root_id);

ALTER TABLE ONLY godmode.usage
    ADD CONSTRAINT usage_pkey PRIMARY KEY (tenant, day, agent, model);

ALTER TABLE ONLY godmode.webhook_deliveries
    ADD CONSTRAINT webhook_deliveries_pkey PRIMARY KEY (id);

ALTER TABLE ONLY godmode.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (tenant, name);

ALTER TABLE ONLY godmode.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);

CREATE INDEX activity_age ON godmode.activity USING btree (at);

CREATE INDEX artifacts_blob ON godmode.artifacts USING btree (blob_id);

CREATE INDEX audit_tenant ON godmode.audit USING btree (tenant, id);

CREATE INDEX budget_checks_due ON godmode.budget_checks USING btree (due_at);

CREATE INDEX channel_messages_age ON godmode.channel_messages USING btree (created_at);

CREATE UNIQUE INDEX channel_messages_key ON godmode.channel_messages USING btree (tenant, idempotency_key) WHERE (idempotency_key IS NOT NULL);

CREATE INDEX channel_messages_subject ON godmode.channel_messages USING btree (tenant, subject, channel, seq) WHERE (subject IS NOT NULL);

CREATE INDEX claims_task ON godmode.claims USING btree (task_id);

CREATE INDEX edges_after ON godmode.edges USING btree (after_id);

CREATE INDEX gate_checks_due ON godmode.gate_checks USING btree (due_at);

CREATE INDEX gate_entries_held ON godmode.gate_entries USING btree (gate, expires_at) WHERE held;

CREATE INDEX gate_entries_line ON godmode.gate_entries USING btree (gate, rank, due_at, id) WHERE ((NOT held) AND (due_at IS NOT NULL));

CREATE UNIQUE INDEX gate_entries_task ON godmode.gate_entries USING btree (task_id, gate) WHERE (expires_at IS NULL);

CREATE INDEX idempotency_keys_task ON godmode.idempotency_keys USING btree (task_id);

CREATE INDEX keys_expiry ON godmode.keys USING btree (expires_at) WHERE (expires_at IS NOT NULL);

CREATE INDEX keys_tenant ON godmode.keys USING btree (tenant, id);

CREATE INDEX memories_age ON godmode.memories USING btree (created_at) WHERE ((kind <> 'document'::text) OR (subject IS NOT NULL));

CREATE INDEX memories_derived ON godmode.memories USING btree (shelf) WHERE (made_from <> '{}'::uuid[]);

CREATE UNIQUE INDEX memories_digest ON godmode.memories USING btree (digest) WHERE (digest IS NOT NULL);

CREATE INDEX memories_embedded ON godmode.memories USING btree (embedded_by, embed_at);

CREATE INDEX memories_pending ON godmode.memories USING btree (shelf, COALESCE(thread, ''::text), COALESCE(subject, ''::text), seq) WHERE pending;

CREATE INDEX memories_source ON godmode.memories USING btree (source, shelf, seq) WHERE (source IS NOT NULL);

CREATE INDEX memories_subject ON godmode.memories USING btree (subject, shelf, seq) WHERE (subject IS NOT NULL);

CREATE INDEX memories_task ON godmode.memories USING btree (task_id) WHERE ((task_id IS NOT NULL) AND (kind = 'message'::text));

CREATE INDEX memories_thread ON godmode.memories USING btree (thread, shelf, kind, seq) WHERE (thread IS NOT NULL);

CREATE INDEX memory_consolidations_due ON godmode.memory_consolidations USING btree (due_at);

CREATE INDEX memory_vectors_stamp ON godmode.memory_vectors USING btree (shelf, stamp);

CREATE INDEX reservations_expiry ON godmode.reservations USING btree (expires_at);

CREATE INDEX schedules_due ON godmode.schedules USING btree (next_at);

CREATE UNIQUE INDEX steps_approvals ON godmode.steps USING btree (approval_id) WHERE (approval_id IS NOT NULL);

CREATE INDEX steps_budgets ON godmode.steps USING btree (((shortfall ->> 'budget'::text)), finished_at, started_at) WHERE (shortfall IS NOT NULL);

CREATE INDEX steps_pending_approvals ON godmode.steps USING btree (tenant, approval_id) WHERE ((approval_id IS NOT NULL) AND (finished_at IS NULL));

CREATE INDEX steps_timers ON godmode.steps USING btree (wake_at) WHERE ((wake_at IS NOT NULL) AND (finished_at IS NULL));

CREATE UNIQUE INDEX tasks_children ON godmode.tasks USING btree (parent_id, step, step_index) WHERE (parent_id IS NOT NULL);

CREATE INDEX tasks_deadline ON godmode.tasks USING btree (deadline_at) WHERE ((deadline_at IS NOT NULL) AND (finished_at IS NULL));

CREATE INDEX tasks_descendants ON godmode.tasks USING btree (root_id, id) WHERE (parent_id IS NOT NULL);

CREATE INDEX tasks_forks ON godmode.tasks USING btree (id) WHERE ((fork IS NOT NULL) AND (finished_at IS NULL));

CREATE INDEX tasks_heirs ON godmode.tasks USING btree (((budget #>> '{origins,0}'::text[]))) WHERE (((budget #>> '{origins,0}'::text[]) IS NOT NULL) AND (finished_at IS NULL));

CREATE INDEX tasks_labels ON godmode.tasks USING gin (labels jsonb_path_ops) WHERE (labels <> '{}'::jsonb);

CREATE INDEX tasks_listed ON godmode.tasks USING btree (tenant, agent, state, ((parent_id IS NULL)), id) INCLUDE (parent_id) WHERE (attempt >= 0);

CREATE INDEX tasks_queued ON godmode.tasks USING btree (gated, tenant, agent, version, cluster, priority, run_at, id) WHERE (state = 'queued'::godmode.task_state);

CREATE INDEX tasks_running ON godmode.tasks USING btree (worker_id) WHERE (state = 'running'::godmode.task_state);

CREATE INDEX tasks_subject ON godmode.tasks USING btree (tenant, subject, id) WHERE (subject IS NOT NULL);

CREATE INDEX webhook_deliveries_age ON godmode.webhook_deliveries USING btree (queued_at);

CREATE INDEX webhook_deliveries_due ON godmode.webhook_deliveries USING btree (tenant, receiver, due_at) WHERE (due_at IS NOT NULL);

CREATE INDEX webhook_deliveries_root ON godmode.webhook_deliveries USING btree (root_id) WHERE (root_id IS NOT NULL);

CREATE INDEX webhook_deliveries_tenant ON godmode.webhook_deliveries USING btree (tenant, seq);

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON godmode.audit FOR EACH STATEMENT EXECUTE FUNCTION godmode.refuse_change();

CREATE TRIGGER deliver AFTER UPDATE OF exhausted ON godmode.accounts FOR EACH ROW WHEN ((new.exhausted AND (NOT old.exhausted))) EXECUTE FUNCTION godmode.deliver_exhaustion();

CREATE TRIGGER deliver AFTER INSERT ON godmode.events FOR EACH ROW WHEN (((new.task_id = new.root_id) AND (new.type = ANY ('{succeeded,failed,cancelled}'::text[])))) EXECUTE FUNCTION godmode.deliver_ending();

CREATE TRIGGER deliver AFTER INSERT OR DELETE ON godmode.present_agents FOR EACH ROW EXECUTE FUNCTION godmode.deliver_presence();

CREATE TRIGGER deliver AFTER INSERT ON godmode.steps FOR EACH ROW WHEN ((new.approval_id IS NOT NULL)) EXECUTE FUNCTION godmode.deliver_approval();

ALTER TABLE ONLY godmode.job_versions
    ADD CONSTRAINT job_versions_agent_fkey FOREIGN KEY (agent) REFERENCES godmode.agents(name) ON DELETE CASCADE;

ALTER TABLE ONLY godmode.memory_vectors
    ADD CONSTRAINT memory_vectors_shelf_seq_fkey FOREIGN KEY (shelf, seq) REFERENCES godmode.memories(shelf, seq) ON DELETE CASCADE;

