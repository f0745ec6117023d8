import { join } from 'node:path';
import { ModelServer } from '../../support/model-server.mjs';
import { latch, spentBy } from '../../support/models.js';
import { until } from '../../support/process.mjs';
import { describeWith } from '../../support/suites.js';
import { logsOf, pythonStack } from '../support.js';
import { approvalsOf, linesOf, OFFLINE, script, turnOf } from './support.js';

const FOLDER = join(__dirname, 'clerks');
const FRAMEWORKS = ['pydantic-ai', 'langgraph', 'openai-agents'];
const askerOf = ({ messages }) => messages[0].content;

describeWith(['TEST_PYTHON'], "Python's frameworks", () => {
  let server, stack, api, worker;

  beforeAll(async () => {
    server = await ModelServer.start();
    stack = await pythonStack({ ...OFFLINE, GODMODE_LEASE: '4s' });
    api = await stack.supervisor({ env: server.variables({ models: { default: { maxTokens: 300 } } }) });
    worker = await stack.worker(api, FOLDER);
  }, 180_000);
  afterAll(async () => {
    await stack.stop();
    await server.stop();
  });

  async function start(agent, turns, input) {
    server.reset(typeof turns === 'function' ? turns : script(turns));
    const ledger = stack.gate().path;
    const task = await api.client.submit({
      agent,
      input: { ledger, ...input },
      retry: { attempts: 2, backoff: 0 },
    });
    return {
      ...task,
      marks: () => linesOf(ledger),
      finallies: () => linesOf(`${ledger}.finally`).length,
      end: () => api.client.wait(task.id),
      async approvals(count = 1) {
        const items = await approvalsOf(api, task);
        expect(items).toHaveLength(count);
        return items;
      },
    };
  }
  const decide = ({ id }, body) => api.http('POST', `/v1/approvals/${id}`, { body });

  describe.each(FRAMEWORKS)('%s', (agent) => {
    describe.each([false, true])('where stream is %s', (stream) => {
      test('G4: a call parks for its approval beside parallel ones, and nothing runs or is paid for twice', async () => {
        const turns = [['note 1'], ['look_up', 'refund 500', 'refund 5', 'note 1', 'note 1']];
        const task = await start(agent, turns, { stream });
        const [approval] = await task.approvals();
        expect(approval).toMatchObject({
          summary: 'The model asks to use the tool "refund".',
          data: { usd: 500 },
        });
        expect(task.marks().sort()).toEqual(['note 1', 'note 1', 'note 1', 'refund 5']);
        await decide(approval, { approved: true });

        const { output, attempt } = await task.end();
        expect(output).toBe('Noted 1 | Found | Refunded 500 | Refunded 5 | Noted 1 | Noted 1');
        // The second attempt has collected the garbage of the first.
        expect([task.marks().length, server.calls, attempt, task.finallies()]).toEqual([5, 3, 2, 1]);
      });

      test('G13: a fatal error fails the task whatever catches it, and the calls before it are undone', async () => {
        const task = await start(agent, [['refund 5'], ['fatal']], { stream });
        const { error, attempt, undo } = await task.end();
        expect([error.message, attempt]).toEqual(['The account is closed', 1]);
        await api.client.wait(undo.taskId);
        expect([task.marks(), server.calls]).toEqual([['refund 5', 'undo Refunded 5'], 2]);
      });

      test('an error that fails the attempt is run again by the retry', async () => {
        const task = await start(agent, [['note 1'], ['flaky']], { stream, tells_errors: false });
        expect(await task.end()).toMatchObject({ output: 'Noted 1 | Now', attempt: 2 });
        expect([task.marks(), server.calls]).toEqual([['note 1', 'flaky', 'flaky'], 3]);
      });

      test('an error that went to the model is not', async () => {
        const refusal = { status: 400, error: { message: 'No' } };
        const isRefused = async (request) =>
          turnOf(request) === 2 && (await api.client.get(task.id)).attempt === 1;
        const answer = async (request) =>
          (await isRefused(request)) ? refusal : script([['flaky']])(request);
        const task = await start(agent, answer, { stream });
        expect(await task.end()).toMatchObject({ output: expect.stringContaining('Not now'), attempt: 2 });
        expect(task.marks()).toEqual(['flaky']);
      });
    });

    test('a stream that its provider breaks off is no answer', async () => {
      const task = await start(agent, () => ({ text: 'The refund is', fault: 'cut' }), { stream: true });
      expect(await task.end()).toMatchObject({ state: 'failed', output: null });
    });

    test('the model is told of a refusal, of an edit, and of one that a validator refuses', async () => {
      const task = await start(agent, [['refund 500', 'refund 600', 'refund 700']]);
      const approvals = await task.approvals(3);
      const of = (usd) => approvals.find(({ data }) => data.usd === usd);
      await decide(of(500), { approved: false, comment: 'Too late.' });
      for (const data of [{ usd: 6000 }, { usd: 'all' }, {}, { usd: 60, to: 'me' }])
        expect((await decide(of(600), { approved: true, data })).status).toBe(422);
      await decide(of(600), { approved: true, data: { usd: 60 } });
      await decide(of(700), { approved: true, data: { usd: 13 } });
      expect((await task.end()).output.split(' | ')).toEqual([
        'A person refused this call. Too late.',
        'A person changed the arguments to {"usd":60}. The result:\nRefunded 60',
        expect.stringMatching(/\{"usd":13\}.*was not called.*unlucky/),
      ]);
      expect(task.marks()).toEqual(['refund 60']);
    });

    test('a prompt that changes misses the record, and an equal call still does not run twice', async () => {
      const task = await start(agent, [['refund 5'], ['refund 500']], { is_dated: true });
      await decide((await task.approvals())[0], { approved: true });
      expect((await task.end()).output).toBe('Refunded 5 | Refunded 500');
      expect([task.marks(), server.calls]).toEqual([['refund 5', 'refund 500'], 5]);
    });

    test('G11: if the model asks for another call in place of one that was cut off, the task stops', async () => {
      const answer = (request) => script([[`cut_off ${server.requests.length}`]])(request);
      const task = await start(agent, answer, { is_dated: true });
      expect((await api.reasonIs(task, 'diverged')).message).toContain('recorded step "cut_off ');
      expect(task.marks()).toHaveLength(1);
    });

    test("the model's repeat of a call that failed has that call's keys, and a later equal call has its own", async () => {
      const task = await start(agent, [['pay 5'], ['pay 5'], ['pay 5'], ['fatal']]);
      await api.client.wait((await task.end()).undo.taskId);
      const [first, repeat, later, ...undos] = task.marks().map((line) => line.split(' ').slice(1));
      expect([repeat, later]).toEqual([first, expect.not.arrayContaining(first)]);
      expect(undos.map(([stepKey]) => stepKey)).toEqual([later, first, first].flat());
      expect(undos[1]).toEqual(undos[2]);
    });

    test('so have the repeats of equal calls that failed together', async () => {
      const task = await start(agent, Array(2).fill(['pay 5', 'pay 5']), { lost: 2 });
      await task.end();
      expect([task.marks().length, new Set(task.marks()).size]).toEqual([4, 2]);
    });

    test('the model is told of an edit beside an error, and its repeat of the edited call has that key', async () => {
      const task = await start(agent, [['pay 500'], ['pay 50']]);
      await decide((await task.approvals())[0], { approved: true, data: { usd: 50 } });
      expect((await task.end()).output).toMatch(/changed the arguments to .*:50\}.*The answer was lost/s);
      expect([task.marks().length, new Set(task.marks()).size]).toEqual([2, 1]);
    });

    test.each([
      ['prompts of their own', 'Go'],
      ['the same prompt', 'Same'],
    ])('G11: two conversations with %s and equal calls keep their own approvals', async (_, prompt) => {
      const opened = async () =>
        (await api.client.approvals()).items.some(({ taskId }) => taskId === task.id);
      const answer = async (request) => {
        if (request === server.requests[0]) await until(opened);
        return script([['credit 5']])(request);
      };
      const task = await start(agent, answer, { customers: ['A', 'B'], prompt });
      const [first, second] = (await task.approvals(2)).sort((a, b) =>
        a.createdAt.localeCompare(b.createdAt),
      );
      expect([first.data, second.data]).toEqual([{ usd: 5 }, { usd: 5 }]);
      await decide(first, { approved: true });
      await until(() => task.marks().length > 0);
      await task.approvals(1);
      await decide(second, { approved: false });
      const { output } = await task.end();
      const [, customer] = task.marks()[0].split(' ');
      const told = (each) => (each === customer ? `Credited ${each}` : 'A person refused this call.');
      expect([output, task.marks().length]).toEqual([['A', 'B'].map(told), 1]);
      if (agent.includes('pydantic')) expect(first.summary).toBe(`Credit ${customer}?`);
      if (prompt === 'Go') expect(customer).toBe(askerOf(server.requests[1]));
    });

    test('G11: a replay that would lose what a tool wrote into its context stops', async () => {
      const task = await start(agent, [['add 5'], ['refund 500']]);
      await decide((await task.approvals())[0], { approved: true });
      expect((await api.reasonIs(task, 'diverged')).message).toContain(
        "`cart[0]` of its run's context changed",
      );
      expect(task.marks()).toEqual([]);
    });

    test('a tool has the retry, the timeout and the name that it is given', async () => {
      const task = await start(agent, [['stubborn']]);
      expect(await task.end()).toMatchObject({ output: 'At last', attempt: 1 });
      expect([task.marks().length, new Set(task.marks()).size]).toEqual([2, 1]);
      expect((await api.stepsOf(task)).map(({ name }) => name)).toContainEqual(
        expect.stringMatching(/^stubborn tool \w{12} \(try 1\)$/),
      );
    });

    test.each([
      ['a durable tool inside another', 'delegate 5', 'step_conflict', 'sub-agent', 0],
      ["a key that a sub-agent's tools share", 'share', 'agent_error', 'sharing one key', 1],
      ['a result that cannot be recorded', 'opaque', 'invalid_output', 'has run', 1],
      agent === 'langgraph'
        ? ['an interrupt inside a step', 'pausing', 'step_conflict', 'approve=', 0]
        : ["the framework's own timeout", 'timed', 'step_conflict', 'durable(timeout=', 0],
    ])('%s fails the task', async (_, call, code, text, marks) => {
      const task = await start(agent, [[call]]);
      expect(await task.end()).toMatchObject({
        attempt: 1,
        error: { code, message: expect.stringContaining(text) },
      });
      expect(task.marks()).toHaveLength(marks);
    });

    test('a handler that is not async runs plain tools, and is told what to write for a durable one', async () => {
      expect(await (await start(`blocking-${agent}`, [['look_up']])).end()).toMatchObject({
        output: 'Found',
      });
      const task = await start(`blocking-${agent}`, [['refund 500']]);
      expect(await task.end()).toMatchObject({
        attempt: 1,
        error: { code: 'step_conflict', message: expect.stringContaining('Make the handler `async`') },
      });
      expect([task.marks(), server.calls]).toEqual([[], 1]);
    });

    test('a dynamic agent reaches the gateway from its sandbox, and parks', async () => {
      const task = await start(`boxed-${agent}`, [['refund 5'], ['refund 500']], { ledger: null });
      await decide((await task.approvals())[0], { approved: true });
      expect((await task.end()).output).toBe('Refunded 5 | Refunded 500');
      const refunds = (await logsOf(api, task)).filter(({ message }) => message.startsWith('refund'));
      expect([refunds.length, server.calls]).toEqual([2, 3]);
    });

    test('G6: a budget stops it', async () => {
      server.reset((request) => ({
        toolCalls: [{ name: 'note', arguments: { usd: turnOf(request) } }],
        usage: { input: 1500, output: 100 },
      }));
      const { error } = await api.finish({ agent, budget: { tokens: 9000, onExhausted: 'fail' } });
      const billed = 1600 * server.calls;
      expect([error.code, billed > 0 && billed <= 9000]).toEqual(['budget_exhausted', true]);
    });

    test("G6: two tenants' attempts at once in one host each pay for their own calls", async () => {
      const tenants = [1, 2, 1, 2].map((number) => `${agent}-${number}`);
      const rounds = [latch(), latch()];
      server.reset(async (request) => {
        // No call is answered until all of its round are open.
        if (server.requests.length % tenants.length === 0) rounds[turnOf(request) - 1].open();
        await rounds[turnOf(request) - 1];
        const reply = turnOf(request) === 1 ? script([['note 1']])(request) : { text: askerOf(request) };
        return { ...reply, usage: { input: 10, output: Number(askerOf(request).at(-1)) } };
      });
      const outputs = await Promise.all(
        tenants.map(async (tenant, at) => {
          const { id } = await api.client.submit({
            agent,
            tenant,
            input: { prompt: tenant, stream: at < 2 },
          });
          return (await api.client.wait(id, { tenant })).output;
        }),
      );
      expect(outputs).toEqual(tenants);
      expect([await spentBy(api, tenants[0]), await spentBy(api, tenants[1])]).toMatchObject([
        { calls: 4, outputTokens: 4 },
        { calls: 4, outputTokens: 8 },
      ]);
    });
  });

  test.each(['pydantic-ai', 'openai-agents'])(
    "`ctx.approve` answers %s's own approvals, and nothing runs or is paid for twice",
    async (framework) => {
      const task = await start(`asking-${framework}`, [['note 1'], ['note 2'], ['note 3']]);
      for (const [at, approved] of [true, false, true].entries()) {
        await until(() => server.calls === at + 1);
        const [approval] = await task.approvals();
        expect(approval.summary).toBe(`note {"usd":${at + 1}}`);
        await decide(approval, { approved });
      }
      expect((await task.end()).output).toMatch(/^Noted 1 \| .*(denied|not approved).* \| Noted 3$/);
      expect([task.marks(), server.calls]).toEqual([['note 1', 'note 3'], 4]);
    },
  );

  describe('in LangGraph', () => {
    test('a node that runs again, for a retry and after an interrupt, repeats no call', async () => {
      const task = await start('resuming-langgraph', [
        ['refund 5', 'flaky'],
        ['refund 5', 'confirm'],
      ]);
      await decide((await task.approvals())[0], { approved: true, comment: 'Sure' });
      expect((await task.end()).output).toBe('Refunded 5 | Now | Refunded 5 | Sure');
      expect([task.marks().sort(), server.calls]).toEqual([['flaky', 'flaky', 'refund 5', 'refund 5'], 3]);
    });

    test('G11: a checkpointer that outlives the attempt fails the replay, and nothing runs twice', async () => {
      const task = await start('remembering-langgraph', [['refund 5'], ['refund 500']]);
      await decide((await task.approvals())[0], { approved: true });
      expect((await task.end()).error.message).toContain('A tool call and its result must come together');
      expect(task.marks().filter((mark) => mark.startsWith('refund'))).toEqual(['refund 5']);
    });

    test("a tool's Command is recorded, and tells of an edit", async () => {
      const task = await start('langgraph', [['command 5'], ['refund 500']]);
      await decide((await task.approvals())[0], { approved: true, data: { usd: 6 } });
      await until(() => server.calls === 2);
      await decide((await task.approvals())[0], { approved: true });
      expect((await task.end()).output).toBe(
        'A person changed the arguments to {"usd":6}. The result:\nCommanded 6 | Refunded 500',
      );
      expect(server.calls).toBe(3);
    });
  });

  test('G14: each, whose worker is killed in the third turn, repeats no finished call and no refund', async () => {
    const killed = latch();
    let isKilled = false;
    server.reset(async (request) => {
      if (turnOf(request) === 3 && !isKilled) await killed;
      return script([['look_up', 'note 1'], ['refund 5']])(request);
    });
    const jobs = FRAMEWORKS.flatMap((agent) =>
      [false, true].map((stream) => ({
        agent,
        input: { prompt: `${agent} ${stream}`, stream, ledger: stack.gate().path },
      })),
    );
    const tasks = await api.client.submitBatch(jobs);
    await until(() => server.requests.filter((request) => turnOf(request) === 3).length === jobs.length);
    await worker.stop('SIGKILL');
    await Promise.all(server.requests.map(({ closed }) => closed));
    isKilled = true;
    killed.open();
    worker = await stack.worker(api, FOLDER);

    for (const [at, { input }] of jobs.entries()) {
      const { output } = await api.client.wait(tasks[at].id);
      const turns = server.requests.filter((request) => askerOf(request) === input.prompt).map(turnOf);
      expect([input.prompt, output, turns, linesOf(input.ledger)]).toEqual([
        input.prompt,
        'Found | Noted 1 | Refunded 5',
        [1, 2, 3, 3],
        ['note 1', 'refund 5'],
      ]);
    }
  }, 300_000);
});
