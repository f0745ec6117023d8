import { STATUS_CODES } from 'node:http';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { LIMITS, type Problem, Refusal, REFUSAL_STATUS } from '#protocol';
import { OWN_KEY_REMEDY } from '#protocol/gateway';
import { log } from '#telemetry';
import { formatMegabytes, messageOf } from '#util/text';
import { isGatewayPath, sendApiError, toApiError } from './api-error.js';

/** The status that Nest or Fastify gave an error of their own. */
function statusOf(error: unknown): number {
  if (error instanceof HttpException) return error.getStatus();
  return error instanceof Error && 'statusCode' in error ? Number(error.statusCode) : 500;
}

function toRefusal(error: unknown, bodyLimit: number): Refusal {
  if (error instanceof Refusal) return error;
  const status = statusOf(error);
  if (status === 404) return new Refusal('not_found', `${messageOf(error)}. The routes are listed at /docs.`);
  if (status === 413) {
    return new Refusal('too_large', `The body is over the limit of ${formatMegabytes(bodyLimit)}.`);
  }
  if (status < 500) return new Refusal('invalid_request', messageOf(error));
  log.error({ err: error }, 'A request failed');
  return new Refusal('internal', "Something went wrong. The supervisor's log has the cause.");
}

/** The one mapping from errors to HTTP. */
export function toProblem(error: unknown, bodyLimit: number = LIMITS.payloadBytes): Problem {
  const { code, message, issues, sharedTrees } = toRefusal(error, bodyLimit);
  const status = REFUSAL_STATUS[code];
  return {
    type: `urn:godmode:${code}`,
    title: STATUS_CODES[status] ?? code,
    status,
    detail: message,
    code,
    issues,
    sharedTrees,
  };
}

export function sendProblem(reply: FastifyReply, error: unknown): void {
  const problem = toProblem(error, reply.request.routeOptions.bodyLimit);
  if (problem.code === 'unauthorized') reply.header('www-authenticate', 'Bearer');
  if (problem.code === 'unavailable' || problem.code === 'rate_limited') reply.header('retry-after', '1');
  if (problem.code === 'backlog_full') reply.header('retry-after', '5');
  // Closing on a client that is still sending would show it a broken pipe instead. Node discards the rest.
  if (problem.code === 'too_large') reply.removeHeader('connection');
  const { url, is404 } = reply.request;
  if (is404 && problem.code === 'not_found' && isGatewayPath(url)) problem.detail += ` ${OWN_KEY_REMEDY}`;
  if (isGatewayPath(url)) sendApiError(reply, toApiError(problem));
  else reply.status(problem.status).type('application/problem+json').send(problem);
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    sendProblem(host.switchToHttp().getResponse<FastifyReply>(), error);
  }
}
