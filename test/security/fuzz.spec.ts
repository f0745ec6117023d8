import { randomUUID } from 'node:crypto';
import { on } from 'node:events';
import fc from 'fast-check';
import { z } from 'zod';
import { roomFrameInSchema, roomSocketQuerySchema, workerFramesSchema } from '#protocol';
import { seed } from '../properties/seed.js';
import { bareWorker, helloOf } from '../support/bare-worker.js';
import { CURRENT, PREVIOUS } from '../support/mcp-client.mjs';
import { connect } from '../support/sockets.js';
import { KEY } from '../support/stack.js';
import { describeWith } from '../support/suites.js';
import { TABLE } from './access/table.js';
import { namesIn, Tenant } from './access/tenant.js';
import { overlay, valuesFor } from './fuzz/values.js';

const numRuns = Number(process.env.PROPERTY_RUNS ?? 60);
const INTERNAL_ERROR = -32603;
const sometimes = (value) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 4 }, { arbitrary: value, weight: 1 });
const defined = (object) => Object.entries(object).filter(([, value]) => value !== undefined);

const asText = (value) => (typeof value === 'string' ? value : JSON.stringify(value)).toWellFormed();
const texts = (object, change = asText) =>
  Object.fromEntries(defined(object).map(([name, value]) => [name, change(value)]));

/** These would end, or hold up, what the other routes work on. */
const comesLast = ([route, { ends }]) => Number(ends ?? /^DELETE|budget/.test(route));
const ROWS = Object.entries(TABLE).sort((one, other) => comesLast(one) - comesLast(other));

describeWith(['postgres', 'redis'], 'no awkward input is a fault of the supervisor', () => {
  const acme = new Tenant();
  let document, values, logged;
  const newErrors = () => acme.flows.api.process.logs.slice(logged).filter(({ level }) => level === 'error');

  beforeAll(async () => {
    await acme.start();
    document = await acme.openApi();
    values = valuesFor(document, [...Object.values(acme.ids), 'acme']);
  });
  beforeEach(() => {
    logged = acme.flows.api.process.logs.length;
  });
  afterAll(() => acme.stop());

  describe("on a worker's socket", () => {
    const schemas = z.toJSONSchema(workerFramesSchema, { io: 'input', unrepresentable: 'any' }).items.oneOf;
    const framesOf = (type) =>
      values.valueOf(schemas.find(({ properties }) => properties.type.const === type));

    test('in a hello', async () => {
      for (const hello of fc.sample(framesOf('hello'), { seed, numRuns: numRuns * 2 })) {
        const { manifests, conditions, attempts, worker } = hello ?? {};
        // An agent of the tenant must not be replaced.
        const renamed =
          Array.isArray(manifests) && manifests.map((each) => overlay(each, { name: 'fuzzed' }));
        for (const part of [{ manifests: renamed }, { conditions }, { attempts }, { worker }]) {
          (await bareWorker(acme.flows.api, helloOf(['fuzzed'], part))).socket.terminate();
        }
      }
      expect(newErrors()).toEqual([]);
    });

    test('in reports on a real attempt', async () => {
      const requests = fc.oneof(values.valueOf({ $ref: '/TaskRequest' }), values.valueOf({}));
      const cases = fc.tuple(
        framesOf('message'),
        framesOf('end'),
        requests.map((each) => JSON.stringify(each)),
      );
      for (const [index, [said, end, json]] of fc.sample(cases, { seed, numRuns: numRuns * 2 }).entries()) {
        const agent = `reporter-${index}`;
        const worker = await bareWorker(acme.flows.api, helloOf([agent]));
        const { id } = await acme.flows.client.submit({ agent, retry: { attempts: 1 } });
        await worker.next(({ type }) => type === 'assign');
        const message = overlay(said?.message, index % 2 === 0 ? { request: json, result: json } : {});
        const attempt = { taskId: id, attempt: 1 };
        worker.send({ type: 'message', seq: 1, ...attempt, message });
        worker.send({ type: 'end', seq: 2, ...attempt, outcome: end?.outcome, usage: end?.usage });
        await worker.next(({ type, seq }) => type === 'ack' && seq === 2);
        worker.socket.terminate();

        for (const path of ['', '/steps', '/attempts', '/timeline', '/logs', '/events?follow=false']) {
          const { status } = await acme.flows.api.http('GET', `/v1/tasks/${id}${path}`);
          expect({ path, status, message, end }).toEqual({ path, status: 200, message, end });
        }
      }
      expect(newErrors()).toEqual([]);
    });
  });

  test("on a room's socket", async () => {
    const frames = values.valueOf(z.toJSONSchema(roomFrameInSchema, { io: 'input' }));
    const queries = values.valueOf(
      z.toJSONSchema(roomSocketQuerySchema.omit({ tenant: true }), { io: 'input' }),
    );
    const visits = fc.tuple(queries, fc.array(fc.oneof(frames.map(asText), values.text), { maxLength: 5 }));

    let pongs = 0;
    for (const [query, said] of fc.sample(visits, { seed, numRuns })) {
      const search = new URLSearchParams({ ...texts(Object(query)), tenant: 'acme' });
      const { status, socket } = await connect(
        `${acme.flows.api.url}/v1/rooms/${acme.ids.rooms}/socket?${search}`,
        KEY,
      );
      expect(status).toBeLessThan(500);
      if (!socket) continue;
      const answers = on(socket, 'message', { close: ['close'] });
      let pings = said.filter((frame) => frame.includes('"type":"ping"')).length + 1;
      for (const frame of [...said, '{"type":"ping"}']) socket.send(frame);
      for await (const [answer] of answers) {
        const { type, data } = JSON.parse(answer);
        expect(data?.code).not.toBe('internal');
        if (type === 'pong') pongs++;
        if (type === 'pong' && --pings === 0) break;
      }
      socket.terminate();
    }
    expect(pongs).toBeGreaterThan(0);
    expect(newErrors()).toEqual([]);
  });

  test.each([CURRENT, PREVIOUS])('at /mcp, in revision %s', async (revision) => {
    const anything = values.valueOf({});
    const mostly = (usual) =>
      sometimes(anything).chain((odd) => (odd === undefined ? usual : fc.constant(odd)));
    const given = fc.record({ taskId: values.text, wait: sometimes(anything), input: sometimes(anything) });
    const params = fc.record({
      name: mostly(fc.constantFrom('echo', 'get_task', 'cancel_task')),
      arguments: mostly(given),
      requestId: sometimes(anything),
      _meta: fc.record({ progressToken: sometimes(anything), traceparent: sometimes(anything) }),
    });
    const methods = ['tools/call', 'tools/call', 'tools/call', 'tools/list', 'initialize', 'ping'];
    const messages = fc.record({
      id: mostly(values.text),
      method: mostly(fc.constantFrom(...methods)),
      params,
    });
    // From the current revision on, each request says in its `_meta` and its headers what `initialize` once did.
    const envelope = revision === CURRENT && {
      'io.modelcontextprotocol/protocolVersion': revision,
      'io.modelcontextprotocol/clientCapabilities': {},
    };
    const inHeader = (value) => asText(value).replace(/[^!-~]/g, 'é');

    const results = [];
    for (const message of fc.sample(mostly(messages), { seed, numRuns: numRuns * 4 })) {
      const headers = texts(
        {
          'mcp-protocol-version': revision,
          'mcp-session-id': 'fuzzed',
          'mcp-method': message?.method,
          'mcp-name': message?.params?.name,
        },
        inHeader,
      );
      const body = overlay({ jsonrpc: '2.0', params: { _meta: { ...envelope } } }, message);
      const { status, answer } = await acme.mcp(KEY, body, { headers, query: { tenant: 'acme' } });
      const isFault = status >= 500 || answer?.error?.code === INTERNAL_ERROR;
      expect(isFault && { body, answer }).toBe(false);
      results.push(answer?.result?.structuredContent);
    }
    expect(results).toContainEqual(expect.objectContaining({ taskId: expect.any(String) }));
    expect(newErrors()).toEqual([]);
  });

  function requestsFor(route, row) {
    const [method, path] = route.split(' ');
    const { parameters = [], requestBody } = document.paths[path][method.toLowerCase()];
    const inPlace = (place) => {
      const named = parameters.filter((parameter) => parameter.in === place);
      return fc.record(
        Object.fromEntries(named.map(({ name, schema }) => [name, sometimes(values.valueOf(schema ?? {}))])),
      );
    };
    const [content] = Object.values(requestBody?.content ?? {});
    return fc.record({
      ids: fc.record(Object.fromEntries(namesIn(route).map((name) => [name, sometimes(values.text)]))),
      query: inPlace('query'),
      headers: inPlace('header'),
      body: content?.schema ? values.valueOf(content.schema) : fc.constant(row.body),
      keepsRequired: fc.boolean(),
    });
  }

  /** A request to `/v1/attempt` may end its attempt, so each gets a new one. */
  async function withNewAttempt(send) {
    const agent = `program-${randomUUID()}`;
    const worker = await bareWorker(acme.flows.api, helloOf([agent]));
    const { id } = await acme.flows.client.submit({ agent });
    const answer = await send((await worker.next(({ type }) => type === 'assign')).assignment.token);
    await acme.flows.api.http('POST', `/v1/tasks/${id}/cancel`);
    worker.socket.terminate();
    return answer;
  }

  test.each(ROWS)('%s', async (route, row) => {
    const key = row.may === 'attempt' ? acme.token : KEY;
    const withKey = /^(POST|PUT) \/v1\/attempt\//.test(route) ? withNewAttempt : (send) => send(key);
    const owner = row.may === 'root' || row.shared || key !== KEY ? {} : { tenant: 'acme' };

    const faults = [];
    const statuses = new Set();
    for (const { ids, query, headers, body, keepsRequired } of fc.sample(requestsFor(route, row), {
      seed,
      numRuns,
    })) {
      const request = {
        ids: { ...acme.ids, ...texts(ids) },
        query: { ...owner, ...row.query, ...texts(query) },
        // A wait would only make this slow.
        headers: texts({ ...headers, Prefer: undefined }, (value) => asText(value).replace(/[^ -~]/g, 'é')),
        body: keepsRequired ? overlay(body, row.body) : overlay(row.body, body),
      };
      const { status, text } = await withKey((token) => acme.call(route, token, request));
      statuses.add(status);
      if (status === 500 || status === 503) faults.push({ ...request, ids, text });
    }
    expect({ faults: faults.slice(0, 2), errors: newErrors().slice(0, 2) }).toEqual({
      faults: [],
      errors: [],
    });
    // Some requests must get past the schema, or the route itself was never tried.
    expect([...statuses].filter((status) => status !== 400 && status !== 401)).not.toEqual([]);
  });
});
