import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runningTask } from '../support/models.js';
import { until } from '../support/process.mjs';
import { upgradeStatus } from '../support/sockets.js';
import { apiAt, ROOT } from '../support/stack.js';
import { describeWith } from '../support/suites.js';
import { KEYS, KINDS, MCP_CALLERS, MCP_TABLE, TABLE } from './access/table.js';
import { absent, mcpRequestOf, namesIn, PRIVATE, Tenant, withIds } from './access/tenant.js';

const ROWS = Object.entries(TABLE).filter(([, row]) => !row.public);
const isRead = ([route]) => route.startsWith('GET');
const mayUse = ({ may = '' }, kind) => may.split(' ').includes(kind);
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(name, value)]));

describeWith(['postgres', 'redis'], 'every route', () => {
  const acme = new Tenant();
  const keys = {};
  let client, absentIds;

  beforeAll(async () => {
    await acme.start();
    client = acme.flows.client;
    for (const [name, terms] of Object.entries(KEYS)) {
      keys[name] = (await client.keys.create({ name, ...withIds(terms, acme.ids) })).key;
    }
    keys.attempt = acme.token;
    absentIds = mapValues(acme.ids, absent);
  });
  afterAll(() => acme.stop());

  test('has a row in the table', async () => {
    const routes = Object.entries((await acme.openApi()).paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
    );
    expect(routes.sort()).toEqual(Object.keys(TABLE).sort());
  });

  describe("with another tenant's admin key", () => {
    const rows = ROWS.filter(([, row]) => mayUse(row, 'admin'));
    let before;

    /** What the owner sees. */
    async function holdings() {
      const reads = rows.filter(isRead).filter(([, row]) => !(row.shared ?? row.changes ?? row.isAbsent));
      const answers = await Promise.all(reads.map(([route, row]) => acme.call(route, keys.admin, row)));
      return Object.fromEntries(reads.map(([route], index) => [route, answers[index]]));
    }
    const stranger = async (tenant) =>
      (await client.keys.create({ name: 'stranger', scopes: ['admin'], tenant })).key;

    beforeAll(async () => {
      const delivery = () => acme.call('GET /v1/webhook-deliveries/{id}', keys.admin);
      await until(async () => JSON.parse((await delivery()).text).state === 'delivered');
      before = await holdings();
    });

    test.each(rows)('%s answers as if the ids did not exist', async (route, row) => {
      // Agents and models are the fleet's, and a new tenant has no budget of any period.
      const unknown = {
        ...absentIds,
        agents: acme.ids.agents,
        models: acme.ids.models,
        budgets: acme.ids.budgets,
      };
      const [first, second] = [absent('tenant', ''), absent('tenant', '')];
      const real = await acme.call(route, await stranger(first), row);
      const madeUp = await acme.call(route, await stranger(second), { ...row, ids: unknown });

      const swaps = [[first, second], ...Object.entries(acme.ids).map(([name, id]) => [id, unknown[name]])];
      const disguised = swaps.reduce((text, [id, other]) => text.replaceAll(id, other), real.text);
      expect(real.status).toBe(madeUp.status);
      if (real.status >= 400) expect(disguised).toBe(madeUp.text);
      const echoed = [...namesIn(route), ...(JSON.stringify(row).match(/(?<=\{)\w+(?=\})/g) ?? [])];
      const rest = echoed.reduce((text, name) => text.replaceAll(acme.ids[name], ''), real.text);
      expect(rest).not.toMatch(new RegExp(`${PRIVATE}|acme|${acme.ids.tasks}`));
    });

    test.each(rows.filter(([route, { shared }]) => !shared && route !== 'GET /v1/me'))(
      '%s refuses to name the tenant',
      async (route, row) => {
        const query = { ...row.query, tenant: 'acme' };
        const { status } = await acme.call(route, await stranger('globex'), { ...row, query });
        // 400 is for a route that takes the tenant only in its body.
        expect([400, 403]).toContain(status);
        if (status === 403) return;
        const body = { ...row.body, tenant: 'acme' };
        expect((await acme.call(route, await stranger('globex'), { body })).status).toBe(403);
      },
    );

    test.each(['get_task', 'cancel_task'])(
      'the tool %s answers as if the task did not exist',
      async (name) => {
        const key = await stranger('globex');
        const answerFor = async (taskId, query) => {
          const { text } = await acme.mcp(key, mcpRequestOf({ name, arguments: { taskId } }), { query });
          return text.replaceAll(taskId, 'ID');
        };
        const real = await answerFor(acme.ids.tasks);
        expect(real).toContain('has no task ID');
        expect(real).toBe(await answerFor(absentIds.tasks));
        expect(JSON.parse(await answerFor(acme.ids.tasks, { tenant: 'acme' })).status).toBe(403);
      },
    );

    test('has left all as it was', async () => {
      expect(Object.entries(before).filter(([, { status }]) => status !== 200)).toEqual([]);
      expect(await holdings()).toEqual(before);
    });
  });

  test.each(ROWS)('%s lets in those whom the table lists', async (route, row) => {
    const last = namesIn(route).at(-1);
    const ends = row.ends ?? route.startsWith('DELETE');
    const harmless = { ...acme.ids, memories: absentIds.memories, subjects: absentIds.subjects };
    if (last && !row.body?.id) harmless[last] = absentIds[last];

    const outcomes = {};
    for (const kind of KINDS) {
      const ids = ends && mayUse(row, kind) ? harmless : acme.ids;
      const query = { ...row.query, ...(kind === 'root' && row.may !== 'root' && { tenant: 'acme' }) };
      let { status, text } = await acme.call(route, keys[kind], { ...row, query, ids });
      if (status === 400 && query.tenant)
        ({ status, text } = await acme.call(route, keys[kind], { ...row, ids }));
      const getsIn = status < 300 || ((row.isAbsent || !isRead([route])) && [404, 409, 422].includes(status));
      outcomes[kind] = status === 403 ? 'refused' : getsIn ? 'in' : `${status} ${text}`;
    }
    expect(outcomes).toEqual(mapValues(outcomes, (kind) => (mayUse(row, kind) ? 'in' : 'refused')));
  });

  describe('/mcp', () => {
    const query = { tenant: 'acme' };
    async function outcomeOf(kind, call) {
      const { status, answer } = await acme.mcp(keys[kind], mcpRequestOf(call), { query });
      if (status !== 200) return status;
      return answer.error || answer.result.isError ? 'refused' : 'done';
    }

    test.each(Object.entries(MCP_TABLE))(
      'carries out %s for those whom the table lists',
      async (_name, row) => {
        const outcomes = {};
        for (const kind of KINDS) outcomes[kind] = await outcomeOf(kind, row.call);
        const expected = (kind) => {
          if (!mayUse({ may: MCP_CALLERS }, kind)) return 403;
          return mayUse(row, kind) ? 'done' : 'refused';
        };
        expect(outcomes).toEqual(mapValues(outcomes, expected));
      },
    );

    test.each(['get_task', 'cancel_task'])('keeps %s from a task that is out of reach', async (name) => {
      const { id: taskId } = await client.submit({ agent: 'echo', tenant: 'acme', delay: '1h' });
      const call = { name, arguments: { taskId } };
      const outcomes = {};
      for (const kind of ['agents', 'attempt', 'subject', 'admin'])
        outcomes[kind] = await outcomeOf(kind, call);
      expect(outcomes).toEqual({ agents: 'refused', attempt: 'refused', subject: 'refused', admin: 'done' });
    });
  });

  test('has written only the actions that docs/security.md lists to the audit log', async () => {
    const page = readFileSync(join(ROOT, 'docs/security.md'), 'utf8');
    const rows = page.slice(page.indexOf('## The audit log')).split('\n');
    const isListed = ({ action }) => {
      const [thing, verb] = action.split('.');
      return rows.some((row) => row.startsWith(`| \`${thing}\``) && row.includes(`\`${verb}\``));
    };
    const written = await acme.flows.stack.postgres.query('SELECT DISTINCT action FROM godmode.audit');
    expect(written).toContainEqual({ action: 'webhook.secret' });
    expect(written.filter((entry) => !isListed(entry))).toEqual([]);
  });

  const DEAD_KEYS = {
    'no key': () => undefined,
    'a revoked key': async () => {
      const { id, key } = await client.keys.create({ name: 'revoked', scopes: ['admin'] });
      await apiAt(acme.flows.api.url, key).client.me();
      await client.keys.revoke(id);
      return key;
    },
    'the token of a finished attempt': async () => {
      const task = await runningTask(acme.flows, { tenant: 'acme' });
      await apiAt(acme.flows.api.url, task.key).client.me();
      task.open();
      await task.end();
      return task.key;
    },
  };

  test.each(Object.entries(DEAD_KEYS))('refuses %s, unless it is public', async (_name, make) => {
    const key = await make();
    const statuses = {};
    for (const [route, row] of Object.entries(TABLE))
      statuses[route] = (await acme.call(route, key, row)).status;
    expect(statuses).toEqual(mapValues(TABLE, (_route, row) => (row.public ? 200 : 401)));

    for (const path of ['/v1/workers/socket', `/v1/rooms/${acme.ids.rooms}/socket`]) {
      expect(await upgradeStatus(acme.flows.api.url + path, key)).toBe(401);
    }
    expect((await acme.call('GET /queues/api/queues', key)).status).toBe(401);
    expect((await acme.mcp(key, mcpRequestOf())).status).toBe(401);
  });

  test.each(KINDS)('outside the document, a %s key gets only what is its own', async (kind) => {
    const bullBoard = await acme.call('GET /queues/api/queues', keys[kind]);
    expect(bullBoard.status).toBe(kind === 'root' ? 200 : 403);
    const workerSocket = await upgradeStatus(`${acme.flows.api.url}/v1/workers/socket`, keys[kind]);
    expect(workerSocket).toBe(['root', 'worker'].includes(kind) ? 101 : 403);
    const roomSocket = await upgradeStatus(
      `${acme.flows.api.url}/v1/rooms/${acme.ids.rooms}/socket`,
      keys[kind],
    );
    expect(roomSocket).toBe(mayUse(TABLE['GET /v1/rooms/{name}'], kind) ? 101 : 403);
  });
});
