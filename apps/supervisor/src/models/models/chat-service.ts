import { Injectable } from '@nestjs/common';
import type { Attributes } from '@opentelemetry/api';
import type { ChatReply } from '#protocol';
import { describeContent, mediaOf } from '#protocol/content';
import { CAPTURE_CONTENT_VARIABLE, contentAttributes, responseAttributes } from '#telemetry';
import { type BaseRedactor, Redactor } from '#telemetry/redaction/index';
import { Config, type ModelConfig } from '../../config/index.js';
import type { Metered, ProviderRequest } from './call-meter.js';
import type { ChatParams, OnDelta } from './chat-params.js';
import { maxInputTokens } from './context-window.js';
import { FittedPrompt } from './fitted-prompt.js';
import { leastCapOf, partialReply, refusingCuts, textIn } from './lowered-cap.js';
import { mediaIn } from './media/media-facts.js';
import { MediaInspector } from './media/media-inspector.js';
import { assertTakes, sendWithMedia } from './media/send-media.js';
import { ModelCatalog } from './model-catalog.js';
import { type ModelCall, ModelEngine, type Requester } from './model-engine.js';
import { PromptRedactor } from './prompt-redactor.js';
import { assertCarried } from './providers/native/pass-through.js';
import { type ProviderReply, sendChat } from './providers/send-chat.js';
import { UnusableReply } from './providers/to-reply.js';
import { sentRequestOf } from './sent-request.js';

/** `native` is set for a reply that is to reach its caller as it came. */
export type ModelReply = ChatReply & Pick<ProviderReply, 'native'>;

export interface ChatListener {
  /** Called only if `params.stream` is set. */
  onDelta: OnDelta;
  /** Runs before the reply is recorded, so that nothing is recorded that it has not had. It must not reject. */
  onReply?(reply: ModelReply): Promise<void>;
}

function toModelReply({ value, model, usage, isCounted }: Metered<ProviderReply>): ModelReply {
  return { ...value, model: model.name, usage, isUsageEstimated: isCounted ? undefined : true };
}

class ChatCall implements ModelCall<ProviderReply> {
  private readonly fitted = new Map<ModelConfig, FittedPrompt>();
  private streamed?: string;

  constructor(
    readonly choices: ModelConfig[],
    private readonly params: ChatParams,
    private readonly listener: ChatListener,
    /** Set if the prompt and the reply go into the span. */
    private readonly capturing: BaseRedactor | undefined,
  ) {}

  requestFor(model: ModelConfig): ProviderRequest<ProviderReply> {
    const prompt = this.fittedTo(model);
    const { params } = prompt;
    assertCarried(model, params);
    assertTakes(model, mediaIn(params.messages));
    prompt.assertMayFit();
    const to = (maxTokens: number) =>
      refusingCuts((onDelta) => this.requestWith(model, { ...params, maxTokens }, onDelta), this.emit);
    return {
      lowering: { leastCap: leastCapOf(this.params), to },
      ...this.requestWith(model, params, this.emit),
    };
  }

  shorten(model: ModelConfig): boolean {
    return this.fittedTo(model).shorten();
  }

  hasStreamed(): boolean {
    return this.streamed !== undefined;
  }

  private readonly emit: OnDelta = (delta) => {
    this.streamed = (this.streamed ?? '') + textIn(delta);
    this.listener.onDelta(delta);
  };

  private requestWith(
    model: ModelConfig,
    params: FittedPrompt['params'],
    onDelta: OnDelta,
  ): ProviderRequest<ProviderReply> {
    let unusable: UnusableReply | undefined;
    return {
      operation: 'chat',
      bound: { inputTokens: maxInputTokens(params, model), outputTokens: params.maxTokens },
      send: async (signal) => {
        const sent = await sendWithMedia(params.messages, signal, (messages) =>
          sendChat(model, { ...params, messages }, signal, onDelta),
        ).catch((error: unknown) => {
          if (error instanceof UnusableReply) unusable = error;
          throw error;
        });
        // As a part of the reply they are recorded, so a caller that gets it from the record learns of them too.
        sent.value.cuts = this.fittedTo(model).cuts;
        return sent;
      },
      hasUnknownFees: params.native?.hasUnknownFees,
      onAnswer: async (answer) => this.listener.onReply?.(toModelReply(answer)),
      attributesOf: (answer) => this.attributesOf(params, answer),
      sent: () => sentRequestOf(params, model),
      replyOf: (answer) => answer ?? unusable?.reply ?? partialReply(this.streamed ?? ''),
    };
  }

  private fittedTo(model: ModelConfig): FittedPrompt {
    const prompt = this.fitted.get(model) ?? new FittedPrompt(this.params, model);
    this.fitted.set(model, prompt);
    return prompt;
  }

  private attributesOf({ system, messages }: ChatParams, reply: ProviderReply): Attributes {
    const { text, toolCalls, finish } = reply;
    if (!this.capturing) return responseAttributes(reply);
    const turns = messages.map((message) => ({ ...message, content: describeContent(message.content) }));
    const input = system ? [{ role: 'system', content: system }, ...turns] : turns;
    const output = { role: 'assistant', content: text, toolCalls };
    const content = contentAttributes(this.capturing.data(input), this.capturing.data(output), finish);
    return { ...responseAttributes(reply), ...content };
  }
}

/** Gets replies from chat models. */
@Injectable()
export class ChatService {
  private readonly capturesContent: boolean;

  constructor(
    private readonly catalog: ModelCatalog,
    private readonly engine: ModelEngine,
    private readonly media: MediaInspector,
    private readonly prompts: PromptRedactor,
    private readonly redactor: Redactor,
    { settings }: Config,
  ) {
    this.capturesContent = settings.variable(CAPTURE_CONTENT_VARIABLE) === 'true';
  }

  /** It throws what `ModelEngine.run` throws. */
  async reply(params: ChatParams, requester: Requester, listener: ChatListener): Promise<ModelReply> {
    const choices = this.catalog.choicesFor('chat', params.model);
    const call = new ChatCall(
      choices,
      await this.prepare(params, requester),
      listener,
      this.capturesContent ? this.redactor.withSecrets : undefined,
    );
    return toModelReply(await this.engine.run(call, requester));
  }

  /** Checks the request's images and files, and redacts it. */
  async prepare(params: ChatParams, requester: Requester): Promise<ChatParams> {
    // Before redaction, since it turns text files into text.
    const messages = await this.media.inspect(params.messages, requester);
    const native = params.native && {
      ...params.native,
      needsTranslation:
        mediaIn(messages).length < params.messages.flatMap(({ content }) => mediaOf(content)).length,
    };
    return this.prompts.ofChat({ ...params, messages, native }, requester.taskId);
  }
}
