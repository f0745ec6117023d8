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
export class Destinations implements WebhookPolicy {
  private readonly resolving = new Map<string, Promise<LookupAddress[]>>();

  constructor(
    private readonly allowed: string[],
    private readonly resolve: Resolve,
  ) {}

  /** What can be said against a URL without resolving it. A socket never looks up an address that is spelt out. */
  objectionTo(url: string): string | undefined {
    const host = new URL(url).hostname.replace(/^\[|\]$/g, '');
    const address = host === 'localhost' ? '127.0.0.1' : host;
    return isIP(address) && !mayReach(this.allowed, host, address) ? objectionTo(address) : undefined;
  }

  /** For a socket, which then connects to the very addresses that were checked. So a name cannot change in between. */
  readonly lookup: LookupFunction = (host, { all }, answer) => {
    this.addressesOf(host).then(
      (addresses) =>
        all ? answer(null, addresses) : answer(null, addresses[0].address, addresses[0].family),
      (error: unknown) => answer(error as Error, []),
    );
  };

  private async addressesOf(host: string): Promise<[LookupAddress, ...LookupAddress[]]> {
    const found = await this.resolveOnce(host);
    const [first, ...others] = found.filter(({ address }) => mayReach(this.allowed, host, address));
    if (first) return [first, ...others];
    throw new ForbiddenDestination(`The URL ${found[0] ? objectionTo(found[0].address) : 'has no address.'}`);
  }

  /** A look-up outlives the try that asked for it, so those of a name that hangs would otherwise pile up. */
  private resolveOnce(host: string): Promise<LookupAddress[]> {
    const found = this.resolving.get(host) ?? this.resolve(host).finally(() => this.resolving.delete(host));
    this.resolving.set(host, found);
    return found;
  }
}
