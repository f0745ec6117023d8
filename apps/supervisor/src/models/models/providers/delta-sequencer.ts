import type { LanguageModelV3ToolCall } from '@ai-sdk/provider';
import type { ToolCall } from '#protocol';
import type { ChatParams, OnDelta, ReplyDelta } from '../chat-params.js';
import { Fault, type TokenCounts } from '../faults.js';
import { isWhole } from './misindexed-tool-calls.js';
import { withNewIds } from './tool-call-ids.js';

/**
 * Streams a reply one piece after another, as Anthropic's API and the Responses API do. A provider may interleave the
 * arguments of its calls, so whatever comes while a call is unfinished waits for the end.
 */
export class DeltaSequencer {
  /** As far as they have been streamed. */
  private readonly calls: ToolCall[] = [];
  private readonly deferred: ReplyDelta[] = [];
  private hasBegun = false;

  constructor(
    private readonly params: ChatParams,
    private readonly emit: OnDelta,
    /** Gives the thinking that the model wrote into its text, which is known to be that only once it has ended. */
    private readonly inlineThinking: () => string,
  ) {}

  addText(type: 'text' | 'reasoning', text: string): void {
    if (this.calls.length > 0) this.deferred.push({ type, text });
    else this.onDelta({ type, text });
  }

  /** Takes all the calls, each with the arguments that have come so far. */
  updateCalls(partial: LanguageModelV3ToolCall[]): void {
    for (;;) {
      const count = this.calls.length;
      const [open, next] = [partial[count - 1], partial[count]];
      if (open) this.extend(open.input);
      // One with no arguments yet may be only an echo of the call before it.
      if (!next?.toolCallId || !next.toolName || !next.input) return;
      if (open && (this.params.parallelToolCalls === false || !isWhole(open))) return;
      const named = withNewIds(partial.slice(0, count + 1), this.params.messages).at(-1) as typeof next;
      this.begin({ id: named.toolCallId, name: next.toolName });
    }
  }

  /** Streams the rest of the reply's calls. It throws a `Fault` if they are not those that were begun. */
  end(toolCalls: ToolCall[], tokens: TokenCounts | undefined): void {
    const unsent = new Map(toolCalls.map((call) => [call.id, call]));
    for (const call of this.calls) {
      const final = unsent.get(call.id)?.arguments;
      const isOpen = call === this.calls.at(-1);
      if (!final?.startsWith(call.arguments) || (!isOpen && final.slice(call.arguments.length).trim()))
        throw new Fault('broken_reply', `Its call of "${call.name}" changed in mid-stream.`, { tokens });
      if (isOpen) this.extend(final);
      unsent.delete(call.id);
    }
    for (const call of unsent.values()) {
      this.begin(call);
      this.extend(call.arguments);
    }
    for (const delta of this.deferred) this.onDelta(delta);
    this.beginReply();
  }

  private onDelta(delta: ReplyDelta): void {
    this.beginReply();
    this.emit(delta);
  }

  private beginReply(): void {
    const text = this.hasBegun ? '' : this.inlineThinking();
    this.hasBegun = true;
    if (text) this.emit({ type: 'reasoning', text });
  }

  private begin({ id, name }: Omit<ToolCall, 'arguments'>): void {
    this.calls.push({ id, name, arguments: '' });
    this.onDelta({ type: 'call', id, name });
  }

  private extend(input: string): void {
    const call = this.calls.at(-1);
    if (!call || input.length <= call.arguments.length) return;
    this.onDelta({ type: 'arguments', text: input.slice(call.arguments.length) });
    call.arguments = input;
  }
}
