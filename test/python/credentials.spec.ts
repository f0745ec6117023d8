import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';
import { textOf } from '../support/text.js';
import { commandAgent, commandVariables } from './support.js';

const SECRET = 'a-crédential-to-keep';

describeWith(['TEST_PYTHON'], "a Python agent's credential", () => {
  let stack, api, worker;

  beforeAll(async () => {
    stack = await Stack.create();
    api = await stack.supervisor();
    const code = readFileSync(join(__dirname, 'credentials/careless.py'), 'utf8');
    const folder = stack.write({
      'careless.py': code,
      // The worker takes no agent from a hidden folder.
      '.command/careless.py': code.replace(/^sandboxed = .*/m, ''),
      'command.yaml': JSON.stringify(commandAgent('over-http', '.command/careless.py')),
    });
    worker = await stack.worker(api, folder, commandVariables());
    await api.client.credentials.put('crm', { value: SECRET });
  });
  afterAll(() => stack.stop());

  /** Gives the task, having checked that nothing which can be read of it holds the value. */
  async function finish(agent, input, attempts = 1) {
    const task = await api.finish({ agent, input, retry: { attempts } });
    const [events, steps] = [await api.eventsOf(task), await api.stepsOf(task)];
    const readable = JSON.stringify([task, events, steps]) + worker.stdout + worker.stderr;
    for (const part of ['to-keep', Buffer.from(SECRET).toString('base64')])
      expect(readable).not.toContain(part);
    const logs = events.flatMap(({ type, data }) => (type === 'log' ? data.message : []));
    return { ...task, events, steps, logs, text: textOf(events) };
  }

  describe.each(['hosted', 'sandboxed', 'over-http'])('when %s', (agent) => {
    test('fails the step whose result holds it, and no retry runs that again', async () => {
      const message = expect.stringContaining(
        'The step "fetch" has run, but result.headers.authorization holds the value of a credential',
      );
      expect(await finish(agent, 'in_result', 3)).toMatchObject({
        attempt: 1,
        error: { code: 'invalid_output', message },
        steps: [{ name: 'fetch', state: 'failed', error: { message } }],
        logs: ['fetching'],
      });
    });

    test("is replaced in a step's error, also as the handler gets it, and in the task's", async () => {
      expect(await finish(agent, 'in_error')).toMatchObject({
        text: '401 FOR [CREDENTIAL]',
        error: { message: "No use: '[credential]'", stack: expect.stringContaining('in_error') },
      });
    });

    test('is replaced in logs, progress and text', async () => {
      expect(await finish(agent, 'in_events')).toMatchObject({
        state: 'succeeded',
        logs: ['printed [credential]', 'logged [credential]'],
        text: 'Use [credential] and also',
      });
    });

    test.each([
      ['in_name', 'step_conflict', "A step's name holds"],
      ['in_request', 'invalid_input', 'The step "ask" cannot begin: request.data.token holds'],
      ['in_output', 'invalid_output', 'output.token holds'],
      ['in_successor', 'invalid_input', 'The task cannot continue: input.token holds'],
    ])('%s fails the task', async (input, code, start) => {
      const error = { code, message: expect.stringContaining(start) };
      expect(await finish(agent, input)).toMatchObject({ error, steps: [], continuedAs: null });
    });
  });

  test("that a host has kept fails a later task of its tenant, and no other tenant's", async () => {
    await finish('hosted', 'keep');
    expect((await finish('hosted', 'give kept')).error.code).toBe('invalid_output');
    // Its failure would tell that tenant that it has guessed another's value.
    expect(await api.client.run({ agent: 'hosted', input: 'give kept', tenant: 'globex' })).toBe(SECRET);
  });
});
