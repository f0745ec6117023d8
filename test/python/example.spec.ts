import { join } from 'node:path';
import { programs } from '../support/programs.mjs';
import { ROOT, Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

describeWith(['TEST_PYTHON'], 'the example in two languages', () => {
  let stack;
  beforeAll(async () => (stack = await Stack.create()));
  afterAll(() => stack.stop());

  test('TypeScript calls Python, which calls TypeScript', async () => {
    const dev = await stack.dev(join(ROOT, 'sdks/python/example'), { GODMODE_PYTHON: programs.TEST_PYTHON });
    const task = await dev.finish({ agent: 'report', input: { amounts: [12.5, 40, 1200], currency: 'EUR' } });
    expect(task.output).toBe('Payments: 3, with a median of €40.00.');
    const [child] = await dev.childrenOf(task);
    expect(child).toMatchObject({ agent: 'summarise', state: 'succeeded' });
    expect(await dev.childrenOf(child)).toMatchObject([{ agent: 'format-money', state: 'succeeded' }]);
  });
});
