// What the requests of the three APIs have in common.
import { z } from 'zod';
import { type Effort, LIMITS } from '#protocol';
import { type Content, DETAILS, mediaOf, type Part, textOf } from '#protocol/content';

export const jsonSchema = z.record(z.string(), z.unknown());
export const modelName = z.string().max(200).optional();
export const filename = z.string().max(LIMITS.nameChars).nullish();
export const detail = z.enum(DETAILS).nullish();
export const dataUrl = z
  .string('is needed, since file_id is not supported')
  .regex(/^data:/i, 'must be a data: URL, since another is never fetched');

export const refusalPart = z
  .object({ type: z.literal('refusal'), refusal: z.string() })
  .transform(({ refusal }): Part => ({ type: 'text', text: refusal }));

export const asPart = (text: string) => ({ type: 'text', text });

export const pick = (body: Record<string, unknown>, names: readonly string[]) =>
  Object.fromEntries(names.map((name) => [name, body[name]]));

export const NO_INPUT = { type: 'object', properties: {} };

export const refused = (why: string) =>
  z.union([z.null(), z.literal(false)], `is not supported${why && `: ${why}`}`).optional();

/** Fields that the gateway knows by name, and does not look into. */
export const opaque = <const Name extends string>(names: readonly Name[]) =>
  Object.fromEntries(names.map((name) => [name, z.unknown().optional()])) as Record<
    Name,
    z.ZodOptional<z.ZodUnknown>
  >;

/** The list is checked after the union, which would not say which of its parts is wrong. */
export const textOrList = <Item extends z.ZodType>(item: Item, wrap: (text: string) => unknown) =>
  z
    .union([z.string().transform((text) => [wrap(text)]), z.array(z.unknown())], 'must be text or a list')
    .pipe(z.array(item) as z.ZodType<z.output<Item>[], unknown[]>);

/** An object of a `type` that the gateway does not know. */
export interface Other {
  type: 'other';
  given: Record<string, unknown>;
}

/** Checks an object by the schema for its `type`. A provider adds types, so any other is let through as `Other`. */
export function byType<Schemas extends Record<string, z.ZodType>>(
  schemas: Schemas,
  typeOf: (given: Record<string, unknown>) => unknown = ({ type }) => type,
) {
  return z.looseObject({}).transform((given, context): z.output<Schemas[keyof Schemas]> | Other => {
    const type = typeOf(given);
    if (typeof type !== 'string')
      context.addIssue({ code: 'custom', path: ['type'], message: 'is required' });
    const schema = typeof type === 'string' && Object.hasOwn(schemas, type) ? schemas[type] : undefined;
    if (!schema) return { type: 'other', given };
    const { data, error } = schema.safeParse({ ...given, type });
    for (const { path, message } of error?.issues ?? []) context.addIssue({ code: 'custom', path, message });
    return data as z.output<Schemas[keyof Schemas]>;
  });
}

/** Some servers take only a string. */
export const toContent = (parts: Part[]): Content => (mediaOf(parts).length > 0 ? parts : textOf(parts));

/** The providers have more of them, and each stands for the nearest here. */
const NEAREST_EFFORTS = {
  none: 'none',
  minimal: 'none',
  low: 'low',
  medium: 'medium',
  high: 'high',
  xhigh: 'high',
  max: 'high',
} satisfies Record<string, Effort>;

export const effort = z
  .enum(Object.keys(NEAREST_EFFORTS) as (keyof typeof NEAREST_EFFORTS)[])
  .nullish()
  .transform((given) => (given ? NEAREST_EFFORTS[given] : undefined));

const VERBOSITIES = { low: 'Keep your answers brief.', medium: undefined, high: 'Answer at length.' };

/** As an instruction, for the models that have no such setting. */
export const verbosity = z
  .enum(['low', 'medium', 'high'])
  .nullish()
  .transform((given) => (given ? VERBOSITIES[given] : undefined));

/** The other tiers have prices of their own. */
export const dearerTier = (tier: unknown) =>
  ['auto', 'default', 'flex', 'standard_only'].includes(tier as string) ? undefined : tier;

/** They say who asks and how to cache, and do not change the answer. */
export const OPENAI_HINTS = [
  'metadata',
  'user',
  'safety_identifier',
  'prompt_cache_key',
  'prompt_cache_options',
  'prompt_cache_retention',
] as const;
