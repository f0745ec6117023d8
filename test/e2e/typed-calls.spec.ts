import { join } from 'node:path';
import { agentRef } from 'godmode/client';
import { Process } from '../support/process.mjs';
import { ROOT, Stack } from '../support/stack.js';
import { length, order, quote } from './typed-calls/agents.js';

const FOLDER = join(__dirname, 'typed-calls');

test.each(['typescript-native', 'typescript'])(
  '%s takes right agents, inputs and outputs, and refuses wrong ones',
  async (compiler) => {
    const options = '--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --types node'.split(
      ' ',
    );
    const tsc = join(ROOT, 'node_modules', compiler, 'bin/tsc');
    const args = [tsc, ...options, join(FOLDER, 'checks.test.ts')];
    expect(await new Process(process.execPath, args, { cwd: ROOT }).result()).toMatchObject({
      stdout: '',
      code: 0,
    });
  },
);

describe('a typed call', () => {
  let stack, dev;
  beforeAll(async () => {
    stack = await Stack.create();
    dev = await stack.dev(FOLDER);
  });
  afterAll(() => stack.stop());

  test('starts children by call, map and detach, each with its options', async () => {
    const { id, output } = await dev.client.wait((await dev.client.submit(order, ['a', 'b'])).id);
    expect(output).toEqual({
      one: { total: 5, tags: ['x', 'y'], at: '1970-01-01T00:00:00.000Z' },
      totals: [10, 10],
      states: Array(2).fill({ id: expect.any(String), state: 'succeeded' }),
      later: expect.any(String),
    });
    expect((await dev.childrenOf({ id })).slice(0, 3).map(({ labels }) => labels.step)).toEqual([
      'one',
      'all',
      'all',
    ]);
    expect((await dev.client.wait(output.later)).output).toBe(4);
  });

  test("from the client takes the task's fields and the call's options together", async () => {
    const options = { tenant: 'acme', labels: { a: 'b' }, idempotencyKey: 'once' };
    const task = await dev.client.submit(quote, { sku: 'a' }, options);
    expect(task).toMatchObject({ agent: 'quote', input: { sku: 'a' }, tenant: 'acme', labels: { a: 'b' } });
    expect((await dev.client.submit(agentRef('quote'), { sku: 'a' }, options)).id).toBe(task.id);
    expect(await dev.client.run(length, 'seven')).toBe(5);
  });
});
