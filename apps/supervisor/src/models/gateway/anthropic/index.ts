import { Refusal } from '#protocol';
import { toAnthropicBody } from '../../../platform/index.js';
import type { JsonObject } from '../../models/index.js';
import type { GatewayApi } from '../api.js';
import { withoutUnsigned } from './blocks.js';
import { type MessagesRequest, translateMessages, unknownFieldsIn } from './request.js';
import { messageEvents, MessageWriter } from './writer.js';

export { type MessagesRequest, messagesSchema } from './request.js';

/** The others choose a workspace or a user of the operator's account, which is not the caller's to do. */
const PASSED_HEADERS = ['anthropic-version', 'anthropic-beta'];

export const ANTHROPIC_API: GatewayApi<MessagesRequest> = {
  name: 'anthropic',

  translate({ request, body, headers }, notes) {
    const unknown = Object.keys(unknownFieldsIn(request)).map((path) => ({ path, message: 'unknown field' }));
    if (unknown.length > 0 && !headers['anthropic-beta'])
      throw Refusal.of('invalid_request', unknown.slice(0, 10));
    return {
      params: translateMessages(request, notes),
      body: { ...body, messages: withoutUnsigned(body.messages as JsonObject[]) },
      headers: Object.fromEntries(
        PASSED_HEADERS.flatMap((name) => (headers[name] ? [[name, String(headers[name])]] : [])),
      ),
    };
  },

  writer: ({ request }, id) => new MessageWriter(request, id),
  eventsOf: messageEvents,
  errorEvent: toAnthropicBody,
};
