// Interprets a scenario's handler with nothing but the attempt's HTTP protocol.
import { setTimeout as sleep } from 'node:timers/promises';

const { GODMODE_URL, GODMODE_KEY } = process.env;
const PARKED = Symbol('parked');

async function api(method, path, body) {
  const request = { method, headers: { authorization: `Bearer ${GODMODE_KEY}` }, body: JSON.stringify(body) };
  for (; ; await sleep(100)) {
    const response = await fetch(`${GODMODE_URL}/v1/attempt${path}`, request).catch(() => undefined);
    if (!response || response.status >= 500) continue;
    const text = await response.text();
    if (response.ok) return text && JSON.parse(text);
    console.error(text);
    process.exit(1);
  }
}

const { task, input, undoing } = await api('GET', '');
const { world, path } = input;
const post = async (route, body) =>
  (await fetch(`${world}/${route}`, { method: 'POST', body: JSON.stringify(body) })).json();
const child = (path) => ({ agent: task.agent, input: { world, path }, retry: { attempts: 1 } });
const ask = (name, kind, request) => api('PUT', `/waits/${name}`, { kind, request });
let successor;

function resultOf({ name, state, result, error }) {
  if (state === 'waiting') throw PARKED;
  if (error) throw Object.assign(new Error(error.message), { step: name });
  return result;
}

const wait = async (...request) => resultOf(await ask(...request));

const operations = {
  async step(name, { undo }) {
    const begun = await api('POST', `/steps/${name}/begin`, { undo });
    const key = begun.idempotencyKey;
    return resultOf(key ? await api('PUT', `/steps/${name}`, await post('do', { name, key })) : begun);
  },
  sleep: (name, { duration }) => wait(name, 'sleep', { duration }),
  signal: async (name, { timeout }) => (await wait(name, 'signal', { timeout })).value,
  async approval(name, request) {
    const { approved, data } = await wait(name, 'approval', { data: request.data });
    return { approved, data };
  },
  call: (name, { path }) => wait(name, 'call', child(path)),
  map: async (name, { paths }) =>
    (await wait(name, 'map', { tasks: paths.map(child) })).map(({ state }) => state),
  detach: async (name, { path }) => void (await wait(name, 'detach', child(path))),
  patch: async (name, branches) => run((await wait(name, 'patch')) ? branches.then : branches.else),
  async all(handlers) {
    const outputs = handlers.map(run);
    await Promise.allSettled(outputs);
    return Promise.all(outputs);
  },
  async race(names) {
    const steps = [];
    for (const name of names) steps.push(await ask(name, 'signal'));
    const winner = steps.find(({ state }) => state !== 'waiting');
    if (!winner) throw PARKED;
    return winner.name;
  },
  try: (handler, options) =>
    run(handler).catch(async (error) => {
      if (error === PARKED) throw error;
      const output = await run(options.catch);
      if (options.rethrow) throw error;
      return output;
    }),
  async check(name) {
    const { error } = await post('check', { name });
    if (error) throw new Error(error);
  },
  emit: async (text) => void (await api('POST', '/events', { type: 'text', text })),
  continueWith: (path) => void (successor = { world, path }),
};

async function run(handler) {
  const values = [];
  for (const operation of handler) {
    const [[kind, argument]] = Object.entries(operation);
    values.push((await operations[kind](argument, operation)) ?? null);
  }
  return values;
}

async function undoAll() {
  for (let step; (step = await api('POST', '/undo'));) {
    const { name, idempotencyKey: key, stepKey, result } = step;
    await api('PUT', `/steps/${name}`, await post('undo', { name, key, stepKey, result }));
  }
  return null;
}

const ending = await (
  undoing ? undoAll() : run(await (await fetch(`${world}/handler?path=${path}`)).json())
).then(
  (output) => (successor ? { continueWith: successor } : { output }),
  (error) => (error === PARKED ? { parked: true } : { error: error.message, step: error.step }),
);
await api('POST', '/result', ending);
