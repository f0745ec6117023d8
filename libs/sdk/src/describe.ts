import type { Description } from '#protocol';
import { messageOf } from '#protocol/text';
import { toJsonSchema } from './json-schema.js';

const HOOKS = ['run', 'start', 'health', 'stop'];
const TELLTALES = [...HOOKS, 'mode', 'capabilities', 'concurrency', 'input', 'handler', 'execute'];

/** Tells an attempt at an agent, right or wrong, from whatever else a module may export. */
export function looksLikeAgent(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  return 'run' in value || ('name' in value && TELLTALES.some((field) => field in value));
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
