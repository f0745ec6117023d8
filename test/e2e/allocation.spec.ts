import { Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

// Each bids what the task's input says under its name, and the leader names whom the input says.
const AGENTS = `
  import { existsSync } from 'node:fs';
  import { setTimeout as sleep } from 'node:timers/promises';
  const said = async (word) => {
    if (word === 'throw') throw new Error('The secret is 42');
    if (word === 'hang') await new Promise(() => {});
    return word === 'NaN' ? NaN : word;
  };
  async function run(input, ctx) {
    ctx.log('begun');
    while (input.gate && !existsSync(input.gate)) await sleep(10);
    const place = process.env.PLACE;
    return input.child ? [place, await ctx.call('below', input.child)] : place;
  }
  const member = (name) => ({ name, capabilities: ['haul'], run, bid: ({ input }) => said(input[name]) });
  const chief = {
    name: 'chief',
    lead: ({ input }, members) => (input.pick === 'last' ? members.at(-1).name : said(input.pick)),
  };
  export default process.env.PLACE === 'eu-chief' ? [chief] : [member('mule'), member('ox'), member('yak')];`;

describeWith(['postgres', 'redis'], 'allocation', () => {
  let stack;
  let api;
  let chief;

  async function worker(place, cluster) {
    const args = ['worker', stack.write({ 'agents.js': AGENTS }), '--no-builtins', '--cluster', cluster];
    const started = stack.godmode(args, { env: { GODMODE_URL: api.url, PLACE: place } });
    await started.printed('The worker is ready');
    return started;
  }

  beforeAll(async () => {
    stack = await Stack.create(['postgres', 'redis']);
    api = await stack.supervisor();
    [chief] = await Promise.all([worker('eu-chief', 'eu'), worker('eu', 'eu'), worker('us', 'us')]);
    await Promise.all([api.online('chief'), ...['mule', 'ox', 'yak'].map((agent) => api.online(agent, 2))]);
  });
  afterAll(() => stack.stop());

  describe('auctions', () => {
    const auction = (input) => api.finish({ needs: ['haul'], allocation: 'auction', input });

    test('the lowest bid wins, and routing shows the bids', async () => {
      const { agent, routing } = await auction({ mule: 5, ox: -2.5 });
      expect(agent).toBe('ox');
      expect(routing).toContain('"mule" bid 5, "ox" bid -2.5, "yak" abstained. "ox" won.');
    });

    test('a tie goes to the less loaded', async () => {
      const gate = stack.gate();
      const busy = await api.client.submit({ agent: 'mule', input: { gate: gate.path } });
      await api.logged(busy, 'begun');
      expect((await auction({ mule: 1, ox: 2, yak: 1 })).agent).toBe('yak');
      gate.open();
      await api.client.wait(busy.id);
    });

    test('a slow or broken bidder abstains, and with no bid ordinary routing applies', async () => {
      const { state, routing } = await auction({ mule: 'hang', ox: 'throw', yak: 'NaN' });
      expect(state).toBe('succeeded');
      expect(routing).toContain(
        'no bid ("mule" did not answer in time, "ox" threw an error, "yak" gave a bid that is not a finite number). Of 3 agents',
      );
      expect((await auction({ mule: '1', ox: 9 })).agent).toBe('ox');
    });

    test('a batch costs each bidder one task, and each of its tasks has its own winner', async () => {
      const winners = ['yak', 'mule', 'ox', 'yak'];
      const tasks = winners.map((name) => ({ needs: ['haul'], allocation: 'auction', input: { [name]: 1 } }));
      const submitted = await api.client.submitBatch(tasks, { tenant: 'batch' });
      expect(submitted.map(({ agent }) => agent)).toEqual(winners);
      const { items } = await api.client.list({ tenant: 'batch' });
      expect(items.filter(({ handler }) => handler === 'bid')).toHaveLength(3);
    });

    test('a child is auctioned while its parent waits', async () => {
      const child = { needs: ['haul'], allocation: 'auction', input: { ox: 2, yak: 1 } };
      await api.client.run({ agent: 'mule', input: { child }, tenant: 'child' });
      const { items } = await api.client.list({ tenant: 'child' });
      expect(items.find(({ parentId }) => parentId).routing).toContain('"yak" won.');
    });

    test('saving a schedule holds no auction', async () => {
      const body = { cron: '0 0 29 2 *', task: { needs: ['haul'], allocation: 'auction' } };
      expect((await api.http('PUT', '/v1/schedules/leap?tenant=later', { body })).status).toBe(200);
      expect((await api.client.list({ tenant: 'later' })).items).toEqual([]);
    });

    test('an auction needs `needs`', async () => {
      await expect(api.client.submit({ agent: 'ox', allocation: 'auction' })).rejects.toThrow(
        'an auction needs "needs"',
      );
    });
  });

  describe('clusters', () => {
    const inEurope = (input) => api.finish({ needs: ['haul'], cluster: 'eu', input });

    test('a task stays in its cluster, and so do its descendants, after a wait too', async () => {
      const input = { child: { agent: 'ox', input: { child: { needs: ['haul'] } } } };
      const places = ['us', 'eu', 'us', 'eu', 'us', 'us'];
      const outputs = await Promise.all(
        places.map((cluster) => api.client.run({ agent: 'mule', cluster, input })),
      );
      expect(outputs).toEqual(places.map((place) => [place, [place, place]]));

      const straying = await api.finish({
        agent: 'mule',
        cluster: 'us',
        input: { child: { agent: 'ox', cluster: 'eu' } },
      });
      expect(straying.error.message).toContain('cluster: must be its parent');
    });

    test('so do the nodes of a graph, and a fork', async () => {
      const tasks = Object.fromEntries(['a', 'b', 'c', 'd'].map((name) => [name, { agent: 'ox' }]));
      const root = await api.client.wait((await api.client.submitGraph({ tasks, cluster: 'us' })).id);
      expect(Object.values(root.output)).toEqual(Array(4).fill('us'));
      const origin = await api.finish({ agent: 'ox', cluster: 'us' });
      expect((await api.client.fork(origin.id, {})).cluster).toBe('us');
    });

    test('G7: a task for a cluster with no worker says so, and runs when one joins', async () => {
      const task = await api.client.submit({ agent: 'ox', cluster: 'mars' });
      expect((await api.reasonIs(task, 'no_worker')).message).toContain('--cluster mars');
      const late = await worker('mars', 'mars');
      expect((await api.client.wait(task.id)).output).toBe('mars');
      await late.stop();
    });

    test('the leader allocates among the members', async () => {
      expect(await inEurope({ pick: 'last' })).toMatchObject({
        agent: 'yak',
        output: 'eu',
        routing: expect.stringContaining('The leader of the cluster "eu", "chief", chose "yak".'),
      });
    });

    test.each([
      ['chief', 'named no member that can do it'],
      ['throw', 'threw an error'],
      ['hang', 'did not answer in time'],
    ])('if it says %s, the supervisor allocates and says so', async (pick, words) => {
      const { output, routing } = await inEurope({ pick });
      expect([output, routing]).toEqual([
        'eu',
        expect.stringContaining(`${words}, so the supervisor chose.`),
      ]);
    });

    test('a cluster keeps working after its leader dies', async () => {
      await chief.stop('SIGKILL');
      const { output, routing } = await inEurope({ pick: 'last' });
      expect([output, routing]).toEqual(['eu', expect.stringContaining('so the supervisor chose.')]);
    });
  });
});
