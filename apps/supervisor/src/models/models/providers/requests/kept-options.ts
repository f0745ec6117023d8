// `ctx.llm` goes without a sampling option that its model refuses. A gateway's caller is told instead.
import type { ChatParams } from '../../chat-params.js';
import { unsupportedField } from '../native/pass-through.js';
import type { ApiRequest } from './api-request.js';

/** By the AI SDK's name: the name that callers know, and the value that changes nothing. */
const OPTIONS = {
  temperature: { field: 'temperature', neutral: 1 },
  topP: { field: 'top_p', neutral: 1 },
  presencePenalty: { field: 'presence_penalty', neutral: 0 },
  frequencyPenalty: { field: 'frequency_penalty', neutral: 0 },
  seed: { field: 'seed', neutral: undefined },
} as const;
type Option = keyof typeof OPTIONS;

const LACKING_IN_ANTHROPIC: Option[] = ['presencePenalty', 'frequencyPenalty', 'seed'];

/** It throws a `Fault`. */
export function assertOptionsKept({ temperature, options }: ChatParams, request: ApiRequest): void {
  if (request.lacking)
    throw unsupportedField(request.lacking, 'It takes this call only by the Responses API, which lacks that');
  const given = { temperature, ...options };
  for (const option of Object.keys(OPTIONS) as Option[]) {
    const { field, neutral } = OPTIONS[option];
    if ((given[option] ?? neutral) === neutral) continue;
    if (request.api === 'anthropic' && LACKING_IN_ANTHROPIC.includes(option)) throw unsupportedField(field);
    if (request.options[option] !== given[option])
      throw unsupportedField(field, 'It does not take that value');
  }
}
