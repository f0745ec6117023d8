import { Injectable } from '@nestjs/common';
import type { Attributes } from '@opentelemetry/api';
import type { ChatReply } from '#protocol';
import { CAPTURE_CONTENT_VARIABLE, contentAttributes, finishAttributes } from '#telemetry';
import { Redactor } from '#telemetry/redaction/index';
import { Config, type ModelConfig } from '../../config/index.js';
import type { ChatOrder } from './chat-order.js';
import { type Call, Engine, type Requester } from './engine.js';
import { Fault } from './faults.js';
import type { Try } from './meter.js';
import { ModelCatalog } from './model-catalog.js';
import { PromptRedaction } from './prompt-redaction.js';
import { type Answer, sendChat } from './providers/send-chat.js';
import { bytesThatFit, fewestLikelyTokens, mostInputTokens, promptBytes, trim } from './window.js';

/** How much of a prompt is kept after its provider has found it too long. */
const SHORTER = 2 / 3;

type Fitted = ChatOrder & { maxTokens: number };

function fit(order: ChatOrder, { contextWindow, maxTokens: usual }: ModelConfig): Fitted {
  const maxTokens = Math.min(order.maxTokens ?? usual, contextWindow);
  // A generous cap on the reply must not cost the conversation more than half of the window.
  const room = contextWindow - Math.min(maxTokens, contextWindow / 2);
  return { ...(order.isVerbatim ? order : trim(order, bytesThatFit(room))), maxTokens };
}

class ChatCall implements Call<Answer> {
  private readonly fitted = new Map<ModelConfig, Fitted>();
  private spoken = false;

  constructor(
    readonly choices: ModelConfig[],
    private readonly order: ChatOrder,
    private readonly onText: (text: string) => void,
    /** Set if the prompt and the reply go into the span. */
    private readonly capturing: Redactor | undefined,
  ) {}

  tryOn(model: ModelConfig): Try<Answer> {
    const order = this.fittedTo(model);
    const tokens = fewestLikelyTokens(order);
    if (tokens > model.contextWindow) {
      const sizes = `The prompt has some ${tokens} tokens or more, and contextWindow is ${model.contextWindow}.`;
      throw new Fault('context_window', sizes);
    }
    return {
      operation: 'chat',
      bound: { inputTokens: mostInputTokens(order), outputTokens: order.maxTokens },
      send: (signal) => sendChat(model, order, signal, this.speak),
      attributesOf: (answer) => this.attributesOf(order, answer),
    };
  }

  shorten(model: ModelConfig): boolean {
    if (this.order.isVerbatim) return false;
    const order = this.fittedTo(model);
    const { messages } = trim(order, promptBytes(order) * SHORTER);
    this.fitted.set(model, { ...order, messages });
    return messages.length < order.messages.length;
  }

  hasSpoken(): boolean {
    return this.spoken;
  }

  private readonly speak = (text: string): void => {
    this.spoken = true;
    this.onText(text);
  };

  private fittedTo(model: ModelConfig): Fitted {
    const order = this.fitted.get(model) ?? fit(this.order, model);
    this.fitted.set(model, order);
    return order;
  }

  private attributesOf({ system, messages }: ChatOrder, { text, toolCalls, finish }: Answer): Attributes {
    if (!this.capturing) return finishAttributes(finish);
    const input = system ? [{ role: 'system', content: system }, ...messages] : messages;
    const output = { role: 'assistant', content: text, toolCalls };
    const content = contentAttributes(this.capturing.data(input), this.capturing.data(output), finish);
    return { ...finishAttributes(finish), ...content };
  }
}

/** Gets replies from chat models. */
@Injectable()
export class Chats {
  private readonly capturesContent: boolean;

  constructor(
    private readonly catalog: ModelCatalog,
    private readonly engine: Engine,
    private readonly prompts: PromptRedaction,
    private readonly redactor: Redactor,
    { settings }: Config,
  ) {
    this.capturesContent = settings.variable(CAPTURE_CONTENT_VARIABLE) === 'true';
  }

  /** `onText` is called only for an order that streams. It throws as the engine does. */
  async reply(order: ChatOrder, requester: Requester, onText: (text: string) => void): Promise<ChatReply> {
    const call = new ChatCall(
      this.catalog.choicesFor('chat', order.model),
      await this.prompts.ofChat(order),
      onText,
      this.capturesContent ? this.redactor : undefined,
    );
    const { value, model, usage } = await this.engine.run(call, requester);
    return { ...value, model: model.name, usage };
  }
}
