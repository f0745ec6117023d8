// A reply as a message of Anthropic's API.
import type { ChatReply } from '#protocol';
import {
  type JsonObject,
  type ModelReply,
  type NativeEvent,
  parseBody,
  type ReplyDelta,
} from '../../models/index.js';
import type { ReplyWriter } from '../api.js';
import type { ReplyId } from '../reply-id.js';
import { NO_SIGNATURE } from './blocks.js';
import { type MessagesRequest, wantsThinking } from './request.js';

const STOP_REASONS = { stop: 'end_turn', length: 'max_tokens', tool_calls: 'tool_use' };
const LAST_EVENT = { type: 'message_stop' };

const toUsage = ({ usage, isUsageEstimated }: ChatReply) => ({
  input_tokens: usage.inputTokens - usage.cachedTokens,
  cache_read_input_tokens: usage.cachedTokens,
  cache_creation_input_tokens: 0,
  output_tokens: usage.outputTokens,
  estimated: isUsageEstimated,
});

const startOf = (message: JsonObject): NativeEvent => ({
  type: 'message_start',
  message: {
    ...message,
    content: [],
    stop_reason: null,
    stop_sequence: null,
    usage: { ...(message.usage as JsonObject), output_tokens: 0 },
  },
});

function endOf({ stop_reason, stop_sequence, stop_details, container, usage }: JsonObject): NativeEvent[] {
  return [
    { type: 'message_delta', delta: { stop_reason, stop_sequence, stop_details, container }, usage },
    LAST_EVENT,
  ];
}

const blockStart = (index: number, block: JsonObject) => ({
  type: 'content_block_start',
  index,
  content_block: block,
});
const blockDelta = (index: number, delta: JsonObject) => ({ type: 'content_block_delta', index, delta });
const blockStop = (index: number) => ({ type: 'content_block_stop', index });

/** A block as its stream begins it, and the deltas that complete it. */
function split(block: JsonObject): [JsonObject, ...JsonObject[]] {
  const { type, text, thinking, signature, input } = block;
  if (type === 'text')
    return [
      { ...block, text: '' },
      { type: 'text_delta', text },
    ];
  if (type === 'thinking') {
    const empty = { ...block, thinking: '', signature: '' };
    return [empty, { type: 'thinking_delta', thinking }, { type: 'signature_delta', signature }];
  }
  if (!String(type).endsWith('tool_use')) return [block];
  return [
    { ...block, input: {} },
    { type: 'input_json_delta', partial_json: JSON.stringify(input) },
  ];
}

export function messageEvents(message: JsonObject): NativeEvent[] {
  const blocks = (message.content as JsonObject[]).flatMap((block, index) => {
    const [empty, ...deltas] = split(block);
    return [blockStart(index, empty), ...deltas.map((delta) => blockDelta(index, delta)), blockStop(index)];
  });
  return [startOf(message), ...blocks, ...endOf(message)];
}

export class MessageWriter implements ReplyWriter {
  private readonly head: JsonObject;
  private readonly content: JsonObject[] = [];
  /** The text so far of the last block. */
  private text = '';

  constructor(
    private readonly request: MessagesRequest,
    id: ReplyId,
  ) {
    const model = request.model ?? 'default';
    this.head = {
      id: id.with('msg_'),
      type: 'message',
      role: 'assistant',
      model,
      usage: { input_tokens: 0 },
    };
  }

  add(delta: ReplyDelta): JsonObject[] {
    if (delta.type === 'event') return [delta.event];
    if (delta.type === 'call')
      return this.begin({ type: 'tool_use', id: delta.id, name: delta.name, input: {} });
    const { type, text } = delta;
    if (type === 'arguments') return this.extend(text, { type: 'input_json_delta', partial_json: text });
    // A program that has not asked for thinking may take the first block for the answer.
    if (type === 'reasoning' && !wantsThinking(this.request)) return [];
    const field = type === 'text' ? type : 'thinking';
    const events = this.content.at(-1)?.type === field ? [] : this.begin(split({ type: field })[0]);
    return [...events, ...this.extend(text, { type: `${field}_delta`, [field]: text })];
  }

  end(reply: ModelReply): ReturnType<ReplyWriter['end']> {
    if (reply.native) return { events: [LAST_EVENT], whole: reply.native };
    const events = this.closeLast();
    const whole = {
      ...this.head,
      model: this.request.stream ? this.head.model : reply.model,
      content: this.content,
      stop_reason: STOP_REASONS[reply.finish],
      stop_sequence: null,
      usage: toUsage(reply),
    };
    return { events: [...events, ...endOf(whole)], whole };
  }

  private begin(block: JsonObject): JsonObject[] {
    const events = [...this.closeLast(), blockStart(this.content.length, block)];
    this.content.push({ ...block });
    this.text = '';
    return events;
  }

  private extend(text: string, delta: JsonObject): JsonObject[] {
    this.text += text;
    return [blockDelta(this.content.length - 1, delta)];
  }

  /** Before the first block, it begins the message instead. */
  private closeLast(): JsonObject[] {
    const index = this.content.length - 1;
    const block = this.content[index];
    if (!block) return [startOf(this.head)];
    if (block.type === 'text') block.text = this.text;
    if (block.type === 'tool_use') block.input = parseBody(this.text) ?? {};
    if (block.type !== 'thinking') return [blockStop(index)];
    Object.assign(block, { thinking: this.text, signature: NO_SIGNATURE });
    return [blockDelta(index, { type: 'signature_delta', signature: NO_SIGNATURE }), blockStop(index)];
  }
}
