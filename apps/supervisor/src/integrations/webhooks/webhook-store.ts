import { Injectable } from '@nestjs/common';
import { MoreThan } from 'typeorm';
import { LIMITS, type PageQuery, Refusal, type WebhookDefinition } from '#protocol';
import { Codec, Database, type EncryptedColumn, type Sql } from '../../platform/index.js';
import { newSecret } from './signatures.js';
import { WebhookRow } from './webhook.entity.js';

/** Names the row that stands for the webhooks of a tenant's tasks. */
export const OF_TASKS = '';

/** How long a secret that was replaced still signs, so that its receiver can change over without a gap. */
const OVERLAP_MS = 86_400_000;

export interface Endpoint {
  url: string;
  secret: string;
  retired?: { secret: string; until: number };
}

type WebhookKey = Pick<WebhookRow, 'tenant' | 'name'>;
type WebhookUpdate = Pick<WebhookDefinition, 'url' | 'events' | 'secret'>;

const LOCK = {
  name: 'lock webhooks',
  text: "SELECT pg_advisory_xact_lock(hashtext('godmode webhooks'), hashtext($1))",
};

const ENDPOINT_AND_COUNT = {
  name: 'webhook endpoint and count',
  text: `
    SELECT (SELECT endpoint FROM godmode.webhooks WHERE tenant = $1 AND name = $2),
           (SELECT count(*)::int FROM godmode.webhooks WHERE tenant = $1 AND name <> '') AS count`,
};

const PUT = {
  name: 'put a webhook',
  text: `
    INSERT INTO godmode.webhooks (tenant, name, events, endpoint) VALUES ($1, $2, $3, $4)
    ON CONFLICT (tenant, name) DO UPDATE SET events = $3, endpoint = $4, disabled = false`,
};

const REMOVE = {
  name: 'remove a webhook',
  text: `
    WITH sent AS (DELETE FROM godmode.webhook_deliveries WHERE tenant = $1 AND webhook = $2)
    DELETE FROM godmode.webhooks WHERE tenant = $1 AND name = $2`,
};

const ownerOf = ({ tenant, name }: WebhookKey) => `webhook ${name} ${tenant}`;

export const ENCRYPTED_ENDPOINT: EncryptedColumn = {
  key: ['tenant', 'name'],
  select: 'tenant, name',
  ownerOf,
};

function endpointAfter(before: Endpoint | undefined, { url, secret }: WebhookUpdate): Endpoint {
  if (!before) return { url, secret: secret ?? newSecret() };
  if (!secret || secret === before.secret) return { ...before, url };
  return { url, secret, retired: { secret: before.secret, until: Date.now() + OVERLAP_MS } };
}

export function secretsOf({ secret, retired }: Endpoint): string[] {
  return retired && retired.until > Date.now() ? [secret, retired.secret] : [secret];
}

@Injectable()
export class WebhookStore {
  constructor(
    private readonly database: Database,
    private readonly codec: Codec,
  ) {}

  /** It keeps its secret unless it is given another, so that a deploy may repeat the call. */
  put(key: WebhookKey, update: WebhookUpdate): Promise<WebhookRow> {
    const { tenant, name } = key;
    const events = [...new Set(update.events)];
    return this.database.transaction(async (sql) => {
      const after = endpointAfter(await this.lock(sql, key), update);
      const endpoint = this.codec.encrypt(JSON.stringify(after), ownerOf(key));
      await sql.run(PUT, [tenant, name, events, endpoint]);
      return { tenant, name, events, endpoint, disabled: false };
    });
  }

  /** It is made when it is first needed, or when a secret is given. */
  async ofTasks(tenant: string, secret?: string): Promise<Endpoint> {
    const key = { tenant, name: OF_TASKS };
    const found = secret ? null : await this.find(key);
    return this.endpointOf(found ?? (await this.put(key, { url: '', events: [], secret })));
  }

  endpointOf(row: WebhookKey & { endpoint: Buffer }): Endpoint {
    return JSON.parse(this.codec.decrypt(row.endpoint, ownerOf(row))) as Endpoint;
  }

  find(key: WebhookKey): Promise<WebhookRow | null> {
    return this.database.orm((manager) => manager.findOneBy(WebhookRow, key));
  }

  list(tenant: string, { cursor = OF_TASKS, limit }: PageQuery): Promise<WebhookRow[]> {
    const where = { tenant, name: MoreThan(cursor) };
    return this.database.orm((manager) =>
      manager.find(WebhookRow, { where, order: { name: 'ASC' }, take: limit }),
    );
  }

  /** With its deliveries. */
  async remove({ tenant, name }: WebhookKey): Promise<void> {
    await this.database.run(REMOVE, [tenant, name]);
  }

  /** Unless it has been put again since `endpoint` was read. */
  async disable(row: WebhookKey & { endpoint: Buffer }): Promise<void> {
    await this.database.orm((manager) => manager.update(WebhookRow, row, { disabled: true }));
  }

  /** Locks the tenant's webhooks and returns this one's endpoint. Refuses a new one if the tenant is at its limit. */
  private async lock(sql: Sql, key: WebhookKey): Promise<Endpoint | undefined> {
    const { tenant, name } = key;
    await sql.run(LOCK, [tenant]);
    const [{ endpoint, count }] = (await sql.run(ENDPOINT_AND_COUNT, [tenant, name])) as [
      { endpoint: Buffer | null; count: number },
    ];
    if (endpoint) return this.endpointOf({ ...key, endpoint });
    if (name !== OF_TASKS && count >= LIMITS.webhooks) {
      throw new Refusal('conflict', `A tenant may have ${LIMITS.webhooks} webhooks. Delete one first.`);
    }
    return undefined;
  }
}
