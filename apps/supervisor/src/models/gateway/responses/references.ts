import { Injectable } from '@nestjs/common';
import { type Message, Refusal } from '#protocol';
import { shorten } from '#util/text';
import type { JsonObject } from '../../models/index.js';
import { CallReads, type ItemToRecord } from '../../record/index.js';
import { ReplyId } from '../reply-id.js';
import { ReplySteps } from '../reply-steps.js';
import { typeOfItem } from './items.js';

const PREVIOUS = 'previous_response_id';
const SEND_ALL = 'Send the whole conversation, with `store: false`.';

const WHY_OMITTED = {
  forgotten: 'Its request held a memory that has been forgotten.',
  not_recorded: 'Its request was not stored, since godmode.yaml has `recordPrompts: false`.',
};

/** A provider that has stored nothing refuses these ids. Its other items need theirs. */
const WITHOUT_ID = ['message', 'reasoning', 'function_call', 'custom_tool_call'];

const refusal = (path: string, message: string) =>
  Refusal.of('invalid_request', [{ path, message: `${message} ${SEND_ALL}` }]);

function notFound(path: string, id: unknown, taskId: string | undefined): Refusal {
  const why = taskId
    ? 'The gateway keeps a reply as long as its task, for the same tree or agent, and the same subject.'
    : "The gateway keeps the replies of a task's calls only, and this call has no attempt's token.";
  return refusal(path, `"${shorten(String(id), 100)}" was not found. ${why}`);
}

function roleOf(item: JsonObject): Message['role'] {
  if (item.role === 'user') return 'user';
  if (item.role === 'system' || item.role === 'developer') return 'system';
  return String(item.type).endsWith('_output') ? 'tool' : 'assistant';
}

/** Reasoning that another provider wrote is only a summary, which this one could not use. */
export const forProvider = (items: JsonObject[]) =>
  items
    .filter(({ type, encrypted_content: encrypted, content }) => type !== 'reasoning' || encrypted || content)
    .map((item) => (WITHOUT_ID.includes(typeOfItem(item) as string) ? { ...item, id: undefined } : item));

/**
 * Puts in the earlier items that a request refers to. They come from the record and never from the provider, so that
 * any provider can go on, a budget knows the prompt's size, and no tenant reaches another's.
 */
@Injectable()
export class ReferenceResolver {
  constructor(
    private readonly steps: ReplySteps,
    private readonly calls: CallReads,
  ) {}

  /** `stored` is what a later request needs to go on from this one. */
  async resolve(
    body: JsonObject,
    taskId: string | undefined,
  ): Promise<{ input: JsonObject[]; stored: ItemToRecord[] }> {
    const { input: own = [], [PREVIOUS]: previous } = body;
    const given = typeof own === 'string' ? [{ role: 'user', content: own }] : (own as JsonObject[]);
    const earlier = typeof previous === 'string' ? await this.itemsUpTo(previous, taskId) : [];
    const items = [...earlier, ...given];

    const references = items.map((item) =>
      typeOfItem(item) === 'item_reference' ? ReplyId.parse(String(item.id)) : undefined,
    );
    const replies = await this.steps.read(
      taskId,
      references.flatMap((reference) => reference?.reply ?? []),
    );
    const input = items.map((item, at) => {
      if (typeOfItem(item) !== 'item_reference') return item;
      const { reply, index = -1 } = references[at] ?? {};
      const found = (replies.get(reply?.step)?.whole.output as JsonObject[] | undefined)?.[index];
      if (found) return found;
      throw notFound(at < earlier.length ? PREVIOUS : `input[${at - earlier.length}].id`, item.id, taskId);
    });
    return { input, stored: items.map((item) => ({ role: roleOf(item), item })) };
  }

  private async itemsUpTo(previous: string, taskId: string | undefined): Promise<JsonObject[]> {
    const id = ReplyId.parse(previous)?.reply;
    const whole = id && (await this.steps.read(taskId, [id])).get(id.step)?.whole;
    // Its id shows that it began in the task that the caller names, whose record is read next.
    if (!id || whole?.id !== previous) throw notFound(PREVIOUS, previous, taskId);
    const input = await this.calls.itemsOf(id.taskId, id.step);
    if (!input) throw refusal(PREVIOUS, 'Its request had `store: false`, or has been deleted with its task.');
    if (!Array.isArray(input)) throw refusal(PREVIOUS, WHY_OMITTED[input.omitted]);
    const output = (whole.output as JsonObject[]).map(({ id }) => ({ type: 'item_reference', id }));
    return [...(input as JsonObject[]), ...output];
  }
}
