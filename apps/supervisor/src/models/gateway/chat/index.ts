import { toOpenAiBody } from '../../../platform/index.js';
import type { GatewayApi } from '../api.js';
import { type CompletionRequest, translateCompletion } from './request.js';
import { completionChunks, CompletionWriter } from './writer.js';

export { type CompletionRequest, completionSchema } from './request.js';

export const CHAT_API: GatewayApi<CompletionRequest> = {
  name: 'chat',
  translate: ({ request, body }, notes) => ({ params: translateCompletion(request, notes), body }),
  writer: ({ request }, id) => new CompletionWriter(request, id),
  eventsOf: completionChunks,
  errorEvent: toOpenAiBody,
  terminator: 'data: [DONE]\n\n',
};
