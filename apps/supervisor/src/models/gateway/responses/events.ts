// The events of the Responses API. An item that is streamed as it comes and one that is replayed make the same ones.
import type { JsonObject, NativeEvent } from '../../models/index.js';

export type OutputItem = JsonObject & { type: string; id: string };

/** The field of an item that is streamed, and the name of its events. */
interface Streamed {
  field: string;
  event: string;
  /** Set if that field is a list of parts, each with its text. */
  parts?: { event: string; index: string };
}

const STREAMED: Partial<Record<string, Streamed>> = {
  message: {
    field: 'content',
    event: 'output_text',
    parts: { event: 'content_part', index: 'content_index' },
  },
  reasoning: {
    field: 'summary',
    event: 'reasoning_summary_text',
    parts: { event: 'reasoning_summary_part', index: 'summary_index' },
  },
  function_call: { field: 'arguments', event: 'function_call_arguments' },
  custom_tool_call: { field: 'input', event: 'custom_tool_call_input' },
};

/** The events of one item. `part` counts within a message or a summary. */
export class ItemEvents {
  private readonly streamed?: Streamed;

  constructor(
    readonly item: OutputItem,
    private readonly index: number,
  ) {
    this.streamed = STREAMED[item.type];
  }

  added(): NativeEvent {
    const { item, streamed } = this;
    const empty = streamed && { [streamed.field]: streamed.parts ? [] : '' };
    const status = item.status === undefined ? undefined : 'in_progress';
    return {
      type: 'response.output_item.added',
      output_index: this.index,
      item: { ...item, ...empty, status },
    };
  }

  partAdded(at = 0): NativeEvent[] {
    const part = this.parts[at];
    if (!part || !this.streamed?.parts) return [];
    return [
      this.event(`${this.streamed.parts.event}.added`, at, { part: { ...part, [textFieldOf(part)]: '' } }),
    ];
  }

  delta(delta: string, at = 0): NativeEvent {
    return this.event(`${this.textEvent(at)}.delta`, at, { delta });
  }

  partDone(at = 0): NativeEvent[] {
    const { item, streamed } = this;
    const part = this.parts[at];
    const field = part ? textFieldOf(part) : (streamed?.field ?? '');
    const done = this.event(`${this.textEvent(at)}.done`, at, {
      name: item.name,
      [field]: (part ?? item)[field],
    });
    return streamed?.parts ? [done, this.event(`${streamed.parts.event}.done`, at, { part })] : [done];
  }

  done(): NativeEvent {
    return { type: 'response.output_item.done', output_index: this.index, item: this.item };
  }

  /** For an item that is complete. */
  all(): NativeEvent[] {
    const { item, streamed, parts } = this;
    const texts = streamed?.parts
      ? parts.map((part) => part[textFieldOf(part)])
      : streamed
        ? [item[streamed.field]]
        : [];
    const between = texts.flatMap((text, at) => [
      ...this.partAdded(at),
      this.delta(text as string, at),
      ...annotationsOf(parts[at]).map((fields) => this.event('output_text.annotation.added', at, fields)),
      ...this.partDone(at),
    ]);
    return [this.added(), ...between, this.done()];
  }

  private get parts(): JsonObject[] {
    return this.streamed?.parts ? ((this.item[this.streamed.field] ?? []) as JsonObject[]) : [];
  }

  private textEvent(at: number): string {
    return this.parts[at]?.type === 'refusal' ? 'refusal' : (this.streamed?.event ?? '');
  }

  private event(name: string, at: number, fields: JsonObject): NativeEvent {
    const place = this.streamed?.parts && { [this.streamed.parts.index]: at };
    const logprobs = /^output_text\.d/.test(name) ? [] : undefined;
    return {
      type: `response.${name}`,
      item_id: this.item.id,
      output_index: this.index,
      ...place,
      logprobs,
      ...fields,
    };
  }
}

const textFieldOf = ({ type }: JsonObject) => (type === 'refusal' ? 'refusal' : 'text');

const annotationsOf = (part: JsonObject | undefined) =>
  ((part?.annotations ?? []) as unknown[]).map((annotation, index) => ({
    annotation,
    annotation_index: index,
  }));

export function firstEvents(response: JsonObject): NativeEvent[] {
  const begun = { ...response, status: 'in_progress', output: [], usage: null, incomplete_details: null };
  return ['created', 'in_progress'].map((name) => ({ type: `response.${name}`, response: begun }));
}

export const lastEvent = (response: JsonObject): NativeEvent => ({
  type: `response.${String(response.status)}`,
  response,
});

export function responseEvents(response: JsonObject): NativeEvent[] {
  const items = (response.output as OutputItem[]).flatMap((item, index) => new ItemEvents(item, index).all());
  return [...firstEvents(response), ...items, lastEvent(response)].map((event, index) => ({
    ...event,
    sequence_number: index,
  }));
}
