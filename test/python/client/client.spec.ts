import { join } from 'node:path';
import { Authority } from '../../support/certificates.js';
import { freePort, until } from '../../support/process.mjs';
import { programs } from '../../support/programs.mjs';
import { KEY, ROOT, Stack } from '../../support/stack.js';
import { describeWith } from '../../support/suites.js';

const PACKAGE = join(ROOT, 'sdks/python');

/** Each submits its first argument to the puppet, and prints the task's events. */
const FOLLOWERS = {
  Client: `
import json, sys
from godmode.client import Client

with Client(retry_for=sys.argv[2]) as client:
    task = client.submit("puppet", json.loads(sys.argv[1]))
    for event in client.events(task.id):
        print(event.id, event.type, flush=True)`,
  AsyncClient: `
import asyncio, json, sys
from godmode.client import AsyncClient

async def main():
    async with AsyncClient(retry_for=sys.argv[2]) as client:
        task = await client.submit("puppet", json.loads(sys.argv[1]))
        async for event in client.events(task.id):
            print(event.id, event.type, flush=True)

asyncio.run(main())`,
};

let stack;
afterEach(() => stack?.stop());

const python = (args, url, env) =>
  stack.start(programs.TEST_PYTHON, args, {
    env: { PYTHONPATH: join(PACKAGE, 'src'), GODMODE_URL: url, GODMODE_KEY: KEY, ...env },
  });

const startFollowers = (url, input, retryFor, env) =>
  Object.values(FOLLOWERS).map((code) => python(['-c', code, JSON.stringify(input), retryFor], url, env));

describeWith(['TEST_PYTHON'], 'the Python clients', () => {
  test('pass their tests on a supervisor and a worker', async () => {
    stack = await Stack.create();
    const api = await stack.supervisor();
    await stack.worker(api);
    const file = join(PACKAGE, 'tests/client/on_supervisor.py');
    const { code, stdout, stderr } = await python(
      ['-m', 'pytest', '-q', '--tb=short', '--color=no', file],
      api.url,
    ).result();
    if (code !== 0) throw new Error(stdout + stderr);
    expect(stdout).toMatch(/\d+ passed in/);
  }, 300_000);
});

describeWith(['TEST_PYTHON', 'postgres'], 'the Python clients, in an outage', () => {
  test('submit once and miss no event, across lost answers, cut connections and a killed supervisor', async () => {
    stack = await Stack.create(['postgres']);
    const api = await stack.supervisor();
    await stack.worker(api);
    const balancer = await stack.balancer([api]);
    const gate = stack.gate();

    balancer.deaf = true;
    const followers = startFollowers(balancer.url, { gate: gate.path, lines: 50 }, 'forever');
    await until(async () => (await api.client.list()).items.length === 2);
    balancer.cut();
    balancer.deaf = false;
    for (const follower of followers) await follower.printed('log');
    balancer.cut();
    await api.process.stop('SIGKILL');
    await stack.supervisor({ port: api.port });
    gate.open();

    const results = await Promise.all(followers.map((follower) => follower.result()));
    expect(results).toMatchObject(followers.map(() => ({ code: 0, stderr: '' })));
    const { items: tasks } = await api.client.list();
    const stored = await Promise.all(tasks.map((task) => api.eventsOf(task)));
    const lines = stored.map((events) => events.map(({ id, type }) => `${id} ${type}\n`).join(''));
    expect(results.map(({ stdout }) => stdout).sort()).toEqual(lines.sort());
    expect(tasks.map(({ state }) => state)).toEqual(['succeeded', 'succeeded']);
  });
});

describeWith(['TEST_PYTHON', 'openssl'], 'the Python clients, over TLS', () => {
  test('trust a private authority only when a variable names it', async () => {
    stack = await Stack.create();
    const authority = new Authority(join(stack.folder, 'authority'));
    const { cert, key } = authority.issue();
    const port = await freePort();
    const url = `https://127.0.0.1:${port}`;
    await stack.supervisor({ port, env: { GODMODE_TLS_CERT: cert, GODMODE_TLS_KEY: key } });
    await stack.worker({ url }, undefined, { NODE_EXTRA_CA_CERTS: authority.cert });

    for (const follower of startFollowers(url, {}, '0s'))
      expect((await follower.result()).stderr).toMatch(/ApiError: Cannot reach .*NODE_EXTRA_CA_CERTS/);
    for (const name of ['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE']) {
      for (const follower of startFollowers(url, {}, '0s', { [name]: authority.cert }))
        expect(await follower.result()).toMatchObject({
          code: 0,
          stdout: expect.stringMatching(/succeeded\n$/),
        });
    }
  });
});
