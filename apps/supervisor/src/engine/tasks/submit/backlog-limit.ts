import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Refusal } from '#protocol';
import { Config } from '../../../config/index.js';
import { Database } from '../../../platform/index.js';

const QUEUED = {
  name: 'backlog of a tenant',
  text: `SELECT count(*)::int FROM godmode.tasks WHERE state = 'queued' AND gated IN (false, true) AND tenant = $1`,
};

/** Other replicas admit tasks too, so each counts again once it has used this share of the room that it saw. */
const SHARE_OF_ROOM = 1 / 16;
/** Counting a full backlog is costly, so a tenant that keeps knocking may use only a tenth of the time for it. */
const REST_PER_COUNT = 9;

interface Tally {
  counted: number;
  /** By this replica, since the count. */
  admitted: number;
  restsUntil: number;
}

/** Holds each tenant to its limit of queued tasks, without counting them at every submit. */
@Injectable()
export class BacklogLimit {
  private readonly limit: number;
  private readonly tallies = new LRUCache<string, Tally>({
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
    const known = this.tallies.get(tenant);
    const tally =
      known && !this.isStale(known, count)
        ? known
        : await this.tallies.forceFetch(tenant, { forceRefresh: true });
    if (tally.counted + tally.admitted + count > this.limit) {
      const remedy = 'Try again once some have run, or raise GODMODE_BACKLOG.';
      throw new Refusal(
        'backlog_full',
        `The tenant "${tenant}" may have ${this.limit} tasks queued, and has no room for ${count} more. ${remedy}`,
      );
    }
    tally.admitted += count;
  }

  private isStale({ counted, admitted, restsUntil }: Tally, count: number): boolean {
    return admitted + count > (this.limit - counted) * SHARE_OF_ROOM && performance.now() >= restsUntil;
  }

  private async count(tenant: string, before: Tally | undefined): Promise<Tally> {
    const began = performance.now();
    const admittedBefore = before?.admitted ?? 0;
    const [row] = await this.database.run<{ count: number }>(QUEUED, [tenant]);
    const counted = row?.count ?? 0;
    const now = performance.now();
    const isCostly = counted > 10_000;
    const admitted = (before?.admitted ?? 0) - admittedBefore;
    return { counted, admitted, restsUntil: isCostly ? now + (now - began) * REST_PER_COUNT : 0 };
  }
}
