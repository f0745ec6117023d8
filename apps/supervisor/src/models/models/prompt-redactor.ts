import { Injectable } from '@nestjs/common';
import type { Message, ToolCall } from '#protocol';
import { inTimeSlice, Redactor } from '#telemetry/redaction/index';
import { Config } from '../../config/index.js';
import type { ChatParams } from './chat-params.js';

async function mapSequentially<Item>(
  items: Item[],
  transform: (item: Item) => Promise<Item>,
): Promise<Item[]> {
  const results: Item[] = [];
  for (const item of items) results.push(await transform(item));
  return results;
}

/** Redacts prompts before they go to a model provider, if godmode.yaml asks for that. */
@Injectable()
export class PromptRedactor {
  constructor(
    private readonly redactor: Redactor,
    private readonly config: Config,
  ) {}

  async ofChat(params: ChatParams): Promise<ChatParams> {
    if (!this.config.redactsPrompts) return params;
    return {
      ...params,
      system: params.system && (await this.redactor.longText(params.system)),
      messages: await mapSequentially(params.messages, (message) => this.ofMessage(message)),
    };
  }

  async ofTexts(texts: string[]): Promise<string[]> {
    return this.config.redactsPrompts
      ? mapSequentially(texts, (text) => this.redactor.longText(text))
      : texts;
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
        (await mapSequentially(message.toolCalls, (call) => inTimeSlice(() => this.ofToolCall(call)))),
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
