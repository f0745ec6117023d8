import { call, inTurn } from './replies.js';

const FAIL = `throw Object.assign(new Error('No'), { retryable: false })`;

export function toolSteps(flows, modelServer) {
  const callTools = (...turns) =>
    modelServer().reset(inTurn(...turns.map((each) => ({ toolCalls: [each] }))));
  const converse = (tool) =>
    `const { text } = await ctx.llm('a', { prompt: 'Go', tools: { pay: { description: 'Pays', ${tool} } } });`;
  const undoOf = async (task) => flows.client.wait((await task.end()).undo.taskId);

  test.each([
    ['flow', '0'],
    ['boxed-flow', `'1s'`],
  ])('in %s, a call that fails once is retried before the model hears of it', async (agent, backoff) => {
    callTools(call('pay'));
    // A long backoff parks the task, so the second try is in the second attempt.
    const run = `run(_input, { idempotencyKey }) {
      if (++tries + ctx.task.attempt === 2) throw new Error(idempotencyKey);
      return idempotencyKey }`;
    const code = `let tries = 0; ${converse(`retry: { backoff: ${backoff} }, ${run}`)} return text`;
    const task = await flows.finish(code, { agent });
    const firstTry = await flows.client.step(task.id, 'a/1.1 pay (try 1)');
    expect([task.output, modelServer().calls]).toEqual([firstTry.error.message, 2]);
  });

  test("the model hears of the last try's error, and the task's retry does not call the tool again", async () => {
    callTools(call('pay'));
    const tool = `retry: { attempts: 2, backoff: 0 }, run() { mark('try'); throw new Error('Declined') }`;
    const code = `${converse(tool)} if (ctx.task.attempt === 1) throw new Error('Later'); return text`;
    const task = await flows.finish(code, { retry: { attempts: 2, backoff: 0 } });
    expect([task.output, task.attempt, task.marks()]).toEqual(['Declined', 2, ['try', 'try']]);
  });

  test('a timeout aborts the signal, and goes to the model', async () => {
    callTools(call('pay'));
    const run = `run: (_input, { signal }) => sleep(60_000, null, { signal }).catch(() => mark('aborted'))`;
    const task = await flows.finish(`${converse(`timeout: 50, ${run}`)} return text`);
    expect([task.output, task.marks()]).toEqual([expect.stringContaining('past its timeout'), ['aborted']]);
  });

  const undoable = `
    run({ usd }, { idempotencyKey }) {
      if (usd < 0) throw new Error('Declined');
      return { paid: usd, idempotencyKey };
    },
    undo: (value, { input, stepKey }) => mark([input.usd, value?.paid, value?.idempotencyKey === stepKey])`;

  test("when the task fails, each call's undo gets its value and input, last first", async () => {
    callTools(call('pay', { usd: 1 }), call('pay', { usd: -1 }), call('pay', { usd: 3 }));
    const task = await flows.submit(converse(undoable) + FAIL);
    expect((await undoOf(task)).state).toBe('succeeded');
    expect([task.marks(), modelServer().calls]).toEqual([['3,3,true', '-1,,false', '1,1,true'], 4]);
  });

  test("after a cancel, the undo gets an approver's edit, and a call that waited is not undone", async () => {
    callTools(call('pay', { usd: 1 }), call('pay', { usd: 2 }));
    const task = await flows.submit(converse(`approve: true, ${undoable}`));
    const { approvalId } = await flows.api.reasonIs(task, 'approval');
    await flows.client.decide(approvalId, { approved: true, data: { usd: 7 } });
    await flows.api.reasonIs(task, 'approval');
    await flows.client.cancel(task.id);
    expect([(await undoOf(task)).state, task.marks()]).toEqual(['succeeded', ['7,7,true']]);
  });

  test('a value that is too large to keep for the undo fails the task, so the model cannot repeat the call', async () => {
    callTools(call('pay'));
    const task = await flows.submit(converse(`run: () => 'x'.repeat(20e6), undo: () => mark('undone')`));
    await undoOf(task);
    expect([(await task.end()).error.code, task.marks(), modelServer().calls]).toEqual([
      'too_large',
      ['undone'],
      1,
    ]);
  });

  test("an agent tool's child is undone", async () => {
    const ledger = flows.request('');
    const code = `await ctx.step('pay', () => 9, { undo: mark })`;
    callTools(call('flow', { ...ledger.request.input, code }));
    const task = await flows.submit(
      `await ctx.llm('a', { prompt: 'Go', tools: [{ agent: 'flow' }] }); ${FAIL}`,
    );
    expect([(await undoOf(task)).state, ledger.marks()]).toEqual(['succeeded', ['9']]);
  });

  test.each([
    [`agent: 'flow', retry: { attempts: 2 }`, 'cannot have `retry`'],
    [`agent: 'flow', undo() {}`, 'cannot have `undo`'],
    [`mcp: ['no-such-program'], timeout: '1s'`, 'cannot have `timeout`'],
    [`run() {}, undo: 'refund'`, 'must be a function'],
    [`run() { mark('ran') }, timeout: 'soon'`, 'wrong option. timeout'],
  ])('a tool with { %s } is refused', async (tool, message) => {
    callTools(call('pay'));
    const task = await flows.finish(converse(tool));
    expect([task.error.message, task.marks()]).toEqual([expect.stringContaining(message), []]);
  });
}
