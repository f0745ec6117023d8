import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** `reserved` is all the rest: link-local, multicast, unspecified and so on. */
export type AddressKind = 'public' | 'loopback' | 'private' | 'reserved';

const KIND_OF_RANGE: Record<string, AddressKind | undefined> = {
  unicast: 'public',
  loopback: 'loopback',
  private: 'private',
  uniqueLocal: 'private',
  carrierGradeNat: 'private',
};

/** Clouds' metadata services that lie outside the link-local ranges. */
const METADATA = ['100.100.100.200', '168.63.129.16', 'fd00:ec2::254', 'fd20:ce::254'];
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');

const isWithin = (address: Address, [base, bits]: [Address, number]) =>
  address.kind() === base.kind() && address.match(base, bits);

/** An IPv6 address that only wraps an IPv4 one is parsed as that IPv4 address. */
function parse(text: string): Address {
  const address = ipaddr.process(text);
  return isWithin(address, NAT64) ? ipaddr.fromByteArray(address.toByteArray().slice(-4)) : address;
}

export function kindOf(text: string): AddressKind {
  const address = parse(text);
  if (METADATA.includes(address.toString())) return 'reserved';
  const kind = KIND_OF_RANGE[address.range()] ?? 'reserved';
  const isUnassigned = kind === 'public' && address.kind() === 'ipv6' && !isWithin(address, GLOBAL_IPV6);
  return isUnassigned ? 'reserved' : kind;
}

/** An entry is as in `GODMODE_WEBHOOK_ALLOW`. */
function admits(entry: string, host: string, address: string): boolean {
  if (entry === 'loopback' || entry === 'private') return kindOf(address) === entry;
  if (entry.includes('/')) return isWithin(parse(address), ipaddr.parseCIDR(entry));
  if (ipaddr.isValid(entry)) return parse(entry).toString() === parse(address).toString();
  // A wildcard allows only private addresses, or whoever can add a name under it could reach the supervisor's own
  // machine.
  if (entry.startsWith('*.')) return host.endsWith(entry.slice(1)) && kindOf(address) === 'private';
  return host === entry;
}

/** Whether a webhook may go to `host`, which has resolved to `address`. */
export function mayReach(allowed: string[], host: string, address: string): boolean {
  const name = host.replace(/\.$/, '');
  return kindOf(address) === 'public' || allowed.some((entry) => admits(entry, name, address));
}
