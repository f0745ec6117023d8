import { createHash } from 'node:crypto';
import { stringify } from 'safe-stable-stringify';

/**
 * Gives each request of a file an idempotency key that is the same on every run. It does not depend on the line,
 * so mending, adding or moving one row leaves the keys of the others as they were.
 */
export class IdempotencyKeys {
  private readonly seen = new Map<string, number>();

  /** `scope` sets one file's keys apart from another's. */
  constructor(private readonly scope: string) {}

  next(request: object): string {
    const content = stringify([this.scope, request]);
    const digest = createHash('sha256').update(content).digest('base64url');
    // Equal rows are separate tasks.
    const occurrence = (this.seen.get(digest) ?? 0) + 1;
    this.seen.set(digest, occurrence);
    return `file:${digest}:${occurrence}`;
  }
}
