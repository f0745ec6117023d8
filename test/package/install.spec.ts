import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { assetStatuses } from '../support/console.js';
import { registryEnv, ROOT, Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

const PROGRAM = `
  import { env } from 'node:process';
  import { createClient, type Task } from 'godmode/client';
  import { createWorker, defineAgent } from 'godmode/sdk';
  import { tryAgent } from 'godmode/testing';
  import hello from './hello.js';
  export const greeting: string | undefined = (await tryAgent(hello)).output?.greeting;
  export const task: Task = await createClient().submit({ agent: 'hello', labels: { a: 'b' }, timeout: '1m' });
  const parent = defineAgent({ name: 'parent', async run(_input, ctx) {
    const children = await ctx.map<{ greeting: string }>('all', [{ agent: 'hello' }]);
    return children.map((child) => (child.state === 'succeeded' ? child.output.greeting : child.error.message));
  } });
  export const worker = await createWorker({ agents: [hello, parent], cluster: env.CLUSTER });`;

/** Its runner loads superjson, inside the sandbox. */
const DATED = `export default {
  name: 'dated', mode: 'dynamic', run: async (_input, ctx) => (await ctx.step('now', () => new Date(5))).getTime() };`;

describeWith(['git'], 'the package, installed outside the checkout', () => {
  let stack;
  beforeEach(async () => {
    stack = await Stack.create([], { GODMODE_ADMIN_KEY: '', GODMODE_SECRET: '', GODMODE_DATA: '' });
  });
  afterEach(() => stack.stop());

  async function succeed(cwd, program, ...args) {
    const result = await stack.start(program, args, { cwd, env: registryEnv }).result();
    expect(result).toMatchObject({ code: 0 });
    return result.stdout;
  }

  async function tarball() {
    await succeed(ROOT, 'npm', 'pack', '--pack-destination', stack.folder);
    return join(
      stack.folder,
      readdirSync(stack.folder).find((name) => name.endsWith('.tgz')),
    );
  }

  test.each([
    ['a tarball', tarball],
    ['a git URL', () => `git+file://${ROOT}`],
  ])(
    'from %s runs init, dev and run',
    async (_name, source) => {
      const project = stack.write({ 'package.json': '{"private": true}' });
      const godmode = join(project, 'node_modules/.bin/godmode');
      await succeed(project, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', await source());
      await succeed(project, godmode, 'init');

      const dynamic = readFileSync(join(project, 'agents/hello.ts'), 'utf8').replace(
        "name: 'hello',",
        "name: 'boxed', mode: 'dynamic',",
      );
      stack.write({ 'agents/boxed.ts': dynamic, 'agents/dated.js': DATED }, project);
      const dev = stack.start(godmode, ['dev'], { cwd: project });
      const [, url] = await dev.printed(/God Mode is ready at (\S+)\s/);
      expect(await assetStatuses(url)).toEqual([200]);
      for (const agent of ['hello', 'boxed']) {
        const output = await succeed(project, godmode, 'run', agent, '{"name": "Ada"}');
        expect(JSON.parse(output)).toEqual({ greeting: 'Hello, Ada!' });
      }
      expect(JSON.parse(await succeed(project, godmode, 'run', 'dated'))).toBe(5);
      expect(await dev.stop()).toBe(0);

      stack.write({ 'agents/program.ts': PROGRAM }, project);
      await succeed(project, process.execPath, join(ROOT, 'node_modules/typescript/bin/tsc'));
    },
    600_000,
  );
});
