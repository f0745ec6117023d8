// A request for a chat completion, to any of the servers that have them.
import type { JSONObject } from '@ai-sdk/provider';
import type { Effort } from '#protocol';
import { type ApiRequest, type Call, commonOptions } from './api-request.js';
import type { AssistantPrompt } from './assistant-parts.js';
import { askForJson, isReasoningGpt, levelsOf, parallelToolCallsOf, samplingOf } from './gpt.js';
import { toAssistant, toPrompt } from './prompt.js';
import { type AssistantMessage, ownState } from './provider-state.js';

/** What Google documents for a call that Gemini did not sign. */
const NO_SIGNATURE = { google: { thoughtSignature: 'skip_thought_signature_validator' } };
const WANTS_SIGNATURES = /gemini-(?![12]\b)/;
/** Their makers' own APIs turn thinking off by the field `thinking`. */
const HAS_THINKING_FIELD = /^(deepseek|glm|kimi)-/;

/** Z.ai's models have levels from 5.2 on. From 5.3 on they always think, and have no `medium`. */
function zaiEffort(name: string, effort: Effort): JSONObject {
  const version = Number(/^glm-(\d+(\.\d)?)/i.exec(name)?.[1]);
  if (version >= 5.3) return { reasoning_effort: effort === 'none' || effort === 'low' ? 'low' : 'high' };
  if (effort === 'none') return { thinking: { type: 'disabled' } };
  return { thinking: { type: 'enabled' }, reasoning_effort: version >= 5.2 ? effort : undefined };
}

function effortFields({ model, effort, features }: Call): JSONObject {
  const { provider, remoteName: name } = model;
  if (!effort || isReasoningGpt(model) === false) return {};
  if (provider.kind === 'zai') return zaiEffort(name, effort);
  const isOpenAi = provider.api === 'responses' || provider.kind === 'azure';
  if (!isOpenAi && !features.use('fields for effort', effort)) return {};

  const fields = { reasoning_effort: features.nearestEffort(levelsOf(model, effort)) };
  if (isOpenAi || isReasoningGpt(model) || provider.kind === 'ollama') return fields;
  const thinks = effort !== 'none';
  return {
    ...fields,
    thinking: !thinks && HAS_THINKING_FIELD.test(name) ? { type: 'disabled' } : undefined,
    // llama.cpp and vLLM leave it to the model's chat template.
    chat_template_kwargs: features.use('template arguments') ? { enable_thinking: thinks } : undefined,
  };
}

/** Reasoning goes back in the field that it came in, since a server that has one refuses the other. */
function reasoningFields(message: AssistantMessage, { model, features }: Call): Record<string, string> {
  const { reasoning, providerState, toolCalls = [] } = message;
  const { kind, api } = model.provider;
  // A gateway's client carries no state, so its reasoning may be anybody's.
  const likely = api === 'chat' ? (kind === 'ollama' ? 'reasoning' : 'reasoning_content') : undefined;
  const field = providerState ? ownState(message, model)?.field : likely;
  if (reasoning && field && features.use('reasoning', field)) return { [field]: reasoning };
  // DeepSeek and Kimi want the field with every call, even one that another model made.
  return toolCalls.length === 0 || features.use('calls without reasoning') ? {} : { reasoning_content: ' ' };
}

function toChatAssistant(message: AssistantMessage, call: Call): AssistantPrompt {
  const content = toAssistant(message, call, 'google').content.filter(({ type }) => type !== 'reasoning');
  const firstCall = content.find(({ type }) => type === 'tool-call');
  if (firstCall && !firstCall.providerOptions) {
    const mustSign = WANTS_SIGNATURES.test(call.model.remoteName) || !call.features.use('unsigned calls');
    if (mustSign) firstCall.providerOptions = NO_SIGNATURE;
  }
  return {
    role: 'assistant',
    content,
    providerOptions: { openaiCompatible: reasoningFields(message, call) },
  };
}

/** Many servers ignore the newer field, which would leave the reply with no cap. */
export function capFieldOf({ model, features }: Call): string {
  const { kind, api } = model.provider;
  const takesNewer = api === 'responses' || kind === 'azure' || isReasoningGpt(model) === true;
  return takesNewer || !features.use('max_tokens') ? 'max_completion_tokens' : 'max_tokens';
}

export function chatCompletionsRequest(call: Call): ApiRequest {
  const { model, params, maxTokens } = call;
  const { kind } = model.provider;
  const { temperature } = params;
  const { format, instruction } = askForJson(call);
  const effort = effortFields(call);
  return {
    api: 'chat',
    options: {
      ...commonOptions(call),
      temperature: temperature && kind === 'zai' ? Math.min(temperature, 1) : temperature,
      ...samplingOf(call, effort.reasoning_effort),
      maxOutputTokens: undefined,
      prompt: toPrompt(params, instruction, (message) => toChatAssistant(message, call)),
      responseFormat: format,
      providerOptions: {
        compatible: {
          // Strict mode refuses a schema with an optional field, so it is only for a caller that asks for it.
          strictJsonSchema: params.isSchemaStrict ?? false,
          parallel_tool_calls: kind === 'zai' ? undefined : parallelToolCallsOf(params),
          [capFieldOf(call)]: maxTokens,
          ...effort,
        },
      },
    },
  };
}
