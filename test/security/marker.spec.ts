import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { startCollector } from '../support/collector.js';
import { connectMcp, overHttp, PREVIOUS } from '../support/mcp-client.mjs';
import {
  dumpOf,
  HOARDERS,
  readEverywhere,
  sayInRoom,
  encryptedColumnsIn,
  startNeighbours,
  storeEverywhere,
  storeInPagedMap,
  tablesWith,
} from '../support/payloads.js';
import { until } from '../support/process.mjs';
import { KEY, Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

// One plain word, so that a word index would keep it whole.
const MARKER = 'zanzibarquokka';

/** As it is, as Postgres dumps binary, and in base64 wherever it begins. */
function formsOf(text) {
  const inBase64 = [0, 1, 2].map((skip) => Buffer.from(text.slice(skip)).toString('base64').slice(0, 12));
  return [text, Buffer.from(text).toString('hex'), ...inBase64];
}

const linesWithMarker = (text) =>
  text.split('\n').filter((line) => formsOf(MARKER).some((form) => line.includes(form)));

describeWith(['postgres', 'redis'], 'a marker in every kind of payload, with no redaction', () => {
  let stack, neighbours, collector, api, worker, monitor, task;
  const commands = [];

  beforeAll(async () => {
    [neighbours, collector] = await Promise.all([startNeighbours(), startCollector()]);
    const env = { ...neighbours.env, ...collector.env, GODMODE_LOG_LEVEL: 'debug' };
    stack = await Stack.create(['postgres', 'redis'], env);
    // A dump would miss the jobs that have come and gone.
    const redis = new Redis(stack.redis.url);
    monitor = await redis.monitor();
    monitor.on('monitor', (_, words) => commands.push(words.join(' ')));
    redis.disconnect();
    api = await stack.supervisor();
    worker = await stack.worker(api, HOARDERS);
  });
  afterAll(async () => {
    monitor.disconnect();
    await stack.stop();
    await neighbours.stop();
    collector.stop();
  });

  test('is read back from each, and has filled every encrypted column', async () => {
    await storeInPagedMap(api, MARKER);
    task = await storeEverywhere(api, neighbours, MARKER, { labels: { control: 'plainlabel' } });
    await sayInRoom(api, stack.postgres, MARKER);
    await api.client.memories.load('_shared', { source: 'notes.md', text: `# ${MARKER}\n\n${MARKER}` });
    await api.client.memories.search('hoarder', { query: MARKER });
    await api.client.submit({ agent: 'listener', input: { text: MARKER }, delay: '1h' });
    for (const raw of [`{"input": ${MARKER}`, `{"agent": "nobody", "input": "${MARKER}"}`]) {
      expect((await api.http('POST', '/v1/tasks', { raw })).status).toBeGreaterThanOrEqual(400);
    }
    await until(() => neighbours.receiver.requests.some(({ body }) => body.includes('task.succeeded')));

    const kinds = Object.entries(await readEverywhere(api, task));
    expect(kinds.filter(([, read]) => !JSON.stringify(read).includes(MARKER))).toEqual([]);
    const empty = [];
    for (const name of await encryptedColumnsIn(stack.postgres)) {
      const [table, column] = name.split('.');
      const rows = await stack.postgres.query(`SELECT FROM godmode.${table} WHERE ${column} IS NOT NULL`);
      if (rows.length === 0) empty.push(name);
    }
    expect(empty).toEqual([]);
  });

  test('passes through MCP, a graph and the triggers of a room', async () => {
    const input = { text: MARKER };
    const mcp = await connectMcp(overHttp(api.url, KEY), PREVIOUS);
    const called = await mcp.call('listener', input, { onprogress: () => undefined });
    const failed = await mcp.call('listener', { ...input, fails: true });
    await mcp.close();
    const graph = await api.http('POST', '/v1/graphs', {
      body: { tasks: { only: { agent: 'listener', input } } },
    });

    const triggers = [
      { words: [MARKER], task: { agent: 'listener', input } },
      { words: [MARKER], publish: 'triggered' },
    ];
    await api.client.rooms.put('triggering', { personas: [], triggers });
    await api.client.rooms.post('triggering', { content: MARKER, username: MARKER, clientId: MARKER });
    const published = await until(async () => (await api.client.channels.history('triggered')).items[0]);
    const [triggered] = (await api.client.list({ label: 'room=triggering' })).items;

    const ended = await Promise.all([graph.body, triggered].map(({ id }) => api.client.wait(id)));
    const reads = [called, failed, published, ...ended.map(({ output }) => output)];
    expect(reads.filter((read) => !JSON.stringify(read).includes(MARKER))).toEqual([]);
  });

  test('is not in a pg_dump, though a label is', async () => {
    const dump = await dumpOf(stack);
    expect(tablesWith(dump, 'plainlabel')).toEqual(['godmode.tasks']);
    expect(linesWithMarker(dump)).toEqual([]);
  });

  test('is not in a dump of Redis, nor in any command that Redis got', async () => {
    await stack.redis.command('CONFIG', 'SET', 'rdbcompression', 'no');
    await stack.redis.command('SAVE');
    const dump = readFileSync(join(stack.redis.folder, 'dump.rdb'), 'latin1');
    expect(dump).toContain('listener');
    expect(commands.join('\n')).toContain(task.id);
    expect(linesWithMarker([dump, ...commands].join('\n'))).toEqual([]);
  });

  test('is not in the logs or the spans', async () => {
    // Each flushes both as it stops.
    await worker.stop();
    await api.process.stop();
    const logs = [api.process, worker, stack.postgres.process].map(({ stdout, stderr }) => stdout + stderr);
    const spans = collector.spans.map((span) => JSON.stringify(span)).join('\n');
    for (const text of [logs[0], logs[1], spans]) expect(text).toContain(task.id);
    expect(spans).toContain('gen_ai.request.model');
    expect(linesWithMarker([...logs, spans].join('\n'))).toEqual([]);
  });
});
