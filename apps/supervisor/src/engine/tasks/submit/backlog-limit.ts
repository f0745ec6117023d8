import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Refusal } from '#protocol';
import { Config } from '../../../config/index.js';
import { Database } from '../../../platform/index.js';

const QUEUED = {
  name: 'backlog of a tenant',
  text: `SELECT count(*)::int FROM godmode.tasks WHERE state = 'queued' AND gated IN (false, true) AND tenant = $1`,
};

/** Other replicas admit tasks too, so each counts again once it has used this share of the free capacity that it saw. */
const RECOUNT_SHARE = 1 / 16;
/** Counting a full backlog is costly, so after a count it waits this many times as long before the next. */
const COOLDOWN_FACTOR = 9;

interface BacklogCount {
  counted: number;
  /** Admitted by this replica since the count. */
  admitted: number;
  cooldownUntil: number;
}

/** Holds each tenant to its limit of queued tasks, without counting them at every submit. */
@Injectable()
export class BacklogLimit {
  private readonly limit: number;
  private readonly counts = new LRUCache<string, BacklogCount>({
    max: 100_000,
    ttl: 60_000,
    ignoreFetchAbort: true,
    fetchMethod: (tenant, before) => this.count(tenant, before),
  });

  constructor(
    private readonly database: Database,
    config: Config,
  ) {
    this.limit = config.settings.backlogLimit;
  }

  async admit(tenant: string, count: number): Promise<void> {
    const known = this.counts.get(tenant);
    const backlog =
      known && !this.isStale(known, count)
        ? known
        : await this.counts.forceFetch(tenant, { forceRefresh: true });
    if (backlog.counted + backlog.admitted + count > this.limit) {
      const remedy = 'Try again once some have run, or raise GODMODE_BACKLOG.';
      throw new Refusal(
        'backlog_full',
        `The tenant "${tenant}" may have ${this.limit} tasks queued, and has no room for ${count} more. ${remedy}`,
      );
    }
    backlog.admitted += count;
  }

  private isStale({ counted, admitted, cooldownUntil }: BacklogCount, count: number): boolean {
    return admitted + count > (this.limit - counted) * RECOUNT_SHARE && performance.now() >= cooldownUntil;
  }

  private async count(tenant: string, before: BacklogCount | undefined): Promise<BacklogCount> {
    const began = performance.now();
    const admittedBefore = before?.admitted ?? 0;
    const [row] = await this.database.run<{ count: number }>(QUEUED, [tenant]);
    const counted = row?.count ?? 0;
    const now = performance.now();
    const isCostly = counted > 10_000;
    const admitted = (before?.admitted ?? 0) - admittedBefore;
    return { counted, admitted, cooldownUntil: isCostly ? now + (now - began) * COOLDOWN_FACTOR : 0 };
  }
}
