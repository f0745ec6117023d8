import { Injectable } from '@nestjs/common';
import type { Message, Omission, PromptCuts, RecordedRequest } from '#protocol';
import { mediaOf } from '#protocol/content';
import { Database } from '../../platform/index.js';
import { PartCodec } from './part-codec.js';
import type { PartKind, ReplyContent } from './parts.js';

type AssistantMessage = Extract<Message, { role: 'assistant' }>;
type StoredPart = { kind: PartKind } & ({ text: string } | { omitted: Omission });
type PartRow = { hash: string; kind: PartKind } & (
  { content: Buffer; omitted: null } | { content: null; omitted: Omission }
);

const PARTS = {
  name: 'parts of model calls',
  text: 'SELECT hash, kind, content, omitted FROM godmode.model_parts WHERE task_id = $1 AND hash = ANY ($2)',
};

const isRole = (kind: PartKind): kind is Message['role'] =>
  ['system', 'user', 'assistant', 'tool'].includes(kind);

/** Puts requests and replies together again. A part that is missing has just been deleted with its task. */
@Injectable()
export class PartReads {
  constructor(
    private readonly database: Database,
    private readonly codec: PartCodec,
  ) {}

  async request(taskId: string, hashes: string[]): Promise<RecordedRequest> {
    const request: RecordedRequest = { maxTokens: 0, messages: [] };
    for (const part of await this.unfold(taskId, hashes)) {
      const { kind } = part;
      if (isRole(kind)) request.messages.push({ role: kind, ...fieldsOf(part) } as Message);
      else if ('omitted' in part) request.omitted = part.omitted;
      else Object.assign(request, kind === 'settings' ? fieldsOf(part) : { [kind]: fieldsOf(part) });
    }
    return { ...request, messages: await this.withFiles(taskId, request.messages) };
  }

  async reply(taskId: string, hashes: string[]): Promise<ReplyContent | { omitted: Omission }> {
    const parts = await this.read(taskId, hashes);
    const [message, cuts] = hashes.map((hash) => parts.get(hash));
    if (!message || 'omitted' in message) return { omitted: message?.omitted ?? 'forgotten' };
    const { content, toolCalls = [], ...rest } = fieldsOf(message) as Omit<AssistantMessage, 'role'>;
    const reply = { text: content, toolCalls, ...rest };
    return cuts && 'text' in cuts ? { cuts: fieldsOf(cuts) as PromptCuts, ...reply } : reply;
  }

  async items(taskId: string, hashes: string[]): Promise<object[] | { omitted: Omission }> {
    const parts = await this.unfold(taskId, hashes);
    const lost = parts.find((part) => 'omitted' in part);
    return lost ?? parts.map((part) => (fieldsOf(part) as { item: object }).item);
  }

  /** By hash. */
  async errors(taskId: string, hashes: string[]): Promise<Map<string, string>> {
    const parts = [...(await this.read(taskId, hashes))];
    return new Map(parts.map(([hash, part]) => [hash, 'text' in part ? part.text : `[${part.omitted}]`]));
  }

  /** Reads one level of lists at a time. */
  private async unfold(taskId: string, top: string[]): Promise<StoredPart[]> {
    const parts = new Map<string, StoredPart>();
    const itemsOf = (hash: string) => {
      const part = parts.get(hash);
      return part?.kind === 'list' ? (fieldsOf(part) as string[]) : [hash];
    };
    let hashes = top;
    for (let count = 0; count < hashes.length; hashes = hashes.flatMap(itemsOf)) {
      count = hashes.length;
      const unread = hashes.filter((hash) => !parts.has(hash));
      for (const [hash, part] of await this.read(taskId, unread)) parts.set(hash, part);
    }
    return hashes.flatMap((hash) => parts.get(hash) ?? []);
  }

  private async withFiles(
    taskId: string,
    messages: RecordedRequest['messages'],
  ): Promise<RecordedRequest['messages']> {
    const inlineIn = (message: (typeof messages)[number]) =>
      'content' in message ? mediaOf(message.content).filter(({ data }) => data !== undefined) : [];
    const hashes = messages.flatMap(inlineIn).flatMap(({ data }) => data ?? []);
    const files = await this.read(taskId, hashes);
    return messages.map((message) => {
      for (const media of inlineIn(message)) {
        const file = files.get(media.data ?? '');
        if (!file || 'omitted' in file) return { role: message.role, omitted: 'forgotten' };
        media.data = file.text;
      }
      return message;
    });
  }

  private async read(taskId: string, hashes: string[]): Promise<Map<string, StoredPart>> {
    const rows = hashes.length > 0 ? await this.database.run<PartRow>(PARTS, [taskId, hashes]) : [];
    return new Map(
      rows.map(({ hash, kind, content, omitted }): [string, StoredPart] => [
        hash,
        content === null ? { kind, omitted } : { kind, text: this.codec.decrypt({ taskId, hash }, content) },
      ]),
    );
  }
}

function fieldsOf(part: StoredPart): object {
  return 'text' in part ? (JSON.parse(part.text) as object) : { omitted: part.omitted };
}
