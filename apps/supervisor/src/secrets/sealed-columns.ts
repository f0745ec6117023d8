import { SEALED_CHUNKS } from '../artifacts/index.js';
import { SEALED_BOARD } from '../board/index.js';
import { SEALED_MESSAGES } from '../channels/index.js';
import { SEALED_MEMORIES, SEALED_VECTORS } from '../memory/index.js';
import { SEALED_PRESENCE, SEALED_ROOMS } from '../rooms/index.js';
import { SEALED_SCHEDULES } from '../schedules/index.js';
import { HASH_KEY_OWNER, type SealedColumn } from '../storage/index.js';
import { SEALED_PAYLOADS } from '../tasks/index.js';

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
