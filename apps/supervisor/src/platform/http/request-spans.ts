import { SpanKind } from '@opentelemetry/api';
import type { FastifyInstance } from 'fastify';
import { ATTRIBUTE, closeSpan, openSpan, requestSpan } from '#telemetry';
import { headerOf } from './request.js';

/**
 * Gives each call to the API a span, and makes that span the request's `traceparent`. A read is traced only if
 * its caller is, since polling would otherwise bury the tasks' traces.
 */
export function traceRequests(fastify: FastifyInstance): void {
  fastify.addHook('onRequest', (request, reply, done) => {
    const route = request.routeOptions.url;
    const parent = headerOf(request, 'traceparent');
    if (route?.startsWith('/v1/') && (parent || request.method !== 'GET')) {
      const open = openSpan(requestSpan(request.method, route), SpanKind.SERVER, parent);
      request.traceparent = open.traceparent;
      reply.raw.once('close', () => {
        open.span.setAttribute(ATTRIBUTE.statusCode, reply.statusCode);
        closeSpan(open, reply.statusCode >= 500 ? String(reply.statusCode) : undefined);
      });
    }
    done();
  });
}
