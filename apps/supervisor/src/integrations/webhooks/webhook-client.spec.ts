// Every name is resolved here, and only ever to this file's own servers.
import { once } from 'node:events';
import { answerWith, hang, Receiver } from '../../../../../test/support/receiver.mjs';
import { DestinationPolicy } from './destination-policy.js';
import { WebhookClient } from './webhook-client.js';

const LOOPBACK = [{ address: '127.0.0.1', family: 4 }];

let receiver, client, lookups;

function open(allowed, { timeoutMs = 60_000, resolve = async () => LOOPBACK } = {}) {
  const destinations = new DestinationPolicy(allowed, (host) => (lookups.push(host), resolve()));
  client = new WebhookClient(destinations, timeoutMs);
}
const post = (host) => client.post({ url: `http://${host}:${receiver.port}/`, headers: {}, body: '{}' });

beforeEach(async () => {
  lookups = [];
  receiver = await Receiver.start();
});
afterEach(() => {
  client.close();
  receiver.stop();
});

test.each([
  'hooks.test',
  'localhost',
  '127.0.0.1',
  '127.1',
  '2130706433',
  '0x7f.0.0.1',
  '[::ffff:127.0.0.1]',
])('%s is refused before any connection is made', async (host) => {
  open(['private', 'other.test']);
  expect(await post(host)).toEqual({
    status: null,
    error: 'The URL leads to a loopback address. The operator can allow that with GODMODE_WEBHOOK_ALLOW.',
  });
  expect(receiver.connections).toBe(0);
});

test('each connection goes to the address that was checked for it', async () => {
  const other = [{ address: '127.0.0.2', family: 4 }];
  const answers = [[...other, ...LOOPBACK], other];
  open(['127.0.0.1'], { resolve: async () => answers.shift() });
  receiver.answer = answerWith(200, { connection: 'close' });
  expect(await post('hooks.test')).toEqual({ status: 200, error: null });
  expect((await post('hooks.test')).error).toMatch('leads to a loopback address');
  expect(lookups).toEqual(['hooks.test', 'hooks.test']);
});

test('a name that does not resolve is asked for once, and each try times out', async () => {
  open(['loopback'], { timeoutMs: 50, resolve: () => new Promise(() => {}) });
  const timedOut = { status: null, error: 'The receiver did not answer within 50ms.' };
  expect(await Promise.all([post('hooks.test'), post('hooks.test')])).toEqual([timedOut, timedOut]);
  expect(lookups).toHaveLength(1);
});

test('a redirect is not followed', async () => {
  open(['hooks.test']);
  receiver.answer = answerWith(307, { location: '/elsewhere' });
  expect((await post('hooks.test')).error).toBe('The receiver answered 307. Redirects are not followed.');
  expect(receiver.requests).toHaveLength(1);
});

test('a connection is used again', async () => {
  open(['loopback']);
  receiver.answer = (response) => response.end('Thank you');
  await post('hooks.test');
  await post('hooks.test');
  expect([receiver.requests.length, receiver.connections]).toEqual([2, 1]);
});

test.each([1, 100_000])('an answer without end, in pieces of %i bytes, is cut off', async (bytes) => {
  open(['loopback']);
  let closed;
  receiver.answer = (response) => {
    const timer = setInterval(() => response.write('x'.repeat(bytes)), 5);
    closed = once(response, 'close').finally(() => clearInterval(timer));
  };
  expect(await post('hooks.test')).toEqual({ status: 200, error: null });
  await closed;
});

test.each([
  ['hangs', hang, 'The receiver did not answer within 1s.'],
  ['hangs up', (response) => response.socket.destroy(), 'The request failed (ECONNRESET).'],
  ['does not speak HTTP', (response) => response.socket.end('Hello\r\n'), /failed \(HPE_/],
  ['switches protocols', answerWith(101, { connection: 'upgrade', upgrade: 'chat' }), 'The request failed'],
])('a receiver that %s', async (_name, answer, error) => {
  open(['loopback'], { timeoutMs: answer === hang ? 1000 : 60_000 });
  receiver.answer = answer;
  expect((await post('hooks.test')).error).toMatch(error);
});
