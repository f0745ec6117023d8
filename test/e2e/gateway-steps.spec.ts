import { LOG_TOKEN, tokenIn } from '../support/models.js';
import { until } from '../support/process.mjs';
import { describeWith, SET_UPS } from '../support/suites.js';
import { API_NAMES, APIS, squares } from './gateway/clients.js';
import { OWN_KINDS, startRig } from './gateway/rig.js';

/** For a handler: `ask` gives the text of a reply. */
const PRELUDE = `
  const ask = async (content, headers) => {
    const response = await fetch(process.env.GODMODE_URL + '/openai/v1/chat/completions', {
      method: 'POST',
      headers: { authorization: 'Bearer ' + ctx.token, ...headers },
      body: JSON.stringify({ messages: [{ role: 'user', content }] }),
    });
    const { choices, error } = await response.json();
    if (error) throw new Error(error.message);
    return choices[0].message.content;
  };`;

describe.each([SET_UPS[0], SET_UPS[2]])('on $name', ({ servers }) =>
  describeWith(servers, "G14: the gateway's calls are steps", () => {
    const rig = startRig(servers);
    const { flows } = rig;
    const twice = { retry: { attempts: 2, backoff: 0 } };
    const finish = (code, rest) => flows.finish(PRELUDE + code, rest);
    const numbering = () => (rig.server.answer = ({ prompt }) => `${prompt} ${rig.server.calls + 1}`);

    /** Runs a task whose handler only hands out its token. `again` parks it, and gives it with its next attempt's. */
    async function handingOut() {
      const task = await rig.start(
        {},
        `${LOG_TOKEN}; await at(input.gate); await ctx.waitFor('go'); ${LOG_TOKEN}; await at(input.ledger)`,
      );
      async function again() {
        task.open();
        await rig.api.reasonIs(task, 'signal');
        await rig.api.client.signal(task.id, 'go');
        return { ...task, key: tokenIn((await rig.api.logged(task, 'token', 2)).data) };
      }
      rig.tasks.push({ open: () => void rig.api.client.cancel(task.id) });
      return { ...task, again };
    }

    describe.each(
      API_NAMES.flatMap((name) => [
        [name, OWN_KINDS[name]],
        [name, 'google'],
      ]),
    )('%s on %s', (name, model) => {
      test.each([
        [false, false],
        [true, true],
        [false, true],
        [true, false],
      ])('a second run gets the same replies, free (streams: %s, then %s)', async (first, second) => {
        rig.server.answer = squares({ reasoning: 'Two calls.' });
        const task = await handingOut();
        const run = (attempt, stream) =>
          rig.client(name, attempt).loop('Go', { model, stream, ...APIS[name].thinking });
        const shown = (replies) =>
          replies.map(({ id, text, reasoning, calls, usage }) => ({ id, text, reasoning, calls, usage }));
        const before = await run(task, first);
        const { usage } = await rig.api.client.get(task.id);
        expect(shown(await run(await task.again(), second))).toEqual(shown(before));
        expect([before.length, rig.server.calls]).toEqual([2, 2]);
        expect((await rig.api.client.get(task.id)).usage).toEqual(usage);
      });
    });

    test('equal requests are counted, a changed one misses the record, and errors are not counted', async () => {
      const task = await handingOut();
      const texts = async (attempt, prompts) => {
        const said = [];
        for (const prompt of prompts) said.push((await rig.client('chat', attempt).say(prompt)).text);
        return said;
      };
      rig.server.answer = () => ({ status: 400 });
      await expect(texts(task, ['a'])).rejects.toMatchObject({ status: 400 });
      numbering();
      expect(await texts(task, ['a', 'a', 'b'])).toEqual(['a 1', 'a 2', 'b 3']);
      expect(await texts(await task.again(), ['b', 'c', 'a', 'a', 'a'])).toEqual([
        'b 3',
        'c 4',
        'a 1',
        'a 2',
        'a 5',
      ]);
    });

    test('equal requests that are made at once each get a reply of their own, also in a replay', async () => {
      const task = await handingOut();
      let count = 0;
      rig.server.answer = () => `Sample ${count++}`;
      const sample = async (attempt) => {
        const replies = await Promise.all(
          Array.from({ length: 20 }, () => rig.client('chat', attempt).say('a')),
        );
        return replies.map(({ text }) => text).sort();
      };
      const first = await sample(task);
      expect(new Set(first).size).toBe(20);
      expect(await sample(await task.again())).toEqual(first);
      expect(count).toBe(20);
    });

    test('a reply that was not delivered whole goes to the next equal request', async () => {
      // More than the connection's buffers hold, once it is in events.
      const pieces = Array(60_000).fill('word ');
      rig.server.answer = () => ({ text: pieces, usage: { output: 1 } });
      const body = {
        model: 'default',
        ...APIS.responses.body('Go'),
        max_output_tokens: 30_000,
        stream: true,
      };
      const unread = await fetch(rig.api.url + APIS.responses.path, {
        method: 'POST',
        headers: { authorization: `Bearer ${rig.task.key}` },
        body: JSON.stringify(body),
      });
      await until(async () => (await rig.api.stepsOf(rig.task)).length === 1);
      await unread.body.cancel();

      const again = await rig.post(APIS.responses.path, { ...body, stream: false });
      expect([again.body.output[0].content[0].text.length, rig.server.calls]).toEqual([120_000, 1]);
    });

    test("after the program's own failure its last reply is asked for anew", async () => {
      numbering();
      const task = await finish(
        `const said = [await ask('a'), await ask('b')];
         if (ctx.task.attempt === 1) throw new Error('Bad reply');
         return said;`,
        twice,
      );
      expect(task.output).toEqual(['a 1', 'b 3']);
    });

    test.each([
      [
        'a step began after it',
        `await ctx.step('act', () => { if (ctx.task.attempt === 1) throw new Error('No'); })`,
        {},
      ],
      ['a later call failed', `if (ctx.task.attempt === 1) await ask('fail')`, {}],
      ['the attempt timed out', `if (ctx.task.attempt === 1) await at(input.gate)`, { timeout: '3s' }],
    ])('it stands if %s', async (_, code, rest) => {
      rig.server.answer = ({ prompt }) =>
        prompt === 'fail' ? { status: 401 } : `${prompt} ${rig.server.calls + 1}`;
      const task = await finish(`const said = await ask('a'); ${code}; return said;`, { ...twice, ...rest });
      expect([task.output, task.attempt]).toEqual(['a 1', 2]);
    });

    test('a reply is no progress, so a program that always fails ends', async () => {
      const task = await finish(`await ask('at ' + ctx.task.attempt); throw new Error('No')`, twice);
      expect([task.state, task.attempt]).toEqual(['failed', 2]);
    });

    test('a call inside a step belongs to that try of it', async () => {
      numbering();
      const task = await finish(
        `const inside = await ctx.step('think', async () => {
           const said = await ask('a', { 'godmode-step': 'think' });
           if (ctx.task.attempt === 1) throw new Error('No');
           return said;
         });
         const outside = await ask('a');
         await ctx.sleep('nap', 1500);
         return [inside, outside];`,
        twice,
      );
      expect([task.output, task.attempt]).toEqual([['a 2', 'a 3'], 3]);
    });

    test('an undo replays the replies, and pays for none', async () => {
      numbering();
      const task = await finish(
        `const said = await ask('a');
         await ctx.step('book', () => 1, { undo: () => mark('cancel ' + said) });
         throw new Error('No');`,
      );
      expect((await rig.api.client.wait(task.undo.taskId)).state).toBe('succeeded');
      expect([task.marks(), rig.server.calls]).toEqual([['cancel a 1'], 1]);
    });

    test('they show among the steps and in the timeline, and a fork keeps those before its start', async () => {
      numbering();
      const task = await finish(
        `return [await ask('a'), await ask('b'), await ctx.step('act', () => mark('act') ?? 'done'), await ask('c')]`,
      );
      const steps = await rig.api.stepsOf(task);
      expect(steps.map(({ kind, output }) => [kind, output.text])).toEqual([
        ['model', 'a 1'],
        ['model', 'b 2'],
        ['step', undefined],
        ['model', 'c 3'],
      ]);
      const callsIn = async ({ id }) =>
        (await rig.api.http('GET', `/v1/tasks/${id}/timeline`)).body.tasks[0].steps.map(
          ({ call }) => call?.model,
        );
      expect(await callsIn(task)).toEqual(['default', 'default', undefined, 'default']);
      expect(await callsIn(await finish(`await ask('only')`))).toEqual(['default']);

      const fork = async ({ id }, fromStep) =>
        rig.api.client.wait((await rig.api.client.fork(id, { fromStep })).id);
      expect((await fork(task, steps[1].name)).output).toEqual(['a 1', 'b 5', 'done', 'c 6']);
      expect((await fork(task, 'act')).output).toEqual(['a 1', 'b 2', 'done', 'c 7']);
      const late = await fork(task, steps[3].name);
      expect([late.output, task.marks().length]).toEqual([['a 1', 'b 2', 'done', 'c 8'], 3]);

      await rig.api.http('DELETE', `/v1/tasks/${task.id}`);
      expect((await fork(late, 'act')).output).toEqual(['a 1', 'b 2', 'done', 'c 9']);
    });
  }),
);
