import { Injectable } from '@nestjs/common';
import type { Message, ToolCall } from '#protocol';
import { inTimeSlice, Redactor } from '#telemetry/redaction/index';
import { Config } from '../../config/index.js';
import type { ChatOrder } from './chat-order.js';

async function oneByOne<Item>(items: Item[], change: (item: Item) => Promise<Item>): Promise<Item[]> {
  const changed: Item[] = [];
  for (const item of items) changed.push(await change(item));
  return changed;
}

/** Keeps what is to be redacted from the model providers, if godmode.yaml asks for that. */
@Injectable()
export class PromptRedaction {
  constructor(
    private readonly redactor: Redactor,
    private readonly config: Config,
  ) {}

  async ofChat(order: ChatOrder): Promise<ChatOrder> {
    if (!this.config.redactsPrompts) return order;
    return {
      ...order,
      system: order.system && (await this.redactor.longText(order.system)),
      messages: await oneByOne(order.messages, (message) => this.ofMessage(message)),
    };
  }

  async ofTexts(texts: string[]): Promise<string[]> {
    return this.config.redactsPrompts ? oneByOne(texts, (text) => this.redactor.longText(text)) : texts;
  }

  private async ofMessage(message: Message): Promise<Message> {
    const content = await this.redactor.longText(message.content);
    if (message.role !== 'assistant') return { ...message, content };
    return {
      ...message,
      content,
      reasoning: message.reasoning && (await this.redactor.longText(message.reasoning)),
      toolCalls:
        message.toolCalls &&
        (await oneByOne(message.toolCalls, (call) => inTimeSlice(() => this.ofToolCall(call)))),
    };
  }

  private ofToolCall(call: ToolCall): ToolCall {
    try {
      return { ...call, arguments: JSON.stringify(this.redactor.data(JSON.parse(call.arguments))) };
    } catch {
      // A model does not always write JSON.
      return { ...call, arguments: this.redactor.text(call.arguments) };
    }
  }
}
