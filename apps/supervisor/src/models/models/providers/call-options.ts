// Puts a request in the AI SDK's terms, and in the way that its provider needs.
import type { LanguageModelV3CallOptions as CallOptions, LanguageModelV3Message } from '@ai-sdk/provider';
import type { Message, ToolCall } from '#protocol';
import type { ModelConfig, ProviderConfig } from '../../../config/index.js';
import type { ChatOrder } from '../chat-order.js';

/** Providers refuse a history with arguments that are not an object, even if their own model wrote them. */
function inputOf({ arguments: text }: ToolCall): unknown {
  try {
    const input: unknown = JSON.parse(text || '{}');
    if (typeof input === 'object' && input !== null && !Array.isArray(input)) return input;
  } catch {
    // It is wrapped like any other that is not an object.
  }
  return { invalid: text };
}

function toPromptMessage(message: Message): LanguageModelV3Message {
  const { content: text } = message;
  if (message.role === 'tool') {
    const { toolCallId, name: toolName, isError } = message;
    const output = { type: isError ? 'error-text' : 'text', value: text } as const;
    return { role: 'tool', content: [{ type: 'tool-result', toolCallId, toolName, output }] };
  }
  if (message.role === 'system') return { role: 'system', content: text };
  if (message.role !== 'assistant') return { role: 'user', content: [{ type: 'text', text }] };

  const { reasoning, toolCalls = [] } = message;
  return {
    role: 'assistant',
    content: [
      ...(reasoning ? [{ type: 'reasoning', text: reasoning } as const] : []),
      ...(text ? [{ type: 'text', text } as const] : []),
      ...toolCalls.map(
        (call) =>
          ({ type: 'tool-call', toolCallId: call.id, toolName: call.name, input: inputOf(call) }) as const,
      ),
    ],
  };
}

/** The strictest way that the provider has, and words in the prompt wherever that way may not be enough. */
function askForJson(
  order: ChatOrder,
  { kind, json }: ProviderConfig,
): { format?: CallOptions['responseFormat']; words?: string } {
  const { schema, wantsJson, tools = [] } = order;
  if (!schema && !wantsJson) return {};
  const shape = schema ? `JSON that matches this JSON Schema: ${JSON.stringify(schema)}` : 'a JSON object.';
  const words = `Give your final answer as nothing but ${shape}`;
  const isNative = kind === 'openai' || kind === 'anthropic';
  // Other servers enforce a format by a grammar, which leaves the model no way to call a tool.
  const wouldBlockTools = tools.length > 0 && !isNative;
  if (json === 'prompt' || wouldBlockTools || (schema && schema.type !== 'object')) return { words };
  if (!schema || json === 'object') return { words, format: { type: 'json' } };
  return { words: isNative ? undefined : words, format: { type: 'json', schema } };
}

/** Z.ai thinks unless it is told not to, and that spends `maxTokens`. Its 5.3 models can only be told to think little. */
function thinkingOf({ provider, remoteName, thinking }: ModelConfig) {
  if (provider.kind !== 'zai' || thinking) return {};
  return remoteName.startsWith('glm-5.3') ? { reasoningEffort: 'low' } : { thinking: { type: 'disabled' } };
}

export function toCallOptions(order: ChatOrder, model: ModelConfig): CallOptions {
  const { messages, tools = [], temperature, maxTokens } = order;
  const { format, words } = askForJson(order, model.provider);
  const system = [order.system, words].filter(Boolean).join('\n\n');
  const prompt = messages.map(toPromptMessage);
  if (system) prompt.unshift({ role: 'system', content: system });
  return {
    ...order.options,
    prompt,
    maxOutputTokens: maxTokens,
    temperature: temperature && model.provider.kind === 'zai' ? Math.min(temperature, 1) : temperature,
    tools: tools.map(({ name, description, input }) => ({
      type: 'function',
      name,
      description,
      inputSchema: input,
    })),
    responseFormat: format,
    providerOptions: {
      // Strict mode refuses a schema with an optional field, and the caller checks the reply anyway.
      openai: { strictJsonSchema: false },
      compatible: { strictJsonSchema: false, ...thinkingOf(model) },
    },
  };
}
