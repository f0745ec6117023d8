import { isIP } from 'node:net';
import { z } from 'zod';

// Its last label must begin with a letter, so that a mistyped address is not taken for a name.
const HOST = /^(\*\.)?([a-z\d_-]+\.)*[a-z][a-z\d_-]*$/;

function isDestination(entry: string): boolean {
  const [, address = '', prefix = '0'] = /^([^/%]+)(?:\/(\d{1,3}))?$/.exec(entry) ?? [];
  const family = isIP(address);
  return family === 0 ? HOST.test(entry) : Number(prefix) <= (family === 4 ? 32 : 128);
}

const destinationSchema = z.string().refine(isDestination, {
  error: ({ input }) =>
    `${JSON.stringify(input)} must be "loopback", "private", an address, a range such as 10.1.0.0/16, or a host such as hooks.internal or *.svc.cluster.local`,
});

/** What webhooks may reach besides public addresses, separated by commas or spaces. */
export const destinationsSchema = z
  .string()
  .transform((list): string[] => list.toLowerCase().match(/[^\s,]+/g) ?? [])
  .pipe(z.array(destinationSchema))
  .default([]);
