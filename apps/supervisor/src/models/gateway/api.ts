// What the gateway needs of each API that it speaks.
import type { IncomingHttpHeaders } from 'node:http';
import type { ApiError } from '../../platform/index.js';
import type {
  ChatParams,
  JsonObject,
  ModelReply,
  NativeApi,
  NativeRequest,
  ReplyDelta,
} from '../models/index.js';
import type { ReplyId } from './reply-id.js';
import type { RequestNotes } from './request-notes.js';

/** A request's body, checked. */
export interface GatewayRequest extends JsonObject {
  model?: string;
  stream?: boolean | null;
}

export interface GatewayCall<Request extends GatewayRequest> {
  request: Request;
  /** As it was written. */
  body: JsonObject;
  headers: IncomingHttpHeaders;
  /** Unset for a call with an admin key. */
  taskId?: string;
}

/** The request for a provider of another API, and for one of its own. */
export interface Translation extends Pick<NativeRequest, 'body' | 'headers' | 'items'> {
  params: ChatParams;
}

/** Turns one reply into an API's events, and into the object that a client makes of those. */
export interface ReplyWriter {
  add(delta: ReplyDelta): JsonObject[];
  /** `events` are the stream's last. */
  end(reply: ModelReply): { events: JsonObject[]; whole: JsonObject };
}

export interface GatewayApi<Request extends GatewayRequest> {
  name: NativeApi;
  /** It notes what the translation lacks. */
  translate(call: GatewayCall<Request>, notes: RequestNotes): Translation | Promise<Translation>;
  writer(call: GatewayCall<Request>, id: ReplyId): ReplyWriter;
  /** The whole stream, for a reply that comes from the record. */
  eventsOf(whole: JsonObject, request: Request): JsonObject[];
  errorEvent(error: ApiError): JsonObject;
  /** What follows a stream's last event. */
  terminator?: string;
}
