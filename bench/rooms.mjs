// Measures rooms, on two replicas with Postgres and Redis. docs/rooms.md has the method.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { root } from '../scripts/prepare-checkout.mjs';
import { ModelServer } from '../test/support/model-server.mjs';
import { freePort, until } from '../test/support/process.mjs';
import { percentile } from './figures.mjs';
import { Rig } from './rig.mjs';

const { values: options } = parseArgs({
  options: {
    workloads: { type: 'string', default: 'crowd,rounds' },
    people: { type: 'string', default: '500' },
    lines: { type: 'string', default: '1000' },
    'per-second': { type: 'string', default: '10' },
    rounds: { type: 'string', default: '5000' },
  },
});

const ROOM = 'bench';
const WARM_UP_LINES = 50;
const CHECKPOINTS = 10;
const START_MS = 300_000;

const { createClient } = await import(join(root, 'dist/libs/client/src/index.js'));
const { DEFAULT_PERSONAS } = await import(join(root, 'dist/libs/protocol/src/room-names.js'));

const proc = (pid, file) => readFileSync(`/proc/${pid}/${file}`, 'utf8');
const megabytesOf = (pid) => Math.round((/VmRSS:\s*(\d+)/.exec(proc(pid, 'status'))[1] * 1024) / 1e6);
const childrenOf = (pid) => proc(pid, `task/${pid}/children`).split(' ').filter(Boolean);

/** Every reply changes its persona's mind, and every summary finds a new fact, so that all that could grow does. */
function newAnswerer(promptBytes) {
  let count = 0;
  return ({ system, prompt }) => {
    count++;
    if (!prompt.startsWith('Background:')) {
      const facts = [{ content: `Ada told of harbour number ${count}.`, importance: 0.5, message: 1 }];
      return JSON.stringify({ summary: `They talk of harbours. `.repeat(30) + count, facts });
    }
    promptBytes.push(Buffer.byteLength(system + prompt));
    const state = JSON.stringify({
      mood: `mood ${count}`,
      focus: `harbour ${count}`,
      goals: [`goal ${count}`],
    });
    return { text: [`${'A word on that harbour. '.repeat(6)}<state>${state}</state>`] };
  };
}

async function start(rig) {
  const [postgres, redis, promptBytes] = [await rig.postgres(), await rig.redis(), []];
  const server = await ModelServer.start(newAnswerer(promptBytes));
  server.keepsRequests = false;
  rig.defer(() => server.stop());
  const key = randomBytes(32).toString('hex');
  const env = {
    ...server.variables(),
    PATH: process.env.PATH,
    GODMODE_DATABASE_URL: postgres.url,
    GODMODE_REDIS_URL: redis.url,
    GODMODE_ADMIN_KEY: key,
    GODMODE_SECRET: randomBytes(32).toString('hex'),
  };
  const godmode = (args, own, stdio) =>
    rig.start(process.execPath, [join(root, 'bin/godmode.js'), ...args], { env: { ...env, ...own }, stdio });

  const replicas = [];
  for (const name of ['first', 'second']) {
    const port = await freePort();
    const url = `http://127.0.0.1:${port}`;
    const log = openSync(join(rig.folder, `${name}.log`), 'w');
    const { pid } = godmode(['serve'], { GODMODE_PORT: port }, ['ignore', 'ignore', log]);
    await until(() => fetch(`${url}/readyz`), START_MS);
    replicas.push({ pid, url, rooms: createClient({ url, key }).rooms });
  }
  const worker = godmode(['worker', join(root, 'bench/agents')], { GODMODE_URL: replicas[0].url });
  await worker.printed('The worker is ready', START_MS);

  let joined = 0;
  return {
    promptBytes,
    rooms: replicas[0].rooms,
    open: (settings) =>
      replicas[0].rooms.put(ROOM, { personas: DEFAULT_PERSONAS, budget: { usd: 1000 }, ...settings }),
    /** Each newcomer goes to the other replica. */
    async enter(onMessage) {
      const { rooms } = replicas[joined++ % replicas.length];
      const connection = await rooms.connect(ROOM, { username: `Person ${joined}`, onMessage });
      rig.defer(() => connection.close());
      return connection;
    },
    megabytes: () => ({
      first: megabytesOf(replicas[0].pid),
      second: megabytesOf(replicas[1].pid),
      worker: [worker.pid, ...childrenOf(worker.pid)].reduce((sum, pid) => sum + megabytesOf(pid), 0),
    }),
    async failedTasks() {
      const rows = await postgres.query("SELECT count(*)::int FROM godmode.tasks WHERE state = 'failed'");
      return rows[0].count;
    },
  };
}

const WORKLOADS = {
  /** People speak at a steady rate while the six personas answer. A delivery is from the saying to one person's hearing. */
  async crowd({ open, enter, rooms, megabytes }) {
    await open({});
    const saidAt = new Map();
    const times = [];
    const people = [];
    while (people.length < Number(options.people)) {
      const heard = [];
      const connection = await enter(({ id, content }) => {
        heard.push(id);
        if (saidAt.has(content)) times.push(performance.now() - saidAt.get(content));
      });
      people.push({ heard, connection });
    }
    await until(async () => (await rooms.status(ROOM)).peopleCount === people.length);
    await until(() => people.every(({ connection }) => connection.state === 'open'));

    const began = performance.now();
    const saying = [];
    for (let line = 0; line < WARM_UP_LINES + Number(options.lines); line++) {
      await sleep(began + (line * 1000) / Number(options['per-second']) - performance.now());
      const content = `Line ${line}: what does everybody make of the new harbour?`;
      if (line >= WARM_UP_LINES) saidAt.set(content, performance.now());
      saying.push(people[line % people.length].connection.say(content));
    }
    await Promise.all(saying);
    await rooms.pause(ROOM);
    const { seq } = await rooms.get(ROOM);
    await until(() => people.every(({ heard }) => heard.length >= seq));

    for (const { heard } of people) assert.deepEqual(heard, people[0].heard);
    assert.equal(new Set(people[0].heard).size, seq);
    const [p50Ms, p99Ms, maxMs] = [50, 99, 100].map((rank) => percentile(times, rank));
    return {
      people: people.length,
      messages: seq,
      deliveries: times.length,
      p50Ms,
      p99Ms,
      maxMs,
      ...megabytes(),
    };
  },

  /** A person speaks, and waits until the round is over. */
  async rounds({ open, enter, rooms, promptBytes, megabytes, failedTasks }) {
    await open({ roundEvery: null, maxDelay: 0 });
    let repliedAt = 0;
    const person = await enter(({ role, seq }) => {
      if (role !== 'user') repliedAt = seq;
    });
    const stride = Math.ceil(Number(options.rounds) / CHECKPOINTS);
    const checkpoints = [];
    for (let round = 1; round <= Number(options.rounds); round++) {
      const askedAt = await person.say(`What of harbour number ${round}?`);
      await until(() => repliedAt > askedAt);
      await until(async () => (await rooms.status(ROOM)).typing.length === 0);
      if (round % stride !== 0) continue;
      const prompts = promptBytes.splice(0);
      const [medianPromptBytes, mostPromptBytes] = [50, 100].map((rank) => percentile(prompts, rank));
      checkpoints.push({ round, medianPromptBytes, mostPromptBytes, ...megabytes() });
    }
    console.table(checkpoints);
    assert.equal(await failedTasks(), 0);
    return { messages: (await rooms.get(ROOM)).seq };
  },
};

for (const name of options.workloads.split(',')) {
  const rig = new Rig();
  const interrupt = () => rig.stop().finally(() => process.exit(1));
  process.once('SIGINT', interrupt);
  try {
    console.log(name, await WORKLOADS[name](await start(rig)));
  } finally {
    process.off('SIGINT', interrupt);
    await rig.stop();
  }
}
