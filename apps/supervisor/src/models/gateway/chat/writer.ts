// A reply as a chat completion.
import type { ChatReply } from '#protocol';
import type { JsonObject, ReplyDelta } from '../../models/index.js';
import type { ReplyWriter } from '../api.js';
import type { ReplyId } from '../reply-id.js';
import type { CompletionRequest } from './request.js';

interface Call {
  id: string;
  type: 'function';
  function: { name: string; arguments: string };
}

interface Message {
  content: string | null;
  reasoning_content?: string;
  tool_calls?: Call[];
}

type Head = Record<'id' | 'created' | 'model', unknown>;
type Completion = Head & { choices: [{ message: Message; finish_reason: string }]; usage: object };

const toUsage = ({ usage, isUsageEstimated }: ChatReply) => ({
  prompt_tokens: usage.inputTokens,
  completion_tokens: usage.outputTokens,
  total_tokens: usage.inputTokens + usage.outputTokens,
  prompt_tokens_details: { cached_tokens: usage.cachedTokens },
  completion_tokens_details: { reasoning_tokens: usage.reasoningTokens },
  estimated: isUsageEstimated,
});

const chunkOf = ({ id, created, model }: Head, fields: object) => ({
  id,
  created,
  model,
  object: 'chat.completion.chunk',
  ...fields,
});

const deltaChunk = (head: Head, delta: object, finish: string | null = null) =>
  chunkOf(head, { choices: [{ index: 0, delta, finish_reason: finish }] });

function lastChunks(completion: Completion, delta: object, request: CompletionRequest): JsonObject[] {
  const { choices, usage } = completion;
  const last = deltaChunk(completion, delta, choices[0].finish_reason);
  return request.stream_options?.include_usage ? [last, chunkOf(completion, { choices: [], usage })] : [last];
}

export function completionChunks(whole: JsonObject, request: CompletionRequest): JsonObject[] {
  const completion = whole as unknown as Completion;
  const { content, reasoning_content, tool_calls: calls = [] } = completion.choices[0].message;
  const deltas = [
    { role: 'assistant', reasoning_content },
    ...(content ? [{ content }] : []),
    ...calls.map((call, index) => ({ tool_calls: [{ index, ...call }] })),
  ];
  return [...deltas.map((delta) => deltaChunk(completion, delta)), ...lastChunks(completion, {}, request)];
}

export class CompletionWriter implements ReplyWriter {
  private readonly head: Head;
  private readonly texts = { text: '', reasoning: '' };
  private readonly calls: Call[] = [];
  private hasBegun = false;

  constructor(
    private readonly request: CompletionRequest,
    id: ReplyId,
  ) {
    this.head = {
      id: id.with('chatcmpl-'),
      created: Math.floor(Date.now() / 1000),
      model: request.model ?? 'default',
    };
  }

  add(delta: ReplyDelta): JsonObject[] {
    return [deltaChunk(this.head, this.withRole(this.apply(delta)))];
  }

  end(reply: ChatReply): ReturnType<ReplyWriter['end']> {
    const { text, reasoning } = this.texts;
    const callsTools = this.calls.length > 0;
    const message = {
      role: 'assistant',
      content: callsTools ? text || null : text,
      refusal: null,
      reasoning_content: reasoning || undefined,
      tool_calls: callsTools ? this.calls : undefined,
    };
    const choices: Completion['choices'] = [
      Object.assign({ index: 0, logprobs: null }, { message, finish_reason: reply.finish }),
    ];
    const model = this.request.stream ? this.head.model : reply.model;
    const whole = { ...this.head, model, object: 'chat.completion', choices, usage: toUsage(reply) };
    return { events: lastChunks(whole, this.withRole({}), this.request), whole };
  }

  private apply(delta: ReplyDelta): object {
    if (delta.type === 'event') return {};
    if (delta.type === 'call') {
      const call: Call = { id: delta.id, type: 'function', function: { name: delta.name, arguments: '' } };
      const index = this.calls.push(call) - 1;
      return { tool_calls: [{ index, ...structuredClone(call) }] };
    }
    const { type, text } = delta;
    if (type !== 'arguments') {
      this.texts[type] += text;
      return type === 'text' ? { content: text } : { reasoning_content: text };
    }
    const index = this.calls.length - 1;
    (this.calls[index] as Call).function.arguments += text;
    return { tool_calls: [{ index, function: { arguments: text } }] };
  }

  private withRole(delta: object): object {
    const role = this.hasBegun ? undefined : 'assistant';
    this.hasBegun = true;
    return { role, ...delta };
  }
}
