import { Injectable } from '@nestjs/common';
import type { ModelConfig } from '../../config/index.js';
import type { ChatParams, NativeRequest } from './chat-params.js';
import { ChatService } from './chat-service.js';
import { BYTES_PER_TOKEN } from './content-size.js';
import { promptBytes } from './context-window.js';
import { Fault, ModelError } from './faults.js';
import { ModelCatalog } from './model-catalog.js';
import type { Requester } from './model-engine.js';
import { fieldAt } from './providers/field-at.js';
import { withIdleTimeout } from './providers/idle-timeout.js';
import { passedTo } from './providers/native/pass-through.js';
import { postNative } from './providers/native/send-native.js';

function askAnthropic({ provider, remoteName }: ModelConfig, native: NativeRequest, signal: AbortSignal) {
  const request = { ...native, body: { ...native.body, model: remoteName } };
  return withIdleTimeout(provider, { signal, silenceMs: provider.silenceMs.stream }, async (aborted) => {
    const response = await postNative(provider, '/messages/count_tokens', request, aborted);
    return fieldAt(await response.json(), 'input_tokens');
  });
}

/** Counts the tokens of a request in Anthropic's format. That is free, so it takes no permit and is not recorded. */
@Injectable()
export class TokenCounter {
  constructor(
    private readonly catalog: ModelCatalog,
    private readonly chats: ChatService,
  ) {}

  async count(given: ChatParams, requester: Requester): Promise<{ tokens: number; isEstimate: boolean }> {
    const [model] = this.catalog.choicesFor('chat', given.model) as [ModelConfig];
    const params = await this.chats.prepare(given, requester);
    const native = model.provider.lacksKey ? undefined : passedTo(model, params);
    const counted =
      native &&
      (await askAnthropic(model, native, requester.signal).catch((fault: unknown) => {
        // Many servers that speak the API lack this route, and a count is not worth a wait.
        if (fault instanceof Fault && !fault.message.startsWith('HTTP 400')) return undefined;
        if (!(fault instanceof Fault)) throw fault;
        throw new ModelError(
          { code: 'model_error', message: fault.describe(model), retryable: false },
          fault.name,
        );
      }));
    return typeof counted === 'number'
      ? { tokens: counted, isEstimate: false }
      : { tokens: Math.ceil(promptBytes(params) / BYTES_PER_TOKEN), isEstimate: true };
  }
}
