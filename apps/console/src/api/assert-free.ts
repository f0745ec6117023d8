import { ApiError } from '#client';

/** A `PUT` replaces what has that name, which somebody who chose "New" does not mean. */
export async function assertFree(name: string, lookUp: Promise<unknown>): Promise<void> {
  try {
    await lookUp;
  } catch (error) {
    if (error instanceof ApiError && error.code === 'not_found') return;
    throw error;
  }
  throw new Error(`The name ${name} is taken.`);
}
