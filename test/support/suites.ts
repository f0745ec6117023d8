import { canMakeNamespaces, programs } from './programs.mjs';

/** A suite that needs programs. Without them it is skipped and named, or, when `CI` is set, it fails. */
export function describeWith(needed, name, body) {
  const unknown = needed.find((program) => !(program in programs));
  if (unknown) throw new Error(`programs.mjs has no "${unknown}", so "${name}" could never run.`);
  const missing = needed.filter((program) => !programs[program]).join(' and ');
  if (!missing) {
    describe(name, body);
  } else if (process.env.CI) {
    test(name, () => Promise.reject(new Error(`This suite needs ${missing}, and CI may not skip it.`)));
  } else {
    process.stderr.write(`Skipped "${name}" for want of ${missing}.\n`);
    describe.skip(name, body);
  }
}

/** No install can give a machine namespaces, so where they are forbidden this is skipped and named even in CI. */
export function describeWithNamespaces(needed, name, body) {
  if (!programs.bubblewrap || canMakeNamespaces()) return describeWith(['bubblewrap', ...needed], name, body);
  process.stderr.write(`Skipped "${name}", since this machine lets bubblewrap make no namespaces.\n`);
  describe.skip(name, body);
}

export const SET_UPS = [
  { name: 'embedded', servers: [] },
  { name: 'Postgres', servers: ['postgres'] },
  { name: 'Postgres and Redis', servers: ['postgres', 'redis'] },
];
