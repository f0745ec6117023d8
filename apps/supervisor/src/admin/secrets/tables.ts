import { HASH_KEY_OWNER, type Tables } from '../../platform/index.js';

export const SECRET_TABLES: Tables = {
  keyring: {
    task: null,
    subject: null,
    encrypted: { hash_key: { key: ['id'], select: 'id', ownerOf: () => HASH_KEY_OWNER } },
  },
  replicas: { task: null, subject: null, encrypted: null },
};
