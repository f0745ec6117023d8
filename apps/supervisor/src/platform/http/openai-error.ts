// Under /openai every error has OpenAI's shape, even one from before the route is reached.
import type { Problem } from '#protocol';

export interface OpenAiError {
  status: number;
  body: { error: { message: string; type: string; code: string; param: string | null } };
}

function typeOf(status: number): string {
  if (status === 429) return 'insufficient_quota';
  return status >= 500 ? 'server_error' : 'invalid_request_error';
}

export function openAiError(status: number, code: string, message: string, param?: string): OpenAiError {
  return { status, body: { error: { message, type: typeOf(status), code, param: param ?? null } } };
}

export function toOpenAiError({ status, code, detail, issues }: Problem): OpenAiError {
  return openAiError(status, code, detail, issues?.[0]?.path);
}
