import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = new URL('../../../../', import.meta.url);

/** This copy of God Mode. */
export const ownPackage = {
  folder: fileURLToPath(root).replace(/\/$/, ''),
  ...(JSON.parse(readFileSync(new URL('package.json', root), 'utf8')) as {
    version: string;
    dependencies: { zod: string };
  }),
};
