import type { LanguageModelV3Content, LanguageModelV3ToolCall } from '@ai-sdk/provider';
import { z } from 'zod';
import { fieldAt } from './field-at.js';
import { parseBody } from './provider-error.js';

const text = z.string().catch('');
const deltaSchema = z.object({
  index: z.number().optional().catch(undefined),
  id: text,
  function: z.object({ name: text, arguments: text }).catch({ name: '', arguments: '' }),
});
const deltasSchema = z.array(deltaSchema);

type Call = LanguageModelV3ToolCall & { index: number | undefined };

export const isWhole = ({ input }: LanguageModelV3ToolCall) =>
  input.trimEnd().endsWith('}') && parseBody(input) !== undefined;

/** Some servers end a call by naming it again. Without an id or an index, that is a call with no arguments. */
const isEcho = ({ index, toolCallId, toolName, input }: Call, previous: Call | undefined) =>
  !input &&
  toolName === previous?.toolName &&
  index === previous.index &&
  (toolCallId ? toolCallId === previous.toolCallId : index !== undefined);

/**
 * Joins the tool calls of a stream whose deltas have no `index`, or the same one for several calls. The AI SDK drops the
 * arguments of all but the first, or runs them together.
 */
export class MisindexedToolCalls {
  /** As far as they have come. */
  readonly calls: Call[] = [];

  add(event: unknown): void {
    const deltas = fieldAt(event, 'choices.0.delta.tool_calls');
    if (!deltas) return;
    for (const delta of deltasSchema.safeParse(deltas).data ?? []) {
      const { index, id, function: part } = delta;
      const call = this.continuedBy(delta);
      if (call) {
        call.toolName ||= part.name;
        call.input += part.arguments;
      } else {
        this.calls.push({
          type: 'tool-call',
          index,
          toolCallId: id,
          toolName: part.name,
          input: part.arguments,
        });
      }
    }
  }

  /** The content, with these calls in place of the SDK's unless each has an index of its own. */
  mend(content: LanguageModelV3Content[]): LanguageModelV3Content[] {
    const calls = this.calls.filter(
      (call, at) => (call.toolName || call.input) && !isEcho(call, this.calls[at - 1]),
    );
    const indexes = new Set(calls.flatMap(({ index }) => index ?? []));
    if (indexes.size === calls.length) return content;
    const theirs = content.filter((part) => part.type === 'tool-call');
    return [
      ...content.filter((part) => part.type !== 'tool-call'),
      ...calls.map((call, at) => ({ ...theirs[at], ...call })),
    ];
  }

  private continuedBy({ index, id, function: { name } }: z.infer<typeof deltaSchema>): Call | undefined {
    const hasIndex = index !== undefined;
    const candidates = hasIndex ? this.calls.filter((call) => call.index === index) : this.calls;
    const withId = candidates.findLast(({ toolCallId }) => id && toolCallId === id);
    const call = withId ?? candidates.at(-1);
    if (!name || !call?.toolName) return call;
    // Some servers repeat the name with each part.
    return (withId ?? hasIndex) && name === call.toolName && !isWhole(call) ? call : undefined;
  }
}
