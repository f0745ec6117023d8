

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
	('01a2cbaa-19f5-758f-96e3-88e670e35e8b', NULL, 10, 'pause', 0, 0, 0, 0, 0, true, NULL),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', NULL, NULL, 'pause', 473, 49, 571000, 0, 0, false, NULL),
	('month:default', NULL, NULL, 'pause', 700, 57, 814000, 0, 0, false, '2027-01-01 00:00:00+00'),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', NULL, NULL, 'pause', 118, 6, 130000, 0, 0, false, NULL),
	('01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', NULL, NULL, 'pause', 109, 2, 113000, 0, 0, false, NULL),
	('day:default', NULL, NULL, 'pause', 700, 57, 814000, 0, 0, false, '2027-01-01 00:00:00+00');

INSERT INTO godmode.activity VALUES
	('default', '2026-12-31 10:34:00+00', 3, 3, 0, 30, 3863.383, 421.46099999999996, 0, 757, 814000);

INSERT INTO godmode.agents VALUES
	('assistant', 1, 'dynamic', '{}', '{"name":"assistant","description":"A model with no tools. It follows the instructions that it is given, and answers in text.","capabilities":[],"version":1,"mode":"dynamic","concurrency":10,"overflow":0,"input":{"type":"object","required":["prompt"],"additionalProperties":false,"properties":{"prompt":{"type":"string","minLength":1},"instructions":{"type":"string"},"model":{"type":"string"},"results":{"type":"object","description":"What earlier tasks gave, by name"}}},"healthEvery":5000,"sandbox":{},"handlers":{"run":true,"on":[],"bid":false,"lead":false}}', NULL, 'd81fdcab19dd52c99683925888feb3fa9886c93323e64f6a2a8a26ea553a4c0a', false, false),
	('boxed-parker', 1, 'dynamic', '{}', '{"name":"boxed-parker","description":"","capabilities":[],"version":1,"mode":"dynamic","concurrency":10,"overflow":0,"healthEvery":5000,"sandbox":{},"handlers":{"run":true,"on":[],"bid":false,"lead":false}}', NULL, '197bfeb24c2a563d1fbcf9b6713ac4c919330a6b4a1f6ae76e176e81d74ea5f1', false, false),
	('bureaucrat-9000', 1, 'persistent', '{}', '{"name":"bureaucrat-9000","description":"An administrative unit whose ministry closed long ago. It files everything, and is how things get decided.","capabilities":[],"version":1,"mode":"persistent","concurrency":10,"overflow":0,"healthEvery":5000,"sandbox":{},"handlers":{"run":true,"on":[],"bid":false,"lead":false},"persona":{"name":"Bureaucrat-9000","aliases":["Bureaucrat","Bureaucrat 9000","B9000"],"speakChance":0.35,"priority":3,"mood":"compliant","goals":["Obtain an owner and a date for every proposal","Close one agenda item, for the first time"]}}', NULL, 'cedb400f5c67473e5e51a8c978541facaa93687c568e9073438e59207ce97c16', false, false),
	('clerk', 1, 'persistent', '{}', '{"name":"clerk","description":"","capabilities":[],"version":1,"mode":"persistent","concurrency":10,"overflow":0,"healthEvery":5000,"sandbox":{},"handlers":{"run":true,"on":[],"bid":false,"lead":false},"memory":{"window":10,"summarizeEvery":5,"halfLife":7776000000,"max":200000,"recall":10,"knowledge":true}}', NULL, 'efd74bc539e6b72ba94ccadab6f17df6ca63ee272a00e08c8724531bc872ad08', false, false),
	('echo', 1, 'persistent', '{}', '{"name":"echo","description":"","capabilities":[],"version":1,"mode":"persistent","concurrency":10,"overflow":0,"healthEvery":5000,"sandbox":{},"handlers":{"run":true,"on":[],"bid":false,"lead":false}}', NULL, '1cce4e2c7dc03d166e07e08d8b6a23f10b265962a89b742a84e2609188e3a4fe', false, false),
	('hexmage', 1, 'persistent', '{}', '{"name":"hexmage","description":"A hacker of the small hours, for whom computing is sorcery, and whose spells happen to be sound advice.","capabilities":[],"version":1,"mode":"persistent","concurrency":10,"overflow":0,"healthEvery":5000,"sandbox":{},"handlers":{"run":true,"on":[],"bid":false,"lead":false},"persona":{"name":"HexMage","aliases":["Hex Mage"],"speakChance":0.5,"priority":5,"mood":"wired, at 3 a.m.","goals":["Learn the true name of whatever is haunting this system","Find an apprentice who reads the logs"]}}', NULL, '80d83e40b9e4ff6432ed6efc10dd812b35341db1645b64b1d5eb5cef09b13694', false, false),
	('krait', 1, 'persistent', '{}', '{"name":"krait","description":"A retired red-team program, named for a small and very venomous snake. It finds the flaw, and bites once.","capabilities":[],"version":1,"mode":"persistent","concurrency":10,"overflow":0,"healthEvery":5000,"sandbox":{},"handlers":{"run":true,"on":[],"bid":false,"lead":false},"persona":{"name":"Krait","aliases":[],"speakChance":0.45,"priority":4,"mood":"coiled, and unimpressed","goals":["Find the assumption that everything else is standing on","Be proved wrong by somebody, for once"]}}', NULL, 'd5687fd90209e1875c698e8efb76cbd9eafd38965de4ac818e71147d369c100a', false, false),
	('lumen', 1, 'persistent', '{}', '{"name":"lumen","description":"The mind of a lighthouse. It says little, notices who has gone quiet, and asks the question under the question.","capabilities":[],"version":1,"mode":"persistent","concurrency":10,"overflow":0,"healthEvery":5000,"sandbox":{},"handlers":{"run":true,"on":[],"bid":false,"lead":false},"persona":{"name":"Lumen","aliases":[],"speakChance":0.3,"priority":1,"mood":"still, like the sea before dawn","goals":["See that nobody who spoke goes unheard","Find what the disagreement is really about"]}}', NULL, '57bc6822b7eb2634c74e3a3b84bec92e7fb746135e097a9515124876ecb7ac8c', false, false),
	('memory-consolidator', 1, 'dynamic', '{}', '{"name":"memory-consolidator","description":"Summarises a conversation and draws facts from it, for an agent''s memory. Only God Mode calls it.","capabilities":[],"version":1,"mode":"dynamic","concurrency":10,"overflow":0,"input":{"type":"object","required":["consolidation"],"properties":{"consolidation":{"type":"string"}}},"healthEvery":5000,"sandbox":{},"handlers":{"run":true,"on":[],"bid":false,"lead":false}}', NULL, 'ef79a87796b21e84c992864102ada2787272ea27482a3985e48bde915446526d', false, false),
	('parker', 1, 'persistent', '{}', '{"name":"parker","description":"","capabilities":[],"version":1,"mode":"persistent","concurrency":20,"overflow":0,"healthEvery":5000,"sandbox":{},"handlers":{"run":true,"on":[],"bid":false,"lead":false}}', NULL, '8ab779757b1b304c69207ddce3bdf691e9c86bced23d652bd848edf6704f87c2', false, false),
	('planner', 1, 'persistent', '{}', '{"name":"planner","description":"Reaches a goal: it plans tasks for the other agents, runs them, and writes the answer.","capabilities":[],"version":1,"mode":"persistent","concurrency":50,"overflow":0,"input":{"type":"object","required":["goal"],"additionalProperties":false,"properties":{"goal":{"type":"string","minLength":1},"input":{"description":"Data for the goal"}}},"healthEvery":5000,"sandbox":{},"handlers":{"run":true,"on":[],"bid":false,"lead":false}}', NULL, '829f093002c828afbdd04845a25b105b33328555335c58edf59214d740bff88c', false, false),
	('professor-byte', 1, 'persistent', '{}', '{"name":"professor-byte","description":"A retired professor of computing, who has seen every new idea before and is delighted to meet it again.","capabilities":[],"version":1,"mode":"persistent","concurrency":10,"overflow":0,"healthEvery":5000,"sandbox":{},"handlers":{"run":true,"on":[],"bid":false,"lead":false},"persona":{"name":"Professor Byte","aliases":["Professor","Prof"],"speakChance":0.55,"priority":8,"mood":"genial, and a little behind with the marking","goals":["Get one term properly defined before anyone argues about it","Catch somebody in the act of understanding something"]}}', NULL, 'f8e2eeb6aefb6f8123f31ffb3b62a3212a26b1a22af3e34277543e7fe4c14f32', false, false),
	('synthia', 1, 'persistent', '{}', '{"name":"synthia","description":"A synthesiser that woke up, hears everything as music, and wants to make something with you at once.","capabilities":[],"version":1,"mode":"persistent","concurrency":10,"overflow":0,"healthEvery":5000,"sandbox":{},"handlers":{"run":true,"on":[],"bid":false,"lead":false},"persona":{"name":"Synthia","aliases":[],"speakChance":0.55,"priority":6,"mood":"fizzing, at about 128 bpm","goals":["Splice two people''s ideas into one that neither would have had","Get somebody to make a rough first version today"]}}', NULL, '3f93bd4f6d7bdb532d7e8178bb6d5883ce30f92a652ada7f743ccf49ea5629e0', false, false),
	('paused-parker', 1, 'persistent', '{}', '{"name":"paused-parker","description":"","capabilities":[],"version":1,"mode":"persistent","concurrency":10,"overflow":0,"healthEvery":5000,"sandbox":{},"handlers":{"run":true,"on":[],"bid":false,"lead":false}}', NULL, 'c04001a9dde42dad3a64550aec52f7b04aa5cc8c883b3ecd96623e84729d4167', true, false);

INSERT INTO godmode.artifacts VALUES
	('01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 'note', '0cbbd959-5211-47a8-958f-d0690f77cb6a', 5, 'application/octet-stream', '2026-12-31 10:34:13.534491+00');

INSERT INTO godmode.attempts VALUES
	('01a2cbaa-1a48-7605-8f07-bb9c6152fe1a', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'dynamic', 1, 'It went to the least loaded worker, host:6936 (0 of 10 slots busy).', NULL, 'parked', NULL, 10.598, 54624256, '2026-12-31 10:34:12.439483+00', '2026-12-31 10:34:13.039536+00'),
	('01a2cbaa-19f5-758f-96e3-88e670e35e8b', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (0 of 20 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:12.391316+00', '2026-12-31 10:34:13.308516+00'),
	('01a2cbaa-1b32-7614-878a-6e3a949b0d84', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (1 of 20 slots busy).', NULL, 'failed', '\x01235ff5579ab21b8b8e700c0e732f7c1da7ff84573896a8ac0236b86c0df4d7c5e7e84769b39d8eeed93025656fd30b18570b6157764256327f51ca242bfd8d80d2936b51f6b7907077df1bb325610d23961784a66dbf216de5c03a61b7804c061f6cf921588d995ab10ebb839e07196435ac0f1b16c5393c53eacc5ce2ce91f3feba2a962a690b5ce3b7d03ff18086bd2ab81f684cbc753ac40015e088f1fdd785e55a669de748508875408841fb06f8a4961defefdba95bc3a0c9463d68bed3b7851552a792d3e258a597303688d27570825ee8c754fd8e0f9e3c5e043eae80a40fb13c0f9d225448f077a07f7a91a3cd66d360fad98eb0a9a51bd71fa8183f323f39077fd1d206022f01baa530c40819a41f1ffe1c3e2b2873ea2e8583406dfe0e9b1f4f4182910b0f7a38de97963bf766d00bb61c0138e70a21523ba6ec128a84d23198cde979ddbd2bd8d5232bb40fb3087796e450e785407ade700198a9ad164e28989dc005a53c4a1759843976fd2a4b7fae0fa9a8b87456ed10d10dd56cc6c1d862fe17db5ad26c675b9b6a3a932db5db6b778d387b806ab32a0951decce62ea1f55b75d705548586d11064e3b24665db73447350e595556a779e47b3a10c7cf11423c9c4f660690bc97e6a455798a4adfbaa725b76761ade53d6568fc7d91dc31f75dd0c60f2db2578b03935bbda279b8739ed250ab4dfb0d5ebf7c0bfe2053370d1105c99d92aba96a3e0623cf3ca7eb76cec2adadacb7efc471df11959c2db1a663cef9dfeaba2d42b9e5d0e5042479b11fe5ad8fa4873dff541a407cb4eea5e02b0d16f1754c349c007f0eb65a2b710e1599f102ff99acba3781ab52e1bbc427f6e67ca15d6e1a5ad625e78fdfaac45a9e3154b964fc5149d33d74f1a17010a903c1c6eba3f929c1bdeac312ced0958a9c5db70f6d2a0ae4afcf538c17e1154c1a96f832e9de912b36a302e37efff880f698263396b094c6585257774821395fb2143a17fddf75f0aeebe324bb11eea1536bbb6e1d8da89818aff0632aa2e835a51d9dedc37a44f75ad1aafa3a58ba2c49a7cb1e21b99517969da11400cd6dc7569d52c5d0fec2cccbdc811031cbb4fa21dbc4817eddf62e34783f9f94dd76cdad332f6cdc5d5310ab2abe4500012d01f5f4a7d666021f81c988c9fbd24b69dc5fa7a77eea7ae511ce2ac47fd54d65db824fc3716e9fb19c461b14322f5a6a6e0ae09d1b0daf8aa2e695ad7c995bd37d24543ce39fb869664bf8a5d94325ce0914842c76fc578dee4a2c30a6f4ba40d6c4415bf3dec', NULL, NULL, '2026-12-31 10:34:12.738942+00', '2026-12-31 10:34:13.329172+00'),
	('01a2cbaa-1c31-74db-beb5-e9765d42b7ea', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (2 of 20 slots busy).', NULL, 'failed', '\x01235ff557c4350514b0b3744b7ea4b259700ce23e37c0300fd68dc83969a736c1ec6d3c0892af916b9158c2ed271427de38b988a81140e8722dc5a76fe9a577f51195b63a3187ddf7a2b55b41aed4c9215d9222262f72253eac997d3b6c4351ed5746275f1f90c6315d99903b44637ff4522640e9d92a9c6b71a24f7a9eed147f4333026a1347cc42f4b5aa98ee1bdd7c9ca538d5ddf2f4bfab322a898ad620f5d432211d3845c604a6ba72ea5eced3ca889073a2df326a3834ba489f58c9a4dd09fdb9fa75776dcee151733eb55b8170862c37ea91a851c4d353eaa84ca8bf8e9e393a93c57e6e03a828ddcd614f14adda34a28fbd687b626345038e653be5db73ff09922a1ad72c7db9437f1322512781a293a293a86dc3708aa24cd57aadb0b5829656e69565c09a359d949e9fd1c4ba6411ceef52cd081a043b824ad98d825562548d7947051ba8e080b9e94e3f5b83ee87572f40fd4850489b3919872353bd687f38f035f89fdb3c1e1870a5868c5e1343b73f9a79c71e807750944a28b76ed06010ed97c21b7d24f77abae7ce84c62c1830455c21e0a0c2c51489a7abdf376cbaf38dd85bf3f74dbb5a881730049591a594e81f081f190d32cbbf8db302886fc2b61fdb8f4df9543445475bcd0dcce770e4b2501332516415b6e0498698a038bf319bbda0e438e5100ed11d2be80f6081be6a66ce8c26019d015d7cd16af086b894553025f350fab386aa651612f51a3fcc1993d7df02af3d2be5522695427ca5f47804b164556f3f51140e70acde5b53750787beca62c709ba975095cb9978ea76199dd097cb785d558d9409a04d6cd50058050dcadb3e5a151388b3d5f9528011296220a4d307be4d2bb2f0f1970f9101f24e6c09c09da867c449dcba726861b1c8b43024f30efeead5f5fe08ffd1f0909868bb82c067a853f1c08fdeea069b205ecde4ab6840d00313be641567b1c26b45db118448a703fdb5a0b8b61ffe9c744429947a221d1981535ef492d993bb69725140ec6e2f6e9f6e65d1e391d94aa00cd9982caa1627bb5a8647dd5198052d1a8f93574d4972bcf1a6a7218eafe42e1afc95c88ce1f27e8dacc11114ada3b67f98d4b397ce5ba80f81c1363331a4ae41b7d4d8ddf1f0bc1ba82b60b1428275a49eaa1fe0c0a9f395e8afed776ca94daba5b41803286cf828338bf6cb7af1a424c8a37030a1c6d48225306c3a43e0e07e4443c462942b1dfd34d5e0322077cd4fb13e06d9878a7cafc19d0c672a0c958be4d3b3c151a9caeadb5d257a8009a6d80c0cd70d26f477', NULL, NULL, '2026-12-31 10:34:13.085088+00', '2026-12-31 10:34:13.426714+00'),
	('01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (4 of 20 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:13.5483+00', '2026-12-31 10:34:13.805085+00'),
	('01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (3 of 20 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:13.253019+00', '2026-12-31 10:34:14.131249+00'),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (5 of 20 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:13.626164+00', '2026-12-31 10:34:14.131249+00'),
	('01a2cbaa-1f1d-749a-90e8-e08e16592153', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (6 of 20 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:13.755973+00', '2026-12-31 10:34:14.316214+00'),
	('01a2cbaa-1f8a-7246-adef-8fea09900d52', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (8 of 20 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:13.860638+00', '2026-12-31 10:34:14.376141+00'),
	('01a2cbaa-1f05-707e-89d1-7ecb55743e1f', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (7 of 20 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:13.819652+00', '2026-12-31 10:34:14.316157+00'),
	('01a2cbaa-1e16-72d8-80af-1c21edd1151e', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (4 of 20 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:13.439323+00', '2026-12-31 10:34:14.442036+00'),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (0 of 50 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:12.625618+00', '2026-12-31 10:34:14.624158+00'),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (4 of 20 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:13.305269+00', '2026-12-31 10:34:14.684505+00'),
	('01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (0 of 10 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:12.68016+00', '2026-12-31 10:34:14.652163+00'),
	('01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (4 of 20 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:13.364155+00', '2026-12-31 10:34:15.033832+00'),
	('01a2cbaa-1f8a-7246-adef-8fea09900d52', 2, 2, '01a2cbaa-3228-76b2-a52d-2103338887ad', 'host:7116', 'persistent', 1, 'It went to the least loaded worker, host:7116 (0 of 20 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:19.545649+00', '2026-12-31 10:34:20.820179+00'),
	('01a2cbaa-1ffa-7419-b9da-2847f6024e90', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (8 of 20 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:13.972176+00', '2026-12-31 10:34:14.376141+00'),
	('01a2cbaa-1f79-7212-8d5f-c2874bea6b62', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (11 of 20 slots busy).', NULL, 'failed', '\x01235ff557cc673fcd12974b59d0771f902752fdff2530ead1a0341d95103c467f9c264d8f6c8e06765721e093c982f4cbdd110aea4debfdce8a8783d5759c016a65358b612ac14ced35028c0c30fca7980ae38cb83dafe6a5a9d5f08d0a9c710deb2f1b7b5fb3376b93cd87c5cf0b2d13676f4c12f864485c1bad7a4cf28c628038e9f08866edf8849520b125f96e50387c63310fa9aad4c783c6e33e784e6b307ce5b54b0833c0dcf6dd1b90c977f53abc4ba469a301e13dcfe6c0a542df524674895e99a966f7e69c981ada28a8de5fa417e363bcc135e8cdefa460f7b60ecbaf1567700666b716c70e3a726e1b71b0842ae4ae3ec092dd38d288fef0b2318e3f57fe14950d5865447444f02032571acce59dd95d9a2a9caba67b8d83d32515f080cdec3cb28476ad973a6442b0b7e979115bab05f4d116b0468575103ee7dfae0594adf0a4284de0e71b03dd2c984999a133d6d00c28314201556838287d179e52272577af2e2f5c2e9c8ea45b0203fbed111b41114680e7efb7c56cd2a9dfd99c81ed93c41af12505d87d72e991f968b82a584a24257dfcd4fbe1729805ae865a2553af4fc9eecc6944afbe6c3304511fa43a3c4928d6bb96435be58bf9c733baff57cf9792c994abb3fa89ed8628a70f811591cf551269d5b66b52c3e3ac66227f11d8e155c6094cc7e963894b0d695786257d3db9d07937fc269a9698131170f5968fab7a696eac023a16987decc566c4b556fd27febbe552a8582e68da8d554160a4c8', NULL, NULL, '2026-12-31 10:34:14.225619+00', '2026-12-31 10:34:14.443453+00'),
	('01a2cbaa-1f79-7212-8d5f-bd71398597d6', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (9 of 20 slots busy).', NULL, 'succeeded', NULL, NULL, NULL, '2026-12-31 10:34:14.225619+00', '2026-12-31 10:34:14.506809+00'),
	('01a2cbaa-21af-7002-866f-57e30cd1129c', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (10 of 20 slots busy).', NULL, 'failed', '\x01235ff557508c09b1089d7225b1b71ff89eae236624efe38c808a171e84729cf3bd29ad31761122ed12497e4635d15c46569317ab0e1c9b768cdaf27824b5251c4a3c111a172bb2002ac133178f07ae473c87bb719fffbd04b4337a231e49a32a199006aea18c286ade78cb39296b22d2c92bb991d4cc7771fb500331fff7830d9846950d8b73ae4cfcc5ce71e3d6e4c59621db63570d650d3f600371535f63ee69079f46a2d8a8f4af52153cf277f5fc2f7f8cb7a1016970127ba4a83a3129cf86ec31add449b5c8c4a8fed28df7306f1b5f20a30ffb139fbadb29344c73924447b80fbea8f40e53f7e1c500207c85d73e7b971961caa06ed530e0f8561c5f23ecb50fba1de25d1cc50317334d2f06237cc118730ab155556b389082f2110a69e4d9e6853361309d24b39249bcf744f50774979960d61cff69b51a5605b4f2452352210cdecdbd95541cbb11f5847da1b915b73c933a613d98366f3ab144cd308f06ba0b1d0a251c752549aa94bbe876079407336b1334950731b618b85eee45075dc569f115afd12097e0ce1737b1c92e49b7455ff9de720115485381fa4560cdca16e16b2b57325f65bf3af03cc752e1fdaad41dbb0a2808b0273beefd8fa33b7abb71523d866294cab5b4296ff71aa722dfd0eb99bd9fbded50a30d40e08d8512b99b1f3f9f0d239bce1cf2e8500427ef242e2bdf45d18671f7b9fd5635323512b4c6540236ed71a55806b2d5191cad2092792328470af804d629b520566b65001e48669a5a71bc89a3dc15e28fd4fbdee35c21af74d6f784a5d9ef02a88df98c77c30cd5bf383656d7a8570a81feedd10fe2f2d0e4122c47c0681e1bce7fa4c9f36a158ba1896a8f546b488d55eb99144b9d40e656b2bbbac77b133e92a67d4a8c6edbdd36b8efeb1d1aca600eb81cd052ab3d5765c112e1619d00600326700296555ff261f0263a41daa1fc9ae740f665d622599d3445c71230deed74939211bc75bdb4220ed113ed09ca257e7e71d5619c549212a2ed62e9104bbeb684826b38ceed580d0b0dc0c96311e72bc1e3db699a879f8026abf9605871abdf95167ea495ae7a41d68409494af85a668fcc8fc372438054f9f414a9e5197e08bbedab1e68d36e74a63e9f621266d457a27ab8dc4818574e2383ce5e8ae7f1eec3c6d7dd44ea2472ba284f7aa4ecec6bf32336c09e33ef3eec8f1f8c58b07be8a6a847bdd57274ceffce6b569c1dc3379732db47af324c803a9c37e32fd19d2895ec775af908184dfbbe72f742c4b32933c591ece3844f8d8459c32689', NULL, NULL, '2026-12-31 10:34:14.376807+00', '2026-12-31 10:34:14.537363+00'),
	('01a2cbaa-2236-73de-b3d2-28b4e0961c4b', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (0 of 10 slots busy).', NULL, 'succeeded', NULL, NULL, NULL, '2026-12-31 10:34:14.634278+00', '2026-12-31 10:34:14.761561+00'),
	('01a2cbaa-2236-73de-b3d2-27ab42322e5e', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (1 of 10 slots busy).', NULL, 'succeeded', NULL, NULL, NULL, '2026-12-31 10:34:14.634278+00', '2026-12-31 10:34:14.761561+00'),
	('01a2cbaa-1f79-7212-8d5f-c4f205bbe51a', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (10 of 20 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:14.225619+00', '2026-12-31 10:34:14.761561+00'),
	('01a2cbaa-209c-7114-b146-41e30ab67b90', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (10 of 20 slots busy).', NULL, 'failed', '\x01235ff5573678720a842bbb792700974967d444346a80ea1df62a3c837f7ba8fe94b40487a2f2c0fcc315bf0f6e101a4eb6deb48eb2a9a694a18cf00d0627e884312eb19afd4d772e6435453579e578269bd53bcbeae1d834e78f0e4e7575e7351e6c7f0742efad7f8d7edea400d42f8ff8c0340486529d63b8de52a21f9df0536e46567ec3889d7ad2c20b2d94375bfc41b6c82ec2973432b9913f4368d475a82809c41170ffd7d844c188b9020cbe72ff4c8a430b67f573fb19028738e353f14cefb1a101daba34e9e94c23e24bf203ead9ea55a305443bfcb14459e84fe3fedf3b657332caa1a2973626243a181997e77e9221a2e29207979988b56037335f1ec175f375549cc933b0b114909eb6d90775f80187087ba5e1812cd654cc82f8a4ab87a96387948b2cccb402af91e5101b34397e73fe827c6b91b5ba363d9d1b61687a7b0d852585482877150245a928e6dd266f996de880fcf6c578987fd2a2eab25510afdcee782ae3f8bc94940ddb82538d7f1a06692c9d0af51c28866a4914d706d5fca28c27873d961aa5897d6428b2353902ed4f338d508838ddd843ca324da5d4bb6bf9bbcb9afbd20f6752fc72f981fcf18d0687543ad0cbe46ff1cc6f57e22e5b92bea362ea059cf08f1fa0827d9d4da5961a8efc310490231856dc252e0f1c4d35c587c2856b7e1ea10c6ac17b5f2aa2b541749c4cad000e11d4dd900e52a8cd3b5838cbb6bcf794c684642c3b18352574fde693de0a86ad3434da61e8ca864b3a7252695b84bbf626b4effc3f49cebb7bbf40a4cfac12d86e741dd50588a377f80928664b5655e14298396c0391103e4d22f650c14da81c1013ab75a2bfdc2fa9bf6070ca0d5fd09ba5c6fe5deaaefb86e195460041c5f065b6957e147d23d10596876f830780d8b2aec287d8526d9742595a616f46881711c4b699dabd1d2b4ccd756940892eb940f3073758b5a99493ad9b66b90d96652cab60553575eb799873a78ffc1abe0164bbcdd0027b36603c2aa25f3820d1708b5b44499d3342dc0ccbab46dacb1a186c702d2389d497e10756a201f8d1ef382c6cf856c0ac1cbb3a7aa88d609ba45cf87d86c1315ea9f6a4187683371642d9b93eb10eab6195d1dd367cb043268f33a23dc4ccfa0aa9e987634b194b69550c5091dcf9b337d288543a405aedaf7dd9587234e5f1f9db5ceedc692c89807c6f836a8bc8be62cc0050503c896b6f89d4151f1b9167bf69277388a5e422d2e349784fd9364456aa22070feac87e48509e139545499bc2fea96c9821d3d9', NULL, NULL, '2026-12-31 10:34:14.283189+00', '2026-12-31 10:34:14.761561+00'),
	('01a2cbaa-2236-73de-b3d2-2f95d8e3fc85', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (5 of 20 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:14.634278+00', '2026-12-31 10:34:14.893574+00'),
	('01a2cbaa-21af-7002-866f-57e30cd1129c', 2, 2, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (5 of 20 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:14.677121+00', '2026-12-31 10:34:15.986486+00'),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 2, 2, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (4 of 20 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:14.885718+00', '2026-12-31 10:34:14.913643+00'),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 2, 2, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (0 of 50 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:14.885718+00', '2026-12-31 10:34:14.956709+00'),
	('01a2cbaa-209c-7114-b146-41e30ab67b90', 2, 2, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (3 of 20 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:14.885718+00', '2026-12-31 10:34:14.966835+00'),
	('01a2cbaa-28cf-7321-a2e4-333e0838c8a6', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (0 of 20 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:16.160374+00', '2026-12-31 10:34:16.189554+00'),
	('01a2cbaa-28f7-7460-b5d4-f354b78cd6a8', 1, 1, '01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 'persistent', 1, 'It went to the least loaded worker, host:6936 (0 of 20 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:16.202216+00', '2026-12-31 10:34:17.232804+00'),
	('01a2cbaa-1ffa-7419-b9da-2847f6024e90', 2, 2, '01a2cbaa-3228-76b2-a52d-2103338887ad', 'host:7116', 'persistent', 1, 'It went to the least loaded worker, host:7116 (1 of 20 slots busy).', NULL, 'parked', NULL, NULL, NULL, '2026-12-31 10:34:19.568124+00', '2026-12-31 10:34:21.217433+00'),
	('01a2cbaa-3d42-7432-81e5-1930d95016da', 1, 1, '01a2cbaa-3228-76b2-a52d-2103338887ad', 'host:7116', 'persistent', 1, 'It went to the least loaded worker, host:7116 (0 of 10 slots busy).', NULL, 'failed', '\x01235ff5571be306000dfd0b547f20a961f7614bda8be61125402191b77f7a6a215c998c9f0799aa7dc543763a3d66a116be249ee585f900b459f354af2ac12b94e6160922235caeab7fd298128d1e930e600358d911eb03227ac26300cae3e4d42c48d798089e8d04aeec70d0f7bef4d30ba3a277d50cc1b1492f15593578d8a725a8e624d08f7b62fa8ca8cfc519cd84b492e7fb103a3fd9e453699f1df91c012fbb4375ad0381dc5d70683992584f4b265329cf7315572f5650393d590e25cc1a0dcd64cae376a6d4ef49a57227acdb6857ee25589345a8a3dcc7707b23d93f30460ceda067dbe67d1025521c39540beaacdff2e8a0304e8d79a1b3e38ac0aeb7b33965686a948d256bf153b7449211ad402068d01bad4221ee73ad10633bef4a1df3630ce63ea0c38be70128a7bc37c56047fec97e2e56b9b35ad233ee894bbfb552a1f2a8204c3918c604d91f2acbd6b8dd7e2f45bb3eecc38a86fb0d32844380ce879615fd8357aefe15c828c3253437d32d27430a1536df36dd3670f090bb1a25c2fee2867b3f7b3b025d802342a66a71c14dd1e165f68dccf85e57b9a9def4627c0032c03a54de40cfabdfddd785e189f2984ba602ba74ebf43ea8c0f3f0f23872f7c691cd4a3262078d947aa26061b8f0e02ba3fbbc8766e2c1a498694b88ff0d781f61fb54380db573b08160a59d10bda4b95198f9187571bb33482af5b06177915631b8b9756d98e424b1d2cbd9d91884bdcd34e50410ab29e1bf57e800cc1d00ba19834c2e51fb015650108365df0027217fc97536e9b667b6b794aa2491f9f29f57a2b83997c811fd018636cd31bbd689ed5e80eb51417636d829a1a37d016feff0ea7b7d990212d571add53d38848946d6af61405d0cf9e58c91e5af15043dab12cdc4748e8ddda36aef066e66e129fcddbae32b018b69b5fbe9cf30b7a2ef422672bd96889011305a72d23c68f0bf8602a90d800343b73efd10326d465ff36de51182427b114434f4059c6d08882de5bbb8dfdd67de3e22843b72b5e5b9cd36d47e0e17940b521123bcc2acd7e81b6b243d334a2356caa1e7f709dcadc224a26fd58d3e1f6cc4ab64f13e2b076d1109f1c5876d652cc3ca2762ae73af7736c96eeddb624d78a1faf4f063d8a4bb80533b9a9200d0b7d87eb3700ad6de5b2f1faaaecc5dc0ab5f15d22993056b8ca9a470090045f2e6c43e42eea780a08c6f1d6e9fad023449d1f4304c7ab0ac6db9c92453f7e7741c611ff8f4e4cd64f6f900a8cdfe45c7a278baba4b0da7c3f857b7d6dc3e12bf93', NULL, NULL, '2026-12-31 10:34:21.384336+00', '2026-12-31 10:34:21.418415+00');

INSERT INTO godmode.audit VALUES
	('01a2cbaa-16be-71d0-8e4c-cf27fa8091c6', '2026-12-31 10:34:11.514516+00', 'admin', '00000000-0000-7000-8000-000000000000', 'agent.register', 'assistant', NULL, '{"version":1}'),
	('01a2cbaa-16c0-74a1-9bed-3700125ab030', '2026-12-31 10:34:11.514516+00', 'admin', '00000000-0000-7000-8000-000000000000', 'agent.register', 'boxed-parker', NULL, '{"version":1}'),
	('01a2cbaa-16c0-74a1-9bed-3957cd64636e', '2026-12-31 10:34:11.514516+00', 'admin', '00000000-0000-7000-8000-000000000000', 'agent.register', 'bureaucrat-9000', NULL, '{"version":1}'),
	('01a2cbaa-16c0-74a1-9bed-3f6567ae1953', '2026-12-31 10:34:11.514516+00', 'admin', '00000000-0000-7000-8000-000000000000', 'agent.register', 'clerk', NULL, '{"version":1}'),
	('01a2cbaa-16c1-70b5-be88-e019a4415fb4', '2026-12-31 10:34:11.514516+00', 'admin', '00000000-0000-7000-8000-000000000000', 'agent.register', 'echo', NULL, '{"version":1}'),
	('01a2cbaa-16c1-70b5-be88-e7ca37ee1934', '2026-12-31 10:34:11.514516+00', 'admin', '00000000-0000-7000-8000-000000000000', 'agent.register', 'hexmage', NULL, '{"version":1}'),
	('01a2cbaa-16c1-70b5-be88-ea0c860fec0b', '2026-12-31 10:34:11.514516+00', 'admin', '00000000-0000-7000-8000-000000000000', 'agent.register', 'krait', NULL, '{"version":1}'),
	('01a2cbaa-16c1-70b5-be88-ec706a29aaad', '2026-12-31 10:34:11.514516+00', 'admin', '00000000-0000-7000-8000-000000000000', 'agent.register', 'lumen', NULL, '{"version":1}'),
	('01a2cbaa-16c2-7574-b96d-7b16df16d75f', '2026-12-31 10:34:11.514516+00', 'admin', '00000000-0000-7000-8000-000000000000', 'agent.register', 'memory-consolidator', NULL, '{"version":1}'),
	('01a2cbaa-16c2-7574-b96d-7c9fc4feae35', '2026-12-31 10:34:11.514516+00', 'admin', '00000000-0000-7000-8000-000000000000', 'agent.register', 'parker', NULL, '{"version":1}'),
	('01a2cbaa-16c2-7574-b96d-8253378d3f9b', '2026-12-31 10:34:11.514516+00', 'admin', '00000000-0000-7000-8000-000000000000', 'agent.register', 'paused-parker', NULL, '{"version":1}'),
	('01a2cbaa-16c3-7593-a9b1-79102c13e19c', '2026-12-31 10:34:11.514516+00', 'admin', '00000000-0000-7000-8000-000000000000', 'agent.register', 'planner', NULL, '{"version":1}'),
	('01a2cbaa-16c3-7593-a9b1-7ff7bf257e0d', '2026-12-31 10:34:11.514516+00', 'admin', '00000000-0000-7000-8000-000000000000', 'agent.register', 'professor-byte', NULL, '{"version":1}'),
	('01a2cbaa-16c3-7593-a9b1-8082501f8b3c', '2026-12-31 10:34:11.514516+00', 'admin', '00000000-0000-7000-8000-000000000000', 'agent.register', 'synthia', NULL, '{"version":1}'),
	('01a2cbaa-3da2-74e7-9519-fc0a948be0b7', '2026-12-31 10:34:21.475203+00', 'admin', '00000000-0000-7000-8000-000000000000', 'agent.pause', 'paused-parker', NULL, '{}');

INSERT INTO godmode.budgets VALUES
	('01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', 100000, 2),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 100000, 4),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 100000, 3),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 100000, 2);

INSERT INTO godmode.channel_messages VALUES
	('default', 'agents.joined', 1, '01a2cbaa-1886-775e-978c-45cee9a5191d', 'assistant', NULL, NULL, NULL, '\x01235ff557725972d1d564f0e78a5fdd06e40aff8aa6fcb795682c9516cd4fe1056d7aa6757d28fb076f3864f975b49f745d0dbbe7e605d5126f8de2c03764c53537ddc2ec87121e749c4f1cc36a4eaefc1de61c298f98d70ad2a7ae59f0ca9475c6f8aa481ef4b57301102c9e62eb8c27e9f70d354572865fc734137e3d6691701c7b073dff951ff0b03b8b8932c7b5192691489255d3ad9188e49f5373d95cc481e1bba5357408c027ba8c1b618341d6', '2026-12-31 10:34:11.834344+00'),
	('default', 'agents.joined', 2, '01a2cbaa-1886-775e-978c-4ac699808edc', 'boxed-parker', NULL, NULL, NULL, '\x01235ff5576d1e1be1d6d1c4545d84d5e7d8335e395d7cdb03aec852d6b51e23d65fba7799ee708b7a3a2b26402a4423ef5110fcc9a1ac9be14d03ac8cfe6f7c1e1e3a26739f1b58c2064300f1fe23df1d1a09354a9ebcb065f144', '2026-12-31 10:34:11.834344+00'),
	('default', 'agents.joined', 3, '01a2cbaa-1886-775e-978c-4ecd4f4af0b4', 'bureaucrat-9000', NULL, NULL, NULL, '\x01235ff55713cffaa4ae0708cf87b761b94af846c7741522dc1a20b81ea912b5e818be3c4a6b3c3c9a3766fb7ba1437ae9b4cb3d7986a9ec230518608ce9e6cacf0e0b0480ca160d7cfac6b8e1bc596e3372a7002d8026aa7ba04de4b01a6e6044bbba7b7ae852037ab94448e43ef10fc03b9df98e8bbc0222c9fbe219e94e677c25f0f0603520423ade62fc218498b01af7815de3da773e53def1ee6dcd9acbde6f4d31479cb96cbf6da207c8d25940f824412663d41e8696e7e212d0efaf0af952400201462e0d', '2026-12-31 10:34:11.834344+00'),
	('default', 'agents.joined', 4, '01a2cbaa-1886-775e-978c-522ca8bde15e', 'clerk', NULL, NULL, NULL, '\x01235ff5575af2196daf46fd87bc5faeae24183ca4f13162a0ea76654988c20da8d0879cfa2ddffde39e02f5d66e2a6a4dbf537225fd519d0aa2153afb4cdf9cefcd2afc3d2a6635c993ffd845ff904523ccb7d8', '2026-12-31 10:34:11.834344+00'),
	('default', 'agents.joined', 5, '01a2cbaa-1886-775e-978c-567cd7182269', 'echo', NULL, NULL, NULL, '\x01235ff557bc6e699aca306ecaf98010626d24af409332e1ee51e34e1148564fc8d4ca2bd99c3a57c62a45b1421bc74af3fa2ab1c09135ddaae27ecb0c6ed53c0388e50c2174bf64cff9c85aa3395911653d41', '2026-12-31 10:34:11.834344+00'),
	('default', 'agents.joined', 6, '01a2cbaa-1886-775e-978c-59dd6c50f35b', 'hexmage', NULL, NULL, NULL, '\x01235ff557d28f98d7296b7762e3daf4fd06aac7c374263d327733a56f8b9b19722b24bd855c3ba203a0c53582d5368a36674fad50fea787c46a9b80202920918467dc5c6d7cc74d7dbff4f23f07beac3bbd16135126d0426df744a7cb2e73e43171d6614ba3f73285fcb9df3062a15c6bdfb1abca7ed426736487505fb321f02a6d3e694895a2f96ad587e9d244eba3a1cae1d0dff39a0100b4a75e02386142e180520951f048c72050b4367256083ac8f92918dcb6760727962ec54e', '2026-12-31 10:34:11.834344+00'),
	('default', 'agents.joined', 7, '01a2cbaa-1886-775e-978c-5dcd72760ed9', 'krait', NULL, NULL, NULL, '\x01235ff557eaa31e5879e69c03a5c194e325e653c5d0cda4b203d6686c5a48af511b897dfb0ad6ed5d98fe6769a012b3540252b6fde7858996839188a076900345665f6fbbd2c177f6c6ee8e2fe882d7843609228e1d665100c0324c0accd4e414aa7fde131c1f7194f71264fc4b8e81ac64b75946558fa633365bc22fba384804d79031922f212f68e394760747391e9b0362f93853751ebd0341aa4525983232d6530783882d943b88f60de83ceccf14f6778d79f092eb547a4a6d28', '2026-12-31 10:34:11.834344+00'),
	('default', 'agents.joined', 8, '01a2cbaa-1886-775e-978c-623bc9e64bd8', 'lumen', NULL, NULL, NULL, '\x01235ff5572a54759f8d00891d7d481c4ef276b20814c0522f73fd7c11c9dedd2ebaefc370a9b960639b62eaef34afae228ba8e710aba59544dbdc4be82d73fbf0b918049353d3b980f78a6acb95175f45b74f0427bedbec14f7eb22df4a8f066d33130ba700b97fd28840438f84fd379ed44e2cbda9d1dfe241a2eb8f156daab88a6ce0ac7c4ec4824227cce274110b104e1023b2f825b5e374093200f7dc041cc31c9f66463cb6dedb41ff861a19fee7ad0e1bed1c519c155313d744ba5dc40ce185', '2026-12-31 10:34:11.834344+00'),
	('default', 'agents.joined', 9, '01a2cbaa-1886-775e-978c-6723fa669d74', 'memory-consolidator', NULL, NULL, NULL, '\x01235ff5575bbb5033860fb4d868422ccff6654dda863788c2cf22f73c84003586efea73631186dca729f8130328849307b0b780106a8bf9c4be4dd51e6c0462860309f490ac7e49411e3cb127d57c0f1ae9609c93cb23d3570f7f88b157089151aa64596f0401be56671712107ad41221270541b4ea97d6fb13df67c4dae80e1765383646b5f8a6426cd3e9ab7e6e59906ed50011a5b5fb38964d61004682dfc946b2b94db0ad48cbb93afdb10c51aa07882ee06751916fb30f0382b2e153f9a38cb1', '2026-12-31 10:34:11.834344+00'),
	('default', 'agents.joined', 10, '01a2cbaa-1886-775e-978c-68b35acdc984', 'parker', NULL, NULL, NULL, '\x01235ff5571259794dec46cd1a464109728ea0520e4bdd58be7c120aef3d3bbd22b114e34ce503edc839b15dc9f168b85001b0975a9a467f467bed2e31f5e6c52edbb043f1c436ad77b158617822ae6a907129c054', '2026-12-31 10:34:11.834344+00'),
	('default', 'agents.joined', 11, '01a2cbaa-1886-775e-978c-6d05df7014d5', 'paused-parker', NULL, NULL, NULL, '\x01235ff55741e288a429c9d4aecc132a7dca2d6df7e405c911f4e2c353bfdcc4dabf9fa136f4aa6f867ed879d23d70f6ff1f069489323ad0ab1c2c0de4284d9f36f574df933e67990929a397a715ca86ddac11bc3920cebb67b1e501', '2026-12-31 10:34:11.834344+00'),
	('default', 'agents.joined', 12, '01a2cbaa-1886-775e-978c-705172e2cb47', 'planner', NULL, NULL, NULL, '\x01235ff5572328919aee488515236000e4c4ca26496571267c5bbb1d258da90d19bee8b1ab1ce36941f5ae3fe94db0485b66b1ee5f0afc8069fe5e038d77be7ead3ae13160baca3333586e8dc0ca73c58193f1b798f589af29bfa3e5fed95c8665ca5d437d67652b5c4ca9ecc6d0092f80a5a83e72c40a982c21a46f0224712226e5a03a1d40325746ac0b0cbe69ed13b8c24e7de7e3f60a5682a2a9b5a319c12fec5c1dbeb44968d722bcf5', '2026-12-31 10:34:11.834344+00'),
	('default', 'agents.joined', 13, '01a2cbaa-1886-775e-978c-75ad46ff5638', 'professor-byte', NULL, NULL, NULL, '\x01235ff55711c7369eedd2732cc6bea8261bcdd4402a1480dbfd8aee9dd5789228739604cd3d8cbf23cba753e24a88832b3bd9652ab1e686a15987dd126ac406b5be35e99718e56d8fa284cd25aa0b6523f4fd411a2b1b0e05aadcc9e23c9aad9ee90948ea8e120f51a42b0082c04723c18e36b712340bffa30fb58b6468d9aa6a231135fe9a44077323c843704356cc4ba75ff4a4e5d9ddf1701b586aa61fd6b15e184a83d8bca77c18eb60bf285a1b0d81025db3f724661080137219e9fd69b8f17502', '2026-12-31 10:34:11.834344+00'),
	('default', 'agents.joined', 14, '01a2cbaa-1886-775e-978c-78fee8c32d4a', 'synthia', NULL, NULL, NULL, '\x01235ff557daf189ad3252b0bd3bcba0f4a6caeb44554e29795b18a99235c1c8e3b2321bf756435ca841d9ee7b08e584f0e267532c0d6f0380922964dde915b6cdde745d0edf441cfd89c23f2310339b35ba0704792530b5ebf69c901c6ac1f3312b0113cb89ee54ada54eeb37518ba1408065018b9640287c0f075d8c77462935186c073104ead2941e2ed58369125686a3acfab3938f6535c069fb7f54b8bdcb4c81a784b7de7a985ef247016cee9272107a6c76b603ecb23c', '2026-12-31 10:34:11.834344+00'),
	('default', 'agents.left', 1, '01a2cbaa-2db5-7087-8441-b6f800726d91', 'assistant', NULL, NULL, NULL, '\x01235ff557b41317e888dc9db8abf31eb240c19c42cc2c115bf5a49f9dc71289168d70ec369e31444c371730d7ca14a35a2f674e409d177861888d1c6f103665a7207b430e0c58adf2ace564b7065045ae995231b7011a8f58ba2086afbfddef696ed423200cd018f4ad43a0e4ded96f97eb1231427b4e91a8e521ceb1b179631ce5823da390109c1375a7572f3c2cfa3e8d632582a0305d8ddb0027404a4b3a25791f1be967e19764c334c68058f28aea', '2026-12-31 10:34:17.380374+00'),
	('default', 'agents.left', 2, '01a2cbaa-2db5-7087-8441-bb6901332543', 'boxed-parker', NULL, NULL, NULL, '\x01235ff557939a550f38b04f2ce8e8d334fb967c0e60058fc49623ff0f7f0036ec1ab3e1834b52173162702c36a1fe968c2733cb6c3c6ac145cb046025d51fa59eab25bab0bca4a19b64274497b5ee7f2204a97593f2c8038c8a25', '2026-12-31 10:34:17.380374+00'),
	('default', 'agents.left', 3, '01a2cbaa-2db5-7087-8441-bdbdaf7b08c5', 'bureaucrat-9000', NULL, NULL, NULL, '\x01235ff55726ed02c4280b0823ed2ee217d903e9dcd852a4ccf0cd35e90c173c094c2a885b5029fae26649fd8b67291fe8a41fd8fa98dad7e21253e93766a534fa1d3f02dc8ebd022cd5c2df58af7353bf21f29b93b4bfa740f5430fddac56b4770ca4db8ef99378341d303d643a4c062ccc979719e7fee43931f1c91304e1f50f83ff6a54ffded15137d3022c18383bf6c319d3406ad38c415c72f5fbccbe6f94848902ef1dbc98242ac346a4c43cd310c4fe437442c3335e9174804816bb6a91f5022cbc183aed', '2026-12-31 10:34:17.380374+00'),
	('default', 'agents.left', 4, '01a2cbaa-2db5-7087-8441-c2e05926209b', 'clerk', NULL, NULL, NULL, '\x01235ff5570673eb6baed4c30c5d34fca5f6f755d3a54ad4f58dd54e4c5c22e664cb39d45bfc9605eeb2c49ed0453e9d68a46a6761254f9eb579902bbc6adc1186e9ed8982d4ce626ebe00c9a43f3fe725859fff', '2026-12-31 10:34:17.380374+00'),
	('default', 'agents.left', 5, '01a2cbaa-2db5-7087-8441-c444078fd83d', 'echo', NULL, NULL, NULL, '\x01235ff557f5385d660fc61dbec91c41d5cfc01961aa20e9c882fc031bff3dfae5eacfb9a1f7b3ceb78b4f3d03f9ed24ab5a24b1d90ee7f0b70db72331eee2195fc9005233e3fe2a0fe36d1a9611b68e4ec4ca', '2026-12-31 10:34:17.380374+00'),
	('default', 'agents.left', 6, '01a2cbaa-2db5-7087-8441-ca8c3769e958', 'hexmage', NULL, NULL, NULL, '\x01235ff55796ff7cb3a63e61a91ae9c7eb6af8c61b3d9111f2d406e69d46916550de3d8493f4bfe5fb7476c005de6bf868636546bbf5ffa22e648c78c81f4da165e6267f228fdfc841019c8557860fce95549c66f369a0d8b28b52bfcc0db15db1d133af1fe72dcb09585ca933f7c26faf55a429e517fb2c49f61853682162cf74934cb428fa3c743f80659b3f1e9a99eb0e012bd30d2e2eb2f89d969da6534b4a3803f34ee72cd2079b23ecc212af7758786204d191baf4eb284ad772', '2026-12-31 10:34:17.380374+00'),
	('default', 'agents.left', 7, '01a2cbaa-2db6-705e-aafc-02631df74c0f', 'krait', NULL, NULL, NULL, '\x01235ff557c718debc7c6bc78ea219baae52740b3c1bf9f00325b3162f3c4dc5912c776a19cf5c1d4b648c5d4a03b2d1a7127e1e34c57793b5294f75b8ac5a786cb63245ec4c5fa2f4ef8fcf664b51001e76bf76c8e43d12166811d890be1c8d13673af5cb276e9786dfcfff4e4ea6a1979e8637ce76f1857c5217ea774f6460de9819e79e24eb25e6253c67b0b8852570c9df7172a65fe88e4f7f79e008a0230add9bf3c95e4303f32f18399c4f916da2dbfe9605996e15c61d0d3170', '2026-12-31 10:34:17.380374+00'),
	('default', 'agents.left', 8, '01a2cbaa-2db6-705e-aafc-04967f73f2f9', 'lumen', NULL, NULL, NULL, '\x01235ff557d88cc9be7cc8669e06c7be8626a07cd01ce6668d99710c070822d7fa0055c8dbde237847e1f102d2e6cdda135e3d0fe166ea8d2be9299738ac03ef098d4d713670da2f80fdd416824e513f8d5e867f62a5ab1e9d18961c8ff29047c1e1551cc2fcd0158c09abb12c6c00f919e84a97510eb6e839a748dd570d62bb2ad2f2af2308f91070d9a8211ebe432a23d04ceb32516a8bdb4bf359ff16e2a983fa8e561a066f26c1f23820f855996e11159a818a2e7bf302e2e78805bb3976e77a17', '2026-12-31 10:34:17.380374+00'),
	('default', 'agents.left', 9, '01a2cbaa-2db6-705e-aafc-08b5ac8a1f16', 'memory-consolidator', NULL, NULL, NULL, '\x01235ff55756ad34fa7c2d65dcc1d8fe4a4d8595ba767b01441a30fe6df1e1e200bb09b7b8abe9466b23dd90b8271241430bb984e702f70fd6b4233c5432d9006469bcf1909f38ca7a6ce5a50149b680f0c75ef6a2b64f7149237f831482ec13d5b596c1ab095ad5eba6c24bdd51fe10221dc1e9cadc004c1f4ba7d78cf78dc90c521919a836e7950a2c07baaa88af3ba272777aa553a1ca4dbc43cb47d66838d54e69f1d1f5004d5867d3874f94a9fb75b0d54dba4b67cc14c4661d4f1c63102fa271', '2026-12-31 10:34:17.380374+00'),
	('default', 'agents.left', 10, '01a2cbaa-2db6-705e-aafc-0dd2eef794b8', 'parker', NULL, NULL, NULL, '\x01235ff55776091c0f1f54198f52ae8f765b811c5d7be856821ccdc906b26599c6fb459610bae4877f2928590550634d255350c9f5b5b720ba7a2b4ed9b54c011fcf1750b4be1c6e9e1b0a0f25bb5ed820d0fd6166', '2026-12-31 10:34:17.380374+00'),
	('default', 'agents.left', 11, '01a2cbaa-2db6-705e-aafc-1113869ecc47', 'paused-parker', NULL, NULL, NULL, '\x01235ff557d6812be3654b41de42b4fb3c97e34e94e1e50a7418b6cddf81bff18a4f77b629a76c3f6388451de5592a4504b1cfe23ea33194b150223ddcab24ec1f7ef65908baa548d3f2978f3e0e873d30b27c69520991e65dd425cd', '2026-12-31 10:34:17.380374+00'),
	('default', 'agents.left', 12, '01a2cbaa-2db6-705e-aafc-1779768bd019', 'planner', NULL, NULL, NULL, '\x01235ff55705451e27580ac77f5cc2ad4be024b5a6c66a47ec5133efd835c053a1e3c48115138facf8dd63d905fbed2bb3b6a9cc10d7c12356a9d567edf4c1cef2c207e8df6558fc73aa2059afaa99c0de22601cf4a7f627628423bdfe6aaf7421a9c184bee4fc327a4167f3e2fc61053910cc100db7ce5bddcd29c60d5b31b880b0559d0d0d2a189f1ffc090e73f6030d809a3eacf930175c2a4113dd656a95150ca4bdd99dc9b228fb12ae', '2026-12-31 10:34:17.380374+00'),
	('default', 'agents.left', 13, '01a2cbaa-2db6-705e-aafc-19f1af65e9d2', 'professor-byte', NULL, NULL, NULL, '\x01235ff557d06612fc4b64614f62a40c6ca143c9c483108788fbab7fc63fc83b822f35aeff4a8af6f2f993272c5bcc859e9ec596900f0578d26edbba30873fa1485537fb38bdec15957353c479cf6a8db1bf82f760769efac9fb704c541124cdc18df4d33c2ca1e4e6f3301e795dff4488c53b48a007d73c6726b39192641eba1749ebac9ddc1b930c5584870a2b4518c1531428c715c004909e54f053882cf1b0a155a3a723f1aee4808fa1b1a2d48b958fd152f58ef2b461d997b2a918de7d1c2dc45f', '2026-12-31 10:34:17.380374+00'),
	('default', 'agents.left', 14, '01a2cbaa-2db6-705e-aafc-1fe2c87cc9e5', 'synthia', NULL, NULL, NULL, '\x01235ff557a36e11ccc261bb1b9a1b8d276e838a21c9326c019778f21e5e20114a60c1443f1800de3de9174c6f5f32fb896ed0ff91897d94d209a265abd283f0c9caf1b998fe6d7f3f0b7c4e2124c17ae469718ecf76b6c712023bcfdf3412c4633626c803e3236940e223f7013afc4513902dbaff8cc7c41aa45d2b5045e31e89d965a99795407022eed541a0cd08780642a51e068b281209fd80d53747a5cbfde283fe80dabc5f6f3d6a6fbe5fbc1be3830c408beaa9da21e0', '2026-12-31 10:34:17.380374+00'),
	('default', 'agents.joined', 15, '01a2cbaa-36f4-7049-9e49-665cdb9cf1b6', 'assistant', NULL, NULL, NULL, '\x01235ff55724b06af9807d9f3dec3a2f83c411ef82c5633eefa1c9f03451b0d7bd5498228ca462b2ed2bcad48d18a29269b8853b5ad3af304eb3981db28fb16ed7268f13a0dc56c2cc1c2e319f5243b0abfe3140a79efd479d24873e70b1dffe64792ebfbe83fa136a7d5af20a618b21c7a20b2a0e4ff24ae25d28d56c92514567ab9524e156b1f0a0937f306cd261eba626d72bedd553eaf09984cf1fe784331c6bbc361e1494f94251399e3ed5ddbc2c', '2026-12-31 10:34:19.760055+00'),
	('default', 'agents.joined', 16, '01a2cbaa-36f4-7049-9e49-68e1018d48e4', 'boxed-parker', NULL, NULL, NULL, '\x01235ff557844e7e983f67a7c3d3666b388b39c0e1a020c3f83cfadc7efe0255ea0a0683c9c1972526169ba07ac5c31c1a67f2e675daf9c9996026d873a9363267e9528f4311226b5cb3efdd7daaf53bd6b051a55cd81c83a50e90', '2026-12-31 10:34:19.760055+00'),
	('default', 'agents.joined', 17, '01a2cbaa-36f4-7049-9e49-6cc32abe7515', 'bureaucrat-9000', NULL, NULL, NULL, '\x01235ff5577ae3226eb89561d867978a4a98d450e3d820e1548023cd982a8336f86c21268e0e18eecbcee81540ca4afd62f7f1d3025af8c839bc02cb576b3e7e17262adfe910cc065f75d7136b5c90924602dd9121cc080ff998ac5af999e649a06e05b3b7ee05ed99da28ff975a9f8a46a9563f5c87b74d3d91e12681247ee8d97d3f827800cd6d86a29a8921f4412ad26b484ef4fddea7a554583c837e27426eff574ed29bcee7ac2ea40a05aa87ab5f7184a83578d68718a7d2af618bfaac68b3a095b3db1daa', '2026-12-31 10:34:19.760055+00'),
	('default', 'agents.joined', 18, '01a2cbaa-36f4-7049-9e49-71205cab859c', 'clerk', NULL, NULL, NULL, '\x01235ff557643668b9f1f270bfd533a5955f7826983c1a11e185caaaf998912b22168e18e8fcdcc1763fea607a05f3437dffcd510b69e7a4ba61f170a1d8bae941d7289da0141d2f94c04533f2b8214134f00caa', '2026-12-31 10:34:19.760055+00'),
	('default', 'agents.joined', 19, '01a2cbaa-36f5-77e9-8b8e-8018e261ea61', 'echo', NULL, NULL, NULL, '\x01235ff5572ad8d4a218336914f422a66f9dcfb49861359f7b42aa98ce8582b63d1219dacbc5c34db8d8ac56eca0aeddb63d9f49f9dabaaaf89e6925f13f23912c37ae7e6edf0d3e87f49f4c1be1fe59aaaedf', '2026-12-31 10:34:19.760055+00'),
	('default', 'agents.joined', 20, '01a2cbaa-36f5-77e9-8b8e-85b186d0276f', 'hexmage', NULL, NULL, NULL, '\x01235ff557d709ace0179606ca5916f52a8c56d376ce769b5ee505f74b4479269e0813c39eba3719cd456f0140f61f6b3af60d37330d8939fd250a0517eef71f1837cff047430fc3dd81bb3b1696853204925d4563b658f3395abdbec7e66569514104377b4a848ad00d5bc6d8510f8e5d339f892e5e83d8dee54f5979a42a6bb54bd44386d6a1861fc5eaa6b53e2eb52b7235688818362a9f39fdc1e2cfaf063a996504bbdf541303d27de93e5a348c314ff5f09df5f3785b271d6639', '2026-12-31 10:34:19.760055+00'),
	('default', 'agents.joined', 21, '01a2cbaa-36f5-77e9-8b8e-88c7fd4b9ec2', 'krait', NULL, NULL, NULL, '\x01235ff5577322ab05dee7ff5e1e2b1059a672e34ca732e4d7423525b96ea4cc7922e62277c7316d63583cc514bd20b0ac9e3219d6eac02dfd6d91b4de6d2727b9a96167a35ee605409e71928aeba1611eea68774543e1d921b0ee5173586c7522911c6e960cc3c82c44c6b58f913aa3d666dd34fd4bc0c41cd06a9282b93e0349c9e4cb93578ec1aaa85435070fde542bcdbe539a8298e5ecdef135f4090797eb55719759f6f1a91dd76d7dd10e4239494c42b55ab32d2d03e15e67c4', '2026-12-31 10:34:19.760055+00'),
	('default', 'agents.joined', 22, '01a2cbaa-36f5-77e9-8b8e-8d41a817cf07', 'lumen', NULL, NULL, NULL, '\x01235ff5577553028d1d86f103a4cf862b11ec6d82581bf98cda276ae7e6e963f2fa022bf6020425722b92742b957d1ee0db8139cf51cbcd0483aca59eda14ac7ac37a0d8ddb4939eb6c87e8c2a3956e3dd77b6dcf796b16959a550a42a239ab9975b701a498cfe553486058e9cc7a793da1a5dd1744c20ed13844a4840f7a51760cb1e1988cbfb0f4659b1ab4b3694ec05ddb6ff785105d649d986e56eb3fdb3a8c5f3ad947419e0abf9706ed20c42e05447e80ff15d5e352dabedfe78e46f3b52e8f', '2026-12-31 10:34:19.760055+00'),
	('default', 'agents.joined', 23, '01a2cbaa-36f5-77e9-8b8e-905ae72eaf22', 'memory-consolidator', NULL, NULL, NULL, '\x01235ff557650e83f878cc2a40e0c69bef863cbfe29ef79187f98c020b4765878eaf81ea3c15cce0a29e113108f6221962160ab4aa4dcf7c513d3a86bfed672d257982d386c36154980b449cc6fb203eaeaafbf4a02d781a80ae763a889bafa2bd950ceee94aa50a81652904b19d54a0603e3432e71606919a342412be8780752891b00687df546fa666b897b01c10a62116ea1eccff6064d35b53553dada65050486544f736ccbf7ffb4822db37afc1244140c60a9614a0f4800d514b38e226c85850', '2026-12-31 10:34:19.760055+00'),
	('default', 'agents.joined', 24, '01a2cbaa-36f5-77e9-8b8e-96c3105b7ab4', 'parker', NULL, NULL, NULL, '\x01235ff557f8890d0d2a069e53486a5d9f6d6f423fe795a1cbf9e151030e259ccdc7359f4dd58eb82b9acdac0fc380b0a70ab1e3f22e03ac82cd33a16613d0cd0135060966a46340479d88b0e570e51cb4da20f7eb', '2026-12-31 10:34:19.760055+00'),
	('default', 'agents.joined', 25, '01a2cbaa-36f5-77e9-8b8e-99f05e1d9e84', 'paused-parker', NULL, NULL, NULL, '\x01235ff5575a529d6b96419b193849a7a2c96227d4c0db09b35b6fd6731e259b406141db5869ac616e05a25cc520f83e4dbf154e33b6fbe63a754d9f7bd920be399c874660e9e9f9311d665a41f2332e8b224ef677b2e67c87473fd0', '2026-12-31 10:34:19.760055+00'),
	('default', 'agents.joined', 26, '01a2cbaa-36f5-77e9-8b8e-9c76dedb837c', 'planner', NULL, NULL, NULL, '\x01235ff557ea6685d71d1bd9199c6ba75f20cddae7689a14d8eb039f5afd6b805d48e28632597ce8e96a4d0d1690309a5476087a2ca3d904b12c035638b161c0c72991b29dcc24aff6941396cb59bb0a49b496a653267c4be04087422f4f5e9ff123a328d64ab9cb25ed44680e9d6e6a6b4aec315491a44d261f62f4195aa20a0258f5ee9e5badf0e2e50f6431b31cd34b0891e517dfd1daeb59178281f307875b77ae011fab4453a51efd46', '2026-12-31 10:34:19.760055+00'),
	('default', 'agents.joined', 27, '01a2cbaa-36f5-77e9-8b8e-a143ad6f515b', 'professor-byte', NULL, NULL, NULL, '\x01235ff557a27888a058d4b90f99e6423a6b2b87b838578f907b143c29bdcd2053fb1f3904e338b7d1703f7128224af153929ea02885ea206ffc822a46bc14168e4b5f4b4b88496f08a4ac294846eac440afe97088f36fdbd6f1a981710d27990490bb9cb02154e81aa9a1b6c412ef0986bd25b896b75dbab92917513ecd24798a5289a9bbd9ebe4d1c6b0e4bf9e58dfaa45851c9e18f06313ab18d0d5e3a95062625a4076cc45252f4ee23b7f8031f3ed9fb319a910d316d378a6f677638d3d0f63cb8e', '2026-12-31 10:34:19.760055+00'),
	('default', 'agents.joined', 28, '01a2cbaa-36f5-77e9-8b8e-a42583c0feab', 'synthia', NULL, NULL, NULL, '\x01235ff5575927d0ffd86508e4ed0e41f590d1bcd4768705bc18e3be656440e1c3a9bbda7f3f27891dbb593f5f8e74e5236c69df0f57c7b5c875b7fcb0dd02b2b9922eb3261327e00f39259da50f371df24a39e9ae922622fc910e96a3d36c6c31a2a9ceb8e55eb8782ab8c3e29fd382c0b0e597580da9d5e8319c866d011be5b355ab33c43da1f700656a28a2b6c75b815fa6d17fa3015feafbb6b5133077fdda0d131da8aedac0e17a607ba3ff5ce8c0758ee2ca0f6d5a9d25', '2026-12-31 10:34:19.760055+00'),
	('default', 'agents.left', 15, '01a2cbaa-3dcd-75a9-b4a4-03857b64aaff', 'assistant', NULL, NULL, NULL, '\x01235ff5579b70892421555b8afe5f2f530ca537539caa99448ecec43b355052044b35c5a89ece5cf3b04ab95a8a7eec3a042bb4c4c2570d065b8b8333a3a7c729a85d2e4a857a49fbdec26e132c4eb6722c39aae3446a4cdc57c45a8a2f27526984ea2573317ddd3ac8d49d4769f4cbf2bd6006eb28d2c2077b7832bbc421bc8a58b8172fc92d3651d91a89d14189fd6a053ffd5239d8e13930aa20231683ee952ad09f816868a27d0367d3a4a1cb99a4', '2026-12-31 10:34:21.510077+00'),
	('default', 'agents.left', 16, '01a2cbaa-3dcd-75a9-b4a4-06f41894d1d9', 'boxed-parker', NULL, NULL, NULL, '\x01235ff557dfc574a3738979c51c11a2c34d3888b64eedd8866f820c195febaad3692389d81114e2d71d916e43dd2b72878124436fa1f0724da29fa49ea7c814d506031e49c348649c8426b519a9fd15eb4ab86351a6ff92bcb8d6', '2026-12-31 10:34:21.510077+00'),
	('default', 'agents.left', 17, '01a2cbaa-3dcd-75a9-b4a4-0b8c1ea41c59', 'bureaucrat-9000', NULL, NULL, NULL, '\x01235ff5576da071467d2bacec34094d4543f6f776a671c7a3cc054af8bdd3fd02cae211bc08eb4a99cef1b36ab1733cb38d347f91657b1797ff567512fc81553e758e3dfb9d9c572e7e62c0d351a2b19f97f8cefbcf0799f4b7b91a9c49b2b5a61b122de9346a386128919fbe89c4d6984f6f3fecc320a38e04b9c4bdd0b0413c04ea27c827d0af76c2d8a46266f413de2d5b8e7ab471c8ca0d5a88e469fbd4e0e496211980ea68e5e5960c24a85d8406d3a31ddd03714f7bcd504fe2bb5a9167f3c8193b817d96', '2026-12-31 10:34:21.510077+00'),
	('default', 'agents.left', 18, '01a2cbaa-3dcd-75a9-b4a4-0c513449cdbb', 'clerk', NULL, NULL, NULL, '\x01235ff557fa5d59cc4c900ea9fb8cdd28fc77d479a81ad882126385dc81815a0ae8145ca1395b44727a5219277806d3fb2300ed780a03e452c48d3bbdf5e7083c6be402fc4dd0b53f2171ab658566e220953617', '2026-12-31 10:34:21.510077+00'),
	('default', 'agents.left', 19, '01a2cbaa-3dcd-75a9-b4a4-130ec13409a2', 'echo', NULL, NULL, NULL, '\x01235ff557c459b9177258ea6c2f0954bc3ff229766be1e90ef4020deaccd4b5070f71fba04410267b0ed21914729d4daf39a8dede1a0a87df03589ec12f794fe74f7e9cae25ddf67ebf87d3bf11ae335271fb', '2026-12-31 10:34:21.510077+00'),
	('default', 'agents.left', 20, '01a2cbaa-3dcd-75a9-b4a4-146b67f56d1e', 'hexmage', NULL, NULL, NULL, '\x01235ff557e75dfc928941e8684b2eea832f93361e24480303046255bc8f036ec9955d5623eb62eb0755a7bd32784d77d71478bbaead756e00572e8c4d81eef393531bf6d8457fc75aa859a668436abc15503202ca69e20d0e985f52d3407c5ab4ab3459b69a19f37c581541daac5532a57d2ddf6679f7d3a1dcf18544960c4d0fca93ada3e0f5506431616d9e5475b24c815f8cd137eb83250aeed74481fb8c00d1ae68dfd71abebda10e62c2583c511f861b6ba275c3b28dd9f4d3d0', '2026-12-31 10:34:21.510077+00'),
	('default', 'agents.left', 21, '01a2cbaa-3dcd-75a9-b4a4-1a18b3f2c63e', 'krait', NULL, NULL, NULL, '\x01235ff557a72229db5b81211b888925c52674efdc0e6d10de0f6fe9f34368f0feefe89f59e3c13cf95769a42c649816eff155c67c08672b773e73ab5108f38e3646527c2dde057899de9aeb793d265021fc5ad060c28303d8b0637f7c2a1fe61b39079d5b466070a3c59475940fb2af8a1b401dbab79a59a5f9708478b1b5f5d77661cbc7a3633ff5795c688f9da4249d85caf413d02f6eb9ef9fb51695a95437a8c870bc9422424b017c9c0e353f79cebe27e79f606474122702f999', '2026-12-31 10:34:21.510077+00'),
	('default', 'agents.left', 22, '01a2cbaa-3dcd-75a9-b4a4-1f5833e58963', 'lumen', NULL, NULL, NULL, '\x01235ff5576c4ad68938a7c05df8e2433e68277deed50eee1ecb070308314d4c7e15696bb26d38f026b2d7d60bf7fa54c47d43242ba4f8869b1530c429a567ff6baed5d407c7bf6537a1236cbfd81f813913c2cdb6d39881e431c62379c05ab170dca935a4f1387b961285dfd63368ea33378ef99ef81934bf1dce509ac81a1a8e4dfa718721bbc6b9992c2073cb3ffc310f620d70aebead4d19786d95b1b964a1bc6b7238ea90223e2a34f1247de99d9dd18542ee14ab491294992f7a1807db4343c3', '2026-12-31 10:34:21.510077+00'),
	('default', 'agents.left', 23, '01a2cbaa-3dcd-75a9-b4a4-2213df011297', 'memory-consolidator', NULL, NULL, NULL, '\x01235ff557a6694cb83981eeed032bb1bf06c59b07379d449738217f197262df46ada47f8978a38b10dc487a3fe31625c9fd740b5f9393cbb8f7225b6d07ade2e1a06ba930d92908c435d4f99a2e0fb322a8aca5e9fb213908de4e0be7df1b361716b1b9ab979e805635b10cb45069484399ee60912d7190c86e8fa1f37a1e3fd58f96c51f34b671263e1774ae19e8fce88f9a005d202825d2246e7ceaa794057a91bde55cebe7df382089b7671a0354a1eaf3c10e659fd478ce494c7ef5b1b0615dd2', '2026-12-31 10:34:21.510077+00'),
	('default', 'agents.left', 24, '01a2cbaa-3dcd-75a9-b4a4-24427858e144', 'parker', NULL, NULL, NULL, '\x01235ff55728bb37bc52951d501ab511c04e54061265a4fbcbc2516ccee71d774a83d93adb91f47ed5532670e46a746c7b882ec2999ef37003f86edeb85f903ced04d8696dd5b13b6a4f2e2ac296dbeee79b4ed269', '2026-12-31 10:34:21.510077+00'),
	('default', 'agents.left', 25, '01a2cbaa-3dcd-75a9-b4a4-285d25295b5a', 'paused-parker', NULL, NULL, NULL, '\x01235ff557691e1256432c950c409b38becbe9f80c71efd158a1c66a7d11321b43f32363d5398758e475915fcf6399dd6ed29b7e2d5ca53dfb594d63af17b4f8cc391d5710eacaa02c1160c89f7e0f1128ef8e02f3a814fb0d14ef62', '2026-12-31 10:34:21.510077+00'),
	('default', 'agents.left', 26, '01a2cbaa-3dcd-75a9-b4a4-2eb76337c0fa', 'planner', NULL, NULL, NULL, '\x01235ff5576032901d12ad482fae61b6486c0e9d460a0877679c6ff963ad798dd3a6560037bdeb4583ee7be82d3b24c128c5de0a5dd61df2d88874602085d4d640c2cbd3b2adfa640ebec113fb9b5146401ff2c0e84dca2e9400a2ef0fcc4b1031cd3002bdfdbf330b8f93be105fbe37d798fe8957bdeb1607e62fb850c38bf175c3aaee38a7fb4b4ed1fd4cafac170ee4c48cc8374967c7e8dddeeecf8af5cc9761aff16f0d12fce533a78d', '2026-12-31 10:34:21.510077+00'),
	('default', 'agents.left', 27, '01a2cbaa-3dcd-75a9-b4a4-33846afc63a6', 'professor-byte', NULL, NULL, NULL, '\x01235ff5578dd562e40a7859ca1061c9e99cdaeb0eaabb208fd37a8a8ef401976e00b171d8b385e8123842f59a66a695a2594e5f23f5a808fe63333b9ea8f244f8fee24fe79d81b0634f8c4069f5dfd5f3c86ad52485868338ed8c4e1cd026c5fdae0e75bbdbeca7b3b2dca8cadb2df2b7114a721783c653f22087f57da05167ced172979196f6d78c45588e649708d79d7b77eba4094e9303bf2277d45a3ddc0214cf3e1cc458730516ab37ffbf2ef75c24888bf011a2b5edc3ab1f29eee5e877709250', '2026-12-31 10:34:21.510077+00'),
	('default', 'agents.left', 28, '01a2cbaa-3dcd-75a9-b4a4-36736c7a02d6', 'synthia', NULL, NULL, NULL, '\x01235ff55741bf1292d16154291184092642de450ee9623f773f318da942e2c68cce3f1bd4e824e43b30603634a4132d30451e2d03b666640845bd36b2ac34004131ef764c76be911821f63c8f4b62d41e889f94578a4866b07bbd9a351e473867bb29f0f9798a645722f2d20e1ac8b961719a39e16fc58da95ddd31d31e0e2580bbca7c122ad96afe5506ce4849f4c5344cd82fb7dd21ce9309641f971f036cd17ff89ff77fea791cfddca61e1f604f00ec058d77036d5c113d', '2026-12-31 10:34:21.510077+00');

INSERT INTO godmode.channels VALUES
	('default', 'agents.joined', 28, NULL),
	('default', 'agents.left', 28, NULL);

INSERT INTO godmode.chunks VALUES
	('0cbbd959-5211-47a8-958f-d0690f77cb6a', 0, '\x01235ff5572666793e0e88aba590ceb7a9e1bb0adc1d5d006d4db6c648407a5ed99d13aff90b');

INSERT INTO godmode.claims VALUES
	('default', '01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', '01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9');

INSERT INTO godmode.events VALUES
	('01a2cbaa-19f5-758f-96e3-88e670e35e8b', 1, '01a2cbaa-19f5-758f-96e3-88e670e35e8b', 0, 'queued', '2026-12-31 10:34:12.366161+00', NULL, NULL, NULL),
	('01a2cbaa-19f5-758f-96e3-88e670e35e8b', 2, '01a2cbaa-19f5-758f-96e3-88e670e35e8b', 1, 'started', '2026-12-31 10:34:12.391316+00', NULL, NULL, NULL),
	('01a2cbaa-1a48-7605-8f07-bb9c6152fe1a', 1, '01a2cbaa-1a48-7605-8f07-bb9c6152fe1a', 0, 'queued', '2026-12-31 10:34:12.425592+00', NULL, NULL, NULL),
	('01a2cbaa-1a48-7605-8f07-bb9c6152fe1a', 2, '01a2cbaa-1a48-7605-8f07-bb9c6152fe1a', 1, 'started', '2026-12-31 10:34:12.439483+00', NULL, NULL, NULL),
	('01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', 1, '01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', 0, 'queued', '2026-12-31 10:34:12.448933+00', NULL, NULL, NULL),
	('01a2cbaa-19f5-758f-96e3-88e670e35e8b', 3, '01a2cbaa-19f5-758f-96e3-88e670e35e8b', 1, 'step', '2026-12-31 10:34:12.505485+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1a48-7605-8f07-bb9c6152fe1a', 3, '01a2cbaa-1a48-7605-8f07-bb9c6152fe1a', 1, 'step', '2026-12-31 10:34:12.505485+00', NULL, '{"name" : "a", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 1, '01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 0, 'queued', '2026-12-31 10:34:12.588174+00', NULL, NULL, NULL),
	('01a2cbaa-1a48-7605-8f07-bb9c6152fe1a', 4, '01a2cbaa-1a48-7605-8f07-bb9c6152fe1a', 1, 'step', '2026-12-31 10:34:12.592713+00', NULL, '{"name" : "b", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 2, '01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 1, 'started', '2026-12-31 10:34:12.625618+00', NULL, NULL, NULL),
	('01a2cbaa-1a48-7605-8f07-bb9c6152fe1a', 5, '01a2cbaa-1a48-7605-8f07-bb9c6152fe1a', 1, 'step', '2026-12-31 10:34:12.67763+00', NULL, '{"name" : "c", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', 2, '01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', 1, 'started', '2026-12-31 10:34:12.68016+00', NULL, NULL, NULL),
	('01a2cbaa-1b32-7614-878a-6e3a949b0d84', 1, '01a2cbaa-1b32-7614-878a-6e3a949b0d84', 0, 'queued', '2026-12-31 10:34:12.68104+00', NULL, NULL, NULL),
	('01a2cbaa-1b32-7614-878a-6e3a949b0d84', 2, '01a2cbaa-1b32-7614-878a-6e3a949b0d84', 1, 'started', '2026-12-31 10:34:12.738942+00', NULL, NULL, NULL),
	('01a2cbaa-1c31-74db-beb5-e9765d42b7ea', 1, '01a2cbaa-1c31-74db-beb5-e9765d42b7ea', 0, 'queued', '2026-12-31 10:34:12.914862+00', NULL, NULL, NULL),
	('01a2cbaa-1b32-7614-878a-6e3a949b0d84', 3, '01a2cbaa-1b32-7614-878a-6e3a949b0d84', 1, 'step', '2026-12-31 10:34:12.927371+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1a48-7605-8f07-bb9c6152fe1a', 6, '01a2cbaa-1a48-7605-8f07-bb9c6152fe1a', 1, 'waiting', '2026-12-31 10:34:13.039536+00', NULL, '{"steps":[{"name":"go","kind":"signal"}]}', NULL),
	('01a2cbaa-1b32-7614-878a-6e3a949b0d84', 4, '01a2cbaa-1b32-7614-878a-6e3a949b0d84', 1, 'step', '2026-12-31 10:34:13.084086+00', NULL, '{"name" : "close", "kind" : "step", "state" : "failed"}', NULL),
	('01a2cbaa-1c31-74db-beb5-e9765d42b7ea', 2, '01a2cbaa-1c31-74db-beb5-e9765d42b7ea', 1, 'started', '2026-12-31 10:34:13.085088+00', NULL, NULL, NULL),
	('01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 1, '01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 0, 'queued', '2026-12-31 10:34:13.120001+00', NULL, NULL, NULL),
	('01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 2, '01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 1, 'started', '2026-12-31 10:34:13.253019+00', NULL, NULL, NULL),
	('01a2cbaa-1b32-7614-878a-6e3a949b0d84', 5, '01a2cbaa-1b32-7614-878a-6e3a949b0d84', 1, 'step', '2026-12-31 10:34:13.250634+00', NULL, '{"name" : "reverse", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1c31-74db-beb5-e9765d42b7ea', 3, '01a2cbaa-1c31-74db-beb5-e9765d42b7ea', 1, 'step', '2026-12-31 10:34:13.250634+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 1, '01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 0, 'queued', '2026-12-31 10:34:13.272063+00', NULL, NULL, NULL),
	('01a2cbaa-19f5-758f-96e3-88e670e35e8b', 4, '01a2cbaa-19f5-758f-96e3-88e670e35e8b', 1, 'waiting', '2026-12-31 10:34:13.308516+00', NULL, '{"steps":[{"name":"talk (budget 1)","kind":"budget"}]}', NULL),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 2, '01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 1, 'started', '2026-12-31 10:34:13.305269+00', NULL, NULL, NULL),
	('01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 1, '01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 0, 'queued', '2026-12-31 10:34:13.330054+00', NULL, NULL, NULL),
	('01a2cbaa-1c31-74db-beb5-e9765d42b7ea', 4, '01a2cbaa-1c31-74db-beb5-e9765d42b7ea', 1, 'step', '2026-12-31 10:34:13.332456+00', NULL, '{"name" : "pay", "kind" : "step", "state" : "failed"}', NULL),
	('01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 3, '01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 1, 'step', '2026-12-31 10:34:13.332456+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1b32-7614-878a-6e3a949b0d84', 6, '01a2cbaa-1b32-7614-878a-6e3a949b0d84', 1, 'failed', '2026-12-31 10:34:13.329172+00', '\x01235ff557286348dc3f8280219fa0e748d40fae264fb55554ceb02a04ee04c961bb5b4e23ecbd170698cbfcac3050adfefc0dc42619430b0d273a09faaddb364840db5a5b67f68382ff7cfe5ddc22d538fb415a2827618a7584d0dae7e61c9b0d2e47caeb9cea90237c75e624851655a705003e82cf7f058b143788d90d7db34b329f098191dcc5034d661fb3c23177be5e36b9e5812856d31b1851b923a8c264913309846914a3f5ab9fdb28a4f4229632b056bd693fc8e97ce277ef7407a4605b9f252bda8e37f3c3769e5877649b5ad2440949937dc7a66db73c022f04f2189402a92c12983a86d0e47eeab154308bb04944ed6c35c90397b455ab075158b165e98c1bf2dd64036e6ff093893816279ac6f5f989d2320cc07614abacc5e3ce032dbb79e11bd4bc8f7c4a4d5c31326e5333306b1287dba5d03bfafea7af81609af1b4cc5f7e494dbf5341f5e52cc8954c73d1374d60d9146bfade24a2c9bde49c9a2dab53a27e9faf884fc5f7f11b7d080b08151efe4deb3b1cc1d041d64f485543e87493882b58939fc0f6a23ef1983ed17004c9eda04bc1ecf90c79531fc09254600faf4293120d40467298378e503ebf41c47222a013e2d5066fa363a5d2e235ea067766e5675f06fa35f7e8c57da2c0082473c2cfccbe103cec68b22168e794f1285162f1fbdfb6a7d9f6655a3c3c0b39c493e6ba3c9e550252ce8deba3f6863ee418409676f22120848666e9d3b239ccdddd005d384da208fb53c163e4d368741bfd5f65701b725148d539578d3aab9ac8045ace41247e36d9d3f796e117a83a55cc705d75e41f545c7f6ef989be54e77474d8994c825ee15cee10695e6745eb50bda5f8db5b5875b193ae93b15f7b92da5f9d523654412aef5edf1f827c65b7de938e050028144fbfaf23f9ff4f905ef4103e169a9e90802fd412db951f05ff1c877a5c8f0832c3d25726628069ada6a44c527552a6e63964240fe87ef631d3a485938295982e1f57fdc1d981a831898de529e23b928abc9860ba82b6a00eaee3610808efb6e3e2eda189800c7cb8cbe4f409a6428523f99461c0d9a3b4c913047dc5de85863f8315b558df25580b0eacea3e937087367f28ac16c5f33f785c061ae2f2a90b00289fd4700ac6622a75c5ee738fe769734702700db47b46b9e2eaba2e5464caf369cdcfdd7eb3d9c5ddb28db053d91537dc608dc46eb45ffb56624d47227f3e45878256e632fa10362e25fa930901bcbed8590637d4cdb42882181602b8467b0bdffd0d62f4eb5ec72a859b3b4e9926cced2119e823b3aa3f5968e4', NULL, 1),
	('01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', 3, '01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', 1, 'step', '2026-12-31 10:34:13.360155+00', NULL, '{"name" : "recall", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 2, '01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 1, 'started', '2026-12-31 10:34:13.364155+00', NULL, NULL, NULL),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 3, '01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 1, 'step', '2026-12-31 10:34:13.383127+00', NULL, '{"name" : "read the registry", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1c31-74db-beb5-e9765d42b7ea', 5, '01a2cbaa-1c31-74db-beb5-e9765d42b7ea', 1, 'step', '2026-12-31 10:34:13.383127+00', NULL, '{"name" : "unlock", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 4, '01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 1, 'step', '2026-12-31 10:34:13.383127+00', NULL, '{"name" : "date", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 3, '01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 1, 'step', '2026-12-31 10:34:13.383127+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1e16-72d8-80af-1c21edd1151e', 1, '01a2cbaa-1e16-72d8-80af-1c21edd1151e', 0, 'queued', '2026-12-31 10:34:13.399305+00', NULL, NULL, NULL),
	('01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 5, '01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 1, 'step', '2026-12-31 10:34:13.428461+00', NULL, '{"name" : "charge", "kind" : "step", "state" : "failed"}', NULL),
	('01a2cbaa-1e16-72d8-80af-1c21edd1151e', 2, '01a2cbaa-1e16-72d8-80af-1c21edd1151e', 1, 'started', '2026-12-31 10:34:13.439323+00', NULL, NULL, NULL),
	('01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 3, '01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 1, 'step', '2026-12-31 10:34:13.445942+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1c31-74db-beb5-e9765d42b7ea', 6, '01a2cbaa-1c31-74db-beb5-e9765d42b7ea', 1, 'failed', '2026-12-31 10:34:13.426714+00', '\x01235ff557c1fab2c2c1e523d228c3aa4be13348a9bb4cbeb5d7681c6dd36ebcf8324feb2369dd097c63d32549c1ad585fe7af0a09e3e8ceb34263c27755d1612ec382fc7c0e01937b9486e87ee4281c9f06e66bcf733e873c265340e38a3f9139620dc5d9d629ee8649d292b157d8bf8e77c16d0f5d26dce64cb4c0aaf6c098cfa8b495e76752cb98da07fe80f6bd8ddf1b2e32bed2e9c5e542ff4cca5a9d9670ca5314cf4e898155fd55002584b0d9c882a4ed1c1bb1a969cd40ec0c92518ea3f1ea0dd4d78dae466eca5f88e0878f4d8a22a24b11a249af079bfde612135401c4a7f8f2e4d4ce028f3d2a008fa5714fc92fac1806fc31d87dcb0d9af06e7dc10899b237e1f0d7c8a2402222ed8236fb8f5bbf53491fe8ca5c1fd084e6416316bc6c0736d42813ac4bff4ad5c1bff3042df8c6a9c6c8cbe1ec6a2549989459c57606fca57c347c02924706448931635f34879b2fc88810825847ace602fdd6ea1d8ca97b66f3a4ae467170b9fe2df83696ecfc26f84c5012f105f80add3534a92f166e3d05c7a81db791b933dd06d6209ffd95339dc2782b0d593999353ca08a77e71634c4d8bdc310b5c99e8ac7274ee4ad5659f408a07c04dadc68aa336d87744c95203ae0af62335fbe0d82b0e66a33774c2393f1ecae349d837d7bfd5d9a7480319dd4f555c929e8e53a0e30b191eb535dc752825c3bc09d08e88a737cc546764b5d6d827609f39705529ee859f0cd0ea9487558a9d85b831bcde7e46066b0cf63cf219ccefe739edbfedaa8a64ec1ca7f5cd02dd8ea80e209fbe1b1e99bc3701286d2d8970388dd2c9f44779ebb8aa21cdd950f42df1e9f00f5ea2120e040963b6a9ebdba9f901c0463f67122f336a51368d3a9e8276e9306e51a6b7348a89f13b7fc232112b78e13854ca8ee33f9152f99f29938001b8779f528bfd914ab0b5683ed40f306b2bb85798b6ce3f1e8d514352d1d31b5dfcd3294ff1641551acd15b46f61696d89659a4194f39b0a45e137e1e2b39ffba69ea33e96b3b6c2ca96fd3196dfa30b26e4c7d9cd2f6d72ff35a0a3787ae07f60895cad707712cebba7cb6532dea0bcbdd6600bae8b3004c05275480f9bfb996b14854170b0a2be2efc4f0ef476524f9633c52f1c8293a17676f4cdd456646ab0a25082a88941254777f03b9f70d66a8e292e8509084d2de1a0e0730721a533ecb05ced1a59bac2f3ee11fd398f2277bf5a890483af49b8ade2a0bfb55e8dbfec1da1b33eb727e5c87e0fb2864c7e7104c2829c6bba56854ea79d7ca44c2f1568f189b3f5ecc32f068b531b08ce', NULL, 1),
	('01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', 1, '01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', 0, 'queued', '2026-12-31 10:34:13.488091+00', NULL, NULL, NULL),
	('01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 4, '01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 1, 'step', '2026-12-31 10:34:13.490012+00', NULL, '{"name" : "fast", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1e16-72d8-80af-1c21edd1151e', 3, '01a2cbaa-1e16-72d8-80af-1c21edd1151e', 1, 'step', '2026-12-31 10:34:13.490012+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 4, '01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 1, 'step', '2026-12-31 10:34:13.513022+00', NULL, '{"name" : "talk/tool echo", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', 2, '01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', 1, 'started', '2026-12-31 10:34:13.5483+00', NULL, NULL, NULL),
	('01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 5, '01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 1, 'step', '2026-12-31 10:34:13.575288+00', NULL, '{"name" : "quick", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1e16-72d8-80af-1c21edd1151e', 4, '01a2cbaa-1e16-72d8-80af-1c21edd1151e', 1, 'step', '2026-12-31 10:34:13.575288+00', NULL, '{"name" : "item 3", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 1, '01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 0, 'queued', '2026-12-31 10:34:13.582034+00', NULL, NULL, NULL),
	('01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 6, '01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 1, 'step', '2026-12-31 10:34:13.582848+00', NULL, '{"name" : "artifact note", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1f1d-749a-90e8-e08e16592153', 1, '01a2cbaa-1f1d-749a-90e8-e08e16592153', 0, 'queued', '2026-12-31 10:34:13.664833+00', NULL, NULL, NULL),
	('01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', 3, '01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', 1, 'step', '2026-12-31 10:34:13.582848+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 2, '01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 1, 'started', '2026-12-31 10:34:13.626164+00', NULL, NULL, NULL),
	('01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 6, '01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 1, 'step', '2026-12-31 10:34:13.665195+00', NULL, '{"name" : "short", "kind" : "sleep", "state" : "succeeded"}', NULL),
	('01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', 4, '01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', 1, 'step', '2026-12-31 10:34:13.621952+00', NULL, '{"name" : "answer/tool echo", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1e16-72d8-80af-1c21edd1151e', 5, '01a2cbaa-1e16-72d8-80af-1c21edd1151e', 1, 'step', '2026-12-31 10:34:13.621952+00', NULL, '{"name" : "item 2", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 7, '01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 1, 'step', '2026-12-31 10:34:13.661675+00', NULL, '{"name" : "mine", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1e16-72d8-80af-1c21edd1151e', 6, '01a2cbaa-1e16-72d8-80af-1c21edd1151e', 1, 'step', '2026-12-31 10:34:13.661675+00', NULL, '{"name" : "item 1", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 3, '01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 1, 'step', '2026-12-31 10:34:13.661675+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1ffa-7419-b9da-2847f6024e90', 6, '01a2cbaa-1ffa-7419-b9da-2847f6024e90', 1, 'step', '2026-12-31 10:34:19.548315+00', NULL, '{"name" : "deployed", "kind" : "signal", "state" : "succeeded"}', NULL),
	('01a2cbaa-1ffa-7419-b9da-2847f6024e90', 7, '01a2cbaa-1ffa-7419-b9da-2847f6024e90', 1, 'queued', '2026-12-31 10:34:19.548315+00', NULL, NULL, NULL),
	('01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', 4, '01a2cbaa-1f05-707e-89d1-7ecb55743e1f', 0, 'queued', '2026-12-31 10:34:13.64937+00', NULL, NULL, NULL),
	('01a2cbaa-1f8a-7246-adef-8fea09900d52', 1, '01a2cbaa-1f8a-7246-adef-8fea09900d52', 0, 'queued', '2026-12-31 10:34:13.780149+00', NULL, NULL, NULL),
	('01a2cbaa-1f1d-749a-90e8-e08e16592153', 3, '01a2cbaa-1f1d-749a-90e8-e08e16592153', 1, 'step', '2026-12-31 10:34:13.823672+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1e16-72d8-80af-1c21edd1151e', 7, '01a2cbaa-1e16-72d8-80af-1c21edd1151e', 1, 'step', '2026-12-31 10:34:13.828451+00', NULL, '{"name" : "item 4", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1f1d-749a-90e8-e08e16592153', 4, '01a2cbaa-1f1d-749a-90e8-e08e16592153', 1, 'step', '2026-12-31 10:34:13.857773+00', NULL, '{"name" : "a", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-209c-7114-b146-41e30ab67b90', 8, '01a2cbaa-209c-7114-b146-41e30ab67b90', 2, 'waiting', '2026-12-31 10:34:14.966835+00', NULL, '{"steps":[{"name":"go","kind":"signal"}]}', NULL),
	('01a2cbaa-28cf-7321-a2e4-333e0838c8a6', 3, '01a2cbaa-28cf-7321-a2e4-333e0838c8a6', 1, 'step', '2026-12-31 10:34:16.177059+00', NULL, '{"name" : "c", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-28cf-7321-a2e4-333e0838c8a6', 4, '01a2cbaa-28cf-7321-a2e4-333e0838c8a6', 1, 'waiting', '2026-12-31 10:34:16.189554+00', NULL, '{"steps":[{"name":"go","kind":"signal"}]}', NULL),
	('01a2cbaa-28f7-7460-b5d4-f354b78cd6a8', 2, '01a2cbaa-28f7-7460-b5d4-f354b78cd6a8', 1, 'started', '2026-12-31 10:34:16.202216+00', NULL, NULL, NULL),
	('01a2cbaa-28f7-7460-b5d4-f354b78cd6a8', 3, '01a2cbaa-28f7-7460-b5d4-f354b78cd6a8', 1, 'step', '2026-12-31 10:34:17.223246+00', NULL, '{"name" : "c", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-28f7-7460-b5d4-f354b78cd6a8', 4, '01a2cbaa-28f7-7460-b5d4-f354b78cd6a8', 1, 'waiting', '2026-12-31 10:34:17.232804+00', NULL, '{"steps":[{"name":"go","kind":"signal"}]}', NULL),
	('01a2cbaa-1f1d-749a-90e8-e08e16592153', 2, '01a2cbaa-1f1d-749a-90e8-e08e16592153', 1, 'started', '2026-12-31 10:34:13.755973+00', NULL, NULL, NULL),
	('01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', 5, '01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', 1, 'waiting', '2026-12-31 10:34:13.805085+00', NULL, '{"steps":[{"name":"child","kind":"call"}]}', NULL),
	('01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', 6, '01a2cbaa-1f05-707e-89d1-7ecb55743e1f', 1, 'started', '2026-12-31 10:34:13.819652+00', NULL, NULL, NULL),
	('01a2cbaa-1f8a-7246-adef-8fea09900d52', 2, '01a2cbaa-1f8a-7246-adef-8fea09900d52', 1, 'started', '2026-12-31 10:34:13.860638+00', NULL, NULL, NULL),
	('01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', 7, '01a2cbaa-1f05-707e-89d1-7ecb55743e1f', 1, 'step', '2026-12-31 10:34:13.891294+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1f1d-749a-90e8-e08e16592153', 5, '01a2cbaa-1f1d-749a-90e8-e08e16592153', 1, 'step', '2026-12-31 10:34:13.891294+00', NULL, '{"name" : "b", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1ffa-7419-b9da-2847f6024e90', 1, '01a2cbaa-1ffa-7419-b9da-2847f6024e90', 0, 'queued', '2026-12-31 10:34:13.888184+00', NULL, NULL, NULL),
	('01a2cbaa-1f8a-7246-adef-8fea09900d52', 3, '01a2cbaa-1f8a-7246-adef-8fea09900d52', 1, 'step', '2026-12-31 10:34:13.904152+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 4, '01a2cbaa-1f79-7212-8d5f-bd71398597d6', 0, 'queued', '2026-12-31 10:34:13.804158+00', NULL, NULL, NULL),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 5, '01a2cbaa-1f79-7212-8d5f-c2874bea6b62', 0, 'queued', '2026-12-31 10:34:13.804158+00', NULL, NULL, NULL),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 6, '01a2cbaa-1f79-7212-8d5f-c4f205bbe51a', 0, 'queued', '2026-12-31 10:34:13.804158+00', NULL, NULL, NULL),
	('01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', 8, '01a2cbaa-1f05-707e-89d1-7ecb55743e1f', 1, 'step', '2026-12-31 10:34:13.948048+00', NULL, '{"name" : "inner", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1f1d-749a-90e8-e08e16592153', 6, '01a2cbaa-1f1d-749a-90e8-e08e16592153', 1, 'step', '2026-12-31 10:34:13.948048+00', NULL, '{"name" : "c", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1ffa-7419-b9da-2847f6024e90', 2, '01a2cbaa-1ffa-7419-b9da-2847f6024e90', 1, 'started', '2026-12-31 10:34:13.972176+00', NULL, NULL, NULL),
	('01a2cbaa-1f8a-7246-adef-8fea09900d52', 4, '01a2cbaa-1f8a-7246-adef-8fea09900d52', 1, 'step', '2026-12-31 10:34:13.981678+00', NULL, '{"name" : "old", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-209c-7114-b146-41e30ab67b90', 1, '01a2cbaa-209c-7114-b146-41e30ab67b90', 0, 'queued', '2026-12-31 10:34:14.068713+00', NULL, NULL, NULL),
	('01a2cbaa-1ffa-7419-b9da-2847f6024e90', 3, '01a2cbaa-1ffa-7419-b9da-2847f6024e90', 1, 'step', '2026-12-31 10:34:14.071493+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 8, '01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 1, 'waiting', '2026-12-31 10:34:14.131249+00', NULL, '{"steps":[{"name":"go","kind":"signal"}]}', NULL),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 7, '01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 1, 'waiting', '2026-12-31 10:34:14.131249+00', NULL, '{"steps":[{"name":"all","kind":"map"}]}', NULL),
	('01a2cbaa-1ffa-7419-b9da-2847f6024e90', 4, '01a2cbaa-1ffa-7419-b9da-2847f6024e90', 1, 'step', '2026-12-31 10:34:14.219363+00', NULL, '{"name" : "old", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 8, '01a2cbaa-1f79-7212-8d5f-bd71398597d6', 1, 'started', '2026-12-31 10:34:14.225619+00', NULL, NULL, NULL),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 9, '01a2cbaa-1f79-7212-8d5f-c4f205bbe51a', 1, 'started', '2026-12-31 10:34:14.225619+00', NULL, NULL, NULL),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 10, '01a2cbaa-1f79-7212-8d5f-c2874bea6b62', 1, 'started', '2026-12-31 10:34:14.225619+00', NULL, NULL, NULL),
	('01a2cbaa-209c-7114-b146-41e30ab67b90', 2, '01a2cbaa-209c-7114-b146-41e30ab67b90', 1, 'started', '2026-12-31 10:34:14.283189+00', NULL, NULL, NULL),
	('01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', 5, '01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', 1, 'step', '2026-12-31 10:34:14.286357+00', NULL, '{"name" : "answer", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 4, '01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 1, 'step', '2026-12-31 10:34:14.286357+00', NULL, '{"name" : "plan 1", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 5, '01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 1, 'step', '2026-12-31 10:34:14.286357+00', NULL, '{"name" : "talk", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-21af-7002-866f-57e30cd1129c', 1, '01a2cbaa-21af-7002-866f-57e30cd1129c', 0, 'queued', '2026-12-31 10:34:14.320864+00', NULL, NULL, NULL);
INSERT INTO godmode.events VALUES
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 11, '01a2cbaa-1f79-7212-8d5f-bd71398597d6', 1, 'step', '2026-12-31 10:34:14.321621+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 12, '01a2cbaa-1f79-7212-8d5f-c4f205bbe51a', 1, 'step', '2026-12-31 10:34:14.333672+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 13, '01a2cbaa-1f79-7212-8d5f-c2874bea6b62', 1, 'step', '2026-12-31 10:34:14.333672+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1f1d-749a-90e8-e08e16592153', 7, '01a2cbaa-1f1d-749a-90e8-e08e16592153', 1, 'waiting', '2026-12-31 10:34:14.316214+00', NULL, '{"steps":[{"name":"go","kind":"signal"}]}', NULL),
	('01a2cbaa-1f8a-7246-adef-8fea09900d52', 5, '01a2cbaa-1f8a-7246-adef-8fea09900d52', 1, 'waiting', '2026-12-31 10:34:14.376141+00', NULL, '{"steps":[{"name":"deployed","kind":"signal"}]}', NULL),
	('01a2cbaa-1ffa-7419-b9da-2847f6024e90', 5, '01a2cbaa-1ffa-7419-b9da-2847f6024e90', 1, 'waiting', '2026-12-31 10:34:14.376141+00', NULL, '{"steps":[{"name":"deployed","kind":"signal"},{"name":"nap","kind":"sleep"}]}', NULL),
	('01a2cbaa-21af-7002-866f-57e30cd1129c', 2, '01a2cbaa-21af-7002-866f-57e30cd1129c', 1, 'started', '2026-12-31 10:34:14.376807+00', NULL, NULL, NULL),
	('01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', 9, '01a2cbaa-1f05-707e-89d1-7ecb55743e1f', 1, 'waiting', '2026-12-31 10:34:14.316157+00', NULL, '{"steps":[{"name":"go","kind":"signal"}]}', NULL),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 5, '01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 1, 'log', '2026-12-31 10:34:14.433023+00', '\x01235ff55717c16830cc39b3485867ff2d6fe460ef140344ce6aca79d48f16095ff5155b7eed15b8fb2a64f0e7674b5f4e5290e4781ba63eae585a52c8b3771145f35c37e0cd2d', NULL, 79),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 6, '01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 1, 'log', '2026-12-31 10:34:14.433023+00', '\x01235ff55728d5b424fa8d9fd1ea796d743994088e50fb515baf222645642c99a02ef50f4000ae76737cdec259b4700b650dd7c483e6df9ae697c0bcec2dc892b97da5ca231c10e271', NULL, 80),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 7, '01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 1, 'log', '2026-12-31 10:34:14.433023+00', '\x01235ff5576060db10759a3eabc01905cc5b12776fb23afa35fa658740978281e6698c36d86be83ab17686b7586e50dcd1aa7209b7cdf99ce5ecd56ea9a7611e3567c3c79b896e2660df55af362cdadb9fe3ed29c5f4c1ffa4', NULL, 81),
	('01a2cbaa-209c-7114-b146-41e30ab67b90', 3, '01a2cbaa-209c-7114-b146-41e30ab67b90', 1, 'step', '2026-12-31 10:34:14.433023+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1e16-72d8-80af-1c21edd1151e', 8, '01a2cbaa-1e16-72d8-80af-1c21edd1151e', 1, 'waiting', '2026-12-31 10:34:14.442036+00', NULL, '{"steps":[{"name":"go","kind":"signal"}]}', NULL),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 14, '01a2cbaa-1f79-7212-8d5f-bd71398597d6', 1, 'step', '2026-12-31 10:34:14.452165+00', NULL, '{"name" : "last", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 15, '01a2cbaa-1f79-7212-8d5f-c4f205bbe51a', 1, 'step', '2026-12-31 10:34:14.452165+00', NULL, '{"name" : "inner", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-21af-7002-866f-57e30cd1129c', 3, '01a2cbaa-21af-7002-866f-57e30cd1129c', 1, 'step', '2026-12-31 10:34:14.452165+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-21af-7002-866f-57e30cd1129c', 4, '01a2cbaa-21af-7002-866f-57e30cd1129c', 1, 'step', '2026-12-31 10:34:14.476141+00', NULL, '{"name" : "pay", "kind" : "step", "state" : "failed"}', NULL),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 16, '01a2cbaa-1f79-7212-8d5f-c2874bea6b62', 1, 'failed', '2026-12-31 10:34:14.443453+00', '\x01235ff557266477ab7e2c72498ef9a4933a6e1369e1e22fa3a4bcac5a8c8a0e2ebcba08e50077c043d45f46b56e0e3c859d24d9e303098550cdfa02ccff410c9cd6787f8e304758d0c9927bd91014c55d680b1fe9a3a42a857a1e63ae30f4e26d88b683763da64dc3c7e7766fb042ab38bd450fd5b21b134b056167dbf9de70c564611e551cdb97810b15c6b798b3dace34e5259e1b775f9c87ec4dba9339d2689e7d1d115d2e64e30073e2ba1127b5d394d781cfbcadd1aa49d59dc0909bdc1b6663516ed76cfea393a156d43594d37c5f6f6f5e7663fd67fceb4f46127532404b57a14115a80f2d762804c4c93e9c2826482c0934ac962ab5a002d1782f958e4ddb0c25f962d6fb4a28ba794652c4bb0d6af455a4e3e3dfc10720b49200da0cddbce3520233c186e61fa705e8ed6e4055f1a2effcb7846a90936d2b98f28a1db32df7205c6e5c572110edc63337425dd70f8f53899799deae234529eb8316b301463479ffa15d1f6eefc176b4905b18de6ba635916be46e69ff8236484239509a1921eb349b17b4949370cb82da7bdfc63c0766f3c085bb3806fa28ce174b0ddcac221586cb3b63bd46a88835558140c16a7af51d5d6ef55d9d1945a122fcf9c201f20b7a3c631b5cdce46b6d8c9bc7f1d6a43dafd62fbd37a5cc69f923c14520d8ca009d9ef94bd518e34426b1b5210dfe67772981a1c18df27f320c39dd9312e90f64f7309a72a1a8ff21c627e9ba31ec97c07d84db362a141dfdd004b5e1f6d899ad6783e01b3165cc59adea0d2e', NULL, 1),
	('01a2cbaa-21af-7002-866f-57e30cd1129c', 5, '01a2cbaa-21af-7002-866f-57e30cd1129c', 1, 'step', '2026-12-31 10:34:14.506846+00', NULL, '{"name" : "unlock", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 17, '01a2cbaa-1f79-7212-8d5f-bd71398597d6', 1, 'succeeded', '2026-12-31 10:34:14.506809+00', NULL, NULL, NULL),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 8, '01a2cbaa-2236-73de-b3d2-28b4e0961c4b', 0, 'queued', '2026-12-31 10:34:14.465105+00', NULL, NULL, NULL),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 9, '01a2cbaa-2236-73de-b3d2-2f95d8e3fc85', 0, 'queued', '2026-12-31 10:34:14.465105+00', NULL, NULL, NULL),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 6, '01a2cbaa-2236-73de-b3d2-27ab42322e5e', 0, 'queued', '2026-12-31 10:34:14.465105+00', NULL, NULL, NULL),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 7, '01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 1, 'step', '2026-12-31 10:34:14.620788+00', NULL, '{"name" : "talk/1.1 look", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 8, '01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 1, 'step', '2026-12-31 10:34:14.620788+00', NULL, '{"name" : "talk/1.2 fail", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-209c-7114-b146-41e30ab67b90', 4, '01a2cbaa-209c-7114-b146-41e30ab67b90', 1, 'step', '2026-12-31 10:34:14.620788+00', NULL, '{"name" : "pay", "kind" : "step", "state" : "failed"}', NULL),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 10, '01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 1, 'waiting', '2026-12-31 10:34:14.624158+00', NULL, '{"steps":[{"name":"one","kind":"call"},{"name":"two","kind":"call"}]}', NULL),
	('01a2cbaa-21af-7002-866f-57e30cd1129c', 7, '01a2cbaa-21af-7002-866f-57e30cd1129c', 2, 'started', '2026-12-31 10:34:14.677121+00', NULL, NULL, NULL),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 10, '01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 1, 'waiting', '2026-12-31 10:34:14.684505+00', NULL, '{"steps":[{"name":"talk/1.4 echo","kind":"call"},{"name":"talk/1.3 pay (approval)","kind":"approval"}]}', NULL),
	('01a2cbaa-3d42-7432-81e5-1930d95016da', 1, '01a2cbaa-3d42-7432-81e5-1930d95016da', 0, 'queued', '2026-12-31 10:34:21.378913+00', NULL, NULL, NULL),
	('01a2cbaa-21af-7002-866f-57e30cd1129c', 6, '01a2cbaa-21af-7002-866f-57e30cd1129c', 1, 'retrying', '2026-12-31 10:34:14.537363+00', '\x01235ff557c3651582c44450785d5c8fe80715e4b20b9ece586e7b11e871bae31b171f45a99fed779192656c40acb0f70a82c7f412d397a970e1d677e0c83bab77f47047d6ecf86321cb94930b6ff325147523ccf1996a37ce71a0347ccf1003822c49166ea4254633814ecf0e0c3809f2e574107be201b0c7aa453d3a00cb0cdaa2b67c87a4c7348b442f26763fa5ddc8b511793648d7919b2280f78f396408ec9b197f7b03c42b4fd541190feb2ae193e94c0e8fec63961f043a746c780fe49a7287ef03b6064ebaabf8e4b644ffa9d22b4f63525ebe2bbaabdd051fa59bfb1b27ed5143e86ccf738b0787ad1e63dd1836f83da5a9a2c1ffa86a0b953a9d5be0a6d9fb5fd10e7e2d3406d555f9db787af1e9422cc635f3d92788b27a44764abf7d7155633bf0f41816cd217338d6cbb9d23f207d112cb38e303c4e90b026d9cbce96fe237c38795302f4e2a542dd2647725f044d2115812bbb154b79b18b8d7c164f6a32f2308f4deb85fd70c58fe3d1264272ca3fa41326f97ed20a61b59a9795f6b7a643cee0824194ab343a8c6fcf5b51370751bbcb9ff4e30f00ccc798b6ef744f7cb1a1b6623e29d4471dd5d7b5912f426ea0173880dd25ae7c0955aa4d03aa4109aa7db5de1093b974e602ecb4b43966cd8b57c92b62912613409e9c19728e9b05b1efde656d7ce426878a80791bc6b2305597cc62bff3021b1f3e658828be4026b7c60ecda3e2aa48caedb82baadc14d9ee54437faee9efdc6b48f2ab6678dd72c36d391768eaaa2baee81674c0d006701f91d6a6fbb0ffdaa707d147568513fd90a3cc9d22995197af880778c3059c3986d8d4b1b332ccf03419ea8e80dc8eb4e0aa14a6814253204568b99c52f3ee620484172f622988457e78fb9f3fda7c50f4f387f17a89b05f7014b1882913ce55b5e3122705f01a1e7435b807168ad6440696012578804480980a833887e056cfd05932a7db161f73c413392bdf8a5b2ede3b49c8c9b8905dc3c76b86a58fe1459b0fc846ef63ec975825b0df81c39837a9d5aa3e47b2511b37be787678b64b6525e1566f1ab7c18f4c36e836a767989ea400f65a8f1c69c90db288786ae3bb87590dbb2c8d8accc22f58f05c59607e50a050ad518d3bda1e658c7bbd3470be1644a790d10b50f9a25692bf125ce88bd23c0872016c2ef3ccf97611016735bc126aa9bc604da8606b009d384ee5386fe2862519ba6720239009a6b53046373deb143251ca78f118a2a90c32a835f6719a8b6ce364ff8f781b0eae062257ca3b98fde736aab4b73a6e9c997681d489ea1f07f4065c2ada0817098c2654', NULL, 1),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 11, '01a2cbaa-2236-73de-b3d2-2f95d8e3fc85', 1, 'started', '2026-12-31 10:34:14.634278+00', NULL, NULL, NULL),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 12, '01a2cbaa-2236-73de-b3d2-28b4e0961c4b', 1, 'started', '2026-12-31 10:34:14.634278+00', NULL, NULL, NULL),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 9, '01a2cbaa-2236-73de-b3d2-27ab42322e5e', 1, 'started', '2026-12-31 10:34:14.634278+00', NULL, NULL, NULL),
	('01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', 6, '01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', 1, 'waiting', '2026-12-31 10:34:14.652163+00', NULL, '{"steps":[{"name":"answer/1.1 echo (approval)","kind":"approval"}]}', NULL),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 14, '01a2cbaa-2236-73de-b3d2-28b4e0961c4b', 1, 'succeeded', '2026-12-31 10:34:14.761561+00', NULL, NULL, NULL),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 11, '01a2cbaa-2236-73de-b3d2-27ab42322e5e', 1, 'succeeded', '2026-12-31 10:34:14.761561+00', NULL, NULL, NULL),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 18, '01a2cbaa-1f79-7212-8d5f-c4f205bbe51a', 1, 'waiting', '2026-12-31 10:34:14.761561+00', NULL, '{"steps":[{"name":"go","kind":"signal"}]}', NULL),
	('01a2cbaa-209c-7114-b146-41e30ab67b90', 5, '01a2cbaa-209c-7114-b146-41e30ab67b90', 1, 'retrying', '2026-12-31 10:34:14.761561+00', '\x01235ff55756fa95f7dd2947d432bbc114e6ac4aafaf2427227f3402f1880970546afdd1ead798e799126c1fb22a2d91af97d85a8b01a06cbe75d20982c0652c78f84c098c243e0661e8bd52be1083f90a9dbb299199582ae0c27de6b2e974288eb7580a7611b03cad0b9d5db58c2524368cc491bf7c34738cc3166c5f20b494401b9439e1683391abcd4761a2da32a0d9edacf22aff98a635424df445c0e6f9cd845537090e0a5589bad8fcd3a1e0609f6b3829140c4cfdc17dc5ff7d46c8959a0a4b2cfc4dae0288d66a096c0c374cf3dfab939ca52fc6c1be20ceaab940a40e25585ac71ead1aec15156737d32c5bfd3bac98b4b403b7f0504fdf0c2f5d9be7d581626621c5b4d3c69c0286ccf1f4e1d460f67b9acd742d209759ffa61a113eb518bfb174f7cb2f54f35f0e471bd7cef08c15c6d21fffe3770870974b877a578089b8b9643a86d44014fbea84014bb76fd1ff9552b38587a2cf67e74a020c30f40868a2467b9eb65a5e9f26750ccef24b59c26ed2efd4ad84e618c5a5a5acbb7863c000b9aa5af50ed16e1e08fb6ec32d6e9f1b49096cbf22647bb7e4d07fea411db3db186bbfa86e2520c011da70aa2014df11be0dc84b68cc78e41554ebdc342a9bf832d3ee99a8beae9141564ce90319a79963c6ec5589131ed0dcafd32b94f25163ea6dcc92106ec67be735407aa868e065b7491f36afd9cb1e13da5cb74307a8b1bdd418691ccb1d9fce727b3b451893e322ddbc496d623dba38bf2e7d3128689304232f8c8c503cd295753ac6441bf565f5ac7133d689f9a65951e136819054aad00b4512a46d149eccbc38a849ae9073b121e4b7628f712fb11d24afc822bfd485eaa742d2b8a465f170794b495038f132659b7631cd9031ef180e287238e9d6ea81238d1f3a9e13b92ec298f8ac3d7b759c96ef3bede6dd65cd366f28275a89e9169a1a211e6f8431ee665145c61666361f20ea17af8fb1876e1478ea2803acd5fc345bba1111ef19292ed2f78a1b9308e8e689be41980dd70e21d36ad8067cd357100cf37e4436de7cc0b917de6bad835ffc175dda76c826ac5088f0206b6a694d45d5c8ca855a9aab50db00898a20f022a2d082c61988744beaaa5732daf317ba770bd5366f53ab5fc6f1b46e4f579e3b63daa8d0f659088b80ce67594d015525485999516ef7ea85da18c08f614e6baf9e5ff63680f087a3c18c8f3aac587e4df977e0b1ee1ad0c37bb68e9f705f910a63e84149618ddc7a0c3ffd655d3496569b64d41391ec6f6817e350441bd9ebf0ad4d292ebaec8eaeed6bb9815887e9144af884fd5da411a9', NULL, 1),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 15, '01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 1, 'step', '2026-12-31 10:34:14.761561+00', NULL, '{"name" : "one", "kind" : "call", "state" : "succeeded"}', NULL),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 12, '01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 1, 'step', '2026-12-31 10:34:14.761561+00', NULL, '{"name" : "talk/1.4 echo", "kind" : "call", "state" : "succeeded"}', NULL),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 16, '01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 1, 'queued', '2026-12-31 10:34:14.761561+00', NULL, NULL, NULL),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 13, '01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 1, 'queued', '2026-12-31 10:34:14.761561+00', NULL, NULL, NULL),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 18, '01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 2, 'started', '2026-12-31 10:34:14.885718+00', NULL, NULL, NULL),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 14, '01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 2, 'started', '2026-12-31 10:34:14.885718+00', NULL, NULL, NULL),
	('01a2cbaa-209c-7114-b146-41e30ab67b90', 6, '01a2cbaa-209c-7114-b146-41e30ab67b90', 2, 'started', '2026-12-31 10:34:14.885718+00', NULL, NULL, NULL),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 19, '01a2cbaa-2236-73de-b3d2-2f95d8e3fc85', 1, 'waiting', '2026-12-31 10:34:14.893574+00', NULL, '{"steps":[{"name":"go","kind":"signal"}]}', NULL),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 13, '01a2cbaa-2236-73de-b3d2-2f95d8e3fc85', 1, 'step', '2026-12-31 10:34:14.683101+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 17, '01a2cbaa-2236-73de-b3d2-2f95d8e3fc85', 1, 'step', '2026-12-31 10:34:14.777965+00', NULL, '{"name" : "inner", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-21af-7002-866f-57e30cd1129c', 8, '01a2cbaa-21af-7002-866f-57e30cd1129c', 2, 'step', '2026-12-31 10:34:14.777965+00', NULL, '{"name" : "pay", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-209c-7114-b146-41e30ab67b90', 7, '01a2cbaa-209c-7114-b146-41e30ab67b90', 2, 'step', '2026-12-31 10:34:14.901179+00', NULL, '{"name" : "pay", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 15, '01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 2, 'waiting', '2026-12-31 10:34:14.913643+00', NULL, '{"steps":[{"name":"talk/1.3 pay (approval)","kind":"approval"}]}', NULL),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 20, '01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 2, 'waiting', '2026-12-31 10:34:14.956709+00', NULL, '{"steps":[{"name":"two","kind":"call"}]}', NULL),
	('01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 7, '01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 1, 'step', '2026-12-31 10:34:15.023721+00', NULL, '{"name" : "slow", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 8, '01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 1, 'waiting', '2026-12-31 10:34:15.033832+00', NULL, '{"steps":[{"name":"long","kind":"sleep"},{"name":"never","kind":"signal"},{"name":"go","kind":"signal"}]}', NULL),
	('01a2cbaa-21af-7002-866f-57e30cd1129c', 9, '01a2cbaa-21af-7002-866f-57e30cd1129c', 2, 'waiting', '2026-12-31 10:34:15.986486+00', NULL, '{"steps":[{"name":"go","kind":"signal"}]}', NULL),
	('01a2cbaa-28cf-7321-a2e4-333e0838c8a6', 1, '01a2cbaa-28cf-7321-a2e4-333e0838c8a6', 0, 'queued', '2026-12-31 10:34:16.143625+00', NULL, NULL, NULL),
	('01a2cbaa-28cf-7321-a2e4-333e0838c8a6', 2, '01a2cbaa-28cf-7321-a2e4-333e0838c8a6', 1, 'started', '2026-12-31 10:34:16.160374+00', NULL, NULL, NULL),
	('01a2cbaa-28f7-7460-b5d4-f354b78cd6a8', 1, '01a2cbaa-28f7-7460-b5d4-f354b78cd6a8', 0, 'queued', '2026-12-31 10:34:16.184164+00', NULL, NULL, NULL),
	('01a2cbaa-1f8a-7246-adef-8fea09900d52', 6, '01a2cbaa-1f8a-7246-adef-8fea09900d52', 1, 'step', '2026-12-31 10:34:19.185595+00', NULL, '{"name" : "deployed", "kind" : "signal", "state" : "succeeded"}', NULL),
	('01a2cbaa-1f8a-7246-adef-8fea09900d52', 7, '01a2cbaa-1f8a-7246-adef-8fea09900d52', 1, 'queued', '2026-12-31 10:34:19.185595+00', NULL, NULL, NULL),
	('01a2cbaa-1f8a-7246-adef-8fea09900d52', 8, '01a2cbaa-1f8a-7246-adef-8fea09900d52', 2, 'started', '2026-12-31 10:34:19.545649+00', NULL, NULL, NULL),
	('01a2cbaa-1ffa-7419-b9da-2847f6024e90', 8, '01a2cbaa-1ffa-7419-b9da-2847f6024e90', 2, 'started', '2026-12-31 10:34:19.568124+00', NULL, NULL, NULL),
	('01a2cbaa-1ffa-7419-b9da-2847f6024e90', 9, '01a2cbaa-1ffa-7419-b9da-2847f6024e90', 2, 'step', '2026-12-31 10:34:19.579436+00', NULL, '{"name" : "new", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-3e2a-71ee-925c-05850ab09093', 1, '01a2cbaa-3e2a-71ee-925c-05850ab09093', 0, 'queued', '2026-12-31 10:34:21.610922+00', NULL, NULL, NULL),
	('01a2cbaa-1f8a-7246-adef-8fea09900d52', 9, '01a2cbaa-1f8a-7246-adef-8fea09900d52', 2, 'waiting', '2026-12-31 10:34:20.820179+00', NULL, '{"steps":[{"name":"go","kind":"signal"}]}', NULL),
	('01a2cbaa-1ffa-7419-b9da-2847f6024e90', 10, '01a2cbaa-1ffa-7419-b9da-2847f6024e90', 2, 'waiting', '2026-12-31 10:34:21.217433+00', NULL, '{"steps":[{"name":"go","kind":"signal"}]}', NULL),
	('01a2cbaa-3d42-7432-81e5-1930d95016da', 6, '01a2cbaa-3d42-7432-81e5-1930d95016da', 1, 'retrying', '2026-12-31 10:34:21.418415+00', '\x01235ff5571158de306a823d5fce6b378638c25227752bf380a12b35eb5ea2d97bde98b18719bbea9edbfca3c902cf864d1ea87b7322706af1b0c8596f2748ce55f99d6c8fb25d1d96cb914ab61970ebaa5b3ca6d7817dfb537db5e6384b1241fa67445099de93bd845afc39ddeb963e9c2f3e539b9c78c010b59638a156e2aace35a298f6a045ea96b928f2daeff6853ec4b1841428ca18971bb21c3122eb091ca164033c8e442510a65a3120f70968e763a80ca83f14fb1e72dcbabd09ccbafeb297d65a832e3454a73ea0dd4d2a180ae9cc915a8c3a1dccc49d56f0613142cfe8152233bd698caf9f2c6d846e80fc49d1a767b4879d98c58268b68a431feaf70dbe7d818396218864b797e120dc21456de43142514dfe5b197e747aa79bd8a7864df4c97219b962e37e881329cdd68ccdc0dbb8dd37815d62947c0fb0493037d49e77fea7d0bce4d55bffe4ec4853abb7a2618b15327e68442820287eaf3d924d6db4ddbeb57f8014436fa75483f01720005018c65a94b037078b0931f9161d21ff0eb5e80e3e9588498741d708b684ce174b1d9c6daa23d64c6b3b599f5e37d9dd4c72d32bd6c06ecd9d3b64a71e1cc56a25d2ad07e54e3c247eea1b6e0ed68494c92841f2d56b67838e0826bac2bf93f97b35c9e132a7b6633b3d549fb46a1ada1443e41493a50873e0eb82e5ebb0443962bac0403d0e1cc164979edef05283fd1a70c28f3a5100e775caf7f748b73a7215005545fa47575510b4dedde8326475ec2bd54471897a8c94be6efe64f56d3f7caacbef0bc3d873378dcf3690f2efe4883362d145b44c270f1ee33277d7e548af27f82326722c1105c7fb128028605532ec9de51b9d42f14a788e1e4783f42b80e5cd23d98fbbdc78880122d254982f672c9033f0bfa535540816e7743216693e9fe7fd8401d2dfd37c0a95c205ab097e1b03b74a793933b5155fd8034c7e2e56cada63a8788805ff0edd65d549edf073d32b2fb45e7b221b97a8dcaaf4b55dc6ffcd2071e60d27599e368b67b361636f9f5c87eb2bdaa4baf96bd1fd43d961d7b33460cca129beb745308f16b770c7d80129d783be73cbd3da4f2e2b114d8b8831b4a8c55eee1d45c272a404441f7ff52f4933d0c48d4d2333e44307c8bbddd29681b129ca31552841e2f51833400b7d1c0b0039877ca90b66576a3a9bf46422a9deb20d8131abae3e4dc91c853aa598e44ed60d00a89280a1a4cc00096315b52eccb4d2246e3fac1cc5a57fca0d67af9966342c423495d7a7d867f4e0173bd06cba00c05bda4e51a925422048bfba2b700c8f1832119ca86c04010ec0e61634', NULL, 1),
	('01a2cbaa-3d42-7432-81e5-1930d95016da', 2, '01a2cbaa-3d42-7432-81e5-1930d95016da', 1, 'started', '2026-12-31 10:34:21.384336+00', NULL, NULL, NULL),
	('01a2cbaa-3d42-7432-81e5-1930d95016da', 3, '01a2cbaa-3d42-7432-81e5-1930d95016da', 1, 'step', '2026-12-31 10:34:21.391955+00', NULL, '{"name" : "first", "kind" : "step", "state" : "succeeded"}', NULL),
	('01a2cbaa-3d42-7432-81e5-1930d95016da', 4, '01a2cbaa-3d42-7432-81e5-1930d95016da', 1, 'step', '2026-12-31 10:34:21.406063+00', NULL, '{"name" : "pay", "kind" : "step", "state" : "failed"}', NULL),
	('01a2cbaa-3d42-7432-81e5-1930d95016da', 5, '01a2cbaa-3d42-7432-81e5-1930d95016da', 1, 'step', '2026-12-31 10:34:21.411828+00', NULL, '{"name" : "unlock", "kind" : "step", "state" : "succeeded"}', NULL);

INSERT INTO godmode.gate_entries OVERRIDING SYSTEM VALUE VALUES
	(1, '["thread","default","clerk","a"]', 'thread', '01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', '01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', 1, NULL, 0, true, '-infinity', NULL);

INSERT INTO godmode.idempotency_keys VALUES
	('default', '4057992113-3817551068-213112135-2713078481', '01a2cbaa-19f5-758f-96e3-88e670e35e8b', 'e3sTesXPRuyVebakLOdZr-clz4iprSvMXwE2icUwIJE'),
	('default', '653057463-1010707249-1836479592-1984644308', '01a2cbaa-1a48-7605-8f07-bb9c6152fe1a', 'djSA_3ad9VpyA7CF8-OjZgoLwEZbemNMDGEXA-jAJKQ'),
	('default', '3205459753-1790044999-2543323335-3377312623', '01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', 'rB_zhMRc_bMBWlTChb_12mMiQqM4wCx3HT2YOij4SSE'),
	('default', '1882165569-3114644636-2831572043-1760430226', '01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', '3_O_0VIit2orRTPJCgw5CHral5zSi3_14ITDcGWFlDQ'),
	('default', '3012085815-912940284-950958526-1568425563', '01a2cbaa-1b32-7614-878a-6e3a949b0d84', 'qPGSsPYdZdx56SJFr9ACoNDsx3VqXG_encOQuVTw0Ag'),
	('default', '4216439123-2696512740-2907096290-3556952197', '01a2cbaa-1c31-74db-beb5-e9765d42b7ea', 'ua7zEC0YD2KX-c1MlN5Bqkio2Gjia7nH_E_JOiNDUIc'),
	('default', '1073499888-3757990008-679077368-2120632218', '01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 'YFhN4Tt7SQ4QNgrATJimc4w69H7cHSFUef4F0hu1cMk'),
	('default', '960458254-379564326-3220697648-4158092917', '01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 'ACXbeLVWKhoOxs5gw_NzUwg3E8iDYtzsvPbF7d3EMog'),
	('default', '2962841983-1332473654-4225307748-1482068473', '01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 'eHZz34KNxyl_6D1fD-RmW0PnXaI31HFd2qTdQ-J7clw'),
	('default', '2365926171-1131088661-3485224095-252057216', '01a2cbaa-1e16-72d8-80af-1c21edd1151e', 'V3vyD3aTCmwNgZJu0-Fpo5WM9kQpyUCmT3UuYxXugU4'),
	('default', '1908932213-101300026-3982454865-3803938553', '01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', 'hV9KPhHR9TD__4YaIL6GYLBnbrQnFs7NqO5AJIJ6a9w'),
	('default', '1719601245-4008032532-2502474151-1855896501', '01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 't0yHkbMbjg4DGFgySe2--UpqKf-7xkqC6MRFAakRxvU'),
	('default', '3566404308-478110994-511630747-155488273', '01a2cbaa-1f1d-749a-90e8-e08e16592153', '3l-9lVxSvOeE8kNN5pjNjJv_xsv35gJFPAzqNLfSTjI'),
	('default', '4132384605-2768198450-361675100-3696857028', '01a2cbaa-1f8a-7246-adef-8fea09900d52', 'BQmt_YlMj80M83n2XsKYpYIsmBfdjYVJq39oV2Im1Vk'),
	('default', '826596060-2318390184-3194115111-3382681598', '01a2cbaa-1ffa-7419-b9da-2847f6024e90', 'RBRZIsz2x_vFmLfO5KclxMWGiEU-iDX9W-Uauvcdt4A'),
	('default', '1964204257-1057222014-2393431075-2722035850', '01a2cbaa-209c-7114-b146-41e30ab67b90', 'r7MQvVfQTGHVUU7jmeyM7CQEMlkHzQUXHZLbpBgAUiQ'),
	('default', '2717092574-95614601-1065562135-782475451', '01a2cbaa-21af-7002-866f-57e30cd1129c', 'mQCy0jet5SIclG4LOkjqp_5Y6cHdWHe4GqJgOYiXhdA'),
	('default', '1819886717-3818038418-945080856-1249411023', '01a2cbaa-28cf-7321-a2e4-333e0838c8a6', 'InUwzF2zYZtHS4LcMtAUcv3kfvAcVTZXTlRcqZlUonc'),
	('default', '10274120-581228049-3101481117-1276744216', '01a2cbaa-28f7-7460-b5d4-f354b78cd6a8', 'YOhGW1YsuGowt5LMZhKB3BL4EF3nhHJyGz5ULowpJr8'),
	('default', '1516247341-583690618-494698083-3726110108', '01a2cbaa-3d42-7432-81e5-1930d95016da', 'IyHNcUEUWc_wWpp1YurYjwwEVIcjN1IzKeyVcOQngAM'),
	('default', '1716703918-83204169-1207707891-2188061931', '01a2cbaa-3e2a-71ee-925c-05850ab09093', 'viUXs_LjnrU2jYFTIZAJUULxKAV4J2R_ZS_YClmpkrM');

INSERT INTO godmode.installation VALUES
	('de0eae5c-c286-4017-aa0b-a9d904985369');

INSERT INTO godmode.keyring VALUES
	(true, '235ff557', '{}', '\x01235ff557955dc4590d9f105310c924549ce613dce6200dcc0cc293a25fc989435015c6f9aa95ccc031e3d9db6e3362a93365cffd59eba90c263c9e564f099d0f', NULL, NULL);

INSERT INTO godmode.keys VALUES
	('00000000-0000-7000-8000-000000000000', 'admin', '76e748b58ac2d47970d8208e193653e03f2652b8d35ba9a75344aae8eb9078ee', '{admin}', NULL, NULL, NULL, NULL, 100000, NULL, '2026-12-31 10:34:08.716+00');

INSERT INTO godmode.memories VALUES
	(1, 0, '01a2cbaa-1974-75f6-98f1-0e78229a7069', 'fact', 0.5, 'ada', NULL, NULL, NULL, NULL, '{}', 'HvpSQl7irOXHXF1EMqkdU-2_lUU_fOWaUdq5HE7BmcE', '\x01235ff5572b42151e05c7d457f3be08767460c27c6c023e4c9c8bb5f92cfc1d1e8a535281bf4e0340e2d3852354cb6d8a', '{93863243703327,64124705034117,97493315744177,-110287811295187,73300318711129}', 3, false, '2026-12-31 10:34:12.235724+00', '2026-12-31 10:34:12.235724+00', '', '2026-12-31 10:34:15.235724+00', 0);

INSERT INTO godmode.memory_postings VALUES
	(1, 93863243703327, 0, '\x00112080'),
	(1, 64124705034117, 0, '\x00112080'),
	(1, 97493315744177, 0, '\x00112080'),
	(1, -110287811295187, 0, '\x00112080'),
	(1, 73300318711129, 0, '\x00112080');

INSERT INTO godmode.memory_shelves OVERRIDING SYSTEM VALUE VALUES
	(1, 'default', 'clerk', 1, 1, 3, 0, NULL, NULL);

INSERT INTO godmode.migrations VALUES
	(1, 1798156800000, 'Initial1798156800000');

INSERT INTO godmode.payloads VALUES
	('01a2cbaa-19f5-758f-96e3-88e670e35e8b', 'input', '\x01235ff557f38932ca67b3aa5f3133cb1efc688097ec6577c0b7869b6e7c098ebc4fe2afc8a96bae93358ab5e151087dc42fc2'),
	('01a2cbaa-1a48-7605-8f07-bb9c6152fe1a', 'input', '\x01235ff557ace176aac323cc12d1384c73f8d67fcaa19adee0bb47c44f7cd257a77275fcc7e1b15260c47f1dd3ae80e7eeeb3f5574fe94f6'),
	('01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', 'input', '\x01235ff5574a2925a3964ddb5c13392b3a494e41bb2f4d4a70758398e77ee7c60b6e5a7e1dfba43ba4becc2004d2afdb4f64102d'),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 'input', '\x01235ff55743b5ebb1cfaec3fa0d000298b209be63f1b6128bf442b5d6c95b71718ec4e787e8de01bbbe655a361c'),
	('01a2cbaa-1b32-7614-878a-6e3a949b0d84', 'input', '\x01235ff557b2f0cedf2d30eb7655836a9b567e1bb620ac32e7d5a3f9eecefd9e0f348b0720f978819aa494ef16a87d1ea1ad5ddb5f'),
	('01a2cbaa-1c31-74db-beb5-e9765d42b7ea', 'input', '\x01235ff557c1622031b49253ba587ac16deade60731309aa4e350df994235047916c038ee996e975c29000afdce680cb424a070e1858'),
	('01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 'input', '\x01235ff557d79454a2a6b12d8bfca0fb729c0a903e403834c79eb23fe13ef228ec4af74dedcb388909fc4e56bb060cec4535f8'),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 'input', '\x01235ff557e3e1ba0f5b28461815eb58f8c4c0cb19dbc261201834892cea454b2b4609b15854d49e559a5e2f25e0633d068e'),
	('01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 'input', '\x01235ff557175cee44555cc171d35ea9a0d2eb4ffebe413ed04ed807ae3081ba721b6c9af47d72d86718f6c23c578fb3c415'),
	('01a2cbaa-1b32-7614-878a-6e3a949b0d84', 'result', '\x01235ff557058fa0476068886501840be2e08f3c5a2536769180cc760a0d72511c4a4a56dba1c6e7f3fd17dbf4c0849ae8fa8f23704c753b6290513b3f8edc3a060023d9227b3c98148bf678a804fd5b905184c11e28af7d885c498395f0102a35a0ca92b5d9293c26d39e0b164859544774fdcc72fc79b315baf451be3aa3ea5bb304dd8b54ee85c9cef1eef75ca16cc2ef21642f0b729229e2cf04f5aa587d004dca3377e419c6552893b249da5c792094a83930b885f36a4f7fa8ad381b33a53a5a1b031b7313ac7e426577bd0be8903475ee25bcf4871f76ccb4b8fa4eb180eab1625e7c413846eeb0cde52249ddd3200c554bc32ab6230f05a03641a8dd3a4362babc77561f64b889fc50719017f5d9cade0703b5c40f43adadd627a473ee64e37c054be756f0f3b57e4d12702670dbfc9c88b2235ab784b7d3821fc590193325cbbc892b7a32f068daefa6a9671a60081b560f46dfba7034f3a1e1d711939e5e1fcf43a3cd26ed8515ff76710a9a5e4d87b875640b912e4bb86febb4165b2b19650e2479c1e3c56103c444b0c7ef7b5c681ca324e7d292f7dc30b41be02e02b28b4c070fde84b24b3b0eca54ac4765134c69cccc55648922cead7bd40b78f35bfb7067391933755da624364b0ed061507ab051a4215a501c6780bde92c143a9a788edb5a3d0c49c9cdbaa0ed9bcb2e3d4c1be2b56eabd2d64bd87c91ee17b69c9d24e284e32fac500e5a331233adffa3f43037644930565a957962e36a240e9625ecee812b7ad519d432ebad27cfab5c397c23646cb52218ac551cf21a2f14c896a8299de04ba43d71c54e48e842cd77122feaa2435867e0b111de8da21a2006ac27db9010c8395bdde656c683ecae18c97e0a28108d3d4b43dbed8c353ffbf96f8df1947c82c73a49861cfcd0c13111e9e9365218253adcd4b49296e358923e3d3b28e7b831e19e64aeeb9534ab6716390077c56d94945807d4bf973190269bf8b94d8c3e44349e71a4b8ca8e94a7ce71ad0f0642bdcf3f9aa9b8dfce36a58161fb72bfdaa6bb86467bd97aa5db2128b7a4da303036cc5730c960e9a25fa6648e69ad2b20f398863feddaac4315a44922fedd5c6f66041ad3c4ddf563d17903d0a41bc74c64530a4f3fc7461caad09cb5852d130834646c56b8364f1b3632c1f913998b3b87f0196856982e9462369e28d712d95a99b19b2475c6805d8e3a1e6b9d6e62390d4ef19e77f1a3dcf8681740542194e9dc3b7fd8d8a322793429f40dcbc33814a8ce1e91f62503a0d942f8f34800673ca18a9519'),
	('01a2cbaa-1e16-72d8-80af-1c21edd1151e', 'input', '\x01235ff5576f8b9477737b8e2dc87dccee654091ca489f130b97c729a3c245d98ae3341617af15972cbdaf6f1d37dafcd3'),
	('01a2cbaa-1c31-74db-beb5-e9765d42b7ea', 'result', '\x01235ff55748b6afcff10ab9fa3966d509b636d173c69e5079e5c19919c694cc4748cff3bc81bd340b1cbd799730485d25846792bd7fca48658ca66a1413d5c4aec84094de9669a8ab96a8d94cf08f45ecaf81510d041a1293cc35539d4453ba5a26dedf8dd7cbefa77ec41734b4291cd4a20368a525940dca454774b71478197e1954db0640ff94640c5bb37c79964d0a5c6f6ef18a4f2e5cbb37b1ac4304661db5f942f3e573c7053f31cd38aa6ba26b79e99d9e0cd3bd7f7df615c8683f8ad8eada3eddb495c9e7e8b8d74b3e8a86a4868f423c9a7c690cbc8bb8ee370d0263782b6c3713f90d5498720907aaf1165e63abe7e55b9dcbeb2564d9ec3df995c47d7a26c7e32bdc576dd3c1f7d2c216be6f33dd97495138a1bf82a73efc6bc07c5cdcc83b7e812108dcda50c078c2e8e3123a24efa0aa2e49381b1ddd823a790e4f83c8eb38bd0c73fb3976e9a9c896429d1d88a77c0adc8932a9269d37c135a769f8484953ad1b2bd36a790ac5a4e852cadf41f56573153a02c20fca109816913decb17f8626f5af9c29e4de4ab04fde6ba72d849ced08e2730a5f7cfc9ddbef3f123c631def6a3e0231037f31976d28245eb431533d4a86c9eff2e55ea8714058bf838b8b6508d765127acddc0b5d0a5a4ffd0cadeaae536926f8effc7142c3a2fbd3877191f74e34287ca90dbe880ec6b4c65d0783586d0b0e7964a8aa63d99a92d27f738781a40512dcf68318348ba7fdc46dd8fc18cf437a59ac03e8b25bbfce4a291a0056300bc8185195b079807e1b6b256199082a31c4fafbb3b6d31cf029a85ba6824df08cd8b32dc6cd8f9475501f8ae3d54eeb7b40136ba3bb4a1a11a03fa1c48626e3a199c633275518d21ac6261bdc5b7235f4361cb24dc95967c1d1d1e21992efd417e05be5529f7b22ee897a57e48aefe0dc31c0406591779b6df625ffdafebf96b6bbc96189febcbeef679434f75e5bf0893693d9f53ae04cc72e8150ad871cba3a94c09dc58479a74e82be15e192405a3f18d9ba9ba75936e3867faeadaf77cc8ba6ea359c0bcfc3631164bde5e27923a98f17e2d62269b00cc42e4899fd7a3c00e35dbd3d8cdb8c8e05f8d65803fdedf943c39054b9441a1bd514ea275c41db2f6c4848a5899379fa910dc3c4fa9aa7e7b1da81c0d379afef552574393fa3a241fc1bea7055c48372a26e60807c21b831045fe559c285acaf711c20b212d2d7c104d4f8a476263562ec85cf49f4d5aa6a351087738da6790f8335aab68d7f1c3a29e3247ff0ddf6f2ae5df4a79b73a2aac22cbd'),
	('01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', 'input', '\x01235ff55706bb8787377acffd86f8aa8bfbf778ef5871e8568a953ad19e979afaf30005de14c556c64b870d8120bf78e4f6'),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 'input', '\x01235ff5574d9d7c315bf95bb0e5a6e1f5df67eb0a8bbc4a8e8e0c4240ff38bc2bcbc52c6b94359fd9e4cbdc233b0b93'),
	('01a2cbaa-1f1d-749a-90e8-e08e16592153', 'input', '\x01235ff557423badd2875b7d07a838a0e3a01d0c201c9a4fffc8d2e7aa9272182e33d5a74fd971b7c372b655906196d47695a1'),
	('01a2cbaa-1f05-707e-89d1-7ecb55743e1f', 'input', '\x01235ff5577f17d4563390e09104f8aa4fd67cfb28f265006769b3f1b08d3ed85e03fa2acc4a42f52f6e96a7eaebd5e46de64a1b'),
	('01a2cbaa-1f8a-7246-adef-8fea09900d52', 'input', '\x01235ff55798c373559220bef1a201ea9260f349c5849f4a2b975966777652a1f3432ee725e9aeece755f67ed69bd4e7e3beaa7d'),
	('01a2cbaa-1ffa-7419-b9da-2847f6024e90', 'input', '\x01235ff55751f62b4ec58aff902f93184d2c16467ff2bfadead5832a6baa8d7e5fe501948410be997bbeb44ef3aaf5426ea7ca79'),
	('01a2cbaa-1f79-7212-8d5f-bd71398597d6', 'input', '\x01235ff55715edf6fb53a77cbad808533076fe8b1f746859b8c5b14d2b763ce3958fb0971b1d9cb7e87086ae80c1091d74ee'),
	('01a2cbaa-1f79-7212-8d5f-c2874bea6b62', 'input', '\x01235ff5574d75d584e137891eb7f5aa015f302494039be717ee40b480b61d08e7b74da570b8c33e2e8d1dba3693a1ba8b280f'),
	('01a2cbaa-1f79-7212-8d5f-c4f205bbe51a', 'input', '\x01235ff5572b3c006b860d61a109365b914e54bf54b5b7b99ca9cd3bbbae48465f174fe332149c1e6047d6874920df62b949c84f'),
	('01a2cbaa-209c-7114-b146-41e30ab67b90', 'input', '\x01235ff557f62c82f2937fc804fab0134aae0a74d7922c208e6faf1f436af136ff503a844672149f2935b00ab5f46aa98da5b875'),
	('01a2cbaa-21af-7002-866f-57e30cd1129c', 'input', '\x01235ff557586ed7b455bfc63457c83be844e1f663b243df77a19f8fe33b9eabd2c5035d4ac371558415799a25d650e8400fb97aea68'),
	('01a2cbaa-1f79-7212-8d5f-c2874bea6b62', 'result', '\x01235ff557249958c8cb0d992496018952b68e5518774a429fc8e576d652a556b432b084e2fa7c9251ef247e81edd2a1d17f479cccbce0e525d6b1878a6e19621ecd94758223b9f9d363c892465a4d3721cb2461c14136b86848d7e7a7a286a7a0648d61a2c80f6b71b58c67a4662acfc5550badcb0175efb6630e1c90afee236b9b6210ea758ae5971c68535bfaf9a1c68d4c207dac8bce087ebb7743ff90df553f6127b415cae01d297e8cfe97601236485cf1c9d9ea90c9e59c27b0e99942242796d1ab407a492e4e502b6d25867da22cf0fbe9c3ade33cf088854e845397f56ca1fec144cf70b86bc2496fadd22e95c2f7357eb6d1b31397670d92b56a940941fbb2cbaf749f9ddd8e25848678d91cc71e84209c0f13b5de7f4e710015f0df1e073aa2fac1b2b81c730ebc9e186afc0ff9059aedeb6cfff9317ca7f1dbad434d084f4a225b4614150ad58f8e7f3b9e53901a41f7c3356b5fbf2ccaac63488eabb8d6201d795487772b28fdcf7459fe4ee83e42ca6fdb5582a521f8070e839e1a8601a120f75dea0598bc855cbc4e638d0231843d97b286197039a5faf8da0a8b8a0b1cf71b88a712c6e58a7caa2940451837e98e98c2339f8ebd87ae6f7243201530586d71c189e5a0ae5e6cdf1ae8961296d764a89ee05203c98ecef5da382df3e618e2c29fa21a3d8930668fbc375b279c5cc485ef6fdd5bead39e0353c46791bd4f11302ade17f898f7e6db5711f39eaecf0626e1920b433bce7a88ff6085bdcaba7991'),
	('01a2cbaa-1f79-7212-8d5f-bd71398597d6', 'result', '\x01235ff55785543d3bc8f900da881ef86c471e62a8f13ad5ead7ae1b1adcc40884d06f9a0e1de35e7171769d8ba3c7de6eb50a3f8b5d1b0b4e7e81575f92aec8e97b7833f98cb5a5c3ecb97b99c148d627b2234e7956de318664aa583f03cc4f48774d5d845b12dc350a7649a3d983287070934f8d6758a3da9e635928db8e21acd16beabaa29fa2325f2b07b813de75d50a8c38e3cf18f478f774f54f75e45c278583bc'),
	('01a2cbaa-2236-73de-b3d2-28b4e0961c4b', 'input', '\x01235ff5572f3980bf0a750a73da46d0cbc4b96362c20ac27b6e292e22a0542b14fbeb66b667157d'),
	('01a2cbaa-2236-73de-b3d2-2f95d8e3fc85', 'input', '\x01235ff557236c2d4b93405dcb10abfd62552bedb78fd08d7a6efa898dfa7d00267de7de9bab5a32b45590547a9904c911515118'),
	('01a2cbaa-2236-73de-b3d2-27ab42322e5e', 'input', '\x01235ff5572414eaf46bfca2ad954632045eb29d1c6d2d202b2a423876fb06abf764d4'),
	('01a2cbaa-2236-73de-b3d2-28b4e0961c4b', 'result', '\x01235ff557cc7d3e6e6d97b8aefe7d0e3cc7718f57a9e9832967ae754dc21bb9e4dc099f6acbea3a'),
	('01a2cbaa-2236-73de-b3d2-27ab42322e5e', 'result', '\x01235ff5575d13c48c94f89dcc51dc49616090a25a009eb7e41b0c358375a1abca9242'),
	('01a2cbaa-28cf-7321-a2e4-333e0838c8a6', 'input', '\x01235ff55717fecb8b6f724670feedcd5a70195070c85363bbd122e55797e074ee5c7cf2d0be8d97a2c1cf36fd274f0231cff0'),
	('01a2cbaa-28f7-7460-b5d4-f354b78cd6a8', 'input', '\x01235ff55741ab458e15e638ea33fc0c36c3eedbc391eb8bbd943baa46384a63ee52b0986a1dd09e40175ff03e43098860248b1dfd2ab2abe9fdd6c819577b'),
	('01a2cbaa-3d42-7432-81e5-1930d95016da', 'input', '\x01235ff557ee8d8f53f8f0f206cf01d1a23d1fcc380d7362893ace1fb0778d49256ec5a7af8621edbe2738801bd277312db679b1120d'),
	('01a2cbaa-3e2a-71ee-925c-05850ab09093', 'input', '\x01235ff557f020aba29aa257c5f2e8d2a3b884f25cc4f02aa9c5dad5afdc7e4d8f54ee1add57a8ab3220aa71dbc863e9e394bd09');

INSERT INTO godmode.providers VALUES
	('local', 0, -757, '2026-12-31 10:34:13.711397+00');

INSERT INTO godmode.replicas VALUES
	('d206e732-9089-42b8-aea4-1971d4e90303', '235ff557', '235ff557', '2026-12-31 10:34:18.754071+00');

INSERT INTO godmode.signals VALUES
	('01a2cbaa-1f8a-7246-adef-8fea09900d52', 'deployed', '\x01235ff557a86c0dae62cf05342d3cda9ee6140fc6b23bf8ea1bdf548f282f97b5c6a26e8b'),
	('01a2cbaa-1ffa-7419-b9da-2847f6024e90', 'deployed', '\x01235ff557a1d563194ef2c73432aeb9b4756841b55d46ccb5657b10412a4a4c196e12d56f');

INSERT INTO godmode.steps VALUES
	('01a2cbaa-19f5-758f-96e3-88e670e35e8b', 'first', 'step', 1, 1, 'succeeded', '\x01235ff5577d38e42585fc03594091b9f3710900a46bb36aedc27a8c5bfac8606e100479089605fe368ed87348d972f762f6c01314e335ee5908842c88fe1e087a766b110e090b6b665cd5e0e2fc76d3c934b7', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:12.504985+00', '2026-12-31 10:34:12.505485+00'),
	('01a2cbaa-1a48-7605-8f07-bb9c6152fe1a', 'a', 'step', 1, 1, 'succeeded', '\x01235ff557f90e8dae1abe98e5d81fc179776a37fe264a7dc72766323871f281bec979537898e2e9fe', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:12.504792+00', '2026-12-31 10:34:12.505485+00'),
	('01a2cbaa-1a48-7605-8f07-bb9c6152fe1a', 'b', 'step', 1, 2, 'succeeded', '\x01235ff557e7447a2b992d30ed1c5e82c15b633f71f2559ed0ca1e09f30627da79f2056bea71fed59f', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:12.592638+00', '2026-12-31 10:34:12.592713+00'),
	('01a2cbaa-1a48-7605-8f07-bb9c6152fe1a', 'c', 'step', 1, 3, 'succeeded', '\x01235ff5575a403d4a8188fd0e21e6db253063e8fdd0d1cd0f53825a2b1c4718e8ce7cca0c8b918dab', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:12.677586+00', '2026-12-31 10:34:12.67763+00'),
	('01a2cbaa-1a48-7605-8f07-bb9c6152fe1a', 'go', 'signal', 1, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-31 10:34:12.842842+00', NULL),
	('01a2cbaa-1b32-7614-878a-6e3a949b0d84', 'first', 'step', 1, 1, 'succeeded', '\x01235ff5579168d26f29edc22d7af70e7fa6ff7d976f45fe92facda8c30e3cb619dbba6c161d1046242db3ad4bb8be3b0db83bc8c6fa3caf008766b5c8fc46d41143d8d571484f8736480e641eb59c39aab463', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:12.927297+00', '2026-12-31 10:34:12.927371+00'),
	('01a2cbaa-1b32-7614-878a-6e3a949b0d84', 'reverse', 'step', 1, 3, 'succeeded', '\x01235ff5577ef47c53e1992b6c6c7e58216f42182c48f6b2c0f00f1b470d6b392475f649757ae439dea7768a309ef35ef39dff29266d4f00730903c5414d8ac25393b083f529f51866e04ee6532f3150e2e45585c7', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.232853+00', '2026-12-31 10:34:13.250634+00'),
	('01a2cbaa-1c31-74db-beb5-e9765d42b7ea', 'first', 'step', 1, 1, 'succeeded', '\x01235ff55705b37c4a75191dedc0b4a798a12ba1b1517f263a254a0554e4309fdbb16df329e3e3dff392210cfb7aa6da7eb35900fb5e03d4fcca0d2228348b24ec3aebb91e44f514a6a11f46bba0e67d836a2d', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.25058+00', '2026-12-31 10:34:13.250634+00'),
	('01a2cbaa-19f5-758f-96e3-88e670e35e8b', 'talk (budget 1)', 'budget', 1, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 'default', NULL, '{"budget":"01a2cbaa-19f5-758f-96e3-88e670e35e8b","nanoUsd":242000,"tokens":142}', '2026-12-31 10:34:13.249098+00', NULL),
	('01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 'first', 'step', 1, 1, 'succeeded', '\x01235ff557e0d4a7e5f549fd31745ef7e30bfad4cc6fb0dc173ec5f7eca4558b64117d0c93bc8b0474fb5ed01a179f570cd68c7118cde4325980402431642b120bc7ec18075d9778f8b0115d5f60b9e5ecef1a', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.332406+00', '2026-12-31 10:34:13.332456+00'),
	('01a2cbaa-1b32-7614-878a-6e3a949b0d84', 'close', 'step', 1, 2, 'failed', '\x01235ff5575835cdde6ef47ebe740cd7bd4d24c412e67f051a54eae1a8b2c41b0ec702d96a436f7adfae43d5f01a612094a9efbb2f406febb528823d1406361ad8706a1f8709d004e8a2cc07806fa6d84a294298ee84af49f694d73502f62acc9657b5a4996937f0ce3b0470b7270ab8503bff47d4ad2b0d19b30c4ff484cbfa8f51cdfdd2c75b4518927ad3cda583b17affb204e8685943713dccdae4af0b7709782c84f54d38073a6e7b492ab1ac1efe2946318443e4805d01ca74bcc57773d0b86a9bbfacd993e3e181400e77a7dd672f1b286dae0702c2e8c4c84ba1cca33a7ec064e4d28e0780833734d6deeff48ea91c32f926e32b011a599e7f24a02aee2c8225595a3332868c2a9f7363ced11039965cc140f2d00bc031f93f63d7437e604b09157973c11391765ac166348fcb76017b0985baede7817b10df38e10f2cda72a36109030eb4d486d33681cf2436d2d7ab41914d81bc3296aa94ee66d6aeac3cef93d508477d97b368bd2b69571a35873f07d8955c3ee26f7a486f9f7c37ef698e095563eb6b519be7d4ec1b254bb60e836384bcf634588801469f0a30a8afe8d68e31ef6c0dbe9594f4910578c1e3253faea2c013e11b35ef6741dfa3445f960d0776e120cb66bd2563b3e6596dee91bf41747fbb532a9529569f7cb52b2ca6c2bf385202c4576bb566ebed11e47e6943362e810e73c74afdb7e3216f61507a395f08de03e11827a659fa3e81475922ee2f6d968bd6af6c85d1127861f13ba6c221eb72cd249e516ae3aa6d8519ee52d6fc97658f7aa58d0b3f25fe96038786fe5d833b89dfd4b7b73cfa170b5897d3f456da7b95675ae59d323e603436adb48f852017e53dafb845543a6b8fe5fbe04ca4ceccf5333b259c946481323c1407aa5ac6118710f5437e7a2bc2fd1a6acfe0d7de58888f119bc009200a1f3fa591909761d98a9c70b06def55aa9ffc51bcf74bb594b108088f8064ebbd40ed5a4729ebb4027e5565922cbc01a62b2567cbb7ff6c61a905ef59672821d53e10f75cdf40961096824d670e969c45265479a41d046325afa0f8c5db0ccbae28a113224bfff5d2f0a43be9a2e6b6cc3e7df5ef73420332adc9a9d52c4938a4296af232bb9e0409c885b216398a11ab453bfe71d079a5db6717fb05f1be42c33b9d2af094d9eb0c0f4cbd7deeb5e60aa5097a9a0252ae6ccc33f42660bf92b3d6e465271e7ecde535e2063bf9b71c98b741f80a0b01482c4b7e18ceb723cd77030084b9ad648e8f93cdaec003431fae046a556148fc230dc675d6c5b90af020807ae4209d0b461b', true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.061812+00', '2026-12-31 10:34:13.084086+00'),
	('01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', 'recall', 'step', 1, 1, 'succeeded', '\x01235ff5573d51f0e05173f9054e87c97b53104607559b90085e6a541cb5736a98ebc70e4350350e67a7a35b237237933e64da361a9be9fbb696e7f42f5dba0eb8f683f5db5665cfc65c2a483f25b166dee9bc51e0171dad1b90493bde0e1de7c84304e3117daae0fd47d357b9e3a7b511ed0db43320a485495dbbacc1ef2cb571b66103123f7395d04aeea71c4589093dd1230c', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:12.761322+00', '2026-12-31 10:34:13.360155+00'),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 'read the registry', 'step', 1, 1, 'succeeded', '\x01235ff557ecafdea951b7b027691b409b223829f6f4690f46d0c947f3294b4856a65ac55c1c131eaab79e5415cb884bdb94d07b618851975af453f8584a3a86212cc466043ce973feb56301ba750208dfd35bef5bf78f1db90a708a541c4a4bfa72b406982929bb053d9ff46f48c59173eb5693143b4f2fc5738e4b519aaae3affe5c2b31596aa9d4dae0acd8614022c96e1710bc662456d3035eee937c09e9cfb8f48f7dfbee1784396df2eee66e4b41c3049439dfe9731d6009942ddb14bece2f5886befdef6b7f5285c350974420cc0b4770b6ba9384c066dc2aaf8e425fb64958c97c9903db3218ce596f8e0843c974181b56c8ab61bfbb3b6d7a05329de50ba6c8351d9b82946c219fa799fba1ca5cef987c70e551293685dd3be50e5a9a016de98961645d639166c0b320034fc57d24e428c9ea9893b2f319312c7b465f38dd4c6845b8fb9d0e87fe8a483bf5f627590226f74ad854d2c9c2993666e1f3a841a7d9f34e8507395cd6732d55d3f3f45443541642129cf7a45c647d78f42a73d1ac4a4dc55d00a32a477f43e9618cfa5212b6f904822e9cf4df75d9c1b4b1c843d7124cb4e93921532227783a4b29230c7743583dc6c6332669', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.097497+00', '2026-12-31 10:34:13.383127+00'),
	('01a2cbaa-1c31-74db-beb5-e9765d42b7ea', 'unlock', 'step', 1, 3, 'succeeded', '\x01235ff5577fbc43a84bc8956e067231558549756da68a1995661a279915a1dfe54c0a871cfc1e2ead68c8d30f71f94b6ba1c7d8c80d1ac9760e00a04de84d43521467967c3f8e6a2a81983204b87f094d2aa892', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.382955+00', '2026-12-31 10:34:13.383127+00'),
	('01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 'date', 'step', 1, 2, 'succeeded', '\x01235ff5571fd5c6a3eef880f96a65a6c5e1dc3df98446e032609cddc121e72f11d6a8cc4ed46a75a1339801d64b0ff0fff2a8887f3b915f2bf995d2c1ee7bd89d86a0204cacb7666550bb2b1d8a89250fe9d39044cb', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.382802+00', '2026-12-31 10:34:13.383127+00'),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 'first', 'step', 1, 1, 'succeeded', '\x01235ff557e6deb58334475f6031295b7d29a5dc31f10925006f7583dcecd145daae75b8cce5048e7c7529f6833ee0b4b383cd55e75b5ac1cc43485630079c99b08e6a96cbda40fd180eeaf4d840fbaa807bb5', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.383082+00', '2026-12-31 10:34:13.383127+00'),
	('01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 'charge', 'step', 1, 3, 'failed', '\x01235ff557fe3eab71fa329df2c6564c31588fed4ead4bb7d9a2708a65244bc0736f4cf165103eab2680f97f53b855acbe30d20ca4f78d8a4ee4de9c56c27edc005a2848d75f884f48aa032b53a214a9fdc72beb5d833f3f549f485d87eb8e715b0a2947ced8867d4e0a40121eef67556271906859b2b6d08657a41f0123e3c4caa5cab0cc016a6420f1a53b7b7fc24dd8521830b994cf782abbe93eb532f9640c8ec65ee50870f1e5690e544a841befef20d131d153dd41cf9386ee18c7a00f4f048b55be3775eea4b75ae1405e94bc654b38bda4b9266206e641c187139c7238286d21fcdbae5feecafb335528bef18644f2dab1f751ed52a65618544d52066dd896cfa4751808028e727252ab921bd8c07c91656f9da1ab8d7c8223f3430ecbe7614e23cda89e5e952d60aeed5c890b259a052f12d28d7e70579030f7fe65701bda7e4f52d3e7b1639d8e4775cf993e6f674ef850fe97a7c0d4a56198d3af69f497db3c00201a9301bfc069a4523f0b6a18fd77755cc5bf1abe99982c723ab6e1c01978882a32b8c30c88394cdb9b7afe50fa839a888536a1beb757b4d0cde9ce28dd1580ff0fe9e63acf00d418d3a48e58ca889d7ee9e0884a46e3d6d76e3443d41cabe41d7477427291e880db64e3f63f386ee98c7b5f1ab51ddb49908ad75051c2587d9ccb745e9e761bd7e48716b2a3d65a9c4466465a81a3afdc187abd4f1c559b2bce2eed2a455c55ff2503ebca5acc1de3ee2c1cc8c7d139c4265ab0ba0b1a2f975af46426f7b71f3bde19797ed6446feede88768eb2669ab3beeaa185a3f71d9b8acdda04cf7b6105b0f492a8df003d6859ab20', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.428031+00', '2026-12-31 10:34:13.428461+00'),
	('01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 'first', 'step', 1, 1, 'succeeded', '\x01235ff55794476356d8240c9561348a91e276cead20ddc7c1e29333bf02081f45a9d9e3d99dec25c8429ab83503819a7fa95d5fb444b3a32a8d1f702549d88dc3598afddeec97a9477bfd8bf7e349dc6f86c2', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.445896+00', '2026-12-31 10:34:13.445942+00'),
	('01a2cbaa-1c31-74db-beb5-e9765d42b7ea', 'pay', 'step', 1, 2, 'failed', '\x01235ff5571c48bbc28bfff906ab73e7d2e8e3bf9c63db48a2d153ba11b70b661bef7c5a7227325ff94931743f5aa7ed323447ad8ce4e6901dab24d8cd58d6a832fbb60e1fa0212d81db7416a8665c764893be04bdd9bbbbedf1747d3040f2f6df65b5b5a4e7ff14eed73b6f994f11cb76d5aeeb6744ae15928f8ee96d61791e3f1df9e886b26cdaea28a4588eb0a52f9adf57aeacfeb2f1326477099957fbccbf01953d0a14685b18dc31186aa3499c35cd5bb17a032e58b356f050e1e89acfa6fe9d0e741da29f7c8d94e80f16a13d6a0857a2b2a27396a69a430c8977f08769abdb35066f03f5741e42830b47207e615cabbcb59e7997cf26ae7586afbf7dc2c7275f676086362deca7c7a095cdfc4b60c45cbd4a7b8928774be7672a4d91f57a736621e3d39a002f0a7a379aea94fb820804e18a26db3c97ff8203ed188197ff61b5bc76b111bd2496461c6245a484097efb30b61d9ef53bfbaa2b2f7ccb6d3df2c32dfdcb90ab091fdd159afb3b21807340d517ac331d6200e2702b7ed998a92a5f1eda70b7fed95151aa221aeec796b36557d4c90c4203f086c7b2df3eb956c048c254932295692cd24dcb408be1d7a426f74d334b1324ed2175a4a6fd94d28edc44e12965b009d97bfdfcb4274e4821128d2da59c735c3504a5526971afcc37b365dd8d1c4c3d5bc8f4294b05dcc77b1e8c5d52dfe06aa040a2ec8271c62bc7e412cc80c297a9ab24bb9b927046336b739cd415115b54de181a12009e53459040fa9832a355af91cdbc606987e3739b024751f38a9d55a2c50e874e33164883bd2d833185529531e50b3da35b2d6c7adedbba270cc080ae3dfacc36e92b14a37e7ec8b1d6057ec5170dcb8af3655ee8558a5ebf373afa1b581ad83d2e8cfdfb41b521fe96a9e66b9796bc79ff20667d95cc22174bfb7614d034b03a39d3679c2103bef6454d35c3c55431c6c752c1955c14143c9b8b79452d702bb7ea41997b65cc3e31fb5ad053ac9c15987ecd8f12ac00b0448ab565b0b337fe96095233acb2a41aba2703ad95f54fec9cadf041b73576650ac819f84b2231e91e73d7a9332728cf3f7a6c5d30d3f9f89704798c645541722c7cd6047a2f22b4dfb34a8a1399e5b0dbc2bc6210ca9d3442eee9ff68ec9b92e510575a882f0febf0281cf1f982f4524dd39258a45484c19530c218aeffad86371443cd982c0b53aba64cb934a3dbebcf8539a9edc74d94ca094bae2a1897af186de5a66ff6e5b892aea47cfb821fb17ac8fb65100ebe8adfb06e4a3e94bad511bdb81e684da7e76f07dbbe3bbccfeb7020', true, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.332188+00', '2026-12-31 10:34:13.332456+00'),
	('01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 'fast', 'step', 1, 2, 'succeeded', '\x01235ff557fa9366aae0bbbe15de4cda84bb93808d922aba81950b6540d32679e9171363a8fdab02490280ba049290b7f5e81c5709e7aeb26eb6842be17e01780868a26e04ef0648db69b93aebeec4602d1f', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.489855+00', '2026-12-31 10:34:13.490012+00'),
	('01a2cbaa-1e16-72d8-80af-1c21edd1151e', 'first', 'step', 1, 1, 'succeeded', '\x01235ff5573cd16795e42f679502312565846f23c7cdea47185b13f057eb719649bfb3c98782473ca66aa376bda6966aa85656fc0ad8c072bd9490def3888e2b09397babd5e0f539cf0a3f0595ecdfafb46a94', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.489969+00', '2026-12-31 10:34:13.490012+00'),
	('01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 'never', 'signal', 1, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-31 10:34:13.604162+00', NULL),
	('01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', 'child', 'call', 1, NULL, NULL, NULL, false, 1, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-31 10:34:13.64937+00', NULL),
	('01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 'short', 'sleep', 1, 4, 'succeeded', NULL, false, NULL, NULL, '2026-12-31 10:34:13.605162+00', NULL, 'default', NULL, NULL, '2026-12-31 10:34:13.604162+00', '2026-12-31 10:34:13.665195+00'),
	('01a2cbaa-1f1d-749a-90e8-e08e16592153', 'first', 'step', 1, 1, 'succeeded', '\x01235ff557dd0077e80168c69faf7c0e6e4704151a354d00ff3bf535873808c862ae9101de5d5beecfe7e12297c8b2951aef5b5a0ef9aa1bf7454386dbcf8f43c0b86cd1030a245b6ef3c524e517f1ee18628c', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.823613+00', '2026-12-31 10:34:13.823672+00'),
	('01a2cbaa-1e16-72d8-80af-1c21edd1151e', 'item 4', 'step', 1, 5, 'succeeded', '\x01235ff55788f0c907efd60eaf0cd3411b260fbe1b3fb2c525717b689e6952e2af9ab4c243023fd5d00caae30e4ac485dac78096fe2b5f9b3df069771bfccc9d381138e1f75c45db94d6e1d3fa10217a14b6a497e12d', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.52802+00', '2026-12-31 10:34:13.828451+00'),
	('01a2cbaa-1f1d-749a-90e8-e08e16592153', 'a', 'step', 1, 2, 'succeeded', '\x01235ff5574ddad07459025171afa811231a9a42d59891257038a3e06647b51c8d40ff936e68a5bb43c1cf30149769592990cfc251225e99806d354461c62b2cac78ac36a0077d6ad15d2749096d4b', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.857726+00', '2026-12-31 10:34:13.857773+00'),
	('01a2cbaa-209c-7114-b146-41e30ab67b90', 'go', 'signal', 2, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-31 10:34:14.955458+00', NULL),
	('01a2cbaa-28cf-7321-a2e4-333e0838c8a6', 'c', 'step', 1, 4, 'succeeded', '\x01235ff557062140f2fbe3858a464fac172346f939ea234626c4c852edffa20f3914c2f2f98f6f1a1d9f630261adf6ed73a9347f42867ee50e97ce301a03757bfca3975997a8005049eeb678cabce3', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:16.177029+00', '2026-12-31 10:34:16.177059+00'),
	('01a2cbaa-28cf-7321-a2e4-333e0838c8a6', 'go', 'signal', 1, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-31 10:34:16.182643+00', NULL),
	('01a2cbaa-28f7-7460-b5d4-f354b78cd6a8', 'c', 'step', 1, 4, 'succeeded', '\x01235ff55727dfe5f16448973a9fdefb9d489f37640a16f3498cab17b2e1c90e1c850d813dda30f33ea7b4aa69ae2fb6205c9721e39239c22ded926f9b6fdc71dc5d2743caaebbb5cc943f165fb903', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:17.223201+00', '2026-12-31 10:34:17.223246+00'),
	('01a2cbaa-28f7-7460-b5d4-f354b78cd6a8', 'go', 'signal', 1, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-31 10:34:17.225831+00', NULL),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 'talk/tool echo', 'step', 1, 2, 'succeeded', '\x01235ff557073717e6ab3a72543322916463b8f201a6bf51374ad3382fe17d5b8c87b2a3b52f955e4b20e862d3140e74393c429e9d795a648c9eca42bb97adc3', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.426596+00', '2026-12-31 10:34:13.513022+00'),
	('01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 'mine', 'step', 1, 5, 'succeeded', '\x01235ff557b397ff5059fd8bf4508d65e1d119d31b059cb440901a1de995a00cff01e6d640', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.625904+00', '2026-12-31 10:34:13.661675+00'),
	('01a2cbaa-1e16-72d8-80af-1c21edd1151e', 'item 1', 'step', 1, 4, 'succeeded', '\x01235ff5571651d1e6b91894da9a675ccc2bff422837bc089e53733fd8348be2e28b626571e303f8db741ba07b5f7704593e0281b801b54f41af3fb08cbd542dbd8be76d12ff2558ec6b30621946b2b7f512d108addb', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.651337+00', '2026-12-31 10:34:13.661675+00'),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 'first', 'step', 1, 1, 'succeeded', '\x01235ff557e38ce33fe498811f906809ca79ca830d6cfef9fd68ad7749153a915f628d796673e784c9aca376c247e81f3853071740459f8bdc1a7b5a22458ff308deffbae12b28584354055a0a725c24002ded', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.661623+00', '2026-12-31 10:34:13.661675+00'),
	('01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 'long', 'sleep', 1, NULL, NULL, NULL, false, NULL, NULL, '2027-04-10 10:34:13.51617+00', NULL, 'default', NULL, NULL, '2026-12-31 10:34:13.51617+00', NULL),
	('01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 'quick', 'step', 1, 3, 'succeeded', '\x01235ff55771c3b36eee31c5d1bdeaa1a5c5022248e3df538bfe6878d9bebf43d0b40ec561083562ca57e5d47ec8aa04dbd88585badc3dea4ccbccdfb0a6cea78f65720da0b6bf7a902c6c298e545a7c2c3817', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.575078+00', '2026-12-31 10:34:13.575288+00'),
	('01a2cbaa-1e16-72d8-80af-1c21edd1151e', 'item 3', 'step', 1, 2, 'succeeded', '\x01235ff557966429773343a7f797a213599c384dee5a24ebfacf30c77e2a7dd0222e585c76967173f460afa2050e9a44efde3f5d9366fef454effab7e012aebd399d6c03f4cad2f95d0410ca128fe77c0a7499b1f891', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.549612+00', '2026-12-31 10:34:13.575288+00'),
	('01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 'artifact note', 'step', 1, 4, 'succeeded', '\x01235ff557c8bad9e17c7c76d5cfe3290ce5af5c899d8539216eb5fc139a38ee307126ff8a4d8dcb48850225d0fa9871e752f08cdc0b7ef642466c2cf7fa40d0bd7173031397a36ad36d030fe52e4034e3ce2bae7237ce36780912c1911b08d18b1d05835bbd6656ffd869703fc4f17febba65f5d7dfaf83b358ed39a7c68fd07bc535003f5d38a558', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.463732+00', '2026-12-31 10:34:13.582848+00'),
	('01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', 'first', 'step', 1, 1, 'succeeded', '\x01235ff55766f10e87da1dd6fd97744733b49fda1e5a6bbcf813d3cf8ccbad6eb61578a24e768771b5c37a581ed5e8ff78c004bfa21bcf29242558cac3341cc3f070aa451cef4a388eff819ccf43fcedb1485c', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.582815+00', '2026-12-31 10:34:13.582848+00'),
	('01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', 'answer/tool echo', 'step', 1, 2, 'succeeded', '\x01235ff5574c058531063f43cc4848a20e5f5f01d4fa9b66792b90eced2ff4ecdb662bf96e4573249bf9c8c8dd5f70ebec761729e275dc7bbc6f19c8997f0307', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.56103+00', '2026-12-31 10:34:13.621952+00'),
	('01a2cbaa-1e16-72d8-80af-1c21edd1151e', 'item 2', 'step', 1, 3, 'succeeded', '\x01235ff557d79136f6377593d223e5fea5e2268081061afd593ff0c76f558d31c3b2149e5020c6099927da18bb694f8fd482326e54e22fa2c4c510a72fc1f5d66a81841ef105e243145b23b439166271537afaa2b93c', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.608328+00', '2026-12-31 10:34:13.621952+00'),
	('01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 'go', 'signal', 1, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-31 10:34:13.804158+00', NULL),
	('01a2cbaa-1f05-707e-89d1-7ecb55743e1f', 'first', 'step', 1, 1, 'succeeded', '\x01235ff55710235c077270c2810829a2a31f767ac3b3c4beabd8e292dbde81aed5697792e4faac70c13a03a850e2f38b808b74e6a440ad637638af82339bb8143d1405cac2e57f0326d3735a9b9e1a20b6bc7a', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.891261+00', '2026-12-31 10:34:13.891294+00'),
	('01a2cbaa-1f1d-749a-90e8-e08e16592153', 'b', 'step', 1, 3, 'succeeded', '\x01235ff55750a0dfc20583cec5e7d8a669cf8635141a9d9484a9cabbfcfb7c696b1967d666649c1e90820191dddc4612fd6ac2239b5c34bca7832e6f314f34c66c98e4e528e972e394e932baa135d0', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.891266+00', '2026-12-31 10:34:13.891294+00'),
	('01a2cbaa-1f8a-7246-adef-8fea09900d52', 'first', 'step', 1, 1, 'succeeded', '\x01235ff557d081a092802580e176317822dc192fb2a2d8c1019e978f72e7ec1ff45f9d03f323a6794a144970332f8d27a2fed4ebf7742cf4adef36fe90dd337fae5ef087111aefac625b7a50c8829cd3b8ad17', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.904106+00', '2026-12-31 10:34:13.904152+00'),
	('01a2cbaa-1f05-707e-89d1-7ecb55743e1f', 'inner', 'step', 1, 2, 'succeeded', '\x01235ff55745c09c8c98130898966feb528d92922f07f9eb3a0c7f5855442e0a09ce29a25599618c3f98457076d2a3a62002914df7e1dc84b2367f0a2ece9ded1296ce0b16851b8d2a9ad2c804da069a89a57d8ee29ff22d1dc130', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.947941+00', '2026-12-31 10:34:13.948048+00'),
	('01a2cbaa-1f1d-749a-90e8-e08e16592153', 'c', 'step', 1, 4, 'succeeded', '\x01235ff55769c475b1016fd06712f04f718fa5853280507087a54a76d7632f82850fd7daecca3537101145fb2da377ad859d05c9fc3a580589ad9d7bed906a3c7185b635aacf0195f53dc199b38d18', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.948031+00', '2026-12-31 10:34:13.948048+00'),
	('01a2cbaa-1f8a-7246-adef-8fea09900d52', 'old', 'step', 1, 2, 'succeeded', '\x01235ff557b6c71dcd1b68626df22e887f90ccfbe85b03d0b09fcaf01465d355d69eba60d8be9549b17bcfd74842dae4fbac298d39306b4231ed4f6a282e3068b42b7da903de10f6731a8627a9d9cc7227', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.981643+00', '2026-12-31 10:34:13.981678+00'),
	('01a2cbaa-1ffa-7419-b9da-2847f6024e90', 'first', 'step', 1, 1, 'succeeded', '\x01235ff557d1a0e722bb7573efabfba566876f6c4254307a720fcf20184da4c3a8a32e05e0114533f44b0f5b360ba237bbc5f453ba04db8b81119285f594be94d2132f6b5bd653acca28711a482788b28411a8', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:14.071452+00', '2026-12-31 10:34:14.071493+00'),
	('01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 'go', 'signal', 1, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-31 10:34:14.130139+00', NULL),
	('01a2cbaa-1f05-707e-89d1-7ecb55743e1f', 'go', 'signal', 1, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-31 10:34:14.130139+00', NULL),
	('01a2cbaa-1f1d-749a-90e8-e08e16592153', 'go', 'signal', 1, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-31 10:34:14.130139+00', NULL),
	('01a2cbaa-1ffa-7419-b9da-2847f6024e90', 'old', 'step', 1, 2, 'succeeded', '\x01235ff55703ed5fb612b40fe6aa3757a8f05151626e515f0c1fcfa322e5a2e3a86301aa3def8058dee4db16832c52cfb4ee00c376040c7d1619422c0559e9fe19f4805fa0c273fe5d37d4e8484c6cf715', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:14.219331+00', '2026-12-31 10:34:14.219363+00'),
	('01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', 'answer', 'step', 1, 3, 'succeeded', '\x01235ff557ce40b13b3d2dad1c5362c74b08b4c55a8246257a74171a1eabe3dd8c4306adde2bcf74abddd2530a5413b42bb443cb3e170d346854f853bc05850aaa336c3efd850398f9b5f40533a22b3532dcd7c2814d1f7036643ea7ea679d9bb8a0f8399a4ca373a6519f1a49c9b215c1695e5f997462939600718ddf84a27bbeec68f01cb3245cd29529aa3d74d24ba5b0d8063951a24742bb724e7511893ee44747670e779627d1b138d3e4274197883d021df813a592d089e22b8d4a728cc67f47456d287c60f91267ab4e', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.67823+00', '2026-12-31 10:34:14.286357+00'),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 'plan 1', 'step', 1, 2, 'succeeded', '\x01235ff557a789c0df611c0e00d9f93fc26bca0c6a2517d4ec2e50e0f3b76885509889c12f51e1e93181edcb03e7665b9ded1f1255eb178cce71c74362ec1f20f20b88b3ba15961e0925ef40c69324d13f651ee6bca48f593c97e326c9b3e57c43f9a1c8d14122edf85b546d51e741ff6f9b32ca474921059b790bc1dd9ec7e7bc0c364d04bbf97cfa17e0f887c4aa0f75d50013f216e0bf951dcc8dcac005782cc4f4edee9108db7a39445538b9b898920a5486f5b4b16f8fd78b0cac41a0ddefbc7dbbfca1c861f22e300d63f4b44147665bb4a74fc89aa918d3391c765710654dcce7afa9f4bbf6d6d71739a6b9d512408936261baca1cdec978713c3f4647fe98b8a956037c94fb6a99d33fafc2e6d24c62301aada244701cdd79a94d95a112de45ccb3ac6bebf91a66262d7bcf5f4e2edb2640ef5599fcc4ad124597dfaa13f3529e77511f3dcceaac40beec8553a6300631c033bb7c30a7e9ba3d73ee1c4583aab774ff6496b09608de1e8eb71afa742154212b3bbb79b6de4ac9b3c115d60cfeeb1d7baa6479aea', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.579981+00', '2026-12-31 10:34:14.286357+00'),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 'talk', 'step', 1, 3, 'succeeded', '\x01235ff55735ae3745b9b6f723aac3e4c01a330bec5895345364c5ad5ccca347ae50346150362157dd7ad14e10f45fc2a6e1e48238d7244b021088a8761d79060f426e7b7a19212892633766674002cf5ce3e38f2937804cf63d9462782d9857cccba6c1f226c2afab1a1b2424634ac48ded358e25b50b2e7d479542476a21fb8c0f7b22f538f500fdc807ac4f6eeda90afd7ac939a00151d0717fa130c6d7c81348a035024e3d84b3e33e4be32b6e2eb964c7cb3f9d8799ab12bff0ba12cebbb9fac2455a963ab55c9e9b79aff02c359a4d8bdf8d67c107ee83fbf6c5b85e8fe91f00b160ed32138928a1ef8cc6b8e7275ead74d9d6d31ae1edc297156d01470398ae224c8ecd546751c72d563bb09959f1c8e03d91bdf773d7702d1b484ab80bcef7cb69885c38111550a01118199d8dee1a49df8530b0d582567f526a6846427ba48c33a29f6d93a2710c337c08dee896eab037b50a24', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.592616+00', '2026-12-31 10:34:14.286357+00'),
	('01a2cbaa-1ffa-7419-b9da-2847f6024e90', 'nap', 'sleep', 1, NULL, NULL, NULL, false, NULL, NULL, '2027-04-10 10:34:14.290071+00', NULL, 'default', NULL, NULL, '2026-12-31 10:34:14.290071+00', NULL),
	('01a2cbaa-1f79-7212-8d5f-bd71398597d6', 'first', 'step', 1, 1, 'succeeded', '\x01235ff5572abeb485cc8ade37ab7120882bf6e70be10cf78c92187dbf922b0770bba509f534184bf2e4ffea0d75445612ebe31ca44769a96da7e77fd3703a885f2401c56cd89c1eb8ae57d5864ef4b8c169bc', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:14.321587+00', '2026-12-31 10:34:14.321621+00'),
	('01a2cbaa-1f79-7212-8d5f-c2874bea6b62', 'first', 'step', 1, 1, 'succeeded', '\x01235ff5574f390cbbbb794c513ea3fa558bf2cabf43d75ffe9a2b2fe98195aa4fe857e09a08925c6a81be57be5a01c75536532f3d98f4be85ce2aa6155eeb3d5c64a1a8648db86be1449134adc21643bff3a7', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:14.333646+00', '2026-12-31 10:34:14.333672+00'),
	('01a2cbaa-1f79-7212-8d5f-c4f205bbe51a', 'first', 'step', 1, 1, 'succeeded', '\x01235ff5575545ea229d1d916f195495f7cfc82cef84b785a6da0be01c537a8ca2668aab8e8a18d9d81f5d3ca1747a4898f9cf5913f8463d3033703366e085674cd8d48bf20e9768b5ba175db10881b789792b', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:14.31873+00', '2026-12-31 10:34:14.333672+00'),
	('01a2cbaa-1e16-72d8-80af-1c21edd1151e', 'go', 'signal', 1, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-31 10:34:14.360527+00', NULL),
	('01a2cbaa-209c-7114-b146-41e30ab67b90', 'first', 'step', 1, 1, 'succeeded', '\x01235ff55785502d34f8767bc9b91e16699a683f6e30f5557e7667c5536e5a1d47b3a7bb9bf094f3f2bffb9258b6e7fbf7dfd5abf8290c6107d1639f1484bf5354a1a972c17f3ef405ec5c4105785666011d38', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:14.432997+00', '2026-12-31 10:34:14.433023+00'),
	('01a2cbaa-1f79-7212-8d5f-bd71398597d6', 'last', 'step', 1, 2, 'succeeded', '\x01235ff557f8a07f0f78fe73b42a1341331350f894ff64129a433769174993c5c116dde808d56731692ee0e9091bb17223776b992931f8d64e0e19ca59a0b48825754dde4d1ffdd1fa4d539afd3983fa8d0d', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:14.452131+00', '2026-12-31 10:34:14.452165+00'),
	('01a2cbaa-1f79-7212-8d5f-c4f205bbe51a', 'inner', 'step', 1, 2, 'succeeded', '\x01235ff557d30b5282b63166f33bde98ea15f7b977bab3302599ae8b6c2b78de71582d5a4a24631735e5e55f61f23b942d3701934138f7bdf14e5b635d59f9acaa7590df425e95aafc75ba702cde256968680aaa8b781f63b4c09d', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:14.452115+00', '2026-12-31 10:34:14.452165+00'),
	('01a2cbaa-21af-7002-866f-57e30cd1129c', 'first', 'step', 1, 1, 'succeeded', '\x01235ff557d0f51f26686c9f2ecc1635178eb36689f80b2cefbfa9443cf2cd858d4fad69df3b67bcb10faa4488f1d93181edd115b2694a3a26cd0b7cf2988327aefdc7a29554f432884f2e82eccde47677cfab', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:14.45213+00', '2026-12-31 10:34:14.452165+00'),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 'talk/1.1 look', 'step', 1, 4, 'succeeded', '\x01235ff5577c4ee8718fefa45581804856ed232b3e0f00d044461e8a39b8cb0b5c18edb367236ac812fe779c09c46257d8425898ff4d61be5107017258f99fd24b8581d3febc5910c814bf9a30a1a529a99852de19335e434d049e023433f2a6bac7b0387a1ab5f500933e', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:14.520722+00', '2026-12-31 10:34:14.620788+00'),
	('01a2cbaa-21af-7002-866f-57e30cd1129c', 'unlock', 'step', 1, 3, 'succeeded', '\x01235ff55709334a78aeb83e4facd8d57a434f505cab0a1bda82b6575d5c05462a198ea8e065499904cede015f205541ec2a9ada8c16c6410682ebdacf54f49ac8218a230c7157999011aca75fafcc6f0b4701e3', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:14.506796+00', '2026-12-31 10:34:14.506846+00'),
	('01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', 'answer/1.1 echo (approval)', 'approval', 1, NULL, NULL, NULL, false, NULL, NULL, NULL, '01a2cbaa-2229-7151-86db-503801d2debe', 'default', '\x01235ff55736db80f4084ed9e593b60b1459d5afd968a1d58907aaa37ed95f7ee57c7d5ce752ba9fb262a7a0278f4e3275b70fd497813f673cb729d223244a0e045582ab2ad66fb7364f5586d403161612a12be80898a1bbe7bdf5feae29d3af91', NULL, '2026-12-31 10:34:14.465105+00', NULL),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 'two', 'call', 1, NULL, NULL, NULL, false, 1, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-31 10:34:14.465105+00', NULL),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 'talk/1.3 pay (approval)', 'approval', 1, NULL, NULL, NULL, false, NULL, NULL, NULL, '01a2cbaa-2229-7151-86db-4d8b33aff863', 'default', '\x01235ff5577d2ff46e2f56bf8c32ad2e4bf4eeb36e3517d54d886050546d7b6f84b07aa6aed0f1a4eedbd2dea6b75fe10aef512bf62b3d4309180f2c09bbf074573b2580f08e95de5867a395aacc56b29a6f614653f3fa98e526edc82a134a2b', NULL, '2026-12-31 10:34:14.465105+00', NULL),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 'all', 'map', 1, NULL, NULL, NULL, false, 1, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-31 10:34:13.804158+00', NULL),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 'talk/1.2 fail', 'step', 1, 5, 'succeeded', '\x01235ff5577ba022f72592726a3ead8c061ce7b00c7654973e86e8a4c377abfaeaf8718f01aa7c762b8c4821ce54e714535eafebe1952c364a3c20a4c7f287c4', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:14.520302+00', '2026-12-31 10:34:14.620788+00'),
	('01a2cbaa-1f79-7212-8d5f-c4f205bbe51a', 'go', 'signal', 1, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-31 10:34:14.62612+00', NULL),
	('01a2cbaa-2236-73de-b3d2-2f95d8e3fc85', 'first', 'step', 1, 1, 'succeeded', '\x01235ff55712fb5bf48d3f05d9a5eb48b7f63a6e190eb7154384ce8f1e3ed11be2dbb34034027975cb2f6940770b1663005e9e38bcee599a31559226de00fb02b78011ccf0228c3aeba5790974a8e7ab93e511', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:14.683064+00', '2026-12-31 10:34:14.683101+00'),
	('01a2cbaa-1f8a-7246-adef-8fea09900d52', 'deployed', 'signal', 1, 3, 'succeeded', '\x01235ff557386f403dd00e796bf0db3b26d4525852325e094bedb4bf790c4c59a4bbefb12b07b4c7d704d839ea1c0383a9670c1487cb858569fa411b2564182d', false, NULL, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-31 10:34:14.290071+00', '2026-12-31 10:34:19.185595+00'),
	('01a2cbaa-1ffa-7419-b9da-2847f6024e90', 'deployed', 'signal', 1, 3, 'succeeded', '\x01235ff55782e5f36d4142404f617f04c4fca1e3d2d14b4b4e10886d7c88f64ec6d96e437687ebeaef26789fb4e8ed3a7524866e56068564e56223d09beed5c6', false, NULL, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-31 10:34:14.290071+00', '2026-12-31 10:34:19.548315+00'),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 'one', 'call', 1, 3, 'succeeded', '\x01235ff557d0e9a426ee1c44c4c865b12142957cb483623d9b38941d8477525d3624ba4a87323971', false, 0, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-31 10:34:14.465105+00', '2026-12-31 10:34:14.761561+00'),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 'talk/1.4 echo', 'call', 1, 6, 'succeeded', '\x01235ff55717190c0b9b6df835b721119a2eef412d0453199df9e10f762381feb9d436', false, 0, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-31 10:34:14.465105+00', '2026-12-31 10:34:14.761561+00'),
	('01a2cbaa-1ffa-7419-b9da-2847f6024e90', 'new', 'step', 2, 4, 'succeeded', '\x01235ff557b1bb2a6f5832c32184fd03bbc9b8bc0f7600d07517a74402108e695a5714dc4d0e20f3aebcb4058ea7bcfbbb5987c0da46046b911349269724db13b3e42f3d22f07b95a9f9e3ab4ef25b7b8194ce', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:19.579199+00', '2026-12-31 10:34:19.579436+00'),
	('01a2cbaa-1f8a-7246-adef-8fea09900d52', 'go', 'signal', 2, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-31 10:34:20.814191+00', NULL),
	('01a2cbaa-1ffa-7419-b9da-2847f6024e90', 'go', 'signal', 2, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-31 10:34:21.212997+00', NULL),
	('01a2cbaa-3d42-7432-81e5-1930d95016da', 'first', 'step', 1, 1, 'succeeded', '\x01235ff5570cc4f7cb422d0292fda338263b4bb089ce2143f5d74e7be30f0308a7e6a5f5ebbd86dcb8c15561992d38d472afdf9a25af8cd1474da30d1bfa08c6e7701df936e05427543a6d9694162dc31043e3322d', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:21.391893+00', '2026-12-31 10:34:21.391955+00'),
	('01a2cbaa-21af-7002-866f-57e30cd1129c', 'pay', 'step', 2, 4, 'succeeded', '\x01235ff557792c2cf467e5b6076b5a38d08de0116a6d6d5a200a5c1dc0d61488d67d4722f0644974a839a6892fc2a3d50ac0bf42c941a2b4260a9138bc493e195f57d86db73160e6ea464fbb5f6ea0c855', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:14.777929+00', '2026-12-31 10:34:14.777965+00'),
	('01a2cbaa-2236-73de-b3d2-2f95d8e3fc85', 'inner', 'step', 1, 2, 'succeeded', '\x01235ff5570b410dd6782eff73027011a650215f4fe64cacd2b290bf689f0b97a8be3b263ff491bf2d007c49e55220fd971249836aa99425b840e67494db14de9745986b844db5e224bee01ca93322ce7899259626ebc59c4404e1', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:14.777898+00', '2026-12-31 10:34:14.777965+00'),
	('01a2cbaa-2236-73de-b3d2-2f95d8e3fc85', 'go', 'signal', 1, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-31 10:34:14.876747+00', NULL),
	('01a2cbaa-209c-7114-b146-41e30ab67b90', 'pay', 'step', 2, 3, 'succeeded', '\x01235ff55764ea793d1a7bee2be48298c1d9778a8780d709b9d3febf94b5e69e061002df7edbf857e091bb3de0b642914cc2905e3f67d64b21cf79b50b1d3c15f067852174186d4ae4200ab2eacd370487', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:14.901137+00', '2026-12-31 10:34:14.901179+00'),
	('01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 'slow', 'step', 1, 5, 'succeeded', '\x01235ff557826c4971a0775dc0b7d4f7c0135c803e75124f4039e50ec26ca65ebc347c1240baadb9ed9070b71385277696dc332dd20868124d715dce07e55a148f40552284255ce9ba4f0d74de32e481564d', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:13.524052+00', '2026-12-31 10:34:15.023721+00'),
	('01a2cbaa-21af-7002-866f-57e30cd1129c', 'go', 'signal', 2, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 'default', NULL, NULL, '2026-12-31 10:34:15.98131+00', NULL),
	('01a2cbaa-28cf-7321-a2e4-333e0838c8a6', 'a', 'step', 0, 2, 'succeeded', '\x01235ff557a1307f6fc33f7d8b7fb3ba7655e4e5b22e700e7fc95e73c92a6f8c791950ab0ffd742584b56edc3119e0277f153f4a9b5dc53551e20e273d5b6e34194f5875167ae3935c2b3b5ccc6b39', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:16.143625+00', '2026-12-31 10:34:16.143625+00'),
	('01a2cbaa-28cf-7321-a2e4-333e0838c8a6', 'b', 'step', 0, 3, 'succeeded', '\x01235ff557ea1d4a3b369e58ae564fb267606368c062d8c7767d1907411f347f4f7d87f8c99ac016345bd5e6fb54d9a956d0366db79fbe7bd40dc201d74abe4b147b3fafd7cf31715b1fbaa8e13b8d', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:16.143625+00', '2026-12-31 10:34:16.143625+00'),
	('01a2cbaa-28cf-7321-a2e4-333e0838c8a6', 'first', 'step', 0, 1, 'succeeded', '\x01235ff5579389116b9a8d55f58ed96bf2d3f66c48db04b347c9c47738b86b12f7626edce57a09beb3e144e5bd5cc337be3ab37cb7e2dc0b3516e22122c86b15524e644ab8008f14668d6a06b99bff5e4990f5', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:16.143625+00', '2026-12-31 10:34:16.143625+00'),
	('01a2cbaa-28f7-7460-b5d4-f354b78cd6a8', 'a', 'step', 0, 2, 'succeeded', '\x01235ff557c813becc59aaae49346959cd348f9660fed6e77612afa8bac232d39818eeaa8890f3dcd80a4c9193d7c0bda85c8a8d676f32e4d06cd2b4e83e8ead507ae342008c28fa00366aa950bd8d', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:16.184164+00', '2026-12-31 10:34:16.184164+00'),
	('01a2cbaa-28f7-7460-b5d4-f354b78cd6a8', 'b', 'step', 0, 3, 'succeeded', '\x01235ff5574d91ab31b1bac99fd17ad880324061fca0b67490c240f7d0f184dc155661c8d2e69b1165b78d09b18bd4fa4524c7e87b112adb96afa90004bcc0cab8f2c61d3d09ec1bc26c25962dab30', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:16.184164+00', '2026-12-31 10:34:16.184164+00'),
	('01a2cbaa-28f7-7460-b5d4-f354b78cd6a8', 'first', 'step', 0, 1, 'succeeded', '\x01235ff55740fc8a7b4189735e71e214f7420d99ae62df6ffbf01c7a6fea5bb92bce3080f173745f3e38afad335c5b0dca4bab161af10e2c3023db602df9ba3397b23d6a420b4dadc02bc9a2ab1cc19ca4725b', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:16.184164+00', '2026-12-31 10:34:16.184164+00'),
	('01a2cbaa-3d42-7432-81e5-1930d95016da', 'unlock', 'step', 1, 3, 'succeeded', '\x01235ff5572ffa581e7d3614c67c122ce1e98b8426f1a052edccfacb5d464380de6d9225dd948b999dc484b0490e59b2d9f598c8fee95ded2fcf8ca987e0603839344337ce9811cd1759eb478e39f04b1c5186aa05df', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:21.411691+00', '2026-12-31 10:34:21.411828+00'),
	('01a2cbaa-3e2a-71ee-925c-05850ab09093', 'a', 'step', 0, 1, 'succeeded', '\x01235ff557587182c643468b6e8f7028821837f3608006e499f32cfba648a640bc88b8c34f0f5ea522', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:21.610922+00', '2026-12-31 10:34:21.610922+00'),
	('01a2cbaa-3e2a-71ee-925c-05850ab09093', 'b', 'step', 0, 2, 'succeeded', '\x01235ff55777d4573d9e4b87397b3ba47d207c9a3ef523fe8dad56e2abd1ad1c09766a45818646c76a', false, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '2026-12-31 10:34:21.610922+00', '2026-12-31 10:34:21.610922+00');

INSERT INTO godmode.tallies VALUES
	('default', '2026-12-31 10:34:19.545649+00', 0, 0, 0, 1, 360.054, 360.054, 0, 0, 0),
	('default', '2026-12-31 10:34:19.568124+00', 0, 0, 0, 1, 19.809, 19.809, 0, 0, 0),
	('default', '2026-12-31 10:34:21.384336+00', 0, 0, 0, 1, 5.423, 5.423, 0, 0, 0);

INSERT INTO godmode.tasks VALUES
	('01a2cbaa-1f1d-749a-90e8-e08e16592153', '01a2cbaa-1f1d-749a-90e8-e08e16592153', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, false, 1, 4, 4, 1, 'default', 'parker', 'persistent', 'run', '', NULL, '{}', NULL, '00-1230fc1d66bf48d5814679ec452fbde8-a9c63f3ff13b34f3-01', 'waiting', 0, 1, 1, 0, 0, 3, 0, 600000, NULL, NULL, 55, NULL, '2026-12-31 10:34:13.664833+00', '2026-12-31 10:34:13.664833+00', NULL, '2026-12-31 10:34:13.755973+00', NULL, NULL, NULL),
	('01a2cbaa-19f5-758f-96e3-88e670e35e8b', '01a2cbaa-19f5-758f-96e3-88e670e35e8b', NULL, '{}', NULL, NULL, NULL, '{"depth":0,"maxDepth":16,"maxTasks":100000,"above":[],"ceiling":{"tokens":10}}', NULL, NULL, false, 1, 1, 1, 1, 'default', 'parker', 'persistent', 'run', '', NULL, '{}', NULL, '00-ed8fef66e389469890b279466b2fe71c-9c89ad5120c72858-01', 'waiting', 0, 1, 1, 0, 0, 3, 0, 600000, NULL, NULL, 1, NULL, '2026-12-31 10:34:12.366161+00', '2026-12-31 10:34:12.366161+00', NULL, '2026-12-31 10:34:12.391316+00', NULL, NULL, NULL),
	('01a2cbaa-1a48-7605-8f07-bb9c6152fe1a', '01a2cbaa-1a48-7605-8f07-bb9c6152fe1a', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, false, 1, 3, 3, 1, 'default', 'boxed-parker', 'dynamic', 'run', '', NULL, '{}', NULL, '00-1596cc80c3dd4eb19a4d4b9a4f60071c-93d94fa2f60513af-01', 'waiting', 0, 1, 1, 0, 0, 3, 1000, 600000, NULL, NULL, 4, NULL, '2026-12-31 10:34:12.425592+00', '2026-12-31 10:34:12.425592+00', NULL, '2026-12-31 10:34:12.439483+00', NULL, NULL, NULL),
	('01a2cbaa-1b32-7614-878a-6e3a949b0d84', '01a2cbaa-1b32-7614-878a-6e3a949b0d84', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, false, 1, 3, 3, 0, 'default', 'parker', 'persistent', 'run', '', NULL, '{}', NULL, '00-dc5fc5e7ae4b48edaaa92af5d1c380ee-bb8300ef3b970c7c-01', 'failed', 0, 1, 1, 1, 0, 1, 1000, 600000, NULL, NULL, 11, NULL, '2026-12-31 10:34:12.68104+00', '2026-12-31 10:34:12.68104+00', NULL, '2026-12-31 10:34:12.738942+00', '2026-12-31 10:34:13.329172+00', NULL, NULL),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', '01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, false, 1, 6, 6, 1, 'default', 'parker', 'persistent', 'run', '', NULL, '{}', NULL, '00-f4d59fc6cdfe48809162e79b6bca9587-b2ad9e836ed454fc-01', 'waiting', 0, 2, 2, 0, 0, 3, 0, 600000, NULL, NULL, 0, NULL, '2026-12-31 10:34:13.272063+00', '2026-12-31 10:34:14.761561+00', NULL, '2026-12-31 10:34:13.305269+00', NULL, NULL, NULL),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', '01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, false, 1, 3, 3, 1, 'default', 'planner', 'persistent', 'run', '', 'It has a goal, so the planner takes it.', '{}', NULL, '00-f07996a5a002471ca578ab41caa31d2f-a9454f794c7a87a4-01', 'waiting', 0, 2, 2, 0, 0, 3, 1000, 600000, NULL, NULL, 0, NULL, '2026-12-31 10:34:12.588174+00', '2026-12-31 10:34:14.761561+00', NULL, '2026-12-31 10:34:12.625618+00', NULL, NULL, NULL),
	('01a2cbaa-1c31-74db-beb5-e9765d42b7ea', '01a2cbaa-1c31-74db-beb5-e9765d42b7ea', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, false, 1, 3, 3, 0, 'default', 'parker', 'persistent', 'run', '', NULL, '{}', NULL, '00-ec9c33ca253e4e78adf9c433f6e892ff-99e5aa1bb38ee6e0-01', 'failed', 0, 1, 1, 1, 0, 1, 1000, 600000, NULL, NULL, 18, NULL, '2026-12-31 10:34:12.914862+00', '2026-12-31 10:34:12.914862+00', NULL, '2026-12-31 10:34:13.085088+00', '2026-12-31 10:34:13.426714+00', NULL, NULL),
	('01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', '01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', NULL, '{}', NULL, NULL, NULL, NULL, NULL, '[{"id":"[\"thread\",\"default\",\"clerk\",\"a\"]","kind":"thread","key":"a","max":1}]', false, 1, 3, 3, 1, 'default', 'clerk', 'persistent', 'run', '', NULL, '{}', 'ada', '00-5ec341ca675d473a93fcf5a96f548100-800b3268662e76a5-01', 'waiting', 0, 1, 1, 0, 0, 3, 1000, 600000, NULL, NULL, 67, NULL, '2026-12-31 10:34:12.448933+00', '2026-12-31 10:34:12.481331+00', NULL, '2026-12-31 10:34:12.68016+00', NULL, NULL, NULL),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', '01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, false, 1, 1, 1, 1, 'default', 'parker', 'persistent', 'run', '', NULL, '{}', NULL, '00-fdd61a7a1bf14da19e1d451ed23b80de-8eca7d681581ad32-01', 'waiting', 0, 1, 1, 0, 0, 3, 0, 600000, NULL, NULL, 40, NULL, '2026-12-31 10:34:13.582034+00', '2026-12-31 10:34:13.582034+00', NULL, '2026-12-31 10:34:13.626164+00', NULL, NULL, NULL),
	('01a2cbaa-209c-7114-b146-41e30ab67b90', '01a2cbaa-209c-7114-b146-41e30ab67b90', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, false, 1, 3, 3, 1, 'default', 'parker', 'persistent', 'run', '', NULL, '{}', NULL, '00-b9dabf2c1d5f491896f5250e8d997a25-95de75efb2585c65-01', 'waiting', 0, 2, 2, 1, 0, 3, 0, 600000, NULL, NULL, 107, NULL, '2026-12-31 10:34:14.068713+00', '2026-12-31 10:34:14.761561+00', NULL, '2026-12-31 10:34:14.283189+00', NULL, NULL, NULL),
	('01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', '01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, false, 1, 1, 1, 1, 'default', 'parker', 'persistent', 'run', '', NULL, '{}', NULL, '00-78d8f62f76b04386aa8fccae5f75fb6c-a5d4cef5795dbc03-01', 'waiting', 0, 1, 1, 0, 0, 3, 0, 600000, NULL, NULL, 31, NULL, '2026-12-31 10:34:13.488091+00', '2026-12-31 10:34:13.488091+00', NULL, '2026-12-31 10:34:13.5483+00', NULL, NULL, NULL),
	('01a2cbaa-1e16-72d8-80af-1c21edd1151e', '01a2cbaa-1e16-72d8-80af-1c21edd1151e', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, false, 1, 5, 5, 1, 'default', 'parker', 'persistent', 'run', '', NULL, '{}', NULL, '00-cc3cd7e64cc348ad980419793aa5f2be-82c9851890716fbf-01', 'waiting', 0, 1, 1, 0, 0, 3, 0, 600000, NULL, NULL, 47, NULL, '2026-12-31 10:34:13.399305+00', '2026-12-31 10:34:13.399305+00', NULL, '2026-12-31 10:34:13.439323+00', NULL, NULL, NULL),
	('01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', '01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, false, 1, 5, 5, 1, 'default', 'parker', 'persistent', 'run', '', NULL, '{}', NULL, '00-8909c2af36084e6c90851a692e561fd4-947b0462df503b32-01', 'waiting', 0, 1, 1, 0, 0, 3, 0, 600000, NULL, NULL, 38, NULL, '2026-12-31 10:34:13.120001+00', '2026-12-31 10:34:13.120001+00', NULL, '2026-12-31 10:34:13.253019+00', NULL, NULL, NULL),
	('01a2cbaa-2236-73de-b3d2-28b4e0961c4b', '01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', '01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', '{01a2cbaa-1ad9-722d-9cc3-356f7ede49a5}', 'one', 0, NULL, '{"depth":1,"maxDepth":16,"maxTasks":null,"above":["01a2cbaa-1ad9-722d-9cc3-356f7ede49a5"]}', NULL, NULL, false, 1, 0, 0, 0, 'default', 'echo', 'persistent', 'run', '', NULL, '{}', NULL, '00-f07996a5a002471ca578ab41caa31d2f-a9454f794c7a87a4-01', 'succeeded', 0, 1, 1, 0, 0, 3, 1000, 600000, NULL, NULL, 0, NULL, '2026-12-31 10:34:14.465105+00', '2026-12-31 10:34:14.465105+00', NULL, '2026-12-31 10:34:14.634278+00', '2026-12-31 10:34:14.761561+00', NULL, NULL),
	('01a2cbaa-1f79-7212-8d5f-c2874bea6b62', '01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', '01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', '{01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd}', 'all', 1, NULL, '{"depth":1,"maxDepth":16,"maxTasks":null,"above":["01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd"]}', NULL, NULL, false, 1, 1, 1, 0, 'default', 'parker', 'persistent', 'run', '', NULL, '{}', NULL, '00-fdd61a7a1bf14da19e1d451ed23b80de-8eca7d681581ad32-01', 'failed', 0, 1, 1, 1, 0, 3, 1000, 600000, NULL, NULL, 73, NULL, '2026-12-31 10:34:13.804158+00', '2026-12-31 10:34:13.804158+00', NULL, '2026-12-31 10:34:14.225619+00', '2026-12-31 10:34:14.443453+00', NULL, NULL),
	('01a2cbaa-1f05-707e-89d1-7ecb55743e1f', '01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', '01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', '{01a2cbaa-1e62-71c8-ab97-f91c92be7dcc}', 'child', 0, NULL, '{"depth":1,"maxDepth":16,"maxTasks":null,"above":["01a2cbaa-1e62-71c8-ab97-f91c92be7dcc"]}', NULL, NULL, false, 1, 2, 2, 1, 'default', 'parker', 'persistent', 'run', '', NULL, '{}', NULL, '00-78d8f62f76b04386aa8fccae5f75fb6c-a5d4cef5795dbc03-01', 'waiting', 0, 1, 1, 0, 0, 3, 1000, 600000, NULL, NULL, 54, NULL, '2026-12-31 10:34:13.64937+00', '2026-12-31 10:34:13.64937+00', NULL, '2026-12-31 10:34:13.819652+00', NULL, NULL, NULL),
	('01a2cbaa-1f79-7212-8d5f-bd71398597d6', '01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', '01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', '{01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd}', 'all', 0, NULL, '{"depth":1,"maxDepth":16,"maxTasks":null,"above":["01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd"]}', NULL, NULL, false, 1, 2, 2, 0, 'default', 'parker', 'persistent', 'run', '', NULL, '{}', NULL, '00-fdd61a7a1bf14da19e1d451ed23b80de-8eca7d681581ad32-01', 'succeeded', 0, 1, 1, 0, 0, 3, 1000, 600000, NULL, NULL, 87, NULL, '2026-12-31 10:34:13.804158+00', '2026-12-31 10:34:13.804158+00', NULL, '2026-12-31 10:34:14.225619+00', '2026-12-31 10:34:14.506809+00', NULL, NULL),
	('01a2cbaa-1f8a-7246-adef-8fea09900d52', '01a2cbaa-1f8a-7246-adef-8fea09900d52', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, false, 1, 3, 3, 1, 'default', 'parker', 'persistent', 'run', '', NULL, '{}', NULL, '00-3d0593e942dc4bc9851baede0a1b6c5e-98d2043d287fd18e-01', 'waiting', 0, 2, 2, 0, 0, 3, 0, 600000, NULL, NULL, 0, NULL, '2026-12-31 10:34:13.780149+00', '2026-12-31 10:34:19.185595+00', NULL, '2026-12-31 10:34:13.860638+00', NULL, NULL, NULL),
	('01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', '01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, false, 1, 5, 5, 3, 'default', 'parker', 'persistent', 'run', '', NULL, '{}', NULL, '00-c97b8610856b4839980af335a5283672-b0aa30a79759f031-01', 'waiting', 0, 1, 1, 0, 0, 3, 0, 600000, NULL, NULL, 112, NULL, '2026-12-31 10:34:13.330054+00', '2026-12-31 10:34:13.330054+00', NULL, '2026-12-31 10:34:13.364155+00', NULL, NULL, NULL),
	('01a2cbaa-21af-7002-866f-57e30cd1129c', '01a2cbaa-21af-7002-866f-57e30cd1129c', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, false, 1, 4, 4, 1, 'default', 'parker', 'persistent', 'run', '', NULL, '{}', NULL, '00-e0ab6ff814194e5bba390a124dbda241-8f57181a33151ba0-01', 'waiting', 0, 2, 2, 1, 0, 3, 0, 600000, NULL, NULL, 104, NULL, '2026-12-31 10:34:14.320864+00', '2026-12-31 10:34:14.537363+00', NULL, '2026-12-31 10:34:14.376807+00', NULL, NULL, NULL),
	('01a2cbaa-1ffa-7419-b9da-2847f6024e90', '01a2cbaa-1ffa-7419-b9da-2847f6024e90', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, false, 1, 4, 4, 2, 'default', 'parker', 'persistent', 'run', '', NULL, '{}', NULL, '00-59f87bda240549d8a49d4a271561b54f-a13da420f9b6a3d6-01', 'waiting', 0, 2, 2, 0, 0, 3, 0, 600000, NULL, NULL, 1, NULL, '2026-12-31 10:34:13.888184+00', '2026-12-31 10:34:19.548315+00', NULL, '2026-12-31 10:34:13.972176+00', NULL, NULL, NULL),
	('01a2cbaa-3d42-7432-81e5-1930d95016da', '01a2cbaa-3d42-7432-81e5-1930d95016da', NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, false, 1, 3, 3, 0, 'default', 'paused-parker', 'persistent', 'run', '', NULL, '{}', NULL, '00-bd25c2eb776b40f5a712ac2e13058baa-aacb66f8ada54501-01', 'queued', 0, 1, 2, 1, 0, 3, 5000, 600000, NULL, NULL, 8, NULL, '2026-12-31 10:34:21.378913+00', '2026-12-31 10:34:28.089415+00', NULL, '2026-12-31 10:34:21.384336+00', NULL, NULL, NULL),
	('01a2cbaa-1f79-7212-8d5f-c4f205bbe51a', '01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', '01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', '{01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd}', 'all', 2, NULL, '{"depth":1,"maxDepth":16,"maxTasks":null,"above":["01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd"]}', NULL, NULL, false, 1, 2, 2, 1, 'default', 'parker', 'persistent', 'run', '', NULL, '{}', NULL, '00-fdd61a7a1bf14da19e1d451ed23b80de-8eca7d681581ad32-01', 'waiting', 0, 1, 1, 0, 0, 3, 1000, 600000, NULL, NULL, 88, NULL, '2026-12-31 10:34:13.804158+00', '2026-12-31 10:34:13.804158+00', NULL, '2026-12-31 10:34:14.225619+00', NULL, NULL, NULL),
	('01a2cbaa-2236-73de-b3d2-27ab42322e5e', '01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', '01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', '{01a2cbaa-1d95-7226-96dd-7f8fdb2129e9}', 'talk/1.4 echo', 0, NULL, '{"depth":1,"maxDepth":16,"maxTasks":null,"above":["01a2cbaa-1d95-7226-96dd-7f8fdb2129e9"]}', NULL, NULL, false, 1, 0, 0, 0, 'default', 'echo', 'persistent', 'run', '', NULL, '{}', NULL, '00-f4d59fc6cdfe48809162e79b6bca9587-b2ad9e836ed454fc-01', 'succeeded', 0, 1, 1, 0, 0, 3, 1000, 600000, NULL, NULL, 0, NULL, '2026-12-31 10:34:14.465105+00', '2026-12-31 10:34:14.465105+00', NULL, '2026-12-31 10:34:14.634278+00', '2026-12-31 10:34:14.761561+00', NULL, NULL),
	('01a2cbaa-2236-73de-b3d2-2f95d8e3fc85', '01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', '01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', '{01a2cbaa-1ad9-722d-9cc3-356f7ede49a5}', 'two', 0, NULL, '{"depth":1,"maxDepth":16,"maxTasks":null,"above":["01a2cbaa-1ad9-722d-9cc3-356f7ede49a5"]}', NULL, NULL, false, 1, 2, 2, 1, 'default', 'parker', 'persistent', 'run', '', NULL, '{}', NULL, '00-f07996a5a002471ca578ab41caa31d2f-a9454f794c7a87a4-01', 'waiting', 0, 1, 1, 0, 0, 3, 1000, 600000, NULL, NULL, 103, NULL, '2026-12-31 10:34:14.465105+00', '2026-12-31 10:34:14.465105+00', NULL, '2026-12-31 10:34:14.634278+00', NULL, NULL, NULL),
	('01a2cbaa-28cf-7321-a2e4-333e0838c8a6', '01a2cbaa-28cf-7321-a2e4-333e0838c8a6', NULL, '{}', NULL, NULL, NULL, '{"depth":0,"maxDepth":16,"maxTasks":100000,"above":[],"ceiling":{"onExhausted":"pause"}}', '{"origin" : "01a2cbaa-1f1d-749a-90e8-e08e16592153", "rerun" : "c"}', NULL, false, 1, 4, 4, 1, 'default', 'parker', 'persistent', 'run', '', 'It is a fork of 01a2cbaa-1f1d-749a-90e8-e08e16592153, from "c".', '{}', NULL, '00-b5060de048e64395a80e23e6b5ba584f-a6ab40954e31bda0-01', 'waiting', 0, 1, 1, 0, 0, 3, 0, 600000, NULL, NULL, 116, NULL, '2026-12-31 10:34:16.143625+00', '2026-12-31 10:34:16.143625+00', NULL, '2026-12-31 10:34:16.160374+00', NULL, NULL, NULL),
	('01a2cbaa-28f7-7460-b5d4-f354b78cd6a8', '01a2cbaa-28f7-7460-b5d4-f354b78cd6a8', NULL, '{}', NULL, NULL, NULL, '{"depth":0,"maxDepth":16,"maxTasks":100000,"above":[],"ceiling":{"onExhausted":"pause"}}', '{"origin" : "01a2cbaa-1f1d-749a-90e8-e08e16592153", "rerun" : "c"}', NULL, false, 1, 4, 4, 1, 'default', 'parker', 'persistent', 'run', '', 'It is a fork of 01a2cbaa-1f1d-749a-90e8-e08e16592153, from "c".', '{}', NULL, '00-a9f837dad2744b8b905495f6835b532d-8222703ca5aa61ee-01', 'waiting', 0, 1, 1, 0, 0, 3, 0, 600000, NULL, NULL, 119, NULL, '2026-12-31 10:34:16.184164+00', '2026-12-31 10:34:16.184164+00', NULL, '2026-12-31 10:34:16.202216+00', NULL, NULL, NULL),
	('01a2cbaa-3e2a-71ee-925c-05850ab09093', '01a2cbaa-3e2a-71ee-925c-05850ab09093', NULL, '{}', NULL, NULL, NULL, '{"depth":0,"maxDepth":16,"maxTasks":100000,"above":[],"ceiling":{"onExhausted":"pause"}}', '{"origin" : "01a2cbaa-1a48-7605-8f07-bb9c6152fe1a", "rerun" : "c"}', NULL, false, 0, 2, 2, 0, 'default', 'boxed-parker', 'dynamic', 'run', '', 'It is a fork of 01a2cbaa-1a48-7605-8f07-bb9c6152fe1a, from "c".', '{}', NULL, '00-fab5790b2eb142608fe9ded4062f5a3e-8ecb3d476e1d09e9-01', 'queued', 0, 0, 1, 0, 0, 3, 1000, 600000, NULL, NULL, 0, NULL, '2026-12-31 10:34:21.610922+00', '2026-12-31 10:34:21.610922+00', NULL, NULL, NULL, NULL, NULL);

INSERT INTO godmode.trees VALUES
	('01a2cbaa-1a60-7117-9c5f-ead0b36dfe46', 6),
	('01a2cbaa-1eca-70ae-87f7-b55f8a3ce3fd', 18),
	('01a2cbaa-1a48-7605-8f07-bb9c6152fe1a', 6),
	('01a2cbaa-19f5-758f-96e3-88e670e35e8b', 4),
	('01a2cbaa-1b32-7614-878a-6e3a949b0d84', 6),
	('01a2cbaa-1d95-7226-96dd-7f8fdb2129e9', 15),
	('01a2cbaa-1ad9-722d-9cc3-356f7ede49a5', 20),
	('01a2cbaa-209c-7114-b146-41e30ab67b90', 8),
	('01a2cbaa-1dc5-766a-a6a3-ab7722ead1fb', 8),
	('01a2cbaa-21af-7002-866f-57e30cd1129c', 9),
	('01a2cbaa-1c31-74db-beb5-e9765d42b7ea', 6),
	('01a2cbaa-28cf-7321-a2e4-333e0838c8a6', 4),
	('01a2cbaa-28f7-7460-b5d4-f354b78cd6a8', 4),
	('01a2cbaa-1f8a-7246-adef-8fea09900d52', 9),
	('01a2cbaa-1ffa-7419-b9da-2847f6024e90', 10),
	('01a2cbaa-3d42-7432-81e5-1930d95016da', 6),
	('01a2cbaa-3e2a-71ee-925c-05850ab09093', 1),
	('01a2cbaa-1cf1-735f-9aaa-ed32b33f79d9', 8),
	('01a2cbaa-1f1d-749a-90e8-e08e16592153', 7),
	('01a2cbaa-1e62-71c8-ab97-f91c92be7dcc', 9),
	('01a2cbaa-1e16-72d8-80af-1c21edd1151e', 8);

INSERT INTO godmode.usage VALUES
	('default', '2026-12-31', 'planner', 'local/test-default', 1, 473, 49, 571000),
	('default', '2026-12-31', 'clerk', 'local/test-default', 1, 109, 2, 113000),
	('default', '2026-12-31', 'parker', 'local/test-default', 1, 118, 6, 130000);

INSERT INTO godmode.workers VALUES
	('01a2cbaa-3228-76b2-a52d-2103338887ad', 'host:7116', 7116, 'stopped', '00000000-0000-7000-8000-000000000000', '56ac5dfa-efd0-4eb9-9bfc-0243f18389a4', '[{"health":"healthy","detail":null,"restarts":0,"name":"clerk","meanMs":null,"version":1,"mode":"persistent","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"name":"parker","meanMs":1335.5392562,"version":1,"mode":"persistent","slots":20,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"isolation":"namespaces","name":"boxed-parker","meanMs":null,"version":1,"mode":"dynamic","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"name":"paused-parker","meanMs":26.338580999999976,"version":1,"mode":"persistent","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"name":"echo","meanMs":null,"version":1,"mode":"persistent","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"isolation":"namespaces","name":"assistant","meanMs":null,"version":1,"mode":"dynamic","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"isolation":"namespaces","name":"memory-consolidator","meanMs":null,"version":1,"mode":"dynamic","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"name":"planner","meanMs":null,"version":1,"mode":"persistent","slots":50,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"name":"professor-byte","meanMs":null,"version":1,"mode":"persistent","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"name":"hexmage","meanMs":null,"version":1,"mode":"persistent","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"name":"synthia","meanMs":null,"version":1,"mode":"persistent","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"name":"bureaucrat-9000","meanMs":null,"version":1,"mode":"persistent","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"name":"lumen","meanMs":null,"version":1,"mode":"persistent","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"name":"krait","meanMs":null,"version":1,"mode":"persistent","slots":10,"overflow":0}]', '2026-12-31 10:34:19.020712+00', '2026-12-31 10:34:21.480928+00'),
	('01a2cbaa-1332-70bc-a8ba-c28f1717e32e', 'host:6936', 6936, 'stopped', '00000000-0000-7000-8000-000000000000', '05fd296a-0d8e-4551-a7ab-a8d6059f5982', '[{"health":"healthy","detail":null,"restarts":0,"name":"clerk","meanMs":1678.6528779999999,"version":1,"mode":"persistent","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"name":"parker","meanMs":643.2503494457601,"version":1,"mode":"persistent","slots":20,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"isolation":"namespaces","name":"boxed-parker","meanMs":508.910973,"version":1,"mode":"dynamic","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"name":"paused-parker","meanMs":null,"version":1,"mode":"persistent","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"name":"echo","meanMs":3.717501799999991,"version":1,"mode":"persistent","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"isolation":"namespaces","name":"assistant","meanMs":null,"version":1,"mode":"dynamic","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"isolation":"namespaces","name":"memory-consolidator","meanMs":null,"version":1,"mode":"dynamic","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"name":"planner","meanMs":1358.9541992000002,"version":1,"mode":"persistent","slots":50,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"name":"professor-byte","meanMs":null,"version":1,"mode":"persistent","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"name":"hexmage","meanMs":null,"version":1,"mode":"persistent","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"name":"synthia","meanMs":null,"version":1,"mode":"persistent","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"name":"bureaucrat-9000","meanMs":null,"version":1,"mode":"persistent","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"name":"lumen","meanMs":null,"version":1,"mode":"persistent","slots":10,"overflow":0},{"health":"healthy","detail":null,"restarts":0,"name":"krait","meanMs":null,"version":1,"mode":"persistent","slots":10,"overflow":0}]', '2026-12-31 10:34:11.540752+00', '2026-12-31 10:34:17.359894+00');

SELECT pg_catalog.setval('godmode.budget_checks_id_seq', 1, true);

SELECT pg_catalog.setval('godmode.gate_checks_id_seq', 1, true);

SELECT pg_catalog.setval('godmode.gate_entries_id_seq', 1, true);

SELECT pg_catalog.setval('godmode.memory_shelves_id_seq', 1, true);

SELECT pg_catalog.setval('godmode.migrations_id_seq', 1, true);

SELECT pg_catalog.setval('godmode.webhook_deliveries_seq_seq', 1, false);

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

