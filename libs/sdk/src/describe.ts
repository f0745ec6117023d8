import type { Description } from '#protocol';
import { messageOf } from '#util/text';
import type { ErrorClass } from './failure.js';
import { toJsonSchema } from './json-schema.js';

const HOOKS = ['run', 'bid', 'lead', 'start', 'health', 'stop'];
const AGENT_FIELDS = [...HOOKS, 'on', 'mode', 'capabilities', 'concurrency', 'input', 'handler', 'execute'];

/** Whether an export is meant as an agent definition, valid or not. */
export function looksLikeAgent(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  return 'run' in value || ('name' in value && AGENT_FIELDS.some((field) => field in value));
}

const isErrorClass = (value: unknown): value is ErrorClass =>
  typeof value === 'function' && (value === Error || value.prototype instanceof Error);

function problemsWithErrors(errors: unknown = []): string[] {
  if (!Array.isArray(errors) || !errors.every(isErrorClass))
    return ['errors: must be a list of classes that extend Error, as in [CardDeclined]'];
  // A step records its error's class by name.
  const names = [...new Set(errors)].map(({ name }) => name);
  const isClear = !names.includes('') && new Set(names).size === names.length;
  return isClear ? [] : ['errors: each class must have a name of its own'];
}

function problemsWithCode(source: Record<string, unknown>): string[] {
  const { on = {}, run, lead } = source;
  const isWrong = (hook: string) => source[hook] !== undefined && typeof source[hook] !== 'function';
  const problems = HOOKS.filter(isWrong).map((hook) => `${hook}: must be a function`);
  const listeners =
    typeof on === 'object' && on !== null && !Array.isArray(on) ? Object.values(on) : [undefined];
  if (listeners.some((listener) => typeof listener !== 'function')) {
    problems.push("on: must have a function for each channel, as in { 'team.*': (message, ctx) => {} }");
  }
  if (run === undefined && lead === undefined && listeners.length === 0)
    problems.push('run: must be a function');
  return [...problems, ...problemsWithErrors(source.errors)];
}

/** Separates a definition's data from its code. It imports no library, so that a host starts fast. */
export function describe(definition: object): Description {
  const source = definition as Record<string, unknown>;
  const handlers = {
    run: source.run !== undefined,
    on: Object.keys(source.on ?? {}),
    bid: source.bid !== undefined,
    lead: source.lead !== undefined,
  };
  const description: Description = { fields: { handlers }, problems: problemsWithCode(source) };
  for (const [field, value] of Object.entries(source)) {
    if (HOOKS.includes(field) || field === 'on' || field === 'errors') continue;
    try {
      const data = field === 'input' || field === 'output' ? toJsonSchema(value, field) : value;
      // A function becomes null, so that a misspelt hook is still reported as an unknown field.
      if (data !== undefined) description.fields[field] = JSON.parse(JSON.stringify([data]).slice(1, -1));
    } catch (error) {
      description.problems.push(`${field}: ${messageOf(error)}`);
    }
  }
  return description;
}
