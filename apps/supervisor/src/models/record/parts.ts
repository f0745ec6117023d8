// Splits a call into parts that are stored under their hashes, so that what a task sends again is not stored again.
import type { ChatReply, ChatRequest, Message } from '#protocol';
import type { Content } from '#protocol/content';
import { inChunks } from '../../platform/index.js';

/** A `list` holds the hashes of other parts, and a `file` the data of an image or a file in a message. */
export type PartKind = Message['role'] | 'settings' | 'tools' | 'schema' | 'file' | 'cuts' | 'error' | 'list';

export interface Part {
  hash: string;
  kind: PartKind;
  /** Unset if it must not be kept. */
  text?: string;
}

/** An item of the Responses API, as its caller wrote it. Forgetting goes by its role. */
export interface ItemToRecord {
  role: Message['role'];
  item: object;
}

/** A request as it goes to a provider. Its system text is among its messages. */
export interface SentRequest extends Pick<ChatRequest, 'messages' | 'tools' | 'schema'> {
  /** Such as `maxTokens` and `temperature`. */
  settings: { maxTokens: number; [name: string]: unknown };
  /** Set if a later request may go on from this one. */
  items?: ItemToRecord[];
}

export type ReplyContent = Pick<ChatReply, 'text' | 'reasoning' | 'toolCalls' | 'providerState' | 'cuts'>;

const LIST_LENGTH = 8;

const sortedJson = (fields: object) =>
  JSON.stringify(Object.fromEntries(Object.entries(fields).sort(([a], [b]) => (a < b ? -1 : 1))));

/** Gathers the parts of one request or reply. Each method gives the hashes that stand for what it was given. */
export class PartSet {
  private readonly byHash = new Map<string, Part>();

  constructor(
    private readonly hashOf: (kind: PartKind, text: string) => string,
    private readonly keepsText: boolean,
  ) {}

  get all(): Part[] {
    return [...this.byHash.values()];
  }

  addRequest({ settings, tools, schema, messages }: SentRequest): string[] {
    const kept = this.keepsText ? settings : { ...settings, stopSequences: undefined };
    return this.fold([
      this.add('settings', JSON.stringify(kept)),
      ...(tools?.length ? [this.addText('tools', () => JSON.stringify(tools))] : []),
      ...(schema ? [this.addText('schema', () => JSON.stringify(schema))] : []),
      ...messages.map((message) => this.addMessage(message)),
    ]);
  }

  addItems(items: ItemToRecord[]): string[] {
    return this.fold(items.map(({ role, item }) => this.addText(role, () => JSON.stringify({ item }))));
  }

  /** As the message that the next turn will send, so that the two share a part. Its cuts are a part of their own. */
  addReply({ text, reasoning, toolCalls, providerState, cuts }: ReplyContent): string[] {
    const calls = toolCalls.length > 0 ? toolCalls : undefined;
    return [
      this.addMessage({ role: 'assistant', content: text, reasoning, toolCalls: calls, providerState }),
      ...(cuts ? [this.addText('cuts', () => JSON.stringify(cuts))] : []),
    ];
  }

  add(kind: PartKind, text?: string): string {
    const hash = this.hashOf(kind, text ?? '');
    this.byHash.set(hash, { hash, kind, text });
    return hash;
  }

  private addText(kind: PartKind, textOf: () => string): string {
    return this.add(kind, this.keepsText ? textOf() : undefined);
  }

  private addMessage({ role, content, ...rest }: Message): string {
    return this.addText(role, () => sortedJson({ content: this.withFilesApart(content), ...rest }));
  }

  /** An artifact is stored already. Other data is replaced by its hash. */
  private withFilesApart(content: Content): Content {
    if (typeof content === 'string') return content;
    return content.map((part) => {
      if (part.type === 'text' || part.data === undefined) return part;
      return { ...part, data: part.artifact === undefined ? this.add('file', part.data) : undefined };
    });
  }

  /** Stores each full run of hashes as a part too. Otherwise a loop of n turns would store n² hashes. */
  private fold(hashes: string[]): string[] {
    if (hashes.length < LIST_LENGTH) return hashes;
    const end = hashes.length - (hashes.length % LIST_LENGTH);
    const runs = [...inChunks(hashes.slice(0, end), LIST_LENGTH)];
    return [...this.fold(runs.map((run) => this.add('list', JSON.stringify(run)))), ...hashes.slice(end)];
  }
}
