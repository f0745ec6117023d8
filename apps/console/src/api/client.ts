import { createClient } from '#client';

const [prefix, named] = /^\/tenants\/([^/]+)/.exec(location.pathname) ?? [];

/**
 * The tenant is the start of the address, as in /tenants/acme/tasks. So every link keeps it, and since changing
 * it loads the page anew, nothing that was fetched for one tenant can be shown for another.
 */
export const basename = prefix ?? '/';
/** Unset for the key's own tenant, or the default one. */
export const tenant = named === undefined ? undefined : decodeURIComponent(named);

export const addressIn = (name: string, path: string): string =>
  name === 'default' ? path : `/tenants/${encodeURIComponent(name)}${path}`;

/** A link to one room or task carries a key that is bound to it, and needs no sign-in. */
export const token = new URLSearchParams(location.search).get('token') ?? undefined;

// It does not try again by itself, so that a page can say at once that the supervisor is away.
const connection = { url: location.origin, key: token, retryFor: 0 };

export const client = createClient({ ...connection, tenant });
/** For what is asked across tenants. */
export const fleetClient = createClient(connection);

/** For a link to something that the API serves, such as a download. */
export function apiAddress(path: string): string {
  const query = new URLSearchParams({ ...(tenant && { tenant }), ...(token && { token }) });
  return `${path}?${query.toString()}`;
}
