// Receives a provider's reply, whole or as a stream, in one shape.
import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3Content,
  LanguageModelV3FinishReason,
  LanguageModelV3StreamPart,
} from '@ai-sdk/provider';
import { LIMITS } from '#protocol';
import { formatMegabytes } from '#util/text';
import { Fault } from '../faults.js';
import { withCommentaryAsReasoning } from './commentary.js';
import { ContentBuilder } from './content-builder.js';
import type { DeltaSequencer } from './delta-sequencer.js';
import { fieldAt } from './field-at.js';
import { isUnexplained } from './finish-reason.js';
import { ErrorInReply, holdsError } from './provider-error.js';
import { REASONING_FIELDS, type ReasoningField } from './requests/provider-state.js';
import type { ThinkingFilter } from './thinking-filter.js';
import { MisindexedToolCalls } from './misindexed-tool-calls.js';
import { type Counts, countsIn, countsOf, mergeCounts } from './usage.js';

export interface Received {
  /** In the provider's order, each part with its `providerMetadata`. The text still has any thinking in it. */
  content: LanguageModelV3Content[];
  finishReason: LanguageModelV3FinishReason;
  /** Unset if they do not cover the whole reply. */
  counts?: Counts;
  modelId?: string;
  /** The field of a chat completion that the reasoning came in. */
  reasoningField?: ReasoningField;
}

const reasoningFieldIn = (message: unknown) => REASONING_FIELDS.find((field) => fieldAt(message, field));

/** The SDK does not read Gemini's. */
function modelVersionIn(body: unknown): string | undefined {
  const version = fieldAt(body, 'modelVersion');
  return typeof version === 'string' ? version : undefined;
}

/** The SDK takes a response of the Responses API for complete unless it says why it is not. */
function withStatus(
  finishReason: LanguageModelV3FinishReason,
  response: unknown,
): LanguageModelV3FinishReason {
  const status = fieldAt(response, 'object') === 'response' ? fieldAt(response, 'status') : undefined;
  const isIncomplete = typeof status === 'string' && status !== 'completed' && !finishReason.raw;
  return isIncomplete ? { unified: 'error', raw: status } : finishReason;
}

export async function receiveWhole(
  client: LanguageModelV3,
  options: LanguageModelV3CallOptions,
  filter: ThinkingFilter,
): Promise<Received> {
  const { content: parts, finishReason, usage, response } = await client.doGenerate(options);
  const content = withCommentaryAsReasoning(parts);
  const body = response?.body;
  const hasError = fieldAt(body, 'error') ?? fieldAt(body, 'choices.0.error');
  if (hasError && holdsError(body)) throw new ErrorInReply(body, content.length > 0);
  // The SDK puts a chat completion's reasoning after its text.
  if (content.some(({ type }) => type === 'reasoning')) filter.noteReasoning();
  for (const part of content) if (part.type === 'text') filter.push(part.text);
  return {
    content,
    finishReason: withStatus(finishReason, body),
    counts: mergeCounts(countsOf(usage), countsIn(body)),
    modelId: response?.modelId ?? modelVersionIn(body),
    reasoningField: reasoningFieldIn(fieldAt(body, 'choices.0.message')),
  };
}

/** Reads from the provider's own events what the SDK loses of them. Each comes ahead of the parts that it gives. */
class EventReader {
  readonly toolCalls = new MisindexedToolCalls();
  last: unknown;
  modelId?: string;
  reasoningField?: ReasoningField;
  private counts?: Counts;
  private lastHasCounts = false;
  private hasUncountedOutput = false;

  add(event: unknown): void {
    this.last = event;
    this.modelId ??= modelVersionIn(event);
    this.reasoningField ??= reasoningFieldIn(fieldAt(event, 'choices.0.delta'));
    this.toolCalls.add(event);
    const counts = countsIn(event);
    this.lastHasCounts = Boolean(counts && Object.values(counts).some(Boolean));
    if (this.lastHasCounts)
      [this.counts, this.hasUncountedOutput] = [mergeCounts(this.counts, counts), false];
  }

  noteOutput(): void {
    this.hasUncountedOutput = !this.lastHasCounts;
  }

  countsWith(final: Counts): Counts | undefined {
    return this.hasUncountedOutput ? undefined : mergeCounts(this.counts, final);
  }
}

export async function receiveStream(
  client: LanguageModelV3,
  options: LanguageModelV3CallOptions,
  filter: ThinkingFilter,
  sequencer?: DeltaSequencer,
): Promise<Received> {
  const builder = new ContentBuilder();
  const events = new EventReader();
  let ending: Extract<LanguageModelV3StreamPart, { type: 'finish' }> | undefined;
  let chars = 0;
  for await (const part of (await client.doStream({ ...options, includeRawChunks: true })).stream) {
    const block = builder.add(part);
    if (block === 'reasoning') filter.noteReasoning();
    if ('delta' in part && part.delta) {
      events.noteOutput();
      if ((chars += part.delta.length) > LIMITS.payloadBytes) {
        throw new Fault('too_large', `The limit is ${formatMegabytes(LIMITS.payloadBytes)}.`);
      }
      if (block === 'text') filter.push(part.delta);
      if (block === 'reasoning') sequencer?.addText(block, part.delta);
    }
    if (part.type === 'raw') events.add(part.rawValue);
    else
      sequencer?.updateCalls(
        events.toolCalls.calls.length > 0 ? events.toolCalls.calls : builder.partialCalls,
      );
    if (part.type === 'response-metadata') events.modelId = part.modelId || events.modelId;
    if (part.type === 'finish') ending = part;
    if (part.type === 'error') {
      const body = holdsError(events.last) ? events.last : part.error;
      throw body instanceof Error ? body : new ErrorInReply(body, chars > 0 || builder.content.length > 0);
    }
  }
  if (!ending || isUnexplained(ending.finishReason)) {
    throw new Fault('broken_reply', 'The stream ended without a finish reason.');
  }
  return {
    content: events.toolCalls.mend(builder.content),
    finishReason: withStatus(ending.finishReason, fieldAt(events.last, 'response')),
    counts: events.countsWith(countsOf(ending.usage)),
    modelId: events.modelId,
    reasoningField: events.reasoningField,
  };
}
