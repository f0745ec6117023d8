// Measures the model engine against the local model server. docs/models.md has the method.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { openSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import Papa from 'papaparse';
import { root } from '../scripts/prepare-checkout.mjs';
import { ModelServer, PROVIDER_KEY } from '../test/support/model-server.mjs';
import { freePort, until } from '../test/support/process.mjs';
import { percentile } from './figures.mjs';
import { Rig } from './rig.mjs';

const { values: options } = parseArgs({
  options: {
    workloads: { type: 'string', default: 'overhead,gateway,loop,streams' },
    calls: { type: 'string', default: '1000' },
    streams: { type: 'string', default: '1000' },
    trace: { type: 'string' },
    rows: { type: 'string', default: 'Infinity' },
  },
});

const REPLAY_SPEED = 20;
/** At the trace's own speed. */
const MS_PER_TOKEN = 25;
const LOOP = { turns: 100, contextBytes: 200_000, runs: 6 };
const STREAM = { pieces: 100, everyMs: 100 };

const HOLDER = `export default {
  name: 'holder',
  timeout: '1h',
  // As it is, the token would be redacted.
  run: (input, ctx) => new Promise(() => ctx.log('token', { hex: Buffer.from(ctx.token).toString('hex') })),
}`;

const say = (content, rest) => ({ messages: [{ role: 'user', content }], ...rest });

const asMessages = (text) => say(text, { max_tokens: 100 });

/** Each API of the gateway: its route, the provider that speaks it, with its route and model, and a request. */
const APIS = {
  chat: ['/openai/v1/chat/completions', 'openai-compatible', 'direct', asMessages],
  responses: [
    '/openai/v1/responses',
    'openai',
    'gpt-4o',
    (text) => ({ input: say(text).messages, max_output_tokens: 100 }),
  ],
  messages: ['/anthropic/v1/messages', 'anthropic', 'claude-haiku-4-5', asMessages],
};

/** Gives the body, and the times to its first text and to its end. */
async function post(url, key, value) {
  const began = performance.now();
  const sending = request(url, {
    method: 'POST',
    headers: { authorization: `Bearer ${key}`, 'x-api-key': key, 'anthropic-version': '2023-06-01' },
  });
  const [response] = await once(sending.end(JSON.stringify(value)), 'response');
  let body = '';
  let firstMs;
  for await (const chunk of response.setEncoding('utf8')) {
    body += chunk;
    if (chunk.includes('word')) firstMs ??= performance.now() - began;
  }
  assert.equal(response.statusCode, 200, body);
  return { body, firstMs, wholeMs: performance.now() - began };
}

/** As in production: calls carry an attempt's token, and are under a budget in dollars. */
async function start(rig) {
  const [postgres, redis, port] = [await rig.postgres(), await rig.redis(), await freePort()];
  const server = await ModelServer.start();
  server.keepsRequests = false;
  rig.defer(() => server.stop());
  const [url, key] = [`http://127.0.0.1:${port}`, randomBytes(32).toString('hex')];
  const env = {
    ...server.variables({
      providers: {
        local: { concurrency: 1000 },
        openai: { kind: 'openai' },
        anthropic: { kind: 'anthropic' },
      },
      models: {
        large: { contextWindow: 1_000_000 },
        responses: { provider: 'openai', name: 'gpt-4o' },
        messages: { provider: 'anthropic', name: 'claude-haiku-4-5' },
      },
    }),
    PATH: process.env.PATH,
    GODMODE_PORT: port,
    GODMODE_URL: url,
    GODMODE_DATABASE_URL: postgres.url,
    GODMODE_REDIS_URL: redis.url,
    GODMODE_ADMIN_KEY: key,
    GODMODE_SECRET: randomBytes(32).toString('hex'),
  };
  const godmode = (args, stdio) =>
    rig.start(process.execPath, [join(root, 'bin/godmode.js'), ...args], { env, stdio });
  const supervisor = godmode(
    ['serve'],
    ['ignore', 'ignore', openSync(join(rig.folder, 'supervisor.log'), 'w')],
  );
  await until(() => fetch(`${url}/readyz`));
  writeFileSync(join(rig.folder, 'holder.mjs'), HOLDER);
  await godmode(['worker', rig.folder]).printed('The worker is ready');

  const { createClient } = await import(join(root, 'dist/libs/client/src/index.js'));
  const client = createClient({ url, key });
  const task = await client.submit({ agent: 'holder', budget: { usd: 1000 } });
  async function tokenOf(wanted) {
    for await (const { data, attempt } of client.events(task.id))
      if (data.fields?.hex && attempt === wanted) return Buffer.from(data.fields.hex, 'hex').toString();
  }
  let token = await tokenOf(1);

  let steps = 0;
  return {
    server,
    async chat(value) {
      const answer = await post(`${url}/v1/models/chat?step=${++steps}`, token, value);
      assert.match(answer.body, /^event: reply$/m);
      return answer;
    },
    gateway: (path, value) => post(url + path, token, value),
    async runAgain() {
      await client.cancel(task.id);
      await client.retry(task.id);
      token = await until(() => tokenOf(2));
    },
    async assertLedgerIsExact() {
      const { inputTokens, outputTokens } = (await client.get(task.id)).usage;
      assert.deepEqual([inputTokens, outputTokens], [server.inputTokens, server.outputTokens]);
    },
    async recordedBytes() {
      const sizeOf = (table) => `(SELECT coalesce(sum(pg_column_size(${table}.*)), 0) FROM godmode.${table})`;
      const [{ bytes }] = await postgres.query(
        `SELECT ${sizeOf('model_calls')} + ${sizeOf('model_parts')} AS bytes`,
      );
      return Number(bytes);
    },
    peakMegabytes: () =>
      (/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${supervisor.pid}/status`, 'utf8'))[1] * 1024) / 1e6,
  };
}

const WORKLOADS = {
  /** One call at a time, through the engine and straight to the server in turn. */
  async overhead({ server, chat }) {
    server.answer = () => 'word '.repeat(20);
    const direct = (value) =>
      post(`${server.baseUrl()}/chat/completions`, 'none', { model: 'direct', ...value });
    const calls = Number(options.calls);
    const addedMs = async (stream, field) => {
      const [through, straight] = [[], []];
      for (let call = 0; call < 2 * calls; call++) {
        // A prompt of its own, since the record stores a repeated one only once.
        const value = say(`${stream} ${call} ${'text '.repeat(200)}`, { stream });
        through.push((await chat(value))[field]);
        straight.push((await direct(value))[field]);
      }
      // The first half warms up.
      return percentile(through.slice(calls), 50) - percentile(straight.slice(calls), 50);
    };
    return {
      addedToCallMs: await addedMs(false, 'wholeMs'),
      addedToFirstTokenMs: await addedMs(true, 'firstMs'),
    };
  },

  /** The same for each API, passed through and translated for a provider of chat completions. Then the task runs again. */
  async gateway({ server, gateway, runAgain }) {
    server.answer = () => 'word '.repeat(20);
    const calls = Number(options.calls) / 2;
    const median = (times) => Number(percentile(times.slice(calls), 50).toFixed(1));
    const direct = (api, text, stream) => {
      const [path, kind, model, requestOf] = APIS[api];
      const url = server.baseUrl(kind) + path.split('/v1')[1];
      return post(url, PROVIDER_KEY, { model, stream, ...requestOf(text) });
    };
    const routes = [
      ['chat', 'chat'],
      ...['responses', 'messages'].flatMap((api) => [
        [api, api],
        [api, 'chat'],
      ]),
    ];
    const series = [];
    for (const [api, provider] of routes) {
      const [path, , , requestOf] = APIS[api];
      for (const stream of [false, true]) {
        const name = `${api} on ${provider}, ${stream ? 'first token' : 'whole'}`;
        const field = stream ? 'firstMs' : 'wholeMs';
        const [requests, through, straight] = [[], [], []];
        for (let call = 0; call < 2 * calls; call++) {
          const text = `${name} ${call} ${'text '.repeat(200)}`;
          requests.push({ model: provider === 'chat' ? 'default' : provider, stream, ...requestOf(text) });
          through.push((await gateway(path, requests.at(-1)))[field]);
          straight.push((await direct(provider, text, stream))[field]);
        }
        series.push({
          name,
          path,
          requests,
          addedMs: Number((median(through) - median(straight)).toFixed(1)),
        });
      }
    }

    await runAgain();
    const callsBefore = server.calls;
    const figures = {};
    for (const { name, path, requests, addedMs } of series) {
      const replayed = [];
      for (const request of requests) replayed.push((await gateway(path, request)).wholeMs);
      figures[name] = { addedMs, replayedMs: median(replayed) };
    }
    assert.equal(server.calls, callsBefore, 'A replayed call reached the provider');
    return figures;
  },

  /** Conversations that grow by a reply and a message in each turn. The first warms up. */
  async loop({ server, chat, recordedBytes }) {
    const noise = (bytes) => randomBytes(bytes / 2).toString('hex');
    const [through, straight] = [[], []];
    let conversationBytes = 0;
    for (let run = 0; run < LOOP.runs; run++) {
      const messages = [{ role: 'user', content: noise(LOOP.contextBytes) }];
      for (let turn = 1; turn <= LOOP.turns; turn++) {
        const content = noise(100);
        server.answer = () => content;
        const value = { model: 'large', messages };
        const { wholeMs } = await chat(value);
        if (run > 0 && turn > LOOP.turns - 10) {
          through.push(wholeMs);
          straight.push((await post(`${server.baseUrl()}/chat/completions`, 'none', value)).wholeMs);
        }
        messages.push({ role: 'assistant', content }, { role: 'user', content: noise(100) });
      }
      conversationBytes += JSON.stringify(messages).length;
    }
    return {
      addedToLastTurnsMs: percentile(through, 50) - percentile(straight, 50),
      storedOverConversation: (await recordedBytes()) / conversationBytes,
    };
  },

  /** No stream goes on until all are open. */
  async streams({ server, chat, assertLedgerIsExact, peakMegabytes }) {
    const count = Number(options.streams);
    const allOpen = until(() => server.active === count, 300_000);
    async function* pieces() {
      yield 'word ';
      await allOpen;
      for (let piece = 1; piece < STREAM.pieces; piece++) yield sleep(STREAM.everyMs, 'word ');
    }
    server.answer = () => ({ text: pieces() });
    await Promise.all(Array.from({ length: count }, () => chat(say('text '.repeat(800), { stream: true }))));
    await assertLedgerIsExact();
    return { streamsAtOnce: server.mostActive, peakMegabytes: peakMegabytes() };
  },

  /** A CSV file of TIMESTAMP, ContextTokens and GeneratedTokens. The server counts four bytes to a token. */
  async replay({ server, chat, assertLedgerIsExact, peakMegabytes }) {
    assert(options.trace, 'The replay needs --trace FILE');
    const { data } = Papa.parse(readFileSync(options.trace, 'utf8'), { header: true, skipEmptyLines: true });
    const rows = data.slice(0, Number(options.rows));
    const timeOf = (row) => Date.parse(`${row.TIMESTAMP.replace(' ', 'T')}Z`) / REPLAY_SPEED;
    server.answer = ({ maxTokens }) =>
      sleep((maxTokens * MS_PER_TOKEN) / REPLAY_SPEED, { text: ['word'.repeat(maxTokens)] });

    const began = performance.now();
    const calls = rows.map(async (row) => {
      await sleep(timeOf(row) - timeOf(rows[0]));
      await chat(say('text'.repeat(row.ContextTokens), { maxTokens: Math.max(1, row.GeneratedTokens) }));
    });
    await Promise.all(calls);
    await assertLedgerIsExact();
    const { inputTokens, outputTokens, mostActive } = server;
    assert(
      inputTokens >= rows.reduce((sum, row) => sum + Number(row.ContextTokens), 0),
      'A prompt was trimmed',
    );
    const seconds = (performance.now() - began) / 1000;
    return {
      calls: server.calls,
      inputTokens,
      outputTokens,
      mostActive,
      seconds,
      peakMegabytes: peakMegabytes(),
    };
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
