// Turns a JSON Schema into a form's fields, and what was typed into a value. The supervisor does the checking.
import { describeIssues } from '#protocol/errors';
import { formatPath } from '#util/json';
import { findInexactNumber, numberProblem } from '#util/json-numbers';
import { messageOf } from '#util/text';

export type Schema = Record<string, unknown>;

export interface FormField {
  /** Unlike `path`, it tells the name `a.b` from a `b` inside `a`. */
  key: string;
  /** Its place as the supervisor spells it in a refusal, such as `input.address.city`. */
  path: string;
  name: string;
  label: string;
  kind: 'text' | 'number' | 'choice' | 'json' | 'group';
  required: boolean;
  schema: Schema;
  /** Of a choice. */
  options: unknown[];
  /** Of a group. */
  fields: FormField[];
}

/** What was typed, by each field's key. */
export type Texts = ReadonlyMap<string, string>;

/** Past these, a form is harder to use than the JSON. */
const MAX_PROPERTIES = 30;
const MAX_DEPTH = 2;

export const isRecord = (value: unknown): value is Schema =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

const propertiesOf = ({ properties }: Schema) => (isRecord(properties) ? Object.entries(properties) : []);

function optionsOf(schema: Schema): unknown[] {
  if ('const' in schema) return [schema.const];
  return schema.type === 'boolean' ? [true, false] : listOf(schema.enum);
}

function kindOf(schema: Schema, mayGroup: boolean): FormField['kind'] {
  if (optionsOf(schema).length > 0) return 'choice';
  if (schema.type === 'string') return 'text';
  if (schema.type === 'number' || schema.type === 'integer') return 'number';
  const { length } = propertiesOf(schema);
  return mayGroup && length > 0 && length <= MAX_PROPERTIES ? 'group' : 'json';
}

/** What has no control of its own, such as a list, a union or an object that may be left out, is typed as JSON. */
export function fieldOf(schema: Schema, path: string[], required = true): FormField {
  const name = path.at(-1) ?? '';
  const kind = kindOf(schema, required && path.length <= MAX_DEPTH);
  const fields = (kind === 'group' ? propertiesOf(schema) : []).map(([key, child]) =>
    fieldOf(isRecord(child) ? child : {}, [...path, key], listOf(schema.required).includes(key)),
  );
  const label = typeof schema.title === 'string' ? schema.title : name || '""';
  const place = { key: JSON.stringify(path), path: formatPath(path) };
  return { ...place, name, label, kind, required, schema, options: optionsOf(schema), fields };
}

/** A schema for editing a value that came with none. */
export function schemaLike(value: unknown): Schema {
  if (!isRecord(value)) return { type: typeof value };
  const properties = Object.entries(value).map(([name, child]) => [name, schemaLike(child)] as const);
  return { properties: Object.fromEntries(properties), required: Object.keys(value) };
}

export function textsOf(field: FormField, value: unknown): [string, string][] {
  if (field.kind === 'group') {
    const given = new Map(isRecord(value) ? Object.entries(value) : []);
    return field.fields.flatMap((child) => textsOf(child, given.get(child.name)));
  }
  if (value === undefined) return [];
  if (field.kind === 'text' && typeof value === 'string') return [[field.key, value]];
  return [[field.key, JSON.stringify(value, null, 2)]];
}

export interface ParsedForm {
  /** Undefined if it was left empty. */
  value: unknown;
  /** By each field's key. */
  errors: Map<string, string>;
}

export function read(root: FormField, texts: Texts): ParsedForm {
  const errors = new Map<string, string>();
  function valueOf({ kind, key, required, fields }: FormField): unknown {
    if (kind === 'group') {
      const entries = fields.map((child) => [child.name, valueOf(child)] as const);
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    }
    const text = texts.get(key) ?? '';
    if (kind === 'text') return text === '' && !required ? undefined : text;
    if (text.trim() === '') {
      // Only once it has been emptied, so that a new form does not open with errors.
      if (required && texts.has(key) && key !== root.key) errors.set(key, 'Give a value');
      return undefined;
    }
    if (kind === 'number') {
      const isNumber = Number.isFinite(Number(text));
      const problem = isNumber ? numberProblem(text.trim()) : 'Must be a number, such as 1250.5';
      if (problem) errors.set(key, problem);
      return Number(text);
    }
    try {
      const value: unknown = JSON.parse(text);
      const inexact = findInexactNumber(text);
      if (inexact) errors.set(key, describeIssues([inexact]));
      return value;
    } catch (error) {
      errors.set(key, `Not JSON: ${messageOf(error)}`);
      return undefined;
    }
  }
  return { value: valueOf(root), errors };
}
