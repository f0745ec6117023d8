import { join } from 'node:path';
import { Stack } from '../support/stack.js';

const AGENT_FILE = `
import { FatalError } from 'godmode/sdk';
import { z } from 'zod';
export default [
  { name: 'echo', run: (input) => input },
  {
    name: 'order',
    input: z.object({ zip: z.string(), count: z.int().min(0) }),
    run(input) {
      if (input.count === 0) throw new FatalError('nothing ordered');
      return input;
    },
  },
];`;

let stack, dev;

const write = (name, text) => join(stack.write({ [name]: text }, stack.folder), name);
const linesOf = (text) => text.trim().split('\n');

async function idsOf(tenant) {
  const ids = [];
  let cursor;
  do {
    const page = await dev.client.list({ tenant, cursor, limit: 1000 });
    ids.push(...page.items.map(({ id }) => id));
    cursor = page.next;
  } while (cursor);
  return ids;
}

beforeAll(async () => {
  stack = await Stack.create();
  dev = await stack.dev(stack.write({ 'agents.ts': AGENT_FILE }));
  await dev.online('order');
});
afterAll(() => stack.stop());

describe('submit', () => {
  test("--wait prints the rows' tasks in order, and fails if one did", async () => {
    const file = write('wait.csv', '\ufeffZIP;Count\r\n01234;2\r\n9;0\r\n');
    const options = ['--agent', 'order', '--wait', '--label', 'a=b', '--priority', '3'];
    const { code, stdout, stderr } = await dev.cli(['submit', file, ...options]);
    expect([code, stderr]).toEqual([1, '1 of 2 did not succeed.\n']);
    expect(linesOf(stdout).map((line) => JSON.parse(line))).toMatchObject([
      { state: 'succeeded', output: { zip: '01234', count: 2 }, labels: { a: 'b' }, priority: 3 },
      { state: 'failed' },
    ]);
  });

  test('every fault is reported with its line, and nothing is submitted', async () => {
    write('bad.csv', 'zip,count\n1,1\n2,-1\n3,"1,234"\n');
    const { code, stderr } = await dev.cli(['submit', 'bad.csv', '--agent', 'order', '--tenant', 'bad']);
    expect(code).toBe(1);
    expect(stderr).toMatch(/bad.csv:3: input.count: must be >= 0\nbad.csv:4: count: "1,234" is ambiguous/);
    expect(await idsOf('bad')).toEqual([]);
  });

  test("a list of tasks is checked against each one's agent", async () => {
    write('list.yaml', '- agent: ecko\n- agent: order\n  input:\n    zip: 1\n    count: 1\n- zip: x\n');
    expect((await dev.cli(['submit', 'list.yaml'])).stderr).toMatch(
      /list.yaml:1: agent: .*\nlist.yaml:4: input.zip: must be string\nlist.yaml:6: .*--agent NAME/,
    );
  });

  test('a graph runs once, and a cycle is shown with its line', async () => {
    const graph = 'tasks:\n  a:\n    agent: echo\n  b:\n    agent: echo\n    after: [a]\n';
    const file = write('graph.yaml', graph);
    const { code, stdout } = await dev.cli(['submit', file, '--wait']);
    expect([code, Object.keys(JSON.parse(stdout).output)]).toEqual([0, ['a', 'b']]);
    expect((await dev.cli(['submit', file])).stdout).toBe(`${JSON.parse(stdout).id}\n`);

    write('graph.yaml', graph.replace('[a]', '[b]'));
    expect((await dev.cli(['submit', file])).stderr).toMatch(/graph.yaml:6: .*cycle: b → b/);
  });

  test('a rerun submits only what was mended or added, unless --again', async () => {
    const submit = (...more) =>
      dev.cli(['submit', 'rows.jsonl', '--agent', 'echo', '--tenant', 'rows', ...more]);
    write('rows.jsonl', '1\n1\n2\n');
    const first = linesOf((await submit()).stdout);
    write('rows.jsonl', '3\n1\n1\n1\n');
    const second = await submit();
    expect(linesOf(second.stdout).slice(1, 3)).toEqual(first.slice(0, 2));
    expect(second.stderr).toMatch(/^2 of 4 had been submitted before/);
    expect(await idsOf('rows')).toHaveLength(5);
    expect((await submit('--again')).stderr).toBe('');
    expect(await idsOf('rows')).toHaveLength(9);
  });

  test('a run that was killed is finished by the next, with no row twice', async () => {
    await dev.client.pause('echo');
    const rows = Array.from({ length: 3500 }, (_, index) => index % 2000);
    const args = ['submit', write('many.jsonl', rows.join('\n')), '--agent', 'echo', '--tenant', 'many'];
    const killed = stack.godmode(args, { env: { GODMODE_KEY: dev.key } });
    killed.child.stdout.once('data', () => killed.signal('SIGKILL'));
    await killed.exited;
    expect((await idsOf('many')).length).toBeLessThan(rows.length);

    const { code, stdout } = await dev.cli(args);
    expect([code, stdout.startsWith(killed.stdout), linesOf(stdout).length]).toEqual([0, true, rows.length]);
    expect((await idsOf('many')).sort()).toEqual(linesOf(stdout).sort());
  });
});

describe('apply', () => {
  const DAILY = '  daily:\n    cron: 0 9 * * *\n    timezone: Europe/Berlin\n    task: { agent: echo }\n';
  const HOURLY = '  hourly:\n    every: 1h\n    task: { agent: echo }\n';
  const apply = (text, ...more) => dev.cli(['apply', write('times.yaml', `schedules:\n${text}`), ...more]);
  const namesOf = async (tenant) => (await dev.client.schedules({ tenant })).items.map(({ name }) => name);

  test("it can be repeated, and prunes only when told, and only the tenant's", async () => {
    await dev.client.putSchedule('other', { every: '1d', task: { agent: 'echo' } });
    const first = await apply(DAILY + HOURLY, '--tenant', 'a');
    expect(first.stdout).toMatch(/^daily: next tick at \S+:00:00.000Z\nhourly: next tick at \S+\n$/);
    expect((await apply(HOURLY, '--tenant', 'a')).stdout).toBe(`${linesOf(first.stdout)[1]}\n`);
    expect(await namesOf('a')).toEqual(['daily', 'hourly']);
    expect((await apply(HOURLY, '--tenant', 'a', '--prune')).stdout).toMatch(/\ndaily: deleted\n$/);
    expect([await namesOf('a'), await namesOf('default')]).toEqual([['hourly'], ['other']]);
  });

  test('one wrong schedule keeps all from being put', async () => {
    const wrong = DAILY.replace('0 9', '0 25').replace('echo', 'order');
    const { code, stderr } = await apply(HOURLY + wrong, '--tenant', 'b');
    expect(code).toBe(1);
    expect(stderr).toMatch(
      /times.yaml:6: daily: cron: .*\n.*times.yaml:8: daily: task.input.zip: is required/,
    );
    expect(await namesOf('b')).toEqual([]);
  });
});
