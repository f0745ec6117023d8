// Runs the page "Python frameworks" as it is written: in `dev`, with a provider's key and no file of settings.
import { ModelServer, PROVIDER_KEY } from '../../support/model-server.mjs';
import { swap } from '../../support/snippets.js';
import { describeWith } from '../../support/suites.js';
import { pythonStack } from '../support.js';
import { approvalsOf, EXAMPLES, linesOf, OFFLINE, shopWith } from './support.js';

describeWith(['TEST_PYTHON'], 'the examples of Python frameworks', () => {
  let server, stack, dev, ledger;

  beforeAll(async () => {
    server = await ModelServer.start();
    stack = await pythonStack(OFFLINE);
    ledger = stack.gate().path;
    const files = EXAMPLES.map(({ code }, at) => [
      `clerk_${at}.py`,
      swap(code, 'name="clerk"', `name="clerk-${at}"`),
    ]);
    const folder = stack.write({ ...Object.fromEntries(files), 'shop.py': shopWith(ledger) });
    dev = await stack.dev(folder, {
      OPENAI_API_KEY: PROVIDER_KEY,
      OPENAI_BASE_URL: server.baseUrl('openai'),
    });
  }, 180_000);
  afterAll(async () => {
    await stack.stop();
    await server.stop();
  });

  test.each(EXAMPLES.map(({ name }, at) => [name, at]))(
    'in %s, a large refund parks for a person, and is made once',
    async (_, at) => {
      const call = { name: 'refund', arguments: { order: at, usd: 500 } };
      server.reset(
        ({ messages }) => messages.find(({ role }) => role === 'tool')?.content ?? { toolCalls: [call] },
      );
      const task = await dev.client.submit({ agent: `clerk-${at}`, input: 'Refund my order' });
      const [approval] = await approvalsOf(dev, task);
      await dev.client.decide(approval.id, { approved: true });
      expect(await dev.client.wait(task.id)).toMatchObject({ output: 'Refunded 500', attempt: 2 });
      expect([server.calls, linesOf(ledger).filter((line) => line.startsWith(`${at} `)).length]).toEqual([
        2, 1,
      ]);
    },
  );
});
