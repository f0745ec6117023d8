// Writes JSON a piece at a time, for a document that would not fit in memory.
import { StringDecoder } from 'node:string_decoder';

/** Becomes one string, in base64. */
export class Bytes {
  constructor(readonly chunks: AsyncIterable<Buffer>) {}
}

const isLazy = (value: unknown): value is AsyncIterable<unknown> =>
  typeof value === 'object' && value !== null && Symbol.asyncIterator in value;

const hasLazyField = (value: unknown): value is object =>
  Object.values(value ?? {}).some((field) => field instanceof Bytes || isLazy(field));

async function* bytesOf({ chunks }: Bytes): AsyncGenerator<string> {
  const decoder = new StringDecoder('base64');
  yield '"';
  for await (const chunk of chunks) yield decoder.write(chunk);
  yield `${decoder.end()}"`;
}

async function* listOf(items: AsyncIterable<unknown>): AsyncGenerator<string> {
  let separator = '\n';
  yield '[';
  for await (const item of items) {
    yield separator;
    yield* jsonOf(item);
    separator = ',\n';
  }
  yield ']';
}

async function* fieldsOf(object: object): AsyncGenerator<string> {
  const fields = Object.entries(object).filter(([, value]) => value !== undefined);
  for (const [index, [name, value]] of fields.entries()) {
    yield `${index === 0 ? '{' : ','}${JSON.stringify(name)}:`;
    yield* jsonOf(value);
  }
  yield '}';
}

/** An async iterable becomes a list. It and `Bytes` must be the whole value, or a field of it or of a list's item. */
export async function* jsonOf(value: unknown): AsyncGenerator<string> {
  if (value instanceof Bytes) yield* bytesOf(value);
  else if (isLazy(value)) yield* listOf(value);
  else if (typeof value === 'object' && hasLazyField(value)) yield* fieldsOf(value);
  else yield JSON.stringify(value);
}
