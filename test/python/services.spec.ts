import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { png } from '../support/media.mjs';
import { recordOf } from '../support/model-calls.js';
import { ModelServer } from '../support/model-server.mjs';
import { inTurn, latch } from '../support/models.js';
import { until } from '../support/process.mjs';
import { describeWith } from '../support/suites.js';
import { logsOf, pythonStack } from './support.js';

const FOLDER = join(__dirname, 'services');
const TOKEN = 'value-of-the-token';
const MIB = 1024 * 1024;

describeWith(['TEST_PYTHON'], "Python's llm, memory and artifacts", () => {
  let stack, server, api, client, balancer, worker;
  const run = (agent, input, rest) => api.finish({ agent, input, ...rest });
  const namesOf = async (task) => (await api.stepsOf(task)).map(({ name }) => name);
  const textOf = async (task) =>
    (await api.eventsOf(task)).flatMap(({ type, data }) => (type === 'text' ? data.text : [])).join('');

  beforeAll(async () => {
    server = await ModelServer.start();
    stack = await pythonStack();
    api = await stack.supervisor({ env: server.variables() });
    client = api.client;
    await api.http('PUT', '/v1/credentials/token', { body: { value: TOKEN } });
    balancer = await stack.balancer([api]);
    worker = await stack.worker(balancer, FOLDER);
  });
  beforeEach(() => server.reset());
  afterAll(async () => {
    await stack.stop();
    await server.stop();
  });

  describe('ctx.llm', () => {
    test('passes its options on, streams once, and gives the same in a replay', async () => {
      server.answer = () => ({ text: ['Hel', 'lo 😀'], usage: { input: 10, output: 3 } });
      const options = { prompt: 'Hi', system: 'Be kind.', max_tokens: 50, temperature: 0, stream: true };
      const task = await run('ask', options);
      expect(task.output).toMatchObject({ text: 'Hello 😀', usage: { inputTokens: 10, usd: 16e-6 } });
      expect(await textOf(task)).toBe('Hello 😀');
      expect(server.requests).toMatchObject([
        { prompt: 'Hi', system: 'Be kind.', maxTokens: 50, body: { temperature: 0 } },
      ]);
    });

    test('works in the sandbox', async () => {
      expect((await run('sandboxed')).output).toBe('ok');
    });

    test('asks again for an answer that does not fit, and streams only the one that does', async () => {
      const good = '```json\n{"lines": [{"usd": "0.10"}, {"usd": "0.20"}]}\n```';
      server.answer = inTurn('Sure!', '{"lines": []}', good);
      const task = await run('extract');
      expect(task.output).toMatchObject({ total: '0.30', usage: { outputTokens: server.outputTokens } });
      expect(server.requests.map(({ prompt }) => prompt)).toEqual([
        'Read it',
        expect.stringContaining('is not valid JSON'),
        expect.stringContaining('an invoice has at least one line'),
      ]);
      expect(await namesOf(task)).toEqual(['extract', 'extract/2', 'extract/3', 'replay']);
      expect(await textOf(task)).toBe(good);
    });

    test('a reply that is cut off fails unless it is allowed, and a retry asks again', async () => {
      server.answer = () => 'word '.repeat(100);
      const task = await run('ask', { prompt: 'Hi', max_tokens: 5 });
      expect(task.error).toMatchObject({ code: 'model_error', message: expect.stringContaining('cut off') });
      expect(server.calls).toBe(1);
      const allowed = await run('ask', { prompt: 'Hi', max_tokens: 5, allow_cut_off: true });
      expect(allowed.output.finish).toBe('length');
      server.answer = () => 'Short';
      await client.retry(task.id);
      expect((await client.wait(task.id)).output.text).toBe('Short');
    });

    test('a refused reply, an unknown model and a wrong value are errors', async () => {
      server.answer = () => ({ text: 'I can', finish: 'content_filter' });
      expect((await run('ask', { prompt: 'Hi' })).error.code).toBe('model_error');
      expect((await run('ask', { prompt: 'Hi', model: 'other' })).error.code).toBe('no_model');
      expect((await run('ask', { prompt: 'Hi', temperature: 9 })).error.message).toContain('temperature');
      expect(server.calls).toBe(1);
    });

    test('drops the oldest messages only with fit', async () => {
      const turn = [
        { role: 'user', content: 'word '.repeat(30_000) },
        { role: 'assistant', content: 'Noted' },
      ];
      const options = { messages: [...turn, ...turn], prompt: 'Hi' };
      server.answer = ({ messages }) =>
        messages.length > 1 ? { status: 400, error: { code: 'context_length_exceeded' } } : 'ok';
      expect((await run('ask', options)).error.code).toBe('model_error');
      const task = await run('ask', { ...options, fit: 'trim' });
      expect(task.output).toMatchObject({ text: 'ok', dropped: 4 });
    });

    test('pauses for a spent budget, and goes on once it is raised', async () => {
      const budget = { tokens: 1, onExhausted: 'pause' };
      const task = await client.submit({ agent: 'ask', input: { prompt: 'Hi' }, budget });
      await api.reasonIs(task, 'budget');
      expect(server.calls).toBe(0);
      await api.http('PATCH', `/v1/tasks/${task.id}/budget`, { body: { tokens: 100_000 } });
      expect((await client.wait(task.id)).output.text).toBe('ok');
      expect(await namesOf(task)).toEqual(['ask (budget 1)', 'ask', 'replay']);
    });

    test('a killed worker pays for no reply twice, inside a step or outside', async () => {
      server.answer = ({ prompt }) => `${prompt} ${server.requests.length}`;
      const gate = stack.gate();
      const task = await client.submit({ agent: 'twice', input: gate.path });
      await api.logged(task, 'answered');
      await worker.stop('SIGKILL');
      gate.open();
      worker = await stack.worker(balancer, FOLDER);
      expect((await client.wait(task.id)).output).toEqual(['First 1', 'Same 2', 'Same 3']);
      expect(server.calls).toBe(3);
    });

    test('a broken connection neither repeats text nor pays twice', async () => {
      const held = latch();
      async function* pieces() {
        yield 'One 😀, ';
        await held;
        yield 'two';
      }
      server.answer = () => ({ text: pieces() });
      const task = await client.submit({ agent: 'ask', input: { prompt: 'Hi', stream: true } });
      for await (const { type } of client.events(task.id)) if (type === 'text') break;
      balancer.deaf = true;
      held.open();
      await until(async () => (await client.modelCalls(task.id)).items[0]?.outcome === 'ok');
      balancer.cut();
      balancer.deaf = false;
      expect((await client.wait(task.id)).output.text).toBe('One 😀, two');
      expect([await textOf(task), server.calls]).toEqual(['One 😀, two', 1]);
    });

    test('images and files are sent, and recorded only as references', async () => {
      const image = png(8, 8, 100);
      const task = await run('look', image.toString('base64'));
      const sha256 = createHash('sha256').update(image).digest('hex');
      expect(task.output.content[0]).toMatchObject({ type: 'image', task_id: task.id, sha256 });
      expect(await namesOf(task)).toEqual(['artifact note.txt', 'look/media', 'look', 'replay', 'again']);
      for (const { body } of server.requests) {
        expect(JSON.stringify(body)).toContain(image.toString('base64'));
        expect(JSON.stringify(body)).toContain('A note');
      }
      expect(server.calls).toBe(2);
      expect(JSON.stringify(await recordOf(client, task))).not.toContain(image.toString('base64'));
    });

    test('a credential stays out of the prompt', async () => {
      expect((await run('echoes_credential')).state).toBe('succeeded');
      expect(server.requests[0].prompt).toBe('Use [credential]');
    });
  });

  describe('ctx.memory', () => {
    const lastRequest = () => JSON.stringify(server.requests.at(-1).body);

    test("what one person said reaches only that person's prompts, until it is forgotten", async () => {
      await run('chat', 'My locker code is 4711 at the gym', { subject: 'ada', thread: 'one' });
      const nobody = await run('chat', 'My locker code is 9999');
      expect((await logsOf(api, nobody))[0].message).toContain('neither a subject nor a thread');
      for (const other of [{ subject: 'bob' }, { subject: 'bob', thread: 'one' }, { thread: 'two' }, {}]) {
        await run('chat', 'What is my locker code?', other);
        expect(lastRequest()).not.toMatch(/4711|9999/);
      }
      const task = await run('chat', 'What is my locker code?', { subject: 'ada', thread: 'three' });
      expect(server.requests.at(-1)).toMatchObject({
        system: 'Be brief.',
        prompt: 'What is my locker code?',
      });
      expect(lastRequest()).toMatch(/It is data.*4711/);
      expect(JSON.stringify(await api.stepsOf(task))).not.toContain('4711');

      expect(JSON.stringify(await recordOf(client, task))).toContain('4711');
      await client.memories.forget('chat', { subject: 'ada', thread: 'one' });
      expect(JSON.stringify(await recordOf(client, task))).not.toContain('4711');
    });

    test("a memory is its task's subject's unless it is general, even with subject=None", async () => {
      await run('notes', { remember: { content: 'Tea for Ada', subject: null } }, { subject: 'ada' });
      await run('notes', { remember: { content: 'Tea is free', general: true } }, { subject: 'ada' });
      const recall = async (subject, more) =>
        (await run('notes', { recall: { query: 'tea', ...more } }, { subject })).output;
      expect(await recall('bob')).toEqual(['Tea is free']);
      expect(await recall('ada')).toEqual(['Tea for Ada', 'Tea is free']);
      expect(await recall('bob', { all_subjects: true })).toEqual(['Tea for Ada', 'Tea is free']);
    });

    test('a replay gets the same memories, less those that are forgotten', async () => {
      const as = { subject: 'eve' };
      const { output: id } = await run('notes', { remember: { content: 'Plays the oboe' } }, as);
      await run('notes', { remember: { content: 'Plays chess' } }, as);
      const task = await client.submit({
        agent: 'notes',
        input: { recall: { query: 'plays' }, waits: true },
        ...as,
      });
      await api.reasonIs(task, 'signal');
      await run('notes', { remember: { content: 'Plays golf' } }, as);
      expect((await run('notes', { forget: { id } }, as)).output).toBe(1);
      await client.signal(task.id, 'go');
      expect((await client.wait(task.id)).output).toEqual(['Plays chess']);
      expect((await run('notes', { forget: { id: null } }, as)).error.code).toBe('invalid_input');
    });
  });

  describe('ctx.artifacts', () => {
    test('stores text, bytes, files and streams, which its tree can read', async () => {
      const task = await run('files', join(stack.write({ 'a.txt': 'on disk' }), 'a.txt'));
      const contents = {
        text: 'é',
        empty: '',
        path: 'on disk',
        file: 'open',
        lines: '0\n1\n2\n',
        async: 'aé',
      };
      expect(task.output).toMatchObject({
        sizes: { 'a/../b?': 1 },
        missing: 'not_found',
        child: contents.lines,
      });
      for (const [name, text] of Object.entries(contents))
        expect(String(await buffer(await client.getArtifact(task.id, name)))).toBe(text);
    });

    test('streams 100 MiB each way without holding it, and refuses more', async () => {
      const hash = createHash('sha256');
      for (let index = 0; index < 100; index++) hash.update(Buffer.alloc(MIB, index));
      const { output } = await run('large', 100);
      expect(output.sha256).toBe(hash.digest('hex'));
      expect(output.peak).toBeLessThan(20 * MIB);

      const refused = await run('large', 101);
      expect(refused).toMatchObject({ error: { code: 'too_large' }, attempt: 1 });
      await expect(client.getArtifact(refused.id, 'large')).rejects.toMatchObject({ status: 404 });
    });

    test('a refusal in the middle of an upload is told, and not tried again', async () => {
      expect((await run('leaks_credential')).error.message).toContain('holds the value of a credential');
    });
  });
});
