import cookies from '@fastify/cookie';
import type { DynamicModule, LoggerService } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { LIMITS } from '#protocol';
import type { Settings } from '#settings';
import { log } from '#telemetry';
import { protectBrowsers } from './browsers.js';
import { reloadOnRenewal, readCertificate } from './certificate.js';
import { serveDocumentation } from './openapi.js';
import { ProblemFilter, sendProblem } from './problem.js';
import { parseJsonBody, SchemaPipe } from './request.js';
import { traceRequests } from './request-spans.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** The span of this request, when tracing is on. */
    traceparent?: string;
  }
  interface FastifyContextConfig {
    /** In place of the server's. Nest has no other way to set it for a route. */
    bodyLimit?: number;
  }
}

const nestLogger: LoggerService = {
  log: (message: unknown) => log.debug(message),
  warn: (message: unknown) => log.warn(message),
  error: (message: unknown) => log.error(message),
};

export async function createServer(root: DynamicModule, settings: Settings): Promise<NestFastifyApplication> {
  const adapter = new FastifyAdapter({
    bodyLimit: LIMITS.payloadBytes,
    requestTimeout: LIMITS.requestMs,
    ...(settings.tls && { https: { ...readCertificate(settings.tls), handshakeTimeout: LIMITS.headersMs } }),
    // Fits the longest name, percent-encoded.
    routerOptions: { maxParamLength: LIMITS.nameChars * 9 },
    // While shutting down, a request on an open connection is still answered, and the connection then closed.
    return503OnClosing: false,
    frameworkErrors: (error: Error, _request: unknown, reply: FastifyReply) => sendProblem(reply, error),
  });
  const app = await NestFactory.create<NestFastifyApplication>(root, adapter, {
    logger: nestLogger,
    bodyParser: false,
    abortOnError: false,
  });

  const fastify = adapter.getInstance();
  Object.assign(fastify.server, {
    maxConnections: LIMITS.connections,
    headersTimeout: LIMITS.headersMs,
    connectionsCheckingInterval: LIMITS.headersMs / 5,
  });
  fastify.addHook('onRoute', (route) => {
    route.bodyLimit ??= route.config?.bodyLimit;
  });
  // Every body is JSON, whatever its content type: `curl -d` calls it a form.
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', { parseAs: 'buffer' }, (request: FastifyRequest, body: Buffer) =>
    Promise.resolve().then(() => parseJsonBody(request, body)),
  );
  await fastify.register(cookies, { hook: false });
  await protectBrowsers(fastify, settings);
  if (settings.tracing) traceRequests(fastify);

  if (settings.tls) reloadOnRenewal(app.getHttpServer(), settings.tls);
  app.useGlobalPipes(new SchemaPipe());
  app.useGlobalFilters(new ProblemFilter());
  serveDocumentation(app);
  return app;
}
