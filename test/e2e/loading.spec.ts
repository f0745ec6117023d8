import { copyFileSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { ownAgents } from '../support/builtins.js';
import { until } from '../support/process.mjs';
import { KEY, ROOT, Stack } from '../support/stack.js';

const yaml = (name, word) => `name: ${name}\ncommand: [printf, '%s ', ${word}]\nstdout: text\n`;
const inBothModes = (name, fields) =>
  `export default ['persistent', 'dynamic'].map((mode) => ({ name: '${name}-' + mode, mode, ${fields} }));`;
const READ_PROMPT = `
  import { readFileSync } from 'node:fs';
  const prompt = readFileSync(new URL('./prompts/brief.md', import.meta.url), 'utf8');`;

const FILES = {
  '.env':
    `\ufeff# Keys\r\n\r\n  # Indented\r\nexport GREETING="grüß dich" # German\r\nSHADOWED=file\r\n` +
    'GODMODE_MODEL=openai/none\r\nOPENAI_BASE_URL=http://127.0.0.1:9/v1\r\nOPENAI_API_KEY=sk-from-file\r\n',
  'agents/env.ts': `export default { name: 'env', run: (names) => names.map((name) => process.env[name] ?? null) };`,

  'agents/common.cjs': `module.exports = { name: 'common', run: () => require('node:path').basename(__filename) };`,
  'agents/typed.cts': `export = { name: 'typed', run: (): string => 'typed.cts' };`,
  'agents/compiled.js': `"use strict";
    Object.defineProperty(exports, "__esModule", { value: true });
    const sdk_1 = require("godmode/sdk");
    exports.default = sdk_1.defineAgent({ name: 'compiled', mode: 'dynamic', run: () => 'compiled.js' });`,
  'agents/SHOUT.TS': `export default { name: 'shout', run: (): string => 'SHOUT.TS' };`,
  'agents/by-name.cjs': `exports.refund = { name: 'by-name', run() {} };`,
  'agents/program.cjs': `throw new Error('A script that exports nothing is never run');`,

  'agents/upper.YAML': yaml('upper', 'café'),
  'agents/words.yaml': `- &base { name: words, command: [printf, '%s ', 3.10, 0755, True], stdout: text }\n- { <<: *base, name: merged }`,
  'agents/postcodes.yaml': 'boston: 02134',
  'agents/ansi.yaml': Buffer.from(yaml('ansi', 'café'), 'latin1'),
  'agents/wide.yaml': Buffer.from(`\ufeff${yaml('wide', 'café')}`, 'utf16le'),
  'agents/spaced.yaml': 'name:\u00a0spaced\ncommand:\u00a0[cat]',
  'agents/capitals.yaml': 'Name: capitals\nCommand: [cat]',
  'agents/latin.ts': Buffer.from(`export default { name: 'latin', run: () => 'café' };`, 'latin1'),

  'packages/linked/package.json': '{"name": "linked", "main": "main.js"}',
  'packages/linked/main.js': `
    exports.fixed = () => require('node:fs').readFileSync(require.resolve('./data.txt'), 'utf8') + require('./end');
    exports.computed = (name) => [require(name), require.resolve(name)];`,
  'packages/linked/data.txt': 'linked data',
  'packages/linked/end.js': `module.exports = '!';`,
  'agents/linked.ts': `import { fixed } from 'linked';\n${inBothModes('linked', 'run: fixed')}`,
  'agents/computed.ts': `
    import { computed } from 'linked';
    export default { name: 'computed', run: (name) => [...computed(name), import.meta.resolve(name)] };`,

  'agents/prompts/brief.md': 'Be brief.',
  'agents/prompts/brief.md.old': 'Be long.',
  'agents/prompt.ts':
    READ_PROMPT + inBothModes('prompt', `sandbox: { files: ['prompts/*'] }, run: () => prompt`),
  'agents/unnamed.ts': `${READ_PROMPT}\nexport default { name: 'unnamed', mode: 'dynamic', run: () => prompt };`,
  'agents/prying.cjs': `module.exports = { name: 'prying', mode: 'dynamic',
    run: () => require('node:fs').readFileSync(require.resolve('../.env'), 'utf8') };`,

  'node_modules/native/index.js': `
    try { module.exports = require('./binding.node'); } catch { throw new Error('Reinstall the package'); }`,
  'agents/addon.ts': `import native from 'native';\n${inBothModes('addon', 'run: () => typeof native')}`,
  'agents/late-addon.ts': inBothModes(
    'late',
    `run: () => typeof require('../node_modules/native/binding.node')`,
  ),

  'lib/rate.ts': 'export const rate = 1;',
  'agents/outside.ts': `import { rate } from '../lib/rate.js';\nexport default { name: 'outside', run: () => rate };`,
  'agents/missing.ts': `import { fee } from '../shared/fee.js';\nexport default { name: 'missing', run: () => fee };`,
};

let stack, dev;

beforeAll(async () => {
  stack = await Stack.create();
  stack.write(FILES, stack.folder);
  symlinkSync('../packages/linked', join(stack.folder, 'node_modules/linked'));
  const [addon] = globSync('node_modules/@swc/core-*/*.node', { cwd: ROOT, absolute: true });
  copyFileSync(addon, join(stack.folder, 'node_modules/native/binding.node'));
  dev = await stack.dev('agents', { SHADOWED: 'shell', OPENAI_API_KEY: '', OPENAI_BASE_URL: '' });
});
afterAll(() => stack.stop());

const run = (agent, input) => dev.client.run({ agent, input, retry: { attempts: 1 } });
const save = (files) => stack.write(files, stack.folder);
const gives = (agent, output) => until(async () => (await run(agent)) === output);

test.each([
  ['common', 'common.cjs'],
  ['typed', 'typed.cts'],
  ['compiled', 'compiled.js'],
  ['shout', 'SHOUT.TS'],
  ['upper', 'café '],
  ['words', '3.10 0755 True '],
  ['merged', '3.10 0755 True '],
  ['linked-persistent', 'linked data!'],
  ['linked-dynamic', 'linked data!'],
  ['prompt-persistent', 'Be brief.'],
  ['prompt-dynamic', 'Be brief.'],
  ['addon-persistent', 'object'],
  ['late-persistent', 'object'],
])('%s is loaded, and gives %j', async (agent, output) => {
  expect(await run(agent)).toBe(output);
});

test('a name that is known only at run time is resolved from the module that asks', async () => {
  expect(await run('computed', './end.js')).toEqual([
    '!',
    join(stack.folder, 'packages/linked/end.js'),
    `file://${stack.folder}/agents/end.js`,
  ]);
});

test('each file that cannot be loaded as it was meant is named with the cause', async () => {
  const faults = () =>
    dev.process.logs
      .filter(({ level, agent, file }) => level === 'error' && !agent && !file)
      .map(({ msg }) => msg);
  await until(() => faults().length >= 6);
  expect(faults()).toEqual([
    'agents/ansi.yaml:1: It is not UTF-8 text. Save it as UTF-8.',
    expect.stringMatching(/^agents\/capitals.yaml:1: .*This one has Name, Command/),
    'agents/latin.ts:1: It is not UTF-8 text. Save it as UTF-8.',
    expect.stringMatching(/^agents\/missing.ts:1: Could not resolve/),
    expect.stringMatching(/^agents\/spaced.yaml:1: Replace the no-break space/),
    'agents/wide.yaml:1: It is not UTF-8 text. Save it as UTF-8.',
  ]);
  expect(dev.process.logs).toContainEqual(
    expect.objectContaining({
      file: 'agents/by-name.cjs',
      msg: expect.stringContaining('the export "refund"'),
    }),
  );
  expect((await ownAgents(dev)).filter((name) => /ansi|latin|spaced|wide/.test(name))).toEqual([]);
});

describe('a dynamic agent', () => {
  test.each([
    [
      'addon-dynamic',
      /Reinstall the package\nThe sandbox refused the native addon .*binding.node.*persistent/,
    ],
    ['late-dynamic', /The sandbox refused the native addon .*binding.node/],
    ['unnamed', /The sandbox refused access to .*prompts\/brief.md.*sandbox.files/],
    ['prying', /The sandbox refused access to .*\.env/],
  ])('%s fails with what its sandbox refused', async (agent, message) => {
    await expect(run(agent)).rejects.toThrow(message);
  });

  test('that cannot load in its sandbox is in the log, with its file', async () => {
    await dev.process.printed(/agents\/unnamed.ts: The agent's file cannot be loaded in a runner/);
  });
});

describe('dev', () => {
  test("loads .env, under the shell's variables, and keeps providers' keys from agents", async () => {
    expect(await run('env', ['GREETING', 'SHADOWED', 'OPENAI_API_KEY'])).toEqual([
      'grüß dich',
      'shell',
      'godmode-placeholder-key',
    ]);
  });

  test('reloads a helper outside the folder, also after it was broken or deleted', async () => {
    save({ 'lib/rate.ts': 'export const rate = 2;' });
    await gives('outside', 2);
    save({ 'lib/rate.ts': 'export const rate = ;' });
    await dev.process.printed('lib/rate.ts:1');
    rmSync(join(stack.folder, 'lib/rate.ts'));
    await dev.process.printed(/outside.ts:1: Could not resolve/);
    save({ 'lib/rate.ts': 'export const rate = 3;' });
    await gives('outside', 3);
  });

  test('loads a file once its missing helper is written', async () => {
    save({ 'shared/fee.ts': 'export const fee = 5;' });
    await gives('missing', 5);
  });

  test('reloads a linked package, and a file that sandbox.files names', async () => {
    save({ 'packages/linked/end.js': `module.exports = '?';`, 'agents/prompts/brief.md': 'Be kind.' });
    await gives('linked-dynamic', 'linked data?');
    await gives('prompt-persistent', 'Be kind.');
    expect(await run('prompt-dynamic')).toBe('Be kind.');
  });

  test('is found by other commands when .env has its key and its data folder', async () => {
    const cwd = stack.write({ '.env': `GODMODE_ADMIN_KEY=${KEY}\nGODMODE_DATA=state\n` });
    const options = { cwd, env: { GODMODE_ADMIN_KEY: '', GODMODE_DATA: '' } };
    expect(await stack.godmode(['init'], options).exited).toBe(0);
    const other = stack.godmode(['dev'], options);
    await other.printed('ready at');
    const { stdout } = await stack.godmode(['run', 'hello', '{}'], options).result();
    expect(stdout).toContain('Hello, world!');
    expect(other.stdout).not.toContain(KEY);
    await other.stop();
  });

  test('refuses a .env that is not UTF-8', async () => {
    const cwd = stack.write({ '.env': Buffer.from('\ufeffA=1', 'utf16le') });
    const { code, stderr } = await stack.godmode(['dev', '.'], { cwd }).result();
    expect([code, stderr]).toEqual([1, 'error: Cannot read .env: It is not UTF-8 text. Save it as UTF-8.\n']);
  });
});

test.each([
  [undefined, 'node_modules/\n.godmode/\n.env\n'],
  ['dist\nnode_modules', 'dist\nnode_modules\n.godmode/\n.env\n'],
  ['/.env\r\n.godmode\r\nnode_modules/\r\n', '/.env\r\n.godmode\r\nnode_modules/\r\n'],
])('init makes git ignore .env, given a .gitignore of %j', async (before, after) => {
  const folder = stack.write(before ? { '.gitignore': before } : {});
  expect(await stack.godmode(['init', folder]).exited).toBe(0);
  expect(readFileSync(join(folder, '.gitignore'), 'utf8')).toBe(after);
});
