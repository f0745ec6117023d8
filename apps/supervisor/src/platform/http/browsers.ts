// Cross-site protection: a page of another site must not use a supervisor through its visitor's browser.
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import cors from '@fastify/cors';
import type { FastifyInstance } from 'fastify';
import { Refusal } from '#protocol';
import type { Settings } from '#settings';
import { shorten } from '#util/text';

const PAGE_HEADERS = new Map([
  [
    'content-security-policy',
    [
      "default-src 'self'",
      "style-src 'self' 'unsafe-inline'",
      "img-src 'self' data:",
      "object-src 'none'",
      "base-uri 'self'",
      "form-action 'self'",
      "frame-ancestors 'none'",
    ].join('; '),
  ],
  // A URL may hold a token.
  ['referrer-policy', 'same-origin'],
  ['cross-origin-opener-policy', 'same-origin'],
  ['x-content-type-options', 'nosniff'],
]);

const EXPOSED = ['etag', 'idempotent-replayed', 'location', 'preference-applied', 'retry-after'];

const isLocalName = (name: string) => name === 'localhost' || name.endsWith('.localhost');
const isLoopback = (host: string) => isLocalName(host) || host === '::1' || host.startsWith('127.');

/** Stops DNS rebinding, where a site points its own name at a private address. A bare IP address is safe. */
export function assertKnownHost({ headers }: IncomingMessage, { host, hosts }: Settings): void {
  if (!hosts && !isLoopback(host)) return;
  const name = (headers.host ?? '').replace(/^\[|\]?(:\d+)?$/g, '').toLowerCase();
  if (isIP(name) || isLocalName(name) || hosts?.includes(name)) return;
  throw new Refusal(
    'forbidden',
    `This supervisor is not known as ${JSON.stringify(shorten(name, 100))}. Add the name to GODMODE_HOSTS.`,
  );
}

/** Whether a browser says that the request comes from a page that the supervisor served. */
export function isSameOrigin({ headers }: IncomingMessage): boolean {
  const site = headers['sec-fetch-site'];
  if (site) return site === 'same-origin';
  // No page can add this header to a request that carries our cookie, so it can only be a proxy's.
  const host = headers['x-forwarded-host'] ?? headers.host;
  return URL.parse(headers.origin ?? '')?.host === host;
}

export function assertKnownOrigin(request: IncomingMessage, { corsOrigins }: Settings): void {
  const { origin } = request.headers;
  if (!origin || isSameOrigin(request) || corsOrigins.includes(origin)) return;
  throw new Refusal('forbidden', 'A page of another site needs its origin in GODMODE_CORS_ORIGINS.');
}

export async function protectBrowsers(fastify: FastifyInstance, settings: Settings): Promise<void> {
  fastify.addHook('onRequest', (request, reply, done) => {
    assertKnownHost(request.raw, settings);
    if (request.url.startsWith('/v1/')) reply.raw.setHeader('x-content-type-options', 'nosniff');
    else reply.raw.setHeaders(PAGE_HEADERS);
    done();
  });
  if (settings.corsOrigins.length === 0) return;

  // Never with credentials: another site brings a key of its own, and does not get the cookie's rights.
  await fastify.register(cors, {
    origin: settings.corsOrigins,
    methods: ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE'],
    exposedHeaders: EXPOSED,
    maxAge: 600,
  });
  // Streams write to the raw response and bypass Fastify, so the CORS headers are copied there.
  fastify.addHook('onRequest', (_request, reply, done) => {
    for (const [name, value = ''] of Object.entries(reply.getHeaders())) reply.raw.setHeader(name, value);
    done();
  });
}
