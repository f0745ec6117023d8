import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ERROR_CODES, REASON_CODES, REFUSAL_STATUS } from '#protocol';
import { variablesSchema } from '#settings';
import { METRIC } from '#telemetry/names';
import { ROOT, Stack } from '../support/stack.js';

const read = (page) => readFileSync(join(ROOT, page), 'utf8');
const DOCS = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));
const PAGES = ['README.md', 'SECURITY.md', ...DOCS.map((name) => `docs/${name}`)];

test('the settings page has every variable, with its default', () => {
  const rows = [...read('docs/settings.md').matchAll(/^\| `(GODMODE_\w+)` *\| *(?:`(.*?)`)? *\|/gm)];
  expect(rows.map(([, name]) => name)).toEqual(Object.keys(variablesSchema.shape));
  const documented = Object.fromEntries(rows.map(([, name, value]) => [name, value]));
  expect(variablesSchema.parse(documented)).toEqual(variablesSchema.parse({}));
});

test.each([
  ['docs/api.md', [...ERROR_CODES, ...REASON_CODES, ...Object.keys(REFUSAL_STATUS)]],
  ['docs/operations.md', Object.values(METRIC)],
])('%s has every name that the code has', (page, names) => {
  expect(names.filter((name) => !read(page).includes(`\`${name}\``))).toEqual([]);
});

test.each(PAGES)('the links in %s lead to files', (page) => {
  const targets = [...read(page).matchAll(/\]\((?!https:)([^)#]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(ROOT, dirname(page), target)))).toEqual([]);
});

test("the README's agent runs, and so does the one that init writes", async () => {
  const stack = await Stack.create();
  try {
    const readme = /```ts\n(.*?)```/s.exec(read('README.md'))[1].replace("'hello'", "'readme'");
    stack.write({ 'agents/readme.ts': readme }, stack.folder);
    expect(await stack.godmode(['init']).exited).toBe(0);
    const { client } = await stack.dev('agents');
    for (const agent of ['readme', 'hello']) {
      expect(await client.run({ agent, input: { name: 'Ada' } })).toEqual({ greeting: 'Hello, Ada!' });
    }
  } finally {
    await stack.stop();
  }
});
