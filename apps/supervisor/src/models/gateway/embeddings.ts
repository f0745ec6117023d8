import { z } from 'zod';
import { modelName } from './schemas.js';

const TEXTS_ONLY = 'must be text, and not tokens. In LangChain, set check_embedding_ctx_length=False';

export const embeddingsSchema = z.strictObject({
  model: modelName,
  input: z.union([z.string(), z.array(z.string()).min(1).max(2048)], TEXTS_ONLY),
  dimensions: z.int().min(1).nullish(),
  encoding_format: z.enum(['float', 'base64']).nullish(),
  user: z.string().nullish(),
});
export type EmbeddingsRequest = z.output<typeof embeddingsSchema>;

const toBase64 = (vector: number[]) => Buffer.from(Float32Array.from(vector).buffer).toString('base64');

export const toEmbeddings = (vectors: number[][], { encoding_format: format }: EmbeddingsRequest) =>
  vectors.map((vector, index) => ({
    object: 'embedding',
    index,
    embedding: format === 'base64' ? toBase64(vector) : vector,
  }));
