import { Injectable } from '@nestjs/common';
import { parseRequest } from '#validation/parse';
import { type ApiError, toOpenAiBody } from '../../../platform/index.js';
import type { GatewayApi, GatewayCall, Translation } from '../api.js';
import type { ReplyId } from '../reply-id.js';
import type { RequestNotes } from '../request-notes.js';
import { responseEvents } from './events.js';
import { forProvider, ReferenceResolver } from './references.js';
import { type ResponsesRequest, responsesSchema, translateResponses } from './request.js';
import { ResponseWriter } from './writer.js';

export { ReferenceResolver };
export { type ResponsesRequest, responsesSchema };

type Call = GatewayCall<ResponsesRequest>;

@Injectable()
export class ResponsesApi implements GatewayApi<ResponsesRequest> {
  readonly name = 'responses';
  readonly eventsOf = responseEvents;

  constructor(private readonly references: ReferenceResolver) {}

  async translate(call: Call, notes: RequestNotes): Promise<Translation> {
    const { request, body, taskId } = call;
    const { input, stored } = await this.references.resolve(body, taskId);
    const hasReferences =
      request.previous_response_id ?? request.input.some(({ type }) => type === 'item_reference');
    const resolved = hasReferences
      ? { ...request, ...parseRequest(responsesSchema.pick({ input: true }), { input }) }
      : request;
    // The writer needs the tools that earlier items offered.
    call.request = resolved;
    return {
      params: translateResponses(resolved, notes),
      body: { ...body, input: forProvider(input), previous_response_id: undefined },
      items: request.store === false ? undefined : stored,
    };
  }

  writer({ request, body }: Call, id: ReplyId): ResponseWriter {
    return new ResponseWriter(request, body, id);
  }

  /** Some clients read the fields of the event, and others those of its `error`. */
  errorEvent(error: ApiError) {
    const body = toOpenAiBody(error);
    return { ...body.error, ...body, type: 'error', sequence_number: 0 };
  }
}
