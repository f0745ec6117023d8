import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { assetStatuses } from '../support/console.js';
import { buildWithoutDocker, Stage } from '../support/dockerfile.js';
import { freePort } from '../support/process.mjs';
import { programs } from '../support/programs.mjs';
import { blocksOf } from '../support/snippets.js';
import { apiAt, Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

const AGENT = `
  import { defineAgent } from 'godmode/sdk';
  import { z } from 'zod';
  export default defineAgent({ name: 'mine', mode: 'dynamic', input: z.number(), run: (input) => input * 2 });`;

describe("the Dockerfile's instructions, carried out without Docker", () => {
  let stack, image;

  beforeAll(async () => {
    stack = await Stack.create();
    image = await buildWithoutDocker(stack.folder);
    rmSync(join(stack.folder, 'build'), { recursive: true });
  }, 600_000);
  afterAll(() => stack.stop());

  /** As a container would start, but with no init process and on loopback. */
  function start(args, env) {
    const program = JSON.parse(image.settings.ENTRYPOINT).at(-1);
    return stack.start(program, args, {
      cwd: image.pathOf(),
      env: { ...image.env, GODMODE_HOST: '127.0.0.1', PATH: image.searchPath, ...env },
    });
  }

  test('the image has a numeric user who is not root, an init process, and no compiler', () => {
    expect(image.settings.USER).toBe('1000:1000');
    expect(image.env.GODMODE_HOST).toBe('0.0.0.0');
    const [init] = JSON.parse(image.settings.ENTRYPOINT);
    expect(image.skipped).toEqual([expect.stringContaining(` ${init} `)]);
    expect(existsSync(image.pathOf('/opt/godmode/node_modules/jest'))).toBe(false);
    expect(existsSync(image.pathOf('/opt/godmode/node_modules/typescript-native'))).toBe(false);
  });

  test('given no database, it does not start on one that a new container would lose', async () => {
    const { code, stderr } = await start(JSON.parse(image.settings.CMD)).result();
    expect([code, stderr]).toEqual([1, expect.stringContaining('GODMODE_DATABASE_URL is unset or empty')]);
  });

  test('it serves, runs the starter agent, and runs an agent that is copied into it', async () => {
    const port = await freePort();
    const api = apiAt(`http://127.0.0.1:${port}`);
    const supervisor = start([...JSON.parse(image.settings.CMD), '--embedded'], { GODMODE_PORT: port });
    await supervisor.printed('The supervisor is ready');
    stack.write({ 'agents/mine.ts': AGENT }, image.pathOf());
    for (const folder of ['starter/agents', 'agents']) {
      await start(['worker', folder], { GODMODE_URL: api.url }).printed('The worker is ready');
    }

    expect(await api.client.run({ agent: 'hello', input: {} })).toEqual({ greeting: 'Hello, world!' });
    expect(await api.client.run({ agent: 'mine', input: 21 })).toBe(42);
    expect((await api.http('GET', '/queues')).status).toBe(200);
    expect(await assetStatuses(api.url)).toEqual([200]);
    expect(await supervisor.stop()).toBe(0);
  });

  describeWith(['TEST_PYTHON'], "and the manual's, in a Python project,", () => {
    const [bothLanguages, noNode] = blocksOf('docs/python-deploying.md', ['dockerfile']);
    let context, api;

    beforeAll(async () => {
      context = join(stack.folder, 'project');
      expect(await start(['init', '--python', context]).exited).toBe(0);
      api = await stack.supervisor({ env: { GODMODE_DATA: join(stack.folder, 'python-data') } });
    });

    test('make an image that runs both languages, with its Python compiled', async () => {
      const compiled = image.pathOf('/opt/godmode/sdks/python/src/godmode/_process/__pycache__');
      expect(existsSync(compiled)).toBe(false);
      stack.write({ 'agents/mine.ts': AGENT }, context);
      await buildWithoutDocker(stack.folder, { dockerfile: bothLanguages.code, context, base: image });
      expect(readdirSync(compiled)).toContainEqual(expect.stringMatching(/^child\..*\.pyc$/));
      expect(image.settings.USER).toBe('1000:1000');

      const worker = start(['worker', 'agents'], { GODMODE_URL: api.url });
      await worker.printed('The worker is ready');
      expect(await api.client.run({ agent: 'greet', input: {} })).toMatchObject({ text: 'Hello, world!' });
      expect(await api.client.run({ agent: 'mine', input: 21 })).toBe(42);
      expect(await worker.stop()).toBe(0);
    }, 600_000);

    test('make an image with no Node, whose entrypoint runs an attempt', async () => {
      const base = new Stage(join(stack.folder, 'python'));
      await stack.start(programs.TEST_PYTHON, ['-m', 'venv', base.pathOf('/usr/local')]).exited;
      await buildWithoutDocker(stack.folder, { dockerfile: noNode.code, context, base });

      // A command gets the same variables as a container.
      const [program, ...args] = JSON.parse(base.settings.ENTRYPOINT);
      const command = ['env', '-C', base.pathOf(), base.pathOf(`/usr/local/bin/${program}`), ...args];
      const folder = stack.write({ 'alone.yaml': JSON.stringify({ name: 'alone', command }) });
      await stack.worker(api, folder, { GODMODE_SANDBOX: 'off' });
      expect(await api.client.run({ agent: 'alone', input: {} })).toMatchObject({ text: 'Hello, world!' });
    }, 600_000);
  });
});
