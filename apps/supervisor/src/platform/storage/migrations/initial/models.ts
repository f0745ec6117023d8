// Money is whole nano-dollars. Locks are taken in the order providers, accounts.
const TABLES = `
-- What has been spent on models, and the ceiling on that, if there is one. Its id is a task's, and it then counts all
-- that is spent below that task; or it is day:TENANT, month:TENANT or room:NAME:TENANT. It gets its row when it is
-- first needed.
CREATE TABLE godmode.accounts (
  id text COLLATE "C" PRIMARY KEY,
  max_nano_usd bigint,
  max_tokens bigint,
  on_exhausted text NOT NULL CHECK (on_exhausted IN ('pause', 'fail')),
  input_tokens bigint NOT NULL DEFAULT 0,
  output_tokens bigint NOT NULL DEFAULT 0,
  nano_usd bigint NOT NULL DEFAULT 0,
  reserved_tokens bigint NOT NULL DEFAULT 0 CHECK (reserved_tokens >= 0),
  reserved_nano_usd bigint NOT NULL DEFAULT 0 CHECK (reserved_nano_usd >= 0),
  -- It has had no room for a call since its ceiling was set, or its period began.
  exhausted boolean NOT NULL DEFAULT false,
  resets_at timestamptz
) WITH (fillfactor = 70);

-- A call in flight. It holds one of its provider's permits, and its upper bound in each of its accounts.
CREATE TABLE godmode.reservations (
  id uuid PRIMARY KEY,
  provider text COLLATE "C" NOT NULL,
  model text COLLATE "C" NOT NULL,
  tenant text COLLATE "C" NOT NULL,
  agent text COLLATE "C" NOT NULL,
  accounts text[] NOT NULL,
  input_tokens bigint NOT NULL,
  output_tokens bigint NOT NULL,
  nano_usd bigint NOT NULL,
  expires_at timestamptz NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0.02);
CREATE INDEX reservations_expiry ON godmode.reservations (expires_at);

-- Its token rate is a bucket that holds a minute's worth.
CREATE TABLE godmode.providers (
  name text COLLATE "C" PRIMARY KEY,
  in_flight integer NOT NULL DEFAULT 0 CHECK (in_flight >= 0),
  tokens double precision NOT NULL,
  filled_at timestamptz NOT NULL DEFAULT now()
) WITH (fillfactor = 10);

-- The replicas that wait for a provider, so that a busy one cannot keep every permit to itself.
CREATE TABLE godmode.provider_turns (
  provider text COLLATE "C",
  replica uuid,
  since timestamptz NOT NULL,
  expires_at timestamptz NOT NULL,
  PRIMARY KEY (provider, replica)
);

CREATE TABLE godmode.throttles (
  model text COLLATE "C" PRIMARY KEY,
  ends_at timestamptz NOT NULL
);

CREATE TABLE godmode.usage (
  tenant text COLLATE "C",
  day date,
  agent text COLLATE "C",
  model text COLLATE "C",
  calls bigint NOT NULL,
  input_tokens bigint NOT NULL,
  output_tokens bigint NOT NULL,
  nano_usd bigint NOT NULL,
  PRIMARY KEY (tenant, day, agent, model)
) WITH (fillfactor = 70);

-- Whatever may let a paused task go on leaves one of these.
CREATE TABLE godmode.budget_checks (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  account text COLLATE "C" NOT NULL,
  due_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX budget_checks_due ON godmode.budget_checks (due_at);

-- A running task whose request the gateway keeps open until a budget has room.
CREATE TABLE godmode.holds (
  task_id uuid PRIMARY KEY,
  shortfall json NOT NULL,
  expires_at timestamptz NOT NULL
);
`;

const ACCOUNTS = `
-- Null for a task's account, which has no period.
CREATE FUNCTION godmode.period_end(account text) RETURNS timestamptz LANGUAGE sql STABLE AS $$
  SELECT CASE
           WHEN account ~ '^(day|room):' THEN date_trunc('day', now() AT TIME ZONE 'UTC') + interval '1 day'
           WHEN account ~ '^month:' THEN date_trunc('month', now() AT TIME ZONE 'UTC') + interval '1 month'
         END AT TIME ZONE 'UTC'
$$;

-- The accounts as they stand now, even those that nothing has touched since their period turned.
CREATE VIEW godmode.balances AS
  SELECT id, max_nano_usd::float8 AS "maxNanoUsd", max_tokens::float8 AS "maxTokens", on_exhausted AS "onExhausted",
         input_tokens * counts AS "inputTokens", output_tokens * counts AS "outputTokens", nano_usd * counts AS "nanoUsd",
         reserved_tokens::float8 AS "reservedTokens", reserved_nano_usd::float8 AS "reservedNanoUsd",
         CASE counts WHEN 1 THEN resets_at ELSE godmode.period_end(id) END AS "resetsAt"
  FROM godmode.accounts, LATERAL (SELECT CASE WHEN resets_at <= now() THEN 0 ELSE 1 END::float8 AS counts) period;

-- Makes those that are missing, with the ceiling that their task was submitted with, and turns their periods.
CREATE FUNCTION godmode.lock_accounts(ids text[]) RETURNS void LANGUAGE plpgsql AS $$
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
`;

// These two are functions so that a batch of calls takes one round trip, and no lock is held across the network.
const RESERVE = `
CREATE TYPE godmode.call AS (
  id uuid, model text, tenant text, agent text, accounts text[], "inputTokens" bigint, "outputTokens" bigint, "nanoUsd" bigint
);

-- Gives a call its reservations, and then nothing, or else what stands in its way.
CREATE FUNCTION godmode.reserve_budgets(call godmode.call, OUT verdict text, OUT account text) LANGUAGE plpgsql AS $$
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

-- Judges calls in order, and stops at the first for which the provider has no permit or too few tokens.
CREATE FUNCTION godmode.reserve_calls(
  of_provider text, concurrency integer, per_minute float8, asker uuid, lease interval, turn_lease interval, asked json
) RETURNS TABLE (verdict text, account text, "waitMs" float8) LANGUAGE plpgsql AS $$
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
`;

const SETTLE = `
-- Replaces reservations by charges. A charge that is null is the whole reservation.
CREATE FUNCTION godmode.settle_calls(
  ids uuid[], inputs bigint[], outputs bigint[], costs bigint[], throttles_ms float8[]
) RETURNS void LANGUAGE plpgsql AS $$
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
`;

export const MODELS = TABLES + ACCOUNTS + RESERVE + SETTLE;
