import { Injectable } from '@nestjs/common';
import type { ChatQuery, ChatReply, ChatRequest } from '#protocol';
import { RecordedReplies } from '../record/index.js';
import type { ReplyDelta } from './chat-params.js';
import { ChatService } from './chat-service.js';
import { ModelError } from './faults.js';
import { textIn } from './lowered-cap.js';
import type { Requester } from './model-engine.js';

const BROKEN_OFF = {
  code: 'model_error',
  message: 'The connection to the supervisor broke off in the middle of a streamed reply.',
  retryable: true,
} as const;

/** Answers a step's call from the record if it has been paid for, and otherwise from a model. */
@Injectable()
export class StepChats {
  constructor(
    private readonly chats: ChatService,
    private readonly recorded: RecordedReplies,
  ) {}

  /** As `ChatService.reply`. `onText` is called only if `chat.stream` is set. */
  async reply(
    chat: ChatRequest,
    query: ChatQuery,
    requester: Requester,
    onText: (text: string) => void,
  ): Promise<ChatReply> {
    const { step, received = 0 } = query;
    const { taskId, signal } = requester;
    const listener = { onDelta: (delta: ReplyDelta) => onText(textIn(delta)) };
    if (!taskId || step === undefined) return this.chats.reply(chat, requester, listener);

    const replayKey = this.recorded.keyOf(taskId, query, chat);
    const reply = await this.recorded.find(taskId, replayKey, signal);
    if (reply) {
      if (chat.stream && reply.text.length > received) onText(reply.text.slice(received));
      return reply;
    }
    // A new reply would not go on from the text that the caller has.
    if (received > 0) throw new ModelError(BROKEN_OFF);
    return this.chats.reply(chat, { step, replayKey, ...requester }, listener);
  }
}
