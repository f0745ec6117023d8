import { once } from 'node:events';
import { createServer } from 'node:http';
import { until } from '../../support/process.mjs';
import { THRICE, withTools } from './support.js';

export function replay(flows) {
  const { submit, finish, undoOf } = withTools(flows);
  const outcomesOf = async (task) => (await flows.api.attemptsOf(task)).map(({ outcome }) => outcome);

  test('G11: a step that won a race wins again, though the code before it now takes much longer', async () => {
    const task = await finish(
      `
      const slowly = async () => { if (ctx.task.attempt > 1) await sleep(2500); return act('pay') };
      const winner = await Promise.race([slowly(), ctx.waitFor('limit').then(() => 'too late')]);
      mark(winner);
      await ctx.step('end the loser', () => fetch(input.url + '/v1/tasks/' + ctx.task.id + '/signals/limit',
        { method: 'POST', headers: { authorization: 'Bearer ' + ctx.token } }).then(({ status }) => status));
      await ctx.sleep('nap', 1);
      return winner`,
      { input: { url: flows.api.url } },
    );
    expect((await flows.client.step(task.id, 'limit')).state).toBe('succeeded');
    expect(task).toMatchObject({ output: 'pay done', attempt: 2 });
    expect(task.marks()).toEqual(['pay', 'pay done', 'pay done']);
  });

  test('G11: plain code that won a race against a wait wins again, though the wait has ended since', async () => {
    const task = await submit(`
      const winner = await Promise.race([sleep(300).then(() => 'plain'), ctx.waitFor('loser').then(() => 'signal')]);
      await ctx.waitFor('go');
      return winner`);
    await until(async () => (await outcomesOf(task))[0] === 'parked');
    for (const name of ['loser', 'go']) await flows.client.signal(task.id, name);
    expect((await task.end()).output).toBe('plain');
  });

  test.each([
    ['a timer', `sleep(1500)`],
    [
      'a process',
      `new Promise((done) => process.getBuiltinModule('child_process').execFile('sleep', ['1.5'], done))`,
    ],
    ['fetch', `fetch(input.url).then((response) => response.text())`],
    [
      'node:http',
      `new Promise((done) => process.getBuiltinModule('http').get(input.url, (got) => got.resume().on('end', done)))`,
    ],
  ])("a handler that awaits %s from before a race does not park on the race's loser", async (_, work) => {
    const server = createServer((_request, response) => setTimeout(() => response.end('late'), 1500));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const task = await finish(
      `const work = ${work};
       await Promise.race([act('quick'), ctx.sleep('limit', '1h')]);
       await work`,
      { input: { url: `http://127.0.0.1:${server.address().port}` } },
    );
    server.close().closeAllConnections();
    expect(task).toMatchObject({ state: 'succeeded', attempt: 1 });
  });

  test('work that has ended, and an interval, do not keep a task from parking', async () => {
    const task = await submit(
      `await (await fetch(input.url)).text();
       await process.getBuiltinModule('fs/promises').readdir('.');
       await new Promise((done) => process.getBuiltinModule('http').get(input.url, (got) => got.resume().on('end', done)));
       await new Promise((done) => process.getBuiltinModule('child_process').execFile('true', done));
       const timer = setInterval(() => exists(input.gate) && clearInterval(timer), 50);
       await ctx.waitFor('go')`,
      { input: { url: `${flows.api.url}/healthz` } },
    );
    await flows.api.reasonIs(task, 'signal');
    task.open();
    await flows.client.signal(task.id, 'go');
    expect((await task.end()).state).toBe('succeeded');
  });

  test('a step that nothing awaits is finished before the task is', async () => {
    const task = await finish(`void ctx.step('receipt', async () => { await sleep(100); mark('sent') })`, {
      agent: 'flow',
    });
    expect([task.state, task.marks()]).toEqual(['succeeded', ['sent']]);
  });

  test('a step that nothing awaits fails its task if it throws', async () => {
    const task = await finish(`void act('refund', 9); return 'refunded'`, THRICE);
    expect([task.error.message, task.marks()]).toEqual(['refund is down', ['refund', 'refund', 'refund']]);
  });

  test('a forEach of async functions is not cut off halfway', async () => {
    const task = await finish(
      `['a', 'b'].forEach(async (id) => { await act('debit ' + id); await act('credit ' + id) })`,
    );
    expect([task.state, task.marks()]).toEqual(['succeeded', ['debit a', 'debit b', 'credit a', 'credit b']]);
  });

  test.each([
    ['two steps', `await slow('charge'); await act('mail')`],
    [
      'a file between its steps',
      `await slow('charge'); await process.getBuiltinModule('fs/promises').readdir('.'); await act('mail')`,
    ],
    [
      'a child',
      `await ctx.call('bill', kid(\`await ctx.sleep('rest', 100); await act('charge')\`)); await act('mail')`,
    ],
  ])('nor is a branch with %s, if a quicker step lets the handler return', async (_, branch) => {
    const task = await finish(
      `const slow = (name) => ctx.step(name, async () => { await sleep(200); mark(name) });
       (async () => { ${branch} })(); await ctx.step('report', () => 1); return 'billed'`,
    );
    expect([task.output, task.marks()]).toEqual(['billed', ['charge', 'mail']]);
  });

  test.each([
    ['loses a race', `await Promise.race([watch(), act('quick')])`],
    ['loses to another in Promise.any', `await Promise.any([watch(), act('quick')])`],
    [
      'loses a race that is written by hand',
      `await new Promise((done) => { watch().then(done); ctx.sleep('limit', 1).then(done) })`,
    ],
    ['is left by a Promise.all that failed', `await Promise.all([watch(), act('quick', 1)]).catch(() => {})`],
    [
      'has only its error caught',
      `ctx.call('watch', kid(input.forever)).catch(() => {}); await act('quick')`,
    ],
  ])('a child that %s is cancelled, and not waited for', async (_, code) => {
    const task = await finish(
      `const watch = async () => { await ctx.call('watch', kid(input.forever)) }; ${code}`,
      {
        input: { forever: `await ctx.waitFor('never')` },
      },
    );
    const [child] = await flows.api.childrenOf(task);
    expect([task.state, child.state]).toEqual(['succeeded', 'cancelled']);
  });

  test('a step that a cache has put inside another does not run again outside it, and the task is undone', async () => {
    const task = await submit(
      `let made; const customer = () => (made ??= act('create'));
       await undoable('hold'); await ctx.step('quote', async () => { await customer() });
       await ctx.sleep('rest', 50); await customer()`,
    );
    await undoOf(task);
    expect([(await task.end()).error, task.marks()]).toEqual([
      expect.objectContaining({
        code: 'step_conflict',
        message: expect.stringMatching(/"create" ran inside the step "quote"/),
      }),
      ['hold', 'create', 'undo hold: hold done'],
    ]);
  });

  test('a step with others inside it gives its value back', async () => {
    const task = await finish(
      `const outer = (name, value) => ctx.step(name, async () => (await act('inner'), value));
       const [none, date] = [await outer('none'), await outer('date', new Date(5))];
       await ctx.sleep('rest', 50); return [none === undefined, date.getTime()]`,
    );
    const [, date] = await flows.api.stepsOf(task);
    expect([task.output, date.output]).toEqual([[true, 5], '1970-01-01T00:00:00.005Z']);
  });

  test("a map's results are not given to a list of another length", async () => {
    const task = await submit(
      `const due = ['a', 'b'].filter((id) => id === 'b' || !count(id));
       await ctx.map('bills', due.map((id) => kid(\`await act('\${id}')\`))); await ctx.sleep('rest', 50)`,
    );
    expect((await flows.api.reasonIs(task, 'diverged')).message).toContain(
      'recorded with 2 items, and now has 1',
    );
    await flows.client.cancel(task.id);
  });

  test('a pool goes on after the retry of a step that let the next one start', async () => {
    const task = await finish(
      `let last = Promise.resolve();
       const inTurn = (start) => { const result = last.then(start); last = result.catch(() => {}); return result };
       return Promise.all([inTurn(() => act('a', 1)), inTurn(() => act('b')), inTurn(() => act('c'))])`,
      THRICE,
    );
    expect([task.output, task.marks()]).toEqual([
      ['a done', 'b done', 'c done'],
      ['a', 'b', 'a', 'c'],
    ]);
  });

  test.each([0, 1])(
    'G11: a handler that returns without a step that it began after a failure has diverged, if that threw %d times',
    async (failures) => {
      const task = await submit(
        `try { await act('close', 1) } catch (error) { void act('reverse', ${failures}); throw error }`,
        THRICE,
      );
      expect(await flows.api.reasonIs(task, 'diverged')).toMatchObject({
        step: 'reverse',
        message: expect.stringMatching(/returned without asking.*has since been run again/),
      });
      await flows.client.cancel(task.id);
    },
  );

  test("a fork's kept steps are answered by name, keep a race's winner, and block nothing", async () => {
    const origin = await finish(`
      const winner = await Promise.race([ctx.step('slow', () => sleep(200, 'slow')), ctx.step('quick', () => 'quick')]);
      await act('first'); await act('second'); await ctx.sleep('nap', 250); await act('last')`);
    const { request, marks } = flows.request(`
      const second = await ctx.step('second', () => mark('again'));
      const winner = await Promise.race([ctx.step('slow', () => 0), ctx.step('quick', () => 0)]);
      await ctx.sleep('new nap', 1);
      return [second, winner, await ctx.step('new', () => 'new')]`);
    const fork = await flows.client.fork(origin.id, { fromStep: 'last', input: request.input });
    expect([(await flows.client.wait(fork.id)).output, marks()]).toEqual([
      ['second done', 'quick', 'new'],
      [],
    ]);
  });

  test("a name that is used twice is told to take the item's id", async () => {
    const task = await finish(`for (const item of [1, 2]) await act('pay')`);
    expect(task.error.message).toMatch(/put the item's id into the name/);
  });
}
