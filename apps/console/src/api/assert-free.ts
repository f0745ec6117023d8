import { allPages, type FetchPage } from './queries.js';

/** A `PUT` replaces what has that name, which somebody who chose "New" does not mean. */
export async function assertFree(name: string, list: FetchPage<{ name: string }>): Promise<void> {
  const taken = await allPages(list);
  if (taken.some((each) => each.name === name)) throw new Error(`The name ${name} is taken.`);
}
