import {
  SEALED_BOARD,
  SEALED_MEMORIES,
  SEALED_MESSAGES,
  SEALED_PRESENCE,
  SEALED_ROOMS,
  SEALED_VECTORS,
} from '../../agents/index.js';
import { SEALED_CHUNKS, SEALED_PAYLOADS, SEALED_SCHEDULES } from '../../engine/index.js';
import { HASH_KEY_OWNER, type SealedColumn } from '../../platform/index.js';

const ALL: SealedColumn[] = [
  { table: 'keyring', column: 'hash_key', key: ['id'], select: 'id', ownerOf: () => HASH_KEY_OWNER },
  ...SEALED_PAYLOADS,
  SEALED_CHUNKS,
  SEALED_SCHEDULES,
  SEALED_MEMORIES,
  SEALED_VECTORS,
  SEALED_MESSAGES,
  SEALED_BOARD,
  ...SEALED_ROOMS,
  SEALED_PRESENCE,
  {
    table: 'webhooks',
    column: 'endpoint',
    key: ['tenant', 'name'],
    select: 'tenant, name',
    ownerOf: ({ tenant, name }: { tenant: string; name: string }) => `webhook ${name} ${tenant}`,
  },
];

/**
 * By TABLE.COLUMN. One that is missing here is lost with the old secret, so test/security/rotation.spec.ts holds
 * this against the schema.
 */
export const SEALED_COLUMNS = new Map(ALL.map((each) => [`${each.table}.${each.column}`, each]));
