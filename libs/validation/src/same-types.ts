import type { Issue } from '#protocol/errors';
import { formatPath } from '#util/json';
import { shorten } from '#util/text';

const MAX_ISSUES = 10;

/** What the values in one place have been. All the items of a list are in one place. */
class Shape {
  readonly types = new Set<string>();
  readonly fields = new Map<string, Shape>();
  items?: Shape;
  /** The fields that every object here had. */
  required?: string[];

  add(value: unknown): this {
    this.types.add(typeOf(value));
    if (Array.isArray(value)) {
      for (const item of value) (this.items ??= new Shape()).add(item);
    } else if (isObject(value)) {
      this.required = this.required?.filter((name) => Object.hasOwn(value, name)) ?? Object.keys(value);
      for (const [name, field] of Object.entries(value))
        this.fields.set(name, (this.fields.get(name) ?? new Shape()).add(field));
    }
    return this;
  }
}

const typeOf = (value: unknown) => (value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value);
const isObject = (value: unknown): value is Record<string, unknown> => typeOf(value) === 'object';

function* differences(shape: Shape | undefined, value: unknown, path: PropertyKey[]): Generator<Issue> {
  // A null says nothing of what belongs in its place.
  if (!shape || (shape.types.size === 1 && shape.types.has('null'))) return;
  const at = (message: string, ...below: string[]) => ({
    path: shorten(formatPath([...path, ...below]), 200),
    message,
  });
  if (!shape.types.has(typeOf(value))) {
    yield at(`must be ${[...shape.types].join(' or ')}, as it was proposed, and not ${typeOf(value)}`);
  } else if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) yield* differences(shape.items, item, [...path, index]);
  } else if (isObject(value)) {
    for (const name of shape.required ?? []) if (!Object.hasOwn(value, name)) yield at('is required', name);
    for (const [name, field] of Object.entries(value))
      yield* differences(shape.fields.get(name), field, [...path, name]);
  }
}

/** Where an edit of a JSON value has dropped a field or changed a type. It may add fields, and add or remove items. */
export function changedTypes(original: unknown, edited: unknown, root: string): Issue[] {
  const issues: Issue[] = [];
  for (const issue of differences(new Shape().add(original), edited, [root])) {
    if (issues.push(issue) === MAX_ISSUES) break;
  }
  return issues;
}
