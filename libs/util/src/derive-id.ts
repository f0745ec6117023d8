import { hash } from 'node:crypto';

/** A UUID of version 8 that depends only on `parts`. Services that limit the form of an idempotency key all take one. */
export function deriveId(...parts: (string | number)[]): string {
  const hex = hash('sha256', JSON.stringify(parts));
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-8${hex.slice(13, 16)}-8${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}
