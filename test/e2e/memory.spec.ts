import { Stack } from '../support/stack.js';
import { describeWith, SET_UPS } from '../support/suites.js';
import { AGENT_FILES, contentsOf } from './memory/agents.js';
import { attemptTests } from './memory/attempts.js';
import { commandTests } from './memory/commands.js';
import { storeTests } from './memory/store.js';

const [EMBEDDED, POSTGRES] = SET_UPS;

function start(servers) {
  const world = {};
  beforeAll(async () => {
    world.stack = await Stack.create(servers);
    world.api = await world.stack.supervisor();
    await world.stack.worker(world.api, world.stack.write(AGENT_FILES));
  });
  afterAll(() => world.stack.stop());
  return world;
}

describeWith(EMBEDDED.servers, 'memory, embedded', () => {
  const world = start(EMBEDDED.servers);
  storeTests(world);
  attemptTests(world);
});

describeWith(POSTGRES.servers, 'memory, on Postgres', () => {
  const world = start(POSTGRES.servers);
  storeTests(world);
  attemptTests(world);
  commandTests(world);

  test('two replicas write at once, each recalls what the other stored, and an erasure empties the index', async () => {
    const replicas = [world.api, await world.stack.supervisor()].map(({ client }) => client.memories);
    const options = { tenant: 'replicas' };
    const rounds = Array.from({ length: 60 }, async (_, n) => {
      const content = `zebrawood item${n}`;
      await replicas[n % 2].remember('clerk', { content, subject: 'ada' }, options);
      expect(contentsOf(await replicas[1 - (n % 2)].search('clerk', { query: `item${n}` }, options))).toEqual(
        [content],
      );
    });
    await Promise.all(rounds);
    expect(await replicas[0].search('clerk', { query: 'zebrawood', limit: 100 }, options)).toHaveLength(60);

    const { postgres } = world.stack;
    const rowsOf = (table) =>
      postgres.query(`
        SELECT stored::text AS text FROM godmode.${table} stored
        WHERE shelf IN (SELECT id FROM godmode.memory_shelves WHERE tenant = 'replicas')`);
    const dump = JSON.stringify([await rowsOf('memories'), await rowsOf('memory_postings')]);
    expect(dump).toMatch('fact');
    expect(dump).not.toMatch(new RegExp(`zebra|${Buffer.from('zebra').toString('hex')}`));

    expect(await replicas[1].erase('ada', options)).toBe(60);
    expect([await rowsOf('memories'), await rowsOf('memory_postings')]).toEqual([[], []]);
  });
});
