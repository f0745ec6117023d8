import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, Stack } from '../support/stack.js';
import { acceptedBreaks, assertAccepted } from './changelog.js';
import { findOpenApiBreaks, findTypeBreaks } from './interface.js';

const accepted = acceptedBreaks(readFileSync(join(ROOT, 'CHANGELOG.md'), 'utf8'));
const isOfTypes = (line) => line.startsWith('godmode/');

test('the REST API breaks no program that was written for the last release', async () => {
  const stack = await Stack.create();
  try {
    const breaks = await findOpenApiBreaks(await stack.supervisor());
    assertAccepted(
      breaks,
      accepted.filter((line) => !isOfTypes(line)),
    );
  } finally {
    await stack.stop();
  }
});

test("the package's types break no program that was written for the last release", () => {
  assertAccepted(findTypeBreaks(), accepted.filter(isOfTypes));
});
