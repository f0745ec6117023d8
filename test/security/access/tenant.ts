// A tenant with one of everything, and the means to call a route about it.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createClient } from 'godmode/client';
import { Agent } from 'undici';
import { Flows } from '../../support/flows.js';
import { ModelServer } from '../../support/model-server.mjs';
import { LOG_TOKEN, runningTask } from '../../support/models.js';
import { until } from '../../support/process.mjs';
import { KEY } from '../../support/stack.js';

/** In every name and payload of the tenant. */
export const PRIVATE = 'private';

const BUSY = `
  await ctx.step('first', () => '${PRIVATE}');
  await ctx.artifacts.put('${PRIVATE}-file', '${PRIVATE}');
  await ctx.claim('claim', '${PRIVATE}-claim');
  await ctx.llm('ask', { prompt: '${PRIVATE}' });
  void ctx.approve('approval', { summary: '${PRIVATE}' });
  await ctx.step('busy', async () => {
    ${LOG_TOKEN};
    await at(input.gate);
  });`;

/** Gives what it made. Each name stands for the parameter that follows it in a path, as in `tasks/{id}`. */
async function fill(flows, receiver) {
  const client = createClient({ url: flows.api.url, key: KEY, tenant: 'acme' });
  const put = async (path, body) => {
    const { status, text } = await flows.api.http('PUT', `/v1/${path}?tenant=acme`, { body });
    if (status >= 300) throw new Error(text);
  };
  const firstOf = (path) =>
    until(async () => (await flows.api.http('GET', `/v1/${path}?tenant=acme`)).body.items[0]?.id);

  await put(`webhooks/${PRIVATE}-hook`, { url: receiver, events: ['approval.requested'] });
  await put(`schedules/${PRIVATE}-schedule`, { every: '300d', task: { agent: 'echo', input: PRIVATE } });
  await put(`credentials/${PRIVATE}-credential`, { value: 'a-value-to-keep' });
  await put(`board/${PRIVATE}-key`, { value: PRIVATE });
  await put(`channels/${PRIVATE}-channel`, { members: ['flow'] });
  await put(`rooms/${PRIVATE}-room`, { personas: [], topic: PRIVATE });
  await client.rooms.post(`${PRIVATE}-room`, { content: PRIVATE });
  await put('budgets/day', { usd: 100 });
  await client.channels.publish(`${PRIVATE}-channel`, PRIVATE);
  const subject = `${PRIVATE}-subject`;
  const memory = await client.memories.remember('flow', { content: PRIVATE, subject });
  const key = await client.keys.create({ name: PRIVATE, scopes: ['read'], tenant: 'acme' });
  const task = await runningTask(flows, { tenant: 'acme', subject, budget: { usd: 5 } }, BUSY);

  const ids = {
    tasks: task.id,
    steps: 'first',
    waits: `${PRIVATE}-wait`,
    'model-calls': '1000003',
    artifacts: `${PRIVATE}-file`,
    signals: `${PRIVATE}-signal`,
    approvals: await firstOf('approvals'),
    agents: 'flow',
    models: 'default',
    keys: key.id,
    schedules: `${PRIVATE}-schedule`,
    budgets: 'day',
    memories: memory.id,
    subjects: subject,
    consolidations: randomUUID(),
    channels: `${PRIVATE}-channel`,
    credentials: `${PRIVATE}-credential`,
    board: `${PRIVATE}-key`,
    claims: `${PRIVATE}-claim`,
    rooms: `${PRIVATE}-room`,
    webhooks: `${PRIVATE}-hook`,
    'webhook-deliveries': await firstOf('webhook-deliveries'),
    receiver,
  };
  return { ids, token: task.key };
}

/** Of the same form as a real one, but nobody's. */
export function absent(name, id) {
  if (name === 'receiver') return id;
  if (name === 'budgets') return 'month';
  if (name === 'model-calls') return '1000033';
  return /^[\da-f-]{36}$/.test(id) ? randomUUID() : `absent-${randomUUID().slice(0, 8)}`;
}

export const withIds = (value, ids) =>
  JSON.parse(JSON.stringify(value).replace(/"\{([\w-]+)\}"/g, (_, name) => JSON.stringify(ids[name])));

/** A call of a tool, or with none a request for their list. */
export const mcpRequestOf = (call) => ({
  jsonrpc: '2.0',
  id: 1,
  method: call ? 'tools/call' : 'tools/list',
  params: call,
});

/** The names that a route's parameters stand for. */
export const namesIn = (route) => [...route.matchAll(/([\w-]+)[/.]\{\w+\}/g)].map(([, name]) => name);

export class Tenant {
  flows = new Flows();
  ids;
  /** Of the task, which keeps running. */
  token;
  private models;
  private receiver = createServer((_request, response) => response.end());

  async start() {
    this.models = await ModelServer.start();
    await once(this.receiver.listen(0, '127.0.0.1'), 'listening');
    const models = this.models.variables({ models: { embedding: {} } });
    await this.flows.start(['postgres', 'redis'], { ...models, GODMODE_WEBHOOK_ALLOW: '127.0.0.1' });
    Object.assign(this, await fill(this.flows, `http://127.0.0.1:${this.receiver.address().port}/`));
  }

  async stop() {
    await this.flows.stack.stop();
    await this.models.stop();
    this.receiver.close().closeAllConnections();
  }

  async openApi() {
    return (await this.flows.api.http('GET', '/openapi.json')).body;
  }

  /** Sends one JSON-RPC message. `answer` is the last that comes back, if any does. */
  async mcp(key, message, { query, headers } = {}) {
    const { status, text } = await this.call('POST /mcp', key, {
      body: message,
      query: { wait: 0, ...query },
      headers: {
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
        ...headers,
      },
    });
    const json = text.match(/^(?:data: )?\{.*$/gm)?.at(-1);
    return { status, text, answer: json && JSON.parse(json.replace(/^data: /, '')) };
  }

  /** Of a stream it reads only the start. */
  async call(route, key, { body, query = {}, ids = this.ids, raw, headers } = {}) {
    const [method, template] = route.split(' ');
    const path = template.replace(
      /([\w-]+)([/.])\{\w+\}/g,
      (_, name, joint) => `${name}${joint}${encodeURIComponent(ids[name])}`,
    );
    // After a cancelled stream, a shared pool opens a spare connection, which the server later ends with a 408.
    const dispatcher = new Agent();
    const response = await fetch(`${this.flows.api.url}${path}?${new URLSearchParams(withIds(query, ids))}`, {
      dispatcher,
      method,
      headers: { ...(key && { authorization: `Bearer ${key}` }), ...headers },
      body: raw ?? (body === undefined ? undefined : JSON.stringify(withIds(body, ids))),
    });
    const isEndless = method === 'GET' && response.headers.get('content-type')?.includes('event-stream');
    if (isEndless) await response.body.cancel();
    const text = isEndless ? '' : await response.text();
    await dispatcher.destroy();
    return { status: response.status, text };
  }
}
