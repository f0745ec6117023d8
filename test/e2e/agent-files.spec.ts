import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '../support/process.mjs';
import { ownAgents } from '../support/builtins.js';
import { Stack } from '../support/stack.js';

const FILES = {
  'a-good.ts': `
    import { shout } from 'shouter';
    import { suffix } from './lib/suffix.js';
    enum Mode { Fresh = 'dynamic' }
    const run = (name: string): string => shout(name) + suffix;
    export default [{ name: 'good', run }, { name: 'good-dynamic', mode: Mode.Fresh, run }];`,
  'lib/suffix.ts': `export const suffix: string = '!';`,
  'node_modules/shouter/package.json': '{"name": "shouter", "main": "main.js"}',
  'node_modules/shouter/main.js': 'exports.shout = (text) => text.toUpperCase();',
  'plain.mjs': `export default { name: 'plain', input: { require: ['a'] }, run: () => 'first' };`,
  'script.js': `throw new Error('A module with no default export is never run');`,
  'data.yaml': 'colours: [red, green]',
  'syntax.ts': `export default {\n  name: 'syntax',\n  run: () => { return 1 +; },\n};`,
  'twin.ts': `// A copy.\nexport default {\n  name: 'good',\n  run: () => 'twin',\n};`,
  'throws.js': `const a = 1;\nthrow new Error('no licence');\nexport default { name: 'throws', run: () => a };`,
  'imports.js': `\nimport pad from 'not-installed';\nexport default { name: 'imports', run: pad };`,
  'field.js': `export default {\n  name: 'field',\n  concurency: 2,\n  run() {},\n};`,
  'no-run.js': `export default { name: 'no-run', handler() {} };`,
  'settings.js': `export default { name: 'settings', retries: 3 };`,
  'named.ts': `import { defineAgent } from 'godmode/sdk';\nexport const named = defineAgent({ name: 'named', run() {} });`,
  'indent.yaml': 'name: indent\ncommand: [cat]\n  stdout: text',
  'words.yaml': 'name: words\ncommand: python3 agent.py',
};

let stack, dev, folder;

beforeAll(async () => {
  stack = await Stack.create();
  folder = stack.write(FILES, join(stack.folder, 'agents'));
  dev = await stack.dev('agents');
});
afterAll(() => stack.stop());

const errors = () => dev.process.logs.filter(({ level }) => level === 'error').map(({ msg }) => msg);

test('each bad file is reported with its line, and the other agents run', async () => {
  await until(() => errors().length >= 8);
  expect(errors()).toEqual([
    expect.stringMatching(/^agents\/field.js:3: .*concurency: unknown field/),
    expect.stringMatching(/^agents\/imports.js:2: .*"not-installed". Is it installed\?/),
    expect.stringMatching(/^agents\/indent.yaml:3: /),
    expect.stringMatching(/^agents\/no-run.js:1: .*run: must be a function/),
    expect.stringMatching(/^agents\/syntax.ts:3: Unexpected ";"/),
    expect.stringMatching(/^agents\/throws.js:2: .*no licence/),
    'agents/twin.ts:3: The name "good" is already taken, at agents/a-good.ts:6.',
    expect.stringMatching(/^agents\/words.yaml:\d: .*command: must be a list of words/),
  ]);
  expect(await ownAgents(dev)).toEqual(['good', 'good-dynamic', 'plain']);
});

test('an agent under a named export, and a misspelt keyword, get a hint', () => {
  expect(dev.process.stderr).toMatch(/input schema has ..require.., which JSON Schema ignores/);
  expect(dev.process.stderr).toContain('agents/named.ts:2: Only a default export');
});

test('doctor finds the same faults', async () => {
  const { code, stdout } = await dev.cli(['doctor']);
  expect([code, stdout.match(/^FAIL +agents\//gm).length]).toEqual([1, 8]);
  expect(stdout).toMatch(/ok +The supervisor at .* is ready/);
});

test.each(['good', 'good-dynamic'])(
  '%s is TypeScript, and imports its own modules and packages',
  async (agent) => {
    expect(await dev.client.run({ agent, input: 'ada' })).toBe('ADA!');
  },
);

test('dev reloads the agents that import a changed module', async () => {
  stack.write({ 'lib/suffix.ts': `export const suffix = '?';` }, folder);
  await dev.process.printed(/Reloaded .*a-good/);
  for (const agent of ['good', 'good-dynamic'])
    expect(await dev.client.run({ agent, input: 'a' })).toBe('A?');
});

test('a file that breaks keeps its last good version until it is mended', async () => {
  stack.write({ 'plain.mjs': 'export default {' }, folder);
  await dev.process.printed('agents/plain.mjs:1');
  stack.write({ 'plain.mjs': `\nexport default { name: 'plain', concurency: 2, run() {} };` }, folder);
  await dev.process.printed('agents/plain.mjs:2');
  expect(await dev.client.run({ agent: 'plain' })).toBe('first');
  stack.write({ 'plain.mjs': `export default { name: 'plain', run: () => 'second' };` }, folder);
  await dev.process.printed(/Reloaded .*plain/);
  expect(await dev.client.run({ agent: 'plain' })).toBe('second');
});

test('a new file is loaded, a running task outlives its file, and then the agent is offline', async () => {
  const gate = stack.gate();
  const source = `
    import { existsSync } from 'node:fs';
    export default { name: 'brief', async run(path, ctx) {
      ctx.log('waiting');
      while (!existsSync(path)) await new Promise((go) => setTimeout(go, 10));
    } };`;
  stack.write({ 'brief.js': source }, folder);
  await dev.online('brief');
  const task = await dev.client.submit({ agent: 'brief', input: gate.path });
  await dev.logged(task, 'waiting');

  rmSync(join(folder, 'brief.js'));
  await until(async () => (await dev.client.agent('brief')).status === 'offline');
  gate.open();
  expect(await dev.client.wait(task.id)).toMatchObject({ state: 'succeeded', attempt: 1 });
});

test('a file that is saved while dev starts is reloaded', async () => {
  const early = join(stack.folder, 'early');
  const saved = `export default { name: 'early', run: () => 'second' };`;
  const source = `
    import { writeFileSync } from 'node:fs';
    writeFileSync(${JSON.stringify(join(early, 'early.js'))}, ${JSON.stringify(saved)});
    export default { name: 'early', run: () => 'first' };`;
  stack.write({ 'early.js': source }, early);

  const other = await stack.dev(early, { GODMODE_DATA: join(stack.folder, 'early-data') });
  await other.process.printed(/Reloaded .*early/);
  expect(await other.client.run({ agent: 'early' })).toBe('second');
});
