import { existsSync, readFileSync } from 'node:fs';
import { until } from '../support/process.mjs';
import { Stack } from '../support/stack.js';

let stack, api, client;

/** A worker with one agent, whose handler is `code`. `act` is a step that leaves a mark in the task's ledger. */
async function deploy(name, code, version = 1, env = {}) {
  const source = `
    import { appendFileSync, existsSync } from 'node:fs';
    import { setTimeout as sleep } from 'node:timers/promises';
    export default { name: '${name}', version: ${version}, async run(input, ctx) {
      const mark = (line) => appendFileSync(input.ledger, line + '\\n');
      const act = (name, options) => ctx.step(name, () => mark(name), options);
      ${code}
    } };`;
  return stack.worker(api, stack.write({ 'agent.mjs': source }), env);
}

async function submit(agent, { input, ...rest } = {}) {
  const ledger = stack.gate().path;
  const task = await client.submit({ agent, input: { ledger, ...input }, ...rest });
  const marks = () => (existsSync(ledger) ? readFileSync(ledger, 'utf8').trim().split('\n') : []);
  return { ...task, marks, end: () => client.wait(task.id) };
}

async function parked(agent, rest) {
  const task = await submit(agent, rest);
  await api.reasonIs(task, 'signal');
  return task;
}

const resume = (task, body) => api.http('POST', `/v1/tasks/${task.id}/resume`, { body });

beforeAll(async () => {
  stack = await Stack.create([], { GODMODE_LEASE: '3s' });
  api = await stack.supervisor();
  client = api.client;
});
afterAll(() => stack.stop());

// It takes as long as a host waits for a step that ignores its signal, so the other tests run meanwhile.
let runaway;
beforeAll(async () => {
  await deploy(
    'runaway',
    `if (input.gate) { mark('start'); while (!existsSync(input.gate)) await sleep(50); return process.pid }
     await ctx.step('pay', () => { mark(process.pid); if (ctx.task.attempt === 1) return new Promise(() => {}) })`,
  );
  const gate = stack.gate();
  const bystander = await submit('runaway', { input: { gate: gate.path } });
  runaway = { gate, bystander, task: await submit('runaway', { timeout: '3s' }) };
});

describe('a change to the steps of one version', () => {
  const BEFORE = `await act('pay'); await ctx.waitFor('go'); await act('ship')`;
  let renamed, skipped, other;

  test('G11: a renamed step stops the task as diverged, and nothing new has run', async () => {
    const old = await deploy('shop', BEFORE);
    [renamed, skipped] = [await parked('shop'), await parked('shop')];
    await old.stop();
    other = await deploy('shop', BEFORE.replace('pay', 'charge'));
    for (const task of [renamed, skipped]) {
      await client.signal(task.id, 'go');
      expect(await api.reasonIs(task, 'diverged')).toMatchObject({
        step: 'pay',
        message: expect.stringMatching(/asked for "charge" without asking for the recorded step "pay"/),
      });
      expect([(await client.get(task.id)).state, task.marks()]).toEqual(['waiting', ['pay']]);
    }
  });

  test('`resume` goes on without a step', async () => {
    expect((await resume(skipped, { skip: ['paid'] })).body.detail).toMatch(/no recorded step "paid"/);
    expect((await resume(skipped, { skip: ['pay'] })).status).toBe(200);
    expect([(await skipped.end()).state, skipped.marks()]).toEqual(['succeeded', ['pay', 'charge', 'ship']]);
    expect((await resume(skipped)).status).toBe(409);
  });

  test('it goes on by itself once the old code is back', async () => {
    expect((await api.attemptsOf(renamed)).map(({ outcome }) => outcome)).toEqual(['parked', 'diverged']);
    await other.stop();
    other = await deploy('shop', BEFORE);
    expect([(await renamed.end()).state, renamed.marks()]).toEqual(['succeeded', ['pay', 'ship']]);
    await other.stop();
  });
});

test('a skipped step makes room for one new step, and no more', async () => {
  const old = await deploy('twice', `await act('pay'); await act('tip'); await ctx.waitFor('go')`);
  const task = await parked('twice');
  await old.stop();
  const changed = await deploy('twice', `await act('charge'); await act('reward'); await ctx.waitFor('go')`);
  for (const body of [{ skip: ['pay'] }, {}]) {
    await resume(task, body);
    expect([(await api.reasonIs(task, 'diverged')).step, task.marks()]).toEqual([
      'tip',
      ['pay', 'tip', 'charge'],
    ]);
  }
  await resume(task, { skip: ['tip'] });
  await client.signal(task.id, 'go');
  expect([(await task.end()).state, task.marks()]).toEqual(['succeeded', ['pay', 'tip', 'charge', 'reward']]);
  await changed.stop();
});

test('the steps after a skipped one keep their order, so a race keeps its winner', async () => {
  const race = (ms) => `
    const winner = await Promise.race([sleep(${ms}).then(() => ctx.step('quote', () => 'quote')), ctx.waitFor('late').then(() => 'late')]);
    await ctx.waitFor('go'); return winner`;
  const old = await deploy('racing', `await act('email'); ${race(0)}`);
  const task = await parked('racing');
  await old.stop();
  for (const name of ['late', 'go']) await client.signal(task.id, name);
  await resume(task, { skip: ['email'] });
  const changed = await deploy('racing', race(300));
  expect((await task.end()).output).toBe('quote');
  await changed.stop();
});

test('a retry does not overlap with a step that ignores the drain of its worker', async () => {
  const code = `await ctx.step('pay', async () => { for (let n = 0; ctx.task.attempt === 1 || n === 0; n++) { mark(ctx.task.attempt); await sleep(20) } })`;
  const old = await deploy('drained', code, 1, { GODMODE_DRAIN: '1s' });
  const task = await submit('drained');
  await until(() => task.marks().length > 0);
  const next = await deploy('drained', code);
  await old.stop();
  expect([(await task.end()).state, task.marks().join('')]).toEqual([
    'succeeded',
    expect.stringMatching(/^1+2$/),
  ]);
  await next.stop();
});

test('an open call whose child has steps to undo cannot be skipped', async () => {
  const worker = await deploy(
    'held',
    `
    if (!input.isChild) return ctx.call('book', { agent: 'held', input: { ...input, isChild: true } });
    await act('hold', { undo() {} }); await ctx.waitFor('go')`,
  );
  const task = await submit('held');
  await api.reasonIs(task, 'children');
  await api.reasonIs((await api.childrenOf(task))[0], 'signal');
  expect((await resume(task, { skip: ['book'] })).body.detail).toMatch(/"book" have steps to undo/);
  await worker.stop();
});

test('G11: changed code diverges where it returns, throws or asks for another kind of step too early', async () => {
  const old = await deploy(
    'early',
    `await act('pay'); await ctx.call('book', { agent: 'nobody' }).catch(() => {}); await ctx.waitFor('go')`,
  );
  const tasks = [];
  for (const way of ['returns', 'throws', 'sleeps'])
    tasks.push(await parked('early', { input: { way }, retry: { attempts: 1 } }));
  await old.stop();
  const changed = await deploy(
    'early',
    `if (input.way === 'throws') throw new Error('a bug');
     if (input.way === 'sleeps') await ctx.sleep('pay', 1)`,
  );
  for (const task of tasks) await client.signal(task.id, 'go');
  const reasons = await Promise.all(tasks.map((task) => api.reasonIs(task, 'diverged')));
  expect(reasons.map(({ message }) => message)).toEqual([
    expect.stringMatching(/returned without asking for the recorded step "pay"/),
    expect.stringMatching(/threw without asking for the recorded step "pay"/),
    expect.stringMatching(/"pay" was recorded as step, and is now sleep/),
  ]);
  await changed.stop();
});

test('`patch` lets one version serve tasks from before and after a change, and can be taken out later', async () => {
  const flow = (pay) => `await ctx.waitFor('first'); ${pay}; await ctx.waitFor('second')`;
  const old = await deploy('patched', flow(`await act('pay')`));
  const [beyond, before] = [await parked('patched'), await parked('patched')];
  await client.signal(beyond.id, 'first');
  await until(async () => (await client.get(beyond.id)).reason.signal === 'second');
  await old.stop();

  const both = await deploy(
    'patched',
    flow(`await act((await ctx.patch('card')) && (await ctx.patch('card')) ? 'charge' : 'pay')`),
  );
  await client.signal(beyond.id, 'second');
  await client.signal(before.id, 'first');
  expect([(await beyond.end()).state, beyond.marks()]).toEqual(['succeeded', ['pay']]);
  await until(async () => (await client.get(before.id)).reason.signal === 'second');
  await both.stop();

  const clean = await deploy('patched', flow(`await act('charge')`));
  await client.signal(before.id, 'second');
  expect([(await before.end()).state, before.marks()]).toEqual(['succeeded', ['charge']]);
  await clean.stop();
});

test('`patch` is false in a task whose old code was cut off in the next step', async () => {
  const old = await deploy('cut', `await ctx.step('pay', () => { mark('pay'); return sleep(60000) })`);
  const task = await submit('cut');
  await until(() => task.marks().length > 0);
  await old.stop('SIGKILL');
  const both = await deploy('cut', `await act((await ctx.patch('card')) ? 'charge' : 'pay')`);
  expect([(await task.end()).state, task.marks()]).toEqual(['succeeded', ['pay', 'pay']]);
  await both.stop();
});

describe('a new version', () => {
  const CODE = `
    if (input.fails && ctx.task.attempt === 1) await ctx.step('first', () => { throw new Error('down') });
    if (input.fails) return;
    await act('hold', { undo: () => mark('release') });
    await ctx.waitFor('go')`;
  let unbound, bound, cancelled, next, many;

  beforeAll(async () => {
    const old = await deploy('rolling', CODE);
    bound = await parked('rolling');
    cancelled = await parked('rolling', { thread: 'ann' });
    many = [
      await parked('rolling', { labels: { wave: '2' } }),
      await parked('rolling', { labels: { wave: '2' } }),
    ];
    unbound = await submit('rolling', { input: { fails: true }, retry: { backoff: '2s' } });
    await api.reasonIs(unbound, 'backoff');
    await client.pause('rolling');
    await old.stop();
    await deploy('rolling', CODE, 2);
    await client.resume('rolling');
  });

  test('takes a task that has recorded nothing', async () => {
    expect(await unbound.end()).toMatchObject({ state: 'succeeded', version: 2 });
  });

  test('takes a task with steps only once it is resumed, and repeats none of them', async () => {
    await client.signal(bound.id, 'go');
    expect((await api.reasonIs(bound, 'version')).message).toContain('godmode resume');
    expect((await client.get(bound.id)).version).toBe(1);
    expect((await resume(bound, { version: 3 })).body.detail).toMatch(/No worker runs version 3/);
    await resume(bound);
    expect([await bound.end(), bound.marks()]).toMatchObject([{ state: 'succeeded', version: 2 }, ['hold']]);
  });

  test('takes many by a filter, parked ones too', async () => {
    const body = { filter: { label: 'wave=2' }, version: 2 };
    expect((await api.http('POST', '/v1/tasks/resume', { body })).body).toMatchObject({ count: 2 });
    for (const task of many) {
      expect(await client.get(task.id)).toMatchObject({ state: 'waiting', version: 2, attempt: 1 });
      await client.signal(task.id, 'go');
      expect((await task.end()).state).toBe('succeeded');
    }
  });

  test('leaves an undo of the old one stranded, which frees its thread and can be resumed', async () => {
    next = await submit('rolling', { thread: 'ann' });
    const undo = { id: (await client.cancel(cancelled.id)).undo.taskId };
    await api.reasonIs(undo, 'version');
    await api.reasonIs(next, 'signal');
    await resume(undo);
    expect([(await client.wait(undo.id)).state, cancelled.marks()]).toEqual([
      'succeeded',
      ['hold', 'release'],
    ]);
  });
});

test('an undo whose step the code has lost diverges, and `resume` can go on without it', async () => {
  const undoable = (name) => `await act('${name}', { undo: () => mark('undo ${name}') });`;
  const old = await deploy('lossy', `${undoable('hold')} ${undoable('pay')} await ctx.waitFor('go')`);
  const task = await parked('lossy');
  await old.stop();
  const changed = await deploy('lossy', `${undoable('hold')} await act('pay'); await ctx.waitFor('go')`);
  const undo = { id: (await client.cancel(task.id)).undo.taskId };
  expect((await api.reasonIs(undo, 'diverged')).message).toMatch(/"pay" cannot be undone/);
  await resume(undo, { skip: ['pay'] });
  expect([(await client.wait(undo.id)).state, task.marks()]).toEqual([
    'succeeded',
    ['hold', 'pay', 'undo hold'],
  ]);
  await changed.stop();
});

test('skipping a wait closes it, and cancels its children', async () => {
  const old = await deploy(
    'waits',
    `
    if (input.isChild) return ctx.waitFor('never');
    await Promise.all([ctx.approve('review'), ctx.call('check', { agent: 'waits', input: { isChild: true } })])`,
  );
  const task = await submit('waits');
  await api.reasonIs(task, 'approval');
  await api.reasonIs((await api.childrenOf(task))[0], 'signal');
  await old.stop();
  const changed = await deploy('waits', `await act('ship')`);
  await resume(task, { skip: ['review', 'check'] });
  expect([(await task.end()).state, task.marks()]).toEqual(['succeeded', ['ship']]);
  expect(await api.childrenOf(task)).toMatchObject([{ state: 'cancelled' }]);
  expect((await client.approvals()).items).toEqual([]);
  await changed.stop();
});

test('a step that never ends has its host replaced, and its retry starts once the old one has finished its other work', async () => {
  const { task, bystander, gate } = runaway;
  await until(async () =>
    (await client.workers()).items.some(
      ({ agents }) => agents[0].name === 'runaway' && agents[0].restarts > 0,
    ),
  );
  expect((await client.get(task.id)).reason.code).toBe('stopping');
  gate.open();
  const { output: oldPid, attempt } = await bystander.end();
  expect([(await task.end()).state, attempt]).toEqual(['succeeded', 1]);
  expect(task.marks().map((pid) => Number(pid) === oldPid)).toEqual([true, false]);
});

test('none of that was an error of the supervisor', () => {
  expect(api.process.logs.filter(({ level, duty }) => level === 'error' || duty)).toEqual([]);
});
