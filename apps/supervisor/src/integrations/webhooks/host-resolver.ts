import { type LookupAddress, SERVFAIL, TIMEOUT } from 'node:dns';
import type { Resolver } from 'node:dns/promises';
import type { Resolve } from './destination-policy.js';

export interface NameSources {
  /** Asks the name servers directly, which takes no thread. */
  dns: () => Pick<Resolver, 'resolve4' | 'resolve6'>;
  /** Also knows the hosts file and the search domains. */
  system: Resolve;
}

/** The error codes for a name whose own name servers are down. */
const UNANSWERED: unknown[] = [TIMEOUT, SERVFAIL];

/**
 * The system's resolver runs on two of Node's threads, and cannot be cancelled. Two receivers with dead name servers
 * would hold both, and with them every other look-up of this process: of receivers, model providers and the database.
 */
export class HostResolver {
  constructor(
    private readonly allowed: string[],
    private readonly sources: NameSources,
  ) {}

  readonly resolve: Resolve = async (host) => {
    const isOperatorsOwn = !host.includes('.') || this.allowed.includes(host);
    const found = isOperatorsOwn ? [] : await this.askNameServers(host);
    return found.length > 0 ? found : this.sources.system(host);
  };

  /** Returns no address for an unknown name, and throws if the name servers do not answer. */
  private async askNameServers(host: string): Promise<LookupAddress[]> {
    const dns = this.sources.dns();
    const failures: NodeJS.ErrnoException[] = [];
    const recordFailure = (error: unknown): string[] => {
      failures.push(error as NodeJS.ErrnoException);
      return [];
    };
    const [v4, v6] = await Promise.all([
      dns.resolve4(host).catch(recordFailure),
      dns.resolve6(host).catch(recordFailure),
    ]);
    const found = [
      ...v4.map((address) => ({ address, family: 4 })),
      ...v6.map((address) => ({ address, family: 6 })),
    ];
    const unanswered = failures.find(({ code }) => UNANSWERED.includes(code));
    if (unanswered && found.length === 0) throw unanswered;
    return found;
  }
}
