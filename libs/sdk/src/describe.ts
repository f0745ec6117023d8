import type { StandardJSONSchemaV1 } from '@standard-schema/spec';
import type { Description } from '#protocol';
import { messageOf } from '#protocol/text';
import { isStandardSchema } from './definition.js';

const HOOKS = ['run', 'start', 'health', 'stop'];

/** Tells an attempt at an agent, right or wrong, from whatever else a module may export. */
export function looksLikeAgent(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && ('run' in value || 'name' in value);
}

/** What JSON Schema cannot say, such as a refinement, is left to the schema itself when the task runs. */
function toJsonSchema(schema: unknown, side: 'input' | 'output'): unknown {
  if (!isStandardSchema(schema)) return schema;
  const { jsonSchema } = schema['~standard'] as Partial<StandardJSONSchemaV1.Props>;
  return jsonSchema?.[side]({ target: 'draft-2020-12', libraryOptions: { unrepresentable: 'any' } });
}

/** Parts a definition's data from its code. It needs no library, so that a host starts fast. */
export function describe(definition: object): Description {
  const description: Description = { fields: {}, problems: [] };
  const source = definition as Record<string, unknown>;
  for (const hook of HOOKS) {
    const isFine = typeof source[hook] === 'function' || (hook !== 'run' && source[hook] === undefined);
    if (!isFine) description.problems.push(`${hook}: must be a function`);
  }
  for (const [field, value] of Object.entries(source)) {
    if (HOOKS.includes(field)) continue;
    try {
      const data = field === 'input' || field === 'output' ? toJsonSchema(value, field) : value;
      // A function stands as null, so that a misspelt hook is still reported as an unknown field.
      if (data !== undefined) description.fields[field] = JSON.parse(JSON.stringify([data]).slice(1, -1));
    } catch (error) {
      description.problems.push(`${field}: ${messageOf(error)}`);
    }
  }
  return description;
}
