import { Injectable } from '@nestjs/common';
import type { ModelConfig } from '../../config/index.js';
import { Engine, type Requester } from './engine.js';
import type { Metered, Try } from './meter.js';
import { ModelCatalog } from './model-catalog.js';
import { PromptRedaction } from './prompt-redaction.js';
import { type EmbeddingOrder, sendEmbeddings } from './providers/send-embeddings.js';

/** Within what OpenAI takes in one request, even at a token for each byte. */
const MOST_AT_ONCE = { texts: 1000, bytes: 250_000 };
/** A tokenizer may mark where each text begins and ends. */
const TOKENS_PER_TEXT = 4;
/** For a caller that sets no limit of its own, since a throttle is waited out for ever. */
const DEFAULT_LIMIT_MS = 120_000;

function* inRequests(texts: string[]): Generator<string[]> {
  let request: string[] = [];
  let bytes = 0;
  for (const text of texts) {
    const size = Buffer.byteLength(text);
    if (request.length === MOST_AT_ONCE.texts || (request.length > 0 && bytes + size > MOST_AT_ONCE.bytes)) {
      yield request;
      request = [];
      bytes = 0;
    }
    request.push(text);
    bytes += size;
  }
  if (request.length > 0) yield request;
}

function tryOf(model: ModelConfig, order: EmbeddingOrder): Try<number[][]> {
  const inputTokens = order.texts.reduce((sum, text) => sum + Buffer.byteLength(text) + TOKENS_PER_TEXT, 0);
  return {
    operation: 'embeddings',
    bound: { inputTokens, outputTokens: 0 },
    send: (signal) => sendEmbeddings(model, order, signal),
  };
}

/** Turns texts into vectors, metered and budgeted like any call. */
@Injectable()
export class Embedder {
  /** PROVIDER/NAME of the model `embedding`. Unset if there is none. */
  readonly model: string | undefined;

  constructor(
    private readonly catalog: ModelCatalog,
    private readonly engine: Engine,
    private readonly prompts: PromptRedaction,
  ) {
    this.model = catalog.find('embedding')?.id;
  }

  /** One vector for each text. It throws if it cannot, also where a budget would pause. */
  async embed(
    texts: string[],
    { tenant, taskId }: { tenant: string; taskId?: string },
    signal = AbortSignal.timeout(DEFAULT_LIMIT_MS),
  ): Promise<number[][]> {
    const parts = await this.inParts({ texts }, { tenant, taskId, signal });
    return parts.flatMap(({ value }) => value);
  }

  /** Gives the answer to each request that the texts took. */
  async inParts(
    order: EmbeddingOrder & { model?: string },
    requester: Requester,
  ): Promise<Metered<number[][]>[]> {
    const choices = this.catalog.choicesFor('embedding', order.model);
    const parts: Metered<number[][]>[] = [];
    for (const texts of inRequests(await this.prompts.ofTexts(order.texts))) {
      parts.push(
        await this.engine.run({ choices, tryOn: (model) => tryOf(model, { ...order, texts }) }, requester),
      );
    }
    return parts;
  }
}
