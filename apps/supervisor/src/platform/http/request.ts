import type { ArgumentMetadata, PipeTransform } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { LIMITS, Refusal } from '#protocol';
import { isTooDeep } from '#util/json';
import { findInexactNumber } from '#util/json-numbers';
import { messageOf } from '#util/text';
import { parseRequest } from '#validation/parse';
import { isGatewayPath } from './api-error.js';

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Plain `JSON.parse` makes `__proto__` an ordinary key, so it is harmless and is kept. */
export function parseJsonBody(request: FastifyRequest, body: Buffer): unknown {
  if (body.length === 0) return undefined;
  let text: string;
  let value: unknown;
  try {
    text = utf8.decode(body);
    value = JSON.parse(text);
  } catch (error) {
    throw new Refusal('invalid_request', `The body is not valid JSON: ${messageOf(error)}`);
  }
  if (isTooDeep(value)) {
    throw new Refusal('invalid_request', `The body is nested more than ${LIMITS.jsonDepth} levels deep.`);
  }
  // A gateway request's long numbers are bounds in JSON Schemas, such as that of an int64, or a model's own earlier words.
  const inexact = !isGatewayPath(request.url) && findInexactNumber(text);
  if (inexact) throw Refusal.of('invalid_request', [inexact]);
  return value;
}

/** Applies the schema of `@Body` and `@Query`. Nest's own pipe would strip keys such as `__proto__` from payloads. */
export class SchemaPipe implements PipeTransform {
  transform(value: unknown, { schema, data: name }: ArgumentMetadata): unknown {
    if (!(schema instanceof z.ZodType)) return value;
    return name
      ? parseRequest(z.object({ [name]: schema }), { [name]: value })[name]
      : parseRequest(schema, value ?? {});
  }
}

export function headerOf(request: FastifyRequest, name: string): string | undefined {
  const value = request.headers[name];
  return Array.isArray(value) ? value.join(', ') : value;
}

/** The seconds of `Prefer: wait=N`, or 0. A preference is a hint, so a wrong one is ignored (RFC 7240). */
export function preferredWait(request: FastifyRequest): number {
  const seconds = /(?:^|[,;])\s*wait\s*=\s*"?(\d+)/i.exec(headerOf(request, 'prefer') ?? '')?.[1];
  return Math.min(Number(seconds ?? 0), LIMITS.waitSeconds);
}
