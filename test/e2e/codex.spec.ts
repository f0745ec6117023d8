import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import OpenAI from 'openai';
import { ModelServer } from '../support/model-server.mjs';
import { latch } from '../support/models.js';
import { until } from '../support/process.mjs';
import { KEY, ROOT, Stack } from '../support/stack.js';
import { describeWithNamespaces } from '../support/suites.js';

const FILES = {
  'codex.yaml': 'name: codex\ncommand: [sh, codex.sh]\nstdout: text\nsandbox: { network: false }\n',
  'codex.sh': /^## Codex$.*?^```sh\n(.*?)^```$/ms.exec(
    readFileSync(join(ROOT, 'docs/gateway.md'), 'utf8'),
  )[1],
};
const KINDS = ['openai', 'openai-compatible', 'anthropic'];
const QUESTION = 'What is six times seven?';
const CODE = 'text(`It is ${6 * 7}.`)';

/** Has Codex run some JavaScript, and answers with the last line that it printed. */
function solve({ kind, messages, prompt }) {
  if (messages.at(-1).role === 'tool') return prompt.trim().split('\n').at(-1);
  const call =
    kind === 'openai'
      ? { name: 'exec', arguments: CODE }
      : { name: 'functions__exec', arguments: { input: CODE } };
  return { reasoning: 'This needs a sum.', toolCalls: [call] };
}

/** Gives a supervisor whose default model is at a provider of this kind, and which is there for the suite's tests. */
function startWith(kind) {
  const rig = {};
  beforeAll(async () => {
    rig.server = await ModelServer.start();
    rig.stack = await Stack.create([], { GODMODE_LEASE: '4s' });
    const models = { default: { contextWindow: 200_000 } };
    rig.api = await rig.stack.supervisor({
      env: rig.server.variables({ providers: { local: { kind } }, models }),
    });
  }, 120_000);
  afterAll(async () => {
    await rig.stack.stop();
    await rig.server.stop();
  });
  return rig;
}

describe.each(KINDS)('on a provider of the kind %s', (kind) => {
  const rig = startWith(kind);

  describeWithNamespaces(['codex'], 'the Codex CLI', () => {
    let worker, agents;
    const ask = (rest) => ({ agent: 'codex', input: QUESTION, ...rest });

    // If this fails no test runs, so Codex never starts where it could reach anything but the supervisor.
    beforeAll(async () => {
      const yaml = FILES['codex.yaml'];
      const folder = rig.stack.write({
        'probe.yaml': yaml.replace('name: codex', 'name: probe'),
        'codex.sh': 'grep -o "^[^:|]*:" /proc/net/dev',
      });
      const prober = await rig.stack.worker(rig.api, folder);
      expect((await rig.api.client.run({ agent: 'probe' })).trim()).toBe('lo:');
      await prober.stop();
      agents = rig.stack.write(FILES);
      worker = await rig.stack.worker(rig.api, agents);
    }, 120_000);

    test('finishes a turn with a tool call and an answer, under a budget', async () => {
      const { api, server } = rig;
      server.reset(solve);
      const task = await api.finish(ask({ budget: { usd: 1 }, retry: { attempts: 1 } }));
      expect([task.error, task.output]).toEqual([null, 'It is 42.\n']);
      expect(server.requests.map(({ messages }) => messages.at(-1).role)).toEqual(['user', 'tool']);
      expect(server.requests[0].prompt).toContain(QUESTION);
      expect(server.requests[0].tools).toContain(kind === 'openai' ? 'exec' : 'functions__exec');
      const { inputTokens, outputTokens, cachedTokens } = server;
      expect(task.usage).toMatchObject({ inputTokens, outputTokens, cachedTokens });
    });

    if (kind !== 'openai') return;

    test('G14: after a killed worker its first reply comes from the record, though its ids are new', async () => {
      const { api, server, stack } = rig;
      const killed = latch();
      server.reset(async (request) => {
        if (server.requests.length === 2) await killed;
        return solve(request);
      });
      const task = await api.client.submit(ask());
      await until(() => server.requests.length === 2);
      await worker.stop('SIGKILL');
      await server.requests[1].closed;
      killed.open();
      worker = await stack.worker(api, agents);
      expect(await api.client.wait(task.id)).toMatchObject({ output: 'It is 42.\n', attempt: 2 });
      expect(server.requests.map(({ messages }) => messages.at(-1).role)).toEqual(['user', 'tool', 'tool']);
    });
  });

  describe('tools that an item offers, as those of Codex are', () => {
    const offer = (...tools) => ({ type: 'additional_tools', role: 'developer', tools });
    const question = { role: 'user', content: QUESTION };
    const create = (request, tenant = 'default') =>
      new OpenAI({
        baseURL: `${rig.api.url}/openai/v1`,
        apiKey: KEY,
        defaultQuery: { tenant },
      }).responses.create(request);

    if (kind === 'openai') {
      test.each(['additional_tools', 'tool_search_output'])(
        'G6: a budget refuses a tool that runs at the provider, in an item of the type %s',
        async (type) => {
          rig.server.reset();
          await rig.api.http('PUT', '/v1/budgets/day?tenant=capped', { body: { usd: 1 } });
          const input = [{ ...offer({ type: 'web_search' }), type }, question];
          await expect(create({ input }, 'capped')).rejects.toThrow(
            /input\[0]\.tools\[0] \(web_search\).*a budget cannot bound/,
          );
          expect(rig.server.requests).toEqual([]);
        },
      );
      return;
    }

    test('one that is offered again replaces the first', async () => {
      rig.server.reset(() => ({ toolCalls: [{ name: 'run', arguments: { input: 'x' } }] }));
      const input = [
        offer({ type: 'function', name: 'run' }),
        question,
        offer({ type: 'custom', name: 'run' }),
      ];
      const { output } = await create({ input });
      expect(output).toMatchObject([{ type: 'custom_tool_call', name: 'run', input: 'x' }]);
      expect(rig.server.requests[0].tools).toEqual(['run']);
    });

    test('one that the provider lacks is refused by name', async () => {
      await expect(create({ input: [offer({ type: 'web_search' }), question] })).rejects.toMatchObject({
        code: 'unsupported_parameter',
        param: 'input[0].tools[0] (web_search)',
      });
    });
  });
});
