import { readFileSync, writeFileSync } from 'node:fs';
import { until } from '../support/process.mjs';
import { Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

const JOBS = 1000;
const PEERS = ['p1', 'p2', 'p3', 'p4', 'p5'];

const AGENTS = `
  import { appendFileSync } from 'node:fs';
  const peer = (name) => ({
    name,
    capabilities: ['count'],
    run: (_input, ctx) => ctx.board.update('add', 'count', (count = 0) => count + 1),
    on: {
      async 'jobs.*'({ data: job }, ctx) {
        if (!(await ctx.claim('take', 'job ' + job))) return;
        await ctx.step('do', () => appendFileSync(process.env.LEDGER, job + ' ' + name + '\\n'));
      },
    },
  });
  const chief = { name: 'chief', lead: (_task, members) => members[0].name };
  export default [...${JSON.stringify(PEERS)}.map(peer), ...(process.env.LEADS ? [chief] : [])];`;

describeWith(['postgres', 'redis'], 'peers on two replicas', () => {
  let stack;
  afterAll(() => stack.stop());

  test('a killed worker loses no job and no increment, and its cluster goes on without its leader', async () => {
    stack = await Stack.create(['postgres', 'redis'], { GODMODE_LEASE: '3s' });
    const ledger = stack.gate().path;
    writeFileSync(ledger, '');
    const lines = () => readFileSync(ledger, 'utf8').split('\n').slice(0, -1);
    const replicas = [await stack.supervisor(), await stack.supervisor()];
    const folder = stack.write({ 'agents.js': AGENTS });
    const [doomed] = await Promise.all(
      replicas.map(async ({ url }, index) => {
        const env = { GODMODE_URL: url, LEDGER: ledger, LEADS: index === 0 ? 'yes' : '' };
        const worker = stack.godmode(['worker', folder, '--no-builtins', '--cluster', 'eu'], { env });
        await worker.printed('The worker is ready');
        return worker;
      }),
    );
    for (const replica of replicas) await Promise.all([replica.online('chief'), replica.online('p5', 2)]);
    const clientOf = (n) => replicas[n % 2].client;
    const count = (n) => clientOf(n).submit({ needs: ['count'], cluster: 'eu' });
    const led = await count(0);
    expect(led.routing).toContain('"chief", chose "p1"');

    const jobs = Array.from({ length: JOBS }, (_, job) => job);
    const announcing = Promise.all(
      Array.from({ length: 10 }, async (_, lane) => {
        for (const job of jobs.filter((each) => each % 10 === lane))
          await clientOf(lane).channels.publish(`jobs.${lane}`, job);
      }),
    );
    await until(() => lines().length >= JOBS / 3);
    const increments = await Promise.all(Array.from({ length: 48 }, (_, n) => count(n)));
    await doomed.stop('SIGKILL');
    const unled = await count(1);
    expect(unled.routing).toContain('so the supervisor chose');
    await announcing;

    const { client } = replicas[1];
    const counted = await Promise.all([led, ...increments, unled].map(({ id }) => client.wait(id)));
    expect(new Set(counted.map(({ output }) => output)).size).toBe(50);
    expect((await client.board.get('count')).value).toBe(50);

    const live = { state: ['queued', 'running', 'waiting'], limit: 1 };
    await until(async () => (await client.list(live)).items.length === 0, 180_000);
    const subscriberTasks = await stack.postgres.query(
      `SELECT state, count(*)::int FROM godmode.tasks WHERE handler = 'on' GROUP BY 1`,
    );
    expect(subscriberTasks).toEqual([{ state: 'succeeded', count: JOBS * PEERS.length }]);
    // A step that the kill cut off may have written its line twice, but both times as the same peer.
    const done = [...new Set(lines())].map((line) => parseInt(line));
    expect(done.sort((a, b) => a - b)).toEqual(jobs);
    const lost = await stack.postgres.query(`SELECT FROM godmode.attempts WHERE outcome = 'lost'`);
    expect(lost.length).toBeGreaterThan(0);
  }, 300_000);
});
