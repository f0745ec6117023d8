// At the gateway every error has the shape of its caller's API, even one from before the route is reached.
import type { FastifyReply } from 'fastify';
import type { Problem } from '#protocol';

export interface ApiError {
  status: number;
  code: string;
  message: string;
  /** The field of the request that it is about. */
  param?: string;
}

const ANTHROPIC_TYPES: Partial<Record<number, string>> = {
  401: 'authentication_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
};

export const isGatewayPath = (url = '') => /^\/(openai|anthropic)\//.test(url);

export function toApiError({ status, code, detail, issues }: Problem): ApiError {
  return { status, code, message: detail, param: issues?.[0]?.path };
}

export function toOpenAiBody({ status, code, message, param }: ApiError) {
  const ofClient = code === 'budget_exhausted' ? 'insufficient_quota' : 'invalid_request_error';
  return { error: { message, type: status >= 500 ? 'server_error' : ofClient, code, param: param ?? null } };
}

export function toAnthropicBody({ status, code, message }: ApiError) {
  const ofClient =
    code === 'budget_exhausted' ? 'billing_error' : (ANTHROPIC_TYPES[status] ?? 'invalid_request_error');
  return { type: 'error', error: { type: status >= 500 ? 'api_error' : ofClient, message, code } };
}

export function sendApiError(reply: FastifyReply, error: ApiError): void {
  const toBody = reply.request.url.startsWith('/anthropic/') ? toAnthropicBody : toOpenAiBody;
  reply.status(error.status).send(toBody(error));
}
