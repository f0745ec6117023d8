import type { FuncKeywordDefinition } from 'ajv/dist/2020.js';

function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
}

/** Ajv's own compares every item with every other, which for a long list takes minutes. */
export const UNIQUE_ITEMS: FuncKeywordDefinition = {
  keyword: 'uniqueItems',
  type: 'array',
  schemaType: 'boolean',
  errors: false,
  error: { message: 'must not have the same item twice' },
  validate: (isWanted: boolean, items: unknown[]) =>
    !isWanted || new Set(items.map((item) => JSON.stringify(item, withSortedKeys))).size === items.length,
};
