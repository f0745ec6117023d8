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

/** It does not try again by itself, so that a page can say at once that the supervisor is away. */
export const client = createClient({ url: location.origin, tenant, retryFor: 0 });
