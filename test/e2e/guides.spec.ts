import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { until } from '../support/process.mjs';
import { BLOCKS, GUIDE_BLOCKS } from '../support/snippets.js';
import { KEY, ROOT, Stack } from '../support/stack.js';

const [CHECKOUT, BEFORE, PATCHED, RAISED] = GUIDE_BLOCKS.map(
  (wanted) => BLOCKS.find(({ name }) => name === wanted).code,
);

let stack, api, client;
beforeAll(async () => {
  stack = await Stack.create();
  api = await stack.supervisor();
  client = api.client;
});
afterAll(() => stack.stop());

describe('Payments and undo', () => {
  let server, effects, faults;

  /** A bank and a warehouse, which do each key's work once. A fault is "refuses", or "loses" the answer. */
  function serve({ call, args }) {
    const key = args.findLast((each) => typeof each === 'string');
    if (call === 'findCharge') return effects.get(`charge ${key}`) ?? null;
    const fault = faults[call]?.shift();
    if (fault !== 'refuses' && !effects.has(`${call} ${key}`))
      effects.set(`${call} ${key}`, { id: `${call}-${effects.size}`, args });
    if (fault) throw new Error(`${call} is down`);
    return effects.get(`${call} ${key}`);
  }

  beforeAll(async () => {
    server = createServer(async (request, response) => {
      const body = await json(request);
      try {
        response.end(JSON.stringify(serve(body)));
      } catch {
        response.destroy();
      }
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const services = `
      const service = new Proxy({}, { get: (_, call) => async (...args) =>
        (await fetch('http://127.0.0.1:${server.address().port}', { method: 'POST', body: JSON.stringify({ call, args }) })).json() });
      export const bank = service, stock = service;`;
    await stack.worker(api, stack.write({ 'checkout.ts': CHECKOUT, 'services.ts': services }));
  });
  afterAll(() => server.close().closeAllConnections());

  const always = (fault) => Array(9).fill(fault);
  const approve = (approved) => (task, approvalId) => client.decide(approvalId, { approved });

  test.each([
    ['all goes well', {}, approve(true), 'succeeded', 'hold charge ship'],
    ["the bank's answer is lost", { charge: ['loses'] }, approve(true), 'succeeded', 'hold charge ship'],
    ['the order is refused', {}, approve(false), 'failed', 'hold release'],
    ['the order is cancelled', {}, (task) => client.cancel(task.id), 'cancelled', 'hold release'],
    [
      'the bank takes the money and never answers',
      { charge: always('loses') },
      approve(true),
      'failed',
      'hold charge refund release',
    ],
    [
      '`ship` fails on every attempt',
      { ship: always('refuses'), refund: ['loses'] },
      approve(true),
      'failed',
      'hold charge refund release',
    ],
  ])('when %s', async (_, given, decide, state, calls) => {
    [effects, faults] = [new Map(), given];
    const task = await client.submit({
      agent: 'checkout',
      input: { sku: 'kettle', cents: 2500 },
      retry: { backoff: 0 },
    });
    await decide(task, (await api.reasonIs(task, 'approval')).approvalId);
    const { undo, ...ended } = await client.wait(task.id);
    if (undo) expect((await client.wait(undo.taskId)).state).toBe('succeeded');
    const made = [...effects.keys()].map((each) => each.split(' '));
    expect([ended.state, made.map(([call]) => call).join(' ')]).toEqual([state, calls]);
    if (undo) expect(made.at(-1)[1]).toBe(made[0][1]);
  });
});

describe('Deploying changed agents', () => {
  const guide = readFileSync(join(ROOT, 'docs/deploying.md'), 'utf8');
  const [count, move, skip] = guide
    .match(/^godmode [^#\n]+/gm)
    .map((line) => line.trim().split(' ').slice(1));
  const cli = (args) => stack.godmode(args, { env: { GODMODE_URL: api.url, GODMODE_KEY: KEY } }).result();
  const deploy = (code) => stack.worker(api, stack.write({ 'invoice.ts': code }));
  const stepsOf = async (task) => (await api.stepsOf(task)).map(({ name }) => name);

  async function parked() {
    const task = await client.submit({ agent: 'invoice' });
    await api.reasonIs(task, 'signal');
    return task;
  }

  async function pay(task) {
    await client.signal(task.id, 'paid');
    expect((await client.wait(task.id)).state).toBe('succeeded');
    return stepsOf(task);
  }

  let old;
  test('a patch serves old tasks and new ones', async () => {
    const before = await deploy(BEFORE);
    old = [await parked(), await parked(), await parked()];
    await before.stop();
    const patched = await deploy(PATCHED);
    expect(await pay(old[0])).toEqual(['email', 'paid', 'patch portal']);
    expect(await pay(await parked())).toEqual(['patch portal', 'upload', 'paid']);
    await patched.stop();
  });

  test('an old worker finishes its version beside a new one, and its other tasks can be moved', async () => {
    const [before] = await Promise.all([deploy(BEFORE), deploy(RAISED)]);
    expect(await pay(await parked())).toEqual(['upload', 'paid']);
    expect(await pay(old[1])).toEqual(['email', 'paid']);
    await before.stop();
    await client.signal(old[2].id, 'paid');
    await api.reasonIs(old[2], 'version');
    expect((await cli(count)).stdout).toContain('would be resumed: 1.');
    expect((await client.get(old[2].id)).version).toBe(1);
    await cli(move);
    expect((await api.reasonIs(old[2], 'diverged')).step).toBe('email');
  });

  test('a task that has diverged goes on without the step', async () => {
    await cli(skip);
    await until(async () => (await client.get(old[2].id)).state === 'succeeded');
    expect(await stepsOf(old[2])).toEqual(['email', 'upload', 'paid']);
  });
});
