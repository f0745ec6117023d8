import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from '../support/process.mjs';
import { ROOT } from '../support/stack.js';
import { describeWith } from '../support/suites.js';
import { python, pythonStack } from './support.js';

const blockOf = (page) => /```python\n(.*?)```/s.exec(readFileSync(join(ROOT, page), 'utf8'))[1];

describeWith(['TEST_PYTHON'], "the manual's Python agents", () => {
  let stack, client;

  beforeAll(async () => {
    stack = await pythonStack();
    const api = await stack.supervisor();
    client = api.client;
    const bank = python`
      from decimal import Decimal
      def total_of(order): return Decimal("12.50")
      def pay(order, usd, key): return f"{order} {usd!r} {len(key)}"`;
    const files = {
      'welcome.py': blockOf('README.md'),
      'refund.py': blockOf('docs/python.md'),
      'bank.py': bank,
    };
    await stack.worker(api, stack.write(files));
  });
  afterAll(() => stack.stop());

  test("the README's runs", async () => {
    expect(await client.run({ agent: 'welcome', input: { name: 'Ada' } })).toEqual({
      greeting: 'Hello, Ada!',
    });
  });

  test('the refund pays what was approved', async () => {
    const task = await client.submit({ agent: 'refund', input: 'A7' });
    const { id, data } = await until(async () => (await client.approvals()).items[0]);
    await client.decide(id, { approved: true, data: { ...data, usd: '10.00' } });
    expect((await client.wait(task.id)).output).toBe("A7 Decimal('10.00') 36");
  });
});
