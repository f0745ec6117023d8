import bytes from 'bytes';
import ms from 'ms';
import { z } from 'zod';
import { formatDuration } from '#util/text';
import { LIMITS } from './limits.js';

export const nameSchema = z
  .string()
  .regex(
    /^[A-Za-z0-9][\w.-]{0,62}$/,
    'must be 1 to 63 letters, digits, "_", "." or "-", and start with a letter or digit',
  );

/** Text that goes into a column in the clear, where Postgres could not keep NUL or half a surrogate pair. */
export function plainText(maxChars: number) {
  return z
    .string()
    .max(maxChars)
    .refine((text) => !text.includes('\0') && text.isWellFormed(), 'must not hold NUL or a lone surrogate');
}

/** An object of named entries. */
export function recordOf<Value extends z.ZodType>(
  name: z.ZodString,
  value: Value,
  { least = 0, most, message }: { least?: number; most: number; message: string },
) {
  return z.preprocess(
    (entries: Record<string, z.input<Value>>, context) => {
      const names = Object.keys(Object(entries) as object);
      if (names.length < least || names.length > most) context.addIssue(message);
      // A zod record would silently drop this key.
      if (names.includes('__proto__')) context.addIssue('"__proto__" cannot be a name');
      return entries;
    },
    z.record(name, value),
  );
}

export const tenantSchema = plainText(128).min(1);

export const webhookUrlSchema = z
  .url({ protocol: /^https?$/, error: 'must be a URL such as https://example.com/hooks' })
  .max(LIMITS.urlChars, `must be at most ${LIMITS.urlChars} characters`);
/** What a room calls a person or a persona. */
export const usernameSchema = z
  .string()
  .trim()
  .pipe(
    plainText(LIMITS.usernameChars)
      .refine((name) => /[^\s\p{Default_Ignorable_Code_Point}]/u.test(name), 'must not be empty')
      .refine(
        (name) => !/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}[\]]/u.test(name),
        'must not hold brackets or control characters',
      ),
  );

export const idSchema = z.guid('must be an id such as 019b5584-7c2e-7a10-8c4f-3d2a9e6b1f00').toLowerCase();

function toMilliseconds(value: number | string): number | undefined {
  if (typeof value === 'number') return value;
  // `ms` gives undefined for text that it cannot read, which its types do not admit.
  return value.trim() === '' ? undefined : ms(value.trim() as ms.StringValue);
}

/** Milliseconds, or text such as "30s"; always milliseconds once parsed. */
export function duration(minMs = 0, maxMs: number = LIMITS.durationMs) {
  const expected = 'must be milliseconds, or text such as "30s" or "5m"';
  return z
    .union([z.number(), z.string()], expected)
    .meta({ description: 'Milliseconds, or text such as "30s" or "5m"' })
    .transform(toMilliseconds)
    .pipe(
      z
        .number(expected)
        .min(minMs, `must be at least ${formatDuration(minMs)}`)
        .max(maxMs, `must be at most ${formatDuration(maxMs)}`),
    );
}

const SIZE_EXPECTED = 'must be bytes, or text such as "256MB"';

/** Bytes, or text such as "256MB" or "1GiB"; always bytes once parsed. */
export const sizeSchema = z
  .union([z.number(), z.string().regex(/^[\d.]+ *([kmg]i?b?)?$/i, SIZE_EXPECTED)], SIZE_EXPECTED)
  .transform((size) => (typeof size === 'number' ? size : bytes.parse(size.replace(/([kmg])i?b?$/i, '$1b'))))
  .pipe(z.number(SIZE_EXPECTED));

const WORDS_EXPECTED = 'must be a list of words, such as [python3, agent.py]';
// YAML reads an unquoted `5` or `true` as a number or a boolean; on a command line they are words.
const wordSchema = z.union([z.string(), z.number(), z.boolean()]).transform(String);

/** A program and its arguments. */
export const wordsSchema = z
  .array(wordSchema, WORDS_EXPECTED)
  .pipe(z.tuple([z.string(WORDS_EXPECTED).min(1)], z.string()));

export const timeoutSchema = duration(1, LIMITS.timeoutMs);

export const retrySchema = z.strictObject({
  attempts: z.int().min(1).max(LIMITS.retryAttempts).optional().meta({ description: 'Includes the first' }),
  backoff: duration().optional(),
});

export const timeSchema = z.iso.datetime();

export const pageQueryShape = {
  limit: z.coerce.number<number>().int().min(1).max(LIMITS.pageItems).default(100),
  cursor: plainText(128).optional().meta({ description: 'The `next` of the page before' }),
};
export const pageQuerySchema = z.strictObject(pageQueryShape);
export type PageQuery = z.output<typeof pageQuerySchema>;

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export function pageOf<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item), next: z.string().nullable() });
}
