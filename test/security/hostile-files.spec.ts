import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

const levels = Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
const BOMB = ['a0: &a0 [x]', ...levels].join('\n');
const REFUSALS = [
  ['bomb.yaml', /bomb\.yaml:\d+: Its aliases stand for more than 16 ?MB/],
  ['huge.yaml', /huge\.yaml.*: It is larger than [14] ?MB/],
];

describeWith(['postgres'], 'a hostile file', () => {
  let stack, api, folder;

  beforeAll(async () => {
    stack = await Stack.create(['postgres']);
    folder = stack.write({ 'bomb.yaml': BOMB, 'huge.yaml': '' });
    // It takes no room on the disk, and is more than Node could read.
    truncateSync(join(folder, 'huge.yaml'), 3 * 2 ** 30);
    api = await stack.supervisor();
  });
  afterAll(() => stack.stop());

  async function refusalOf(args, env) {
    const { code, stdout, stderr } = await stack
      .godmode(args, { env: { GODMODE_URL: api.url, ...env } })
      .result();
    expect(code).toBe(1);
    return stdout + stderr;
  }

  describe.each(REFUSALS)('%s is refused', (name, message) => {
    test.each(['submit', 'apply'])('by godmode %s', async (command) => {
      expect(await refusalOf([command, join(folder, name)])).toMatch(message);
    });

    test('as the configuration', async () => {
      const env = { GODMODE_CONFIG: join(folder, name) };
      expect(await refusalOf(['serve'], env)).toMatch(message);
    });
  });

  test('both are refused as agent files', async () => {
    const said = await refusalOf(['worker', folder, '--no-builtins']);
    for (const [, message] of REFUSALS) expect(said).toMatch(message);
  });

  describe('a schema', () => {
    const put = (name, input) => api.http('PUT', `/v1/agents/${name}`, { body: { image: 'a:1', input } });

    test('with no end is refused when its agent is registered', async () => {
      expect(await put('endless', { $ref: '#' })).toMatchObject({
        status: 400,
        text: expect.stringMatching(/circle/),
      });
    });

    test('that is slow for each task of a batch leaves the supervisor free to answer others', async () => {
      // The first branch backtracks for some milliseconds, and the second then lets the input pass.
      await put('slow', { anyOf: [{ pattern: '^(a+)+$' }, { type: 'string' }] });
      const tasks = Array(1000).fill({ agent: 'slow', input: `${'a'.repeat(18)}!` });
      await api.client.submit(tasks[0]);
      let isChecking = true;
      // The last task is refused, so that all the time goes into checking.
      const batch = api.http('POST', '/v1/tasks/batch', {
        body: { tasks: [...tasks.slice(1), { agent: 'nobody' }] },
      });
      void batch.finally(() => (isChecking = false));
      let answers = 0;
      while (isChecking && answers < 10)
        answers += Number((await api.http('GET', '/healthz')).status === 200);
      expect([answers, await batch]).toMatchObject([10, { body: { code: 'unknown_agent' } }]);
    });
  });
});
