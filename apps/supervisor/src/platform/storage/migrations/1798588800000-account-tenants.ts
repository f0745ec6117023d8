import type { MigrationInterface, QueryRunner } from 'typeorm';

const COLUMN = `
-- Of a tenant's or a room's account. A task's account has no period, and its tenant is its task's.
ALTER TABLE godmode.accounts ADD tenant text COLLATE "C";
UPDATE godmode.accounts SET tenant = regexp_replace(id, '^(room:)?[^:]+:', '') WHERE resets_at IS NOT NULL;
ALTER TABLE godmode.accounts ADD CHECK ((tenant IS NULL) = (resets_at IS NULL));

CREATE OR REPLACE FUNCTION godmode.deliver_exhaustion() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  balance json := (SELECT to_json(each) FROM godmode.balances each WHERE id = NEW.id);
BEGIN
  IF NEW.tenant IS NULL THEN
    PERFORM godmode.deliver(tenant, 'budget.exhausted', id, root_id, balance) FROM godmode.tasks WHERE id = NEW.id::uuid;
  ELSE
    PERFORM godmode.deliver(NEW.tenant, 'budget.exhausted', NULL, NULL, balance);
  END IF;
  RETURN NULL;
END $$;
`;

const OPEN_AND_LOCK = `
-- Makes the accounts of tenants and rooms that are missing.
CREATE FUNCTION godmode.open_accounts(ids text[], tenants text[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO godmode.accounts (id, tenant, on_exhausted, resets_at)
  SELECT wanted, of_tenant, 'pause', resets
  FROM unnest(ids, tenants) AS given (wanted, of_tenant), godmode.period_end(wanted) resets
  WHERE resets IS NOT NULL AND NOT EXISTS (SELECT FROM godmode.accounts WHERE id = wanted)
  ORDER BY wanted ON CONFLICT DO NOTHING;
END $$;

-- Makes the accounts of tasks that are missing, with the ceiling that each was submitted with, and turns the periods of
-- the others. A deleted task's is not made again: it would lack the reservations of the calls in flight, and none of
-- those could be settled.
CREATE OR REPLACE FUNCTION godmode.lock_accounts(ids text[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO godmode.accounts (id, max_nano_usd, max_tokens, on_exhausted)
  SELECT wanted, (task.budget #>> '{ceiling,nanoUsd}')::bigint, (task.budget #>> '{ceiling,tokens}')::bigint,
         coalesce(task.budget #>> '{ceiling,onExhausted}', 'pause')
  FROM unnest(ids) wanted, LATERAL (
    SELECT budget FROM godmode.tasks WHERE id = CASE WHEN wanted NOT LIKE '%:%' THEN wanted::uuid END LIMIT 1) task
  WHERE NOT EXISTS (SELECT FROM godmode.accounts WHERE id = wanted)
  ORDER BY wanted ON CONFLICT DO NOTHING;

  PERFORM FROM godmode.accounts WHERE id = ANY (ids) ORDER BY id FOR UPDATE;

  UPDATE godmode.accounts
  SET input_tokens = 0, output_tokens = 0, nano_usd = 0, exhausted = false, resets_at = godmode.period_end(id)
  WHERE id = ANY (ids) AND resets_at <= now();
END $$;

-- Gives any account that was made again in that way its reservations back.
UPDATE godmode.accounts SET reserved_tokens = held.tokens, reserved_nano_usd = held.nano_usd
FROM (SELECT account, sum(input_tokens + output_tokens) AS tokens, sum(nano_usd) AS nano_usd
      FROM godmode.reservations, unnest(accounts) account GROUP BY account) held
WHERE id = held.account;
`;

// It differs from the first version only in its call of open_accounts.
const RESERVE = `
-- Judges calls in order, and stops at the first for which the provider has no permit or too few tokens.
CREATE OR REPLACE FUNCTION godmode.reserve_calls(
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
    PERFORM godmode.open_accounts(array_agg(id), array_agg(tenant))
    FROM (SELECT DISTINCT unnest(accounts) AS id, tenant FROM unnest(calls)) named;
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

export class AccountTenants1798588800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(COLUMN + OPEN_AND_LOCK + RESERVE);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. To go back, restore a backup.'));
  }
}
