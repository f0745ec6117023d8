import { z } from 'zod';
import type { JsonObject, NativeEvent } from '../../chat-params.js';
import { parseBody } from '../provider-error.js';
import type { Counts } from '../usage.js';
import { type NativeFormat, textsOf } from './native-reply.js';

const count = z.int32().min(0).catch(0);

const usageSchema = z.object({
  input_tokens: count,
  output_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
});

const messageSchema = z.object({
  stop_reason: z.string(),
  content: z.array(z.looseObject({ type: z.string() })),
  usage: usageSchema.optional().catch(undefined),
});

function countsOf(usage: z.output<typeof usageSchema>): Counts {
  const { cache_read_input_tokens: cached, cache_creation_input_tokens: written } = usage;
  return { prompt: usage.input_tokens + cached + written, completion: usage.output_tokens, cached, written };
}

const withoutNulls = (fields: unknown) =>
  Object.fromEntries(Object.entries(fields ?? {}).filter(([, value]) => value !== null));

/** Builds the message that a client makes of a stream. */
class MessageJoiner {
  private message: JsonObject = {};
  private readonly blocks = new Map<unknown, JsonObject>();
  private readonly inputs = new Map<unknown, string>();

  add({
    type,
    index,
    message,
    content_block: block,
    delta,
    usage,
    ...rest
  }: NativeEvent): JsonObject | undefined {
    if (type === 'message_start') this.message = { ...(message as JsonObject) };
    if (type === 'content_block_start') this.blocks.set(index, { ...(block as JsonObject) });
    if (type === 'content_block_delta') this.extend(index, delta as NativeEvent);
    if (type === 'message_delta') {
      const merged = { ...(this.message.usage as JsonObject), ...withoutNulls(usage) };
      Object.assign(this.message, delta, rest, { usage: merged });
    }
    if (type !== 'message_stop') return undefined;
    const content = [...this.blocks].map(([at, each]) => {
      const input = parseBody(this.inputs.get(at));
      return input === undefined ? each : { ...each, input };
    });
    return { ...this.message, content };
  }

  private extend(index: unknown, { type, ...fields }: NativeEvent): void {
    const block = this.blocks.get(index) ?? {};
    if (type === 'input_json_delta')
      this.inputs.set(index, textsOf([this.inputs.get(index), fields.partial_json]));
    else if (type === 'citations_delta') block.citations = [block.citations ?? [], fields.citation].flat();
    else
      for (const [name, value] of Object.entries(fields))
        block[name] = typeof value === 'string' ? textsOf([block[name], value]) : value;
  }
}

export const ANTHROPIC_FORMAT: NativeFormat = {
  path: '/messages',

  joiner() {
    const joiner = new MessageJoiner();
    return (event) => joiner.add(event);
  },

  isPreamble: ({ type }) => type === 'message_start' || type === 'ping',

  read(reply) {
    const { content, stop_reason: reason, usage } = messageSchema.safeParse(reply).data ?? {};
    if (!content) return undefined;
    const toolCalls = content.flatMap(({ type, id, name, input }) =>
      type === 'tool_use'
        ? { id: String(id), name: String(name), arguments: JSON.stringify(input ?? {}) }
        : [],
    );
    const finish = toolCalls.length > 0 ? 'tool_calls' : 'stop';
    return {
      text: textsOf(content.map(({ text }) => text)),
      reasoning: textsOf(content.map(({ thinking }) => thinking)) || undefined,
      toolCalls,
      finish: reason === 'max_tokens' ? 'length' : finish,
      counts: usage && countsOf(usage),
    };
  },
};
