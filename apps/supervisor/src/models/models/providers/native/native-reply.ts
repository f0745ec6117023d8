import type { ChatReply } from '#protocol';
import type { JsonObject, NativeEvent } from '../../chat-params.js';
import type { Counts } from '../usage.js';

/** What the engine must know of a reply that goes to its caller as it came. */
export interface NativeFormat {
  path: string;
  /** Makes a function that takes each event of one stream, and gives the whole reply at its last. */
  joiner(): (event: NativeEvent) => JsonObject | undefined;
  /** Whether the event comes ahead of all output, so that the call can still be tried again. */
  isPreamble(event: NativeEvent): boolean;
  /** Undefined if it is no finished reply. */
  read(
    reply: unknown,
  ): (Pick<ChatReply, 'text' | 'reasoning' | 'toolCalls' | 'finish'> & { counts?: Counts }) | undefined;
}

export const textsOf = (values: unknown[]) => values.filter((value) => typeof value === 'string').join('');
