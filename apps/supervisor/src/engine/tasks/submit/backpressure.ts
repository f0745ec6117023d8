import { Injectable } from '@nestjs/common';
import { LIMITS, Refusal } from '#protocol';

/** Refuses submits that come faster than Postgres takes them. They would otherwise wait in memory, without end. */
@Injectable()
export class SubmitBackpressure {
  private unstored = 0;

  async whileStoring<Result>(count: number, store: () => Promise<Result>): Promise<Result> {
    if (this.unstored + count > LIMITS.unstoredTasks) {
      throw new Refusal(
        'rate_limited',
        'Tasks are coming faster than this supervisor can store them. Try again shortly, or add a replica.',
      );
    }
    this.unstored += count;
    try {
      return await store();
    } finally {
      this.unstored -= count;
    }
  }
}
