// One request for a reply, to one provider.
import type { JSONObject } from '@ai-sdk/provider';
import { LONGEST_SILENCE_MS, type ModelConfig, type ProviderConfig } from '../../../config/index.js';
import type { ChatParams, NativeRequest, OnDelta } from '../chat-params.js';
import type { TokenCounts } from '../faults.js';
import { chatClientOf } from './connect.js';
import { DeltaSequencer } from './delta-sequencer.js';
import { withIdleTimeout } from './idle-timeout.js';
import { nativeBody } from './native/native-body.js';
import { passedTo } from './native/pass-through.js';
import { sendNative } from './native/send-native.js';
import { receiveStream, receiveWhole } from './receive.js';
import type { ApiRequest } from './requests/api-request.js';
import type { Features } from './requests/features.js';
import { negotiate } from './requests/negotiate.js';
import { stateOf } from './requests/provider-state.js';
import { assertOptionsKept } from './requests/kept-options.js';
import { callOf, toRequest } from './requests/to-request.js';
import { withOneCall } from './reply-constraints.js';
import { ThinkingFilter } from './thinking-filter.js';
import { learnTemplate, thinkingHintsFor } from './thinking-templates.js';
import { type ProviderReply, toReply } from './to-reply.js';
import { withAcceptedIds } from './tool-call-ids.js';

export type { ProviderReply };

type Sent = Promise<{ value: ProviderReply; tokens?: TokenCounts }>;

/** As in Anthropic's own client: a larger cap may take ten minutes, for which only a stream's pings keep it connected. */
const ANTHROPIC_WHOLE_TOKENS = 21_333;

const needsStream = ({ kind }: ProviderConfig, { maxTokens = 0 }: ChatParams) =>
  kind === 'anthropic' && maxTokens > ANTHROPIC_WHOLE_TOKENS;

/** A provider is silent until a whole reply is written, so it gets the time that a slow model needs for the cap. */
function silenceOf({ silenceMs }: ProviderConfig, { maxTokens = 0 }: ChatParams, isStream?: boolean): number {
  if (isStream) return silenceMs.stream;
  return Math.min(LONGEST_SILENCE_MS, Math.max(silenceMs.whole, maxTokens * silenceMs.perToken));
}

/** A chat completion that is passed through is still read by the AI SDK, since servers differ most in their replies. */
function requestOf(model: ModelConfig, params: ChatParams, features: Features): ApiRequest {
  const passed = passedTo(model, params);
  if (passed && (passed.untranslatable.length > 0 || features.use('request as written'))) {
    const asWritten = nativeBody(passed, callOf(params, model, features)) as JSONObject;
    return { api: 'chat', options: { prompt: [], providerOptions: { compatible: { asWritten } } } };
  }
  const request = toRequest(
    { ...params, messages: withAcceptedIds(params.messages, model) },
    model,
    features,
  );
  if (params.native) assertOptionsKept(params, request);
  return request;
}

async function sendBySdk(
  model: ModelConfig,
  params: ChatParams,
  signal: AbortSignal,
  onDelta: OnDelta,
): Sent {
  const { provider } = model;
  const sequencer =
    params.native && params.stream
      ? new DeltaSequencer(params, onDelta, () => filter.thinking.trim())
      : undefined;
  const filter: ThinkingFilter = new ThinkingFilter(thinkingHintsFor(model, params), (text) => {
    if (sequencer) sequencer.addText('text', text);
    else if (params.stream) onDelta({ type: 'text', text });
  });
  const isStream = params.stream || needsStream(provider, params);
  const silenceMs = silenceOf(provider, params, isStream);
  const received = await negotiate(model, async (features) => {
    const request = requestOf(model, params, features);
    const client = await chatClientOf(model, request);
    return withIdleTimeout(provider, { signal, silenceMs }, (abortSignal) => {
      const options = { ...request.options, abortSignal };
      return isStream
        ? receiveStream(client, options, filter, sequencer)
        : receiveWhole(client, options, filter);
    });
  });
  if (params.parallelToolCalls === false) received.content = withOneCall(received.content);
  const { value, tokens } = toReply(received, filter, params);
  sequencer?.end(value.toolCalls, tokens);
  learnTemplate(model, params, filter);
  const providerState = stateOf(model, received.content, {
    field: received.reasoningField,
    tokens: tokens?.outputTokens ?? params.maxTokens,
  });
  return { value: { ...value, providerState }, tokens };
}

function passThrough(model: ModelConfig, params: ChatParams, signal: AbortSignal, onDelta: OnDelta): Sent {
  const { provider } = model;
  const native = params.native as NativeRequest;
  const silenceMs = silenceOf(provider, params, params.stream);
  return negotiate(model, (features) => {
    const request = { ...native, body: nativeBody(native, callOf(params, model, features)) };
    return withIdleTimeout(provider, { signal, silenceMs }, (abortSignal) =>
      sendNative(provider, request, abortSignal, onDelta),
    );
  });
}

/** It throws a `Fault`, or the reason of the signal. */
export function sendChat(
  model: ModelConfig,
  params: ChatParams,
  signal: AbortSignal,
  onDelta: OnDelta,
): Sent {
  const api = passedTo(model, params)?.api;
  return (api && api !== 'chat' ? passThrough : sendBySdk)(model, params, signal, onDelta);
}
