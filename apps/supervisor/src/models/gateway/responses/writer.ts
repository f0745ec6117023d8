// A reply as a response of the Responses API.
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
import { firstEvents, ItemEvents, lastEvent, type OutputItem } from './events.js';
import type { ResponsesRequest } from './request.js';
import { toolNamed } from './tools.js';

/** The fields of a request that its response repeats, with their defaults. */
const ECHOED = {
  instructions: null,
  tools: [],
  tool_choice: 'auto',
  parallel_tool_calls: true,
  text: { format: { type: 'text' } },
  reasoning: null,
  max_output_tokens: null,
  temperature: 1,
  top_p: 1,
  truncation: 'disabled',
  metadata: {},
};

const toUsage = ({ usage, isUsageEstimated }: ChatReply) => ({
  input_tokens: usage.inputTokens,
  input_tokens_details: { cached_tokens: usage.cachedTokens },
  output_tokens: usage.outputTokens,
  output_tokens_details: { reasoning_tokens: usage.reasoningTokens },
  total_tokens: usage.inputTokens + usage.outputTokens,
  estimated: isUsageEstimated,
});

/** A custom tool is offered to the model as a function with the one argument `input`. */
function unwrapped(json: string): string {
  const { input } = Object(parseBody(json)) as JsonObject;
  return typeof input === 'string' ? input : json;
}

export class ResponseWriter implements ReplyWriter {
  private readonly createdAt = Math.floor(Date.now() / 1000);
  private readonly output: OutputItem[] = [];
  /** The item that is being written, and its text so far. */
  private open?: { events: ItemEvents; text: string };
  private sent = 0;

  constructor(
    private readonly request: ResponsesRequest,
    private readonly asWritten: JsonObject,
    private readonly id: ReplyId,
  ) {}

  add(delta: ReplyDelta): JsonObject[] {
    if (delta.type === 'event') return this.numbered([this.withOwnIds(delta.event)]);
    return this.numbered([...this.beginning(), ...this.translate(delta)]);
  }

  end(reply: ModelReply): ReturnType<ReplyWriter['end']> {
    if (reply.native) {
      const whole = this.asOwn(reply.native);
      return { events: this.numbered([lastEvent(whole)]), whole };
    }
    const isCut = reply.finish === 'length';
    const status = isCut ? 'incomplete' : 'completed';
    const events = [...this.beginning(), ...this.close(status)];
    const whole = {
      ...this.head(),
      model: reply.model,
      status,
      incomplete_details: isCut ? { reason: 'max_output_tokens' } : null,
      output: this.output,
      usage: toUsage(reply),
    };
    return { events: this.numbered([...events, lastEvent(whole)]), whole };
  }

  private beginning(): NativeEvent[] {
    return this.sent === 0 ? firstEvents(this.head()) : [];
  }

  private translate(delta: Exclude<ReplyDelta, { type: 'event' }>): NativeEvent[] {
    if (delta.type === 'call') {
      const { isCustom, ...tool } = toolNamed(this.request, delta.name);
      const [prefix, type] = isCustom ? ['ctc_', 'custom_tool_call'] : ['fc_', 'function_call'];
      return this.begin(prefix, { type, status: 'in_progress', call_id: delta.id, ...tool });
    }
    const events = delta.type === 'arguments' ? [] : this.beginText(delta.type);
    const { open } = this;
    if (!open) return events;
    open.text += delta.text;
    return open.events.item.type === 'custom_tool_call' ? events : [...events, open.events.delta(delta.text)];
  }

  private beginText(kind: 'text' | 'reasoning'): NativeEvent[] {
    const type = kind === 'text' ? 'message' : kind;
    if (this.open?.events.item.type === type) return [];
    if (kind === 'reasoning') return this.begin('rs_', { type, summary: [{ type: 'summary_text' }] });
    const content = [{ type: 'output_text', annotations: [], logprobs: [] }];
    return this.begin('msg_', { type, status: 'in_progress', role: 'assistant', content });
  }

  private begin(prefix: string, fields: JsonObject & { type: string }): NativeEvent[] {
    const closing = this.close('completed');
    const index = this.output.length;
    const events = new ItemEvents({ id: this.id.with(prefix, index), ...fields }, index);
    this.output.push(events.item);
    this.open = { events, text: '' };
    return [...closing, events.added(), ...events.partAdded()];
  }

  private close(status: string): NativeEvent[] {
    if (!this.open) return [];
    const { events, text } = this.open;
    const { item } = events;
    this.open = undefined;
    if (item.status) item.status = status;
    const [part] = (item.content ?? item.summary ?? []) as JsonObject[];
    const late: NativeEvent[] = [];
    if (part) part.text = text;
    else if (item.type === 'function_call') item.arguments = text;
    else late.push(events.delta((item.input = unwrapped(text))));
    return [...late, ...events.partDone(), events.done()];
  }

  private head(): JsonObject {
    const echoed = Object.entries(ECHOED).map(
      ([name, unset]) => [name, this.asWritten[name] ?? unset] as const,
    );
    const model = this.request.model ?? 'default';
    const own = { object: 'response', created_at: this.createdAt, model, error: null };
    return this.asOwn({ ...own, ...Object.fromEntries(echoed) });
  }

  /** The provider has stored nothing, so its own ids would lead nowhere. */
  private asOwn(response: JsonObject): JsonObject {
    return {
      ...response,
      id: this.id.with('resp_'),
      store: this.request.store ?? true,
      previous_response_id: this.request.previous_response_id ?? null,
      output: ((response.output ?? []) as OutputItem[]).map((item, index) => ({
        ...item,
        id: this.itemId(item.id, index),
      })),
    };
  }

  private withOwnIds(event: NativeEvent): NativeEvent {
    const { response, item, item_id: itemId, output_index: index } = event;
    if (response) return { ...event, response: this.asOwn(response as JsonObject) };
    if (item) return { ...event, item: { ...item, id: this.itemId((item as OutputItem).id, index) } };
    return itemId ? { ...event, item_id: this.itemId(itemId, index) } : event;
  }

  private itemId(theirs: unknown, index: unknown): string {
    return this.id.with(/^[a-z]{1,8}_/.exec(String(theirs))?.[0] ?? 'item_', Number(index));
  }

  private numbered(events: NativeEvent[]): NativeEvent[] {
    return events.map((event) => ({ ...event, sequence_number: this.sent++ }));
  }
}
