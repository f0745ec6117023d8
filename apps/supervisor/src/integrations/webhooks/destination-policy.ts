import type { LookupAddress } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import { WebhookPolicy } from '../../engine/index.js';
import { kindOf, mayReach } from './addresses.js';

export type Resolve = (host: string) => Promise<LookupAddress[]>;

export class ForbiddenDestination extends Error {}

// It names no address: a tenant must not learn from it what a name means inside the operator's network.
const objectionTo = (address: string) =>
  `leads to a ${kindOf(address)} address. The operator can allow that with GODMODE_WEBHOOK_ALLOW.`;

/** Keeps webhooks from the supervisor's own network. */
export class DestinationPolicy implements WebhookPolicy {
  private readonly resolving = new Map<string, Promise<LookupAddress[]>>();

  constructor(
    private readonly allowed: string[],
    private readonly resolve: Resolve,
  ) {}

  /** Why a URL is forbidden, as far as is known without resolving it. A socket skips `lookup` for an IP literal. */
  objectionTo(url: string): string | undefined {
    const host = new URL(url).hostname.replace(/^\[|\]$/g, '');
    const address = host === 'localhost' ? '127.0.0.1' : host;
    return isIP(address) && !mayReach(this.allowed, host, address) ? objectionTo(address) : undefined;
  }

  /**
   * A socket's DNS lookup. The socket connects to the addresses that were checked, so a name cannot be rebound in
   * between.
   */
  readonly lookup: LookupFunction = (host, { all }, callback) => {
    this.addressesOf(host).then(
      (addresses) =>
        all ? callback(null, addresses) : callback(null, addresses[0].address, addresses[0].family),
      (error: unknown) => callback(error as Error, []),
    );
  };

  private async addressesOf(host: string): Promise<[LookupAddress, ...LookupAddress[]]> {
    const found = await this.resolveOnce(host);
    const [first, ...others] = found.filter(({ address }) => mayReach(this.allowed, host, address));
    if (first) return [first, ...others];
    throw new ForbiddenDestination(`The URL ${found[0] ? objectionTo(found[0].address) : 'has no address.'}`);
  }

  /** Shares concurrent look-ups of a host. One outlives the try that asked for it, so those that hang would pile up. */
  private resolveOnce(host: string): Promise<LookupAddress[]> {
    const found = this.resolving.get(host) ?? this.resolve(host).finally(() => this.resolving.delete(host));
    this.resolving.set(host, found);
    return found;
  }
}
