import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Refusal } from '#protocol';
import { Config } from '../config.js';

/** Slows an agent that floods, and nobody else. Each replica counts by itself, and allows a second's worth at once. */
@Injectable()
export class PublishRate {
  private readonly perSecond: number;
  private readonly allowances = new LRUCache<string, { left: number; at: number }>({ max: 100_000 });

  constructor(config: Config) {
    this.perSecond = config.settings.publishRate;
  }

  admit(tenant: string, agent: string): void {
    const key = `${tenant}\0${agent}`;
    const now = performance.now();
    const { left: before, at } = this.allowances.get(key) ?? { left: this.perSecond, at: now };
    const left = Math.min(this.perSecond, before + ((now - at) / 1000) * this.perSecond);
    if (left < 1) {
      const remedy = 'Try again in a moment, or raise GODMODE_PUBLISH_RATE.';
      throw new Refusal(
        'rate_limited',
        `The agent "${agent}" may publish ${this.perSecond} messages a second. ${remedy}`,
      );
    }
    this.allowances.set(key, { left: left - 1, at: now });
  }
}
