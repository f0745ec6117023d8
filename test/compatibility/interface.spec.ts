// A change here must only add. If it does, update the snapshots with `npm test -- compatibility -u`.
import { join } from 'node:path';
import { stringify } from 'yaml';
import manifest from '../../package.json';
import { ROOT, Stack } from '../support/stack.js';
import { publicTypesOf } from './public-types.js';

test('the OpenAPI document is as it was', async () => {
  const stack = await Stack.create();
  try {
    const { body } = await (await stack.supervisor()).http('GET', '/openapi.json');
    expect(stringify(body, { sortMapEntries: true, lineWidth: 0 })).toMatchSnapshot();
  } finally {
    await stack.stop();
  }
});

test('the types that the package exports are as they were', () => {
  const files = ['sdk', 'client', 'testing'].map((name) => [
    `godmode/${name}`,
    join(ROOT, manifest.exports[`./${name}`].types),
  ]);
  expect(publicTypesOf(Object.fromEntries(files))).toMatchSnapshot();
});
