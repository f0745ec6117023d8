import { Injectable } from '@nestjs/common';
import { Refusal } from '#protocol';
import { Config } from '../../config/index.js';
import { TokenBuckets } from '../../platform/index.js';

/** Limits each agent's publishing. Each replica counts by itself, and allows a burst of one second's worth. */
@Injectable()
export class PublishRateLimiter {
  private readonly perSecond: number;
  private readonly buckets = new TokenBuckets();

  constructor(config: Config) {
    this.perSecond = config.settings.publishRate;
  }

  admit(tenant: string, agent: string): void {
    const { perSecond } = this;
    if (this.buckets.take(`${tenant}\0${agent}`, { perSecond, burst: perSecond })) return;
    const remedy = 'Try again in a moment, or raise GODMODE_PUBLISH_RATE.';
    throw new Refusal(
      'rate_limited',
      `The agent "${agent}" may publish ${perSecond} messages a second. ${remedy}`,
    );
  }
}
