// On the embedded store. Every destination is one of this file's own servers.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Authority } from '../support/certificates.js';
import { overStdio } from '../support/mcp.js';
import { connectMcp } from '../support/mcp-client.mjs';
import { until } from '../support/process.mjs';
import { Receiver } from '../support/receiver.mjs';
import { AGENTS, Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

const receivers = [];
let stack;

/** With the paths of a certificate and its key, it speaks HTTPS. */
async function receive(files) {
  const tls = files && { cert: readFileSync(files.cert), key: readFileSync(files.key) };
  receivers.push(await Receiver.start(undefined, tls));
  return receivers.at(-1);
}

beforeEach(async () => {
  stack = await Stack.create();
});
afterEach(async () => {
  await stack.stop();
  for (const receiver of receivers.splice(0)) receiver.stop();
});

test('`serve` refuses loopback wherever a webhook can be named', async () => {
  const { http } = await stack.supervisor();
  const { url: webhook } = await receive();
  const task = { agent: 'echo' };
  for (const [method, route, body, path] of [
    ['PUT', 'webhooks/desk', { url: webhook }, 'url'],
    ['POST', 'tasks', { ...task, webhook }, 'webhook'],
    ['POST', 'tasks/batch', { tasks: [task, { ...task, webhook }] }, 'tasks[1].webhook'],
    ['POST', 'graphs', { tasks: { task }, webhook }, 'webhook'],
    ['PUT', 'schedules/daily', { every: '1d', task: { ...task, webhook } }, 'task.webhook'],
  ]) {
    expect(await http(method, `/v1/${route}`, { body })).toMatchObject({
      status: 400,
      body: { issues: [{ path, message: expect.stringMatching(/loopback.*GODMODE_WEBHOOK_ALLOW/) }] },
    });
  }
});

describeWith(['openssl'], '`dev`', () => {
  test('is found by `godmode mcp`, and delivers to loopback, over TLS only to a certificate that fits', async () => {
    const authority = new Authority(join(stack.folder, 'authority'));
    const { client } = await stack.dev(AGENTS, { NODE_EXTRA_CA_CERTS: authority.cert });
    const secure = await receive(authority.issue());
    const misnamed = await receive(authority.issue('DNS:other.test'));
    const events = ['task.succeeded'];
    const { secret } = await client.webhooks.put('secure', { url: secure.url, events });
    await client.webhooks.put('misnamed', { url: misnamed.url, events });

    const env = { GODMODE_DATA: join(stack.folder, 'data') };
    const mcp = await connectMcp(overStdio({ cwd: stack.folder, env }));
    const { structuredContent } = await mcp.call('echo', { a: 1 }).finally(() => mcp.close());

    expect(await secure.events(secret)).toMatchObject([
      { data: { id: structuredContent.taskId, output: { a: 1 } } },
    ]);
    const errorOf = async (webhook) => (await client.webhooks.deliveries({ webhook })).items[0].error;
    expect(await until(() => errorOf('misnamed'))).toContain('ERR_TLS_CERT_ALTNAME_INVALID');
    expect(misnamed.requests).toEqual([]);
  });
});
