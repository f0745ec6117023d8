import { z } from 'zod';
import type { JsonObject } from '../../chat-params.js';
import { countsIn } from '../usage.js';
import { type NativeFormat, textsOf } from './native-reply.js';

const parts = z.array(z.looseObject({})).catch([]);
const text = z.string().catch('');

const responseSchema = z.object({
  status: z.enum(['completed', 'incomplete']),
  incomplete_details: z.object({ reason: text }).nullish(),
  output: z.array(
    z.object({
      type: z.string(),
      content: parts,
      summary: parts,
      call_id: text,
      name: text,
      arguments: text,
      input: text,
    }),
  ),
});

export const RESPONSES_FORMAT: NativeFormat = {
  path: '/responses',

  joiner() {
    const done: { item: unknown; index: number }[] = [];
    return ({ type, item, output_index: index, response }) => {
      if (type === 'response.output_item.done') done.push({ item, index: Number(index) });
      if (type !== 'response.completed' && type !== 'response.incomplete') return undefined;
      // Clients keep the items as they were streamed, and some servers do not repeat them here.
      const output = done.sort((a, b) => a.index - b.index).map((each) => each.item);
      return { ...(response as JsonObject), ...(output.length > 0 && { output }) };
    };
  },

  isPreamble: ({ type }) => /^(response\.(created|queued|in_progress)|keepalive)$/.test(type),

  read(reply) {
    const { output, incomplete_details: details } = responseSchema.safeParse(reply).data ?? {};
    if (!output) return undefined;
    const textIn = (wanted: string) =>
      textsOf(
        output
          .flatMap(({ type, summary, content }) => (type === wanted ? [...summary, ...content] : []))
          .map((part) => part.text ?? part.refusal),
      );
    const toolCalls = output.flatMap(({ type, call_id: id, name, arguments: json, input }) =>
      id && type.endsWith('_call') ? { id, name: name || type, arguments: json || input } : [],
    );
    const finish = toolCalls.length > 0 ? 'tool_calls' : 'stop';
    return {
      text: textIn('message'),
      reasoning: textIn('reasoning') || undefined,
      toolCalls,
      finish: details?.reason === 'max_output_tokens' ? 'length' : finish,
      counts: countsIn(reply),
    };
  },
};
