import { AGENTS, Stack } from '../support/stack.js';

let stack, dev;

beforeAll(async () => {
  stack = await Stack.create();
  dev = await stack.dev(AGENTS);
});
afterAll(() => stack.stop());

test('run shows the events on stderr, and prints only the output on stdout', async () => {
  const { code, stdout, stderr } = await dev.cli(['run', 'puppet', '{"lines": 1, "emit": "\\u001b[2J"}']);
  expect([code, JSON.parse(stdout).attempt]).toEqual([0, 1]);
  expect(stderr).toMatch(/\\x1b\[2J 1\n +log +line 0\n✔ puppet succeeded/);
});

test('run follows a chain, and prints the output of its last link', async () => {
  const code = `ctx.log('left ' + input.left); return input.left > 0 ? ctx.continueWith({ ...input, left: input.left - 1 }) : 'done'`;
  const { stdout, stderr } = await dev.cli(['run', 'flow', JSON.stringify({ code, left: 2 })]);
  expect(stdout).toBe('"done"\n');
  expect(stderr).toMatch(/left 2\n✔ flow continued.*left 1\n✔ flow continued.*left 0\n✔ flow succeeded/s);
});

test("retry --parent reopens a task's failed children", async () => {
  const code = `await ctx.map('all', [child('return 1'), child('throw new Error("no")')])`;
  const { id } = await dev.client.wait((await dev.client.submit({ agent: 'flow', input: { code } })).id);
  expect((await dev.cli(['retry', '--parent', id])).stdout).toBe('Tasks reopened: 1.\n');
});

test('run reads its input from stdin', async () => {
  expect((await dev.cli(['run', 'echo', '-'], { input: '["é"]' })).stdout).toBe('[\n  "é"\n]\n');
});

test.each([
  [['puppet', '{"fatal": "no disk"}'], /✘ puppet failed.*\nagent_error: no disk/],
  [['pupet'], /^error: .*Did you mean "puppet"/],
  [['echo', '{name: 1}'], /^error: The input is not valid JSON/],
  [['echo', '--timeout', 'soon'], /^error: timeout: must be milliseconds/],
  [['echo', '--label', 'x'], /^error: A label is NAME=VALUE/],
])('run %j exits with 1 and says why', async (args, message) => {
  expect(await dev.cli(['run', ...args])).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test('a task can be paused, inspected, cancelled, retried and followed', async () => {
  const said = async (...args) => (await dev.cli(args)).stdout;
  expect(await said('agents', 'pause', 'single')).toBe('The agent single is paused.\n');
  const id = (await said('run', 'single', '{"lines": 1}', '--label', 'team=a', '--detach')).trim();

  expect(await said('agents')).toMatch(/^single +persistent +1 +paused +0\/1 +1 +none$/m);
  expect((await said('tasks', '--label', 'team=a')).split('\n')).toEqual([
    expect.stringMatching(/^ID +AGENT +STATE/),
    expect.stringMatching(`^${id} +single +queued .*The agent is paused`),
    '',
  ]);
  expect(await said('show', id)).toMatch(/^reason +paused: /m);
  expect(await said('cancel', id)).toBe(`Task ${id} is cancelled.\n`);
  expect(await said('retry', id)).toMatch(/reopened/);

  const following = said('logs', id, '--follow', '--json');
  await said('agents', 'resume', 'single');
  const events = (await following)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).type);
  expect(events).toEqual(['queued', 'cancelled', 'queued', 'started', 'log', 'succeeded']);
  expect(await said('logs', id)).toMatch(/Z log +line 0\n\S+ succeeded\n$/);
  expect(JSON.parse(await said('show', id, '--json'))).toMatchObject({
    id,
    attempts: [{ outcome: 'succeeded' }],
  });
  expect(JSON.parse(await said('tasks', '--agent', 'single', '--json'))).toMatchObject({ items: [{ id }] });
  expect(await said('workers')).toMatch(/online +0\/\d+ .*puppet/);
});

test('run says why its task waits', async () => {
  await dev.client.pause('typed');
  const running = stack.godmode(['run', 'typed', '{"rows": [{"name": "a"}]}'], {
    env: { GODMODE_KEY: dev.key },
  });
  await running.printed('waiting +The agent is paused');
  await dev.client.resume('typed');
  expect(await running.exited).toBe(0);
});

test('run and show draw the tree, and approvals, signal and fork drive it', async () => {
  const said = async (...args) => (await dev.cli(args)).stdout;
  const code = `
    await ctx.map('parts', Array(10).fill({ agent: 'echo' }));
    const { data } = await ctx.call('ask', child('return ctx.approve("pay", { summary: "Pay it?", data: 9 })'));
    return [data, (await ctx.waitFor('go')).value]`;
  const running = stack.godmode(['run', 'flow', JSON.stringify({ code })], { env: { GODMODE_KEY: dev.key } });
  const [, id, approval] = await running.printed(/^flow (\S+)[^]*approvals approve ([\w-]+)/);
  expect(await said('approvals')).toMatch(new RegExp(`${approval} +flow +pay .* Pay it\\? +9`));
  expect(await said('show', id)).toMatch(
    /├ ◐ ask: flow {2}waiting .* approval "pay".*\n└ 3 more: 3 succeeded[^]*parts +map +succeeded/,
  );
  await said('signal', id, 'go', '"now"');
  expect(await dev.cli(['approvals', 'approve', approval, '--data', '"2,500"'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('data: must be number'),
  });
  await said('approvals', 'approve', approval, '--data', '5');
  expect([await running.exited, JSON.parse(running.stdout)]).toEqual([0, [5, 'now']]);
  expect(running.stderr).toMatch(/✔ flow succeeded.*\n├ ✔ parts: echo {2}succeeded/);

  const fork = (await said('fork', id, 'go', '--detach')).trim();
  await dev.reasonIs({ id: fork }, 'signal');
  const recent = ['--agent', 'flow', '--created-after', (await dev.client.get(id)).finishedAt];
  expect((await said('tasks', ...recent)).match(/^[\da-f-]{36}/gm)).toEqual([fork]);
  expect(await said('cancel', ...recent, '--dry-run')).toBe('Tasks that would be cancelled: 1.\n');
  expect(await said('cancel', '--agent', 'flow')).toBe('Tasks cancelled: 1.\n');
});

test('schedules lists and deletes', async () => {
  await dev.client.putSchedule('nightly', { cron: '0 3 1 1 *', task: { agent: 'echo' } }, { tenant: 'acme' });
  const said = async (...args) => (await dev.cli(['schedules', ...args, '--tenant', 'acme'])).stdout;
  expect(await said()).toMatch(/nightly +0 3 1 1 \* \(UTC\) +echo +\d+-01-01T03:00/);
  await said('delete', 'nightly');
  expect((await dev.client.schedules({ tenant: 'acme' })).items).toEqual([]);
});

test('doctor passes, and dev stops cleanly without ever having printed its key', async () => {
  expect(await dev.cli(['doctor', AGENTS])).toMatchObject({
    code: 0,
    stdout: expect.not.stringMatching(/FAIL/),
  });
  expect(await dev.process.stop('SIGINT')).toBe(0);
  expect(dev.process.stdout + dev.process.stderr).not.toContain(dev.key);
});
