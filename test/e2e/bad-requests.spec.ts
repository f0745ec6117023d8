import { once } from 'node:events';
import { WebSocket } from 'ws';
import { KEY, Stack } from '../support/stack.js';

let stack, api;

beforeAll(async () => {
  stack = await Stack.create();
  api = await stack.supervisor();
  await stack.worker(api);
});
afterAll(() => stack.stop());

const nested = (depth) =>
  `{"agent":"echo","tenant":"deep","input":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`;
const task = (fields) => JSON.stringify({ agent: 'echo', ...fields });

function expectProblem(answer, status, code, detail) {
  expect(answer.headers.get('content-type')).toMatch(/^application\/problem\+json/);
  expect({ ...answer.body, http: answer.status }).toMatchObject({
    http: status,
    status,
    code,
    detail: expect.stringMatching(detail),
  });
}

test.each([
  ['malformed JSON', '{"agent": "echo",', 400, 'invalid_request', /not valid JSON/],
  [
    'bytes that are not UTF-8',
    Buffer.from([0x22, 0xff, 0x22]),
    400,
    'invalid_request',
    /not valid JSON.*utf-8/,
  ],
  ['no body', '', 400, 'invalid_request', /either "agent", "needs" or "goal"/],
  ['an array', '[]', 400, 'invalid_request', /expected object/],
  ['an unknown field', task({ priorty: 1 }), 400, 'invalid_request', /^priorty: unknown field$/],
  [
    'an unknown field further in',
    task({ retry: { tries: 1 } }),
    400,
    'invalid_request',
    /^retry\.tries: unknown field$/,
  ],
  [
    '__proto__ as a field',
    '{"agent":"echo","__proto__":{}}',
    400,
    'invalid_request',
    /__proto__: unknown field/,
  ],
  [
    'both agent and needs',
    task({ needs: ['a'] }),
    400,
    'invalid_request',
    /either "agent", "needs" or "goal"/,
  ],
  ['a priority out of range', task({ priority: 11 }), 400, 'invalid_request', /^priority: .*10/],
  [
    'a duration that is none',
    task({ timeout: 'soon' }),
    400,
    'invalid_request',
    /^timeout: must be milliseconds/,
  ],
  [
    'a very long duration',
    task({ delay: '1'.repeat(500) }),
    400,
    'invalid_request',
    /^delay: must be milliseconds/,
  ],
  ['a negative duration', task({ delay: '-5s' }), 400, 'invalid_request', /^delay: must be at least/],
  [
    'a timeout no timer can hold',
    task({ timeout: '30d' }),
    400,
    'invalid_request',
    /^timeout: must be at most 24d/,
  ],
  ['NUL in a tenant', task({ tenant: 'a\0' }), 400, 'invalid_request', /^tenant: must not hold NUL/],
  [
    'half an emoji in a label',
    task({ labels: { a: '\ud83d' } }),
    400,
    'invalid_request',
    /^labels\.a: .*surrogate/,
  ],
  [
    '__proto__ as a label',
    '{"agent":"echo","labels":{"__proto__":"x"}}',
    400,
    'invalid_request',
    /^labels.*__proto__.*cannot be a name/,
  ],
  ['a body nested 101 deep', nested(101), 400, 'invalid_request', /more than 100 levels/],
  ['a body nested a million deep', nested(1_000_000), 400, 'invalid_request', /more than 100 levels/],
  ['a body over 4 MiB', task({ input: 'x'.repeat(4 * 1024 * 1024) }), 413, 'too_large', /4MB/],
  ['an agent never registered', task({ agent: 'pupet' }), 422, 'unknown_agent', /Did you mean "puppet"/],
  ['an agent named with NUL', task({ agent: 'echo\0' }), 422, 'unknown_agent', /Did you mean "echo"/],
  ['a capability that nobody has', '{"needs":["fly"]}', 422, 'unknown_agent', /capability "fly"/],
  [
    'input against the schema',
    task({ agent: 'typed', input: { rows: [{ name: 'a' }, { name: 2 }] } }),
    422,
    'invalid_input',
    /^input\.rows\[1\]\.name: must be string/,
  ],
  ['input that lacks a field', task({ agent: 'typed' }), 422, 'invalid_input', /^input\.rows: is required/],
])('a submit with %s is refused, and stores nothing', async (_name, raw, status, code, detail) => {
  expectProblem(await api.http('POST', '/v1/tasks', { raw }), status, code, detail);
  expect((await api.client.list()).items).toEqual([]);
});

test('a body nested 100 deep is accepted, whatever its content type', async () => {
  for (const type of ['application/json', 'application/x-www-form-urlencoded', 'text/plain']) {
    const headers = { prefer: 'wait=60', 'content-type': type };
    expect((await api.http('POST', '/v1/tasks', { raw: nested(100), headers })).body.state).toBe('succeeded');
  }
});

test('a batch holds up to 1,000 tasks', async () => {
  const batch = (length) => ({ tasks: Array(length).fill({ agent: 'echo', tenant: 'many', delay: '1h' }) });
  expectProblem(
    await api.http('POST', '/v1/tasks/batch', { body: batch(1001) }),
    400,
    'invalid_request',
    /^tasks: .*1000/,
  );
  expect((await api.http('POST', '/v1/tasks/batch', { body: batch(1000) })).body.items).toHaveLength(1000);
});

test('a page of large tasks ends early, and the next goes on from there', async () => {
  const tenant = 'large';
  for (let count = 0; count < 7; count++)
    await api.client.submit({ agent: 'echo', tenant, delay: '1h', input: 'x'.repeat(4e6) });
  const first = await api.client.list({ tenant });
  const second = await api.client.list({ tenant, cursor: first.next });
  expect([first.items.length, second.items.length, second.next]).toEqual([5, 2, null]);
});

test.each([
  ['/v1/tasks?limit=1001', 400, 'invalid_request', /^limit:/],
  ['/v1/tasks?state=done', 400, 'invalid_request', /^state.*"queued"/],
  ['/v1/tasks?cursor=nope', 400, 'invalid_request', /^cursor: must be an id/],
  ['/v1/tasks?label=nope', 400, 'invalid_request', /NAME=VALUE/],
  ['/v1/tasks?colour=red', 400, 'invalid_request', /^colour: unknown field/],
  ['/v1/tasks/%zz', 400, 'invalid_request', /not a valid url/],
  ['/v1/tasks/nope', 404, 'not_found', /no task nope/],
  ['/v1/tasks/nope/events?cursor=x', 400, 'invalid_request', /^cursor:/],
  ['/v1/agents/ecko', 404, 'not_found', /Did you mean "echo"/],
  ['/v1/nothing', 404, 'not_found', /\/docs/],
])('GET %s is refused', async (path, status, code, detail) => {
  expectProblem(await api.http('GET', path), status, code, detail);
});

test('every documented route but the health checks needs a key', async () => {
  const { body: document } = await api.http('GET', '/openapi.json', { headers: { authorization: '' } });
  const routes = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => [method.toUpperCase(), path]),
  );
  const open = [];
  for (const [method, path] of [...routes, ['get', '/queues'], ['get', '/queues/api/queues']]) {
    for (const authorization of ['', 'Bearer wrong']) {
      const { status } = await api.http(method, path.replace(/\{\w+\}/, 'x'), { headers: { authorization } });
      if (status !== 401) open.push(path);
    }
  }
  expect(routes.length).toBeGreaterThan(15);
  expect(new Set(open)).toEqual(new Set(['/healthz', '/readyz']));
});

test('the OpenAPI document has the schemas, and every reference in it resolves', async () => {
  const { body: document, text } = await api.http('GET', '/openapi.json');
  const { schemas } = document.components;
  expect(schemas.TaskRequest.properties.priority).toMatchObject({ minimum: -10, maximum: 10 });
  expect(document.paths['/v1/tasks'].get.parameters.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['state', 'label', 'cursor']),
  );
  const references = [...text.matchAll(/"\$ref":"#\/components\/schemas\/([^"]+)"/g)].map(([, name]) => name);
  expect(Object.keys(schemas)).toEqual(expect.arrayContaining([...references, 'Task', 'Problem']));
});

test.each(['not json', '[{"type":"hello","protocol":99}]', '[{"type":"goodbye"}]'])(
  'a worker that says %s is closed, with the reason',
  async (message) => {
    const socket = new WebSocket(`${api.url}/v1/workers/socket`, {
      headers: { authorization: `Bearer ${KEY}` },
    });
    await once(socket, 'open');
    socket.send(message);
    const [code, reason] = await once(socket, 'close');
    expect([code, reason.toString()]).toEqual([
      4000,
      expect.stringMatching(/JSON|protocol versions|welcomed/),
    ]);
  },
);

test('none of that was an error of the supervisor', () => {
  expect(api.process.logs.filter(({ level }) => level === 'error')).toEqual([]);
});
