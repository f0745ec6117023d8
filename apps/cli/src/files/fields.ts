// What an agent's input schema says about the columns of a table.
import { distance } from 'fastest-levenshtein';
import { isMapping } from './entries.js';

export type Schema = Record<string, unknown>;

export interface Field {
  name: string;
  /** JSON Schema's types. With none, a cell stays text. */
  types: Set<string>;
  isDate: boolean;
  isRequired: boolean;
  hasDefault: boolean;
  /** Text of a fixed form, which an empty cell cannot be. */
  hasForm: boolean;
}

const listOf = (value: unknown): unknown[] => (value === undefined ? [] : [value].flat());

function follow(reference: unknown, root: Schema): unknown {
  if (typeof reference !== 'string' || !reference.startsWith('#')) return undefined;
  const keys = reference.split('/').slice(1);
  return keys.reduce<unknown>((at, key) => (isMapping(at) ? at[key] : undefined), root);
}

/** A schema, and all that it refers to or is combined from. */
function branchesOf(schema: unknown, root: Schema, seen = new Set<Schema>()): Schema[] {
  if (!isMapping(schema) || seen.has(schema)) return [];
  seen.add(schema);
  const parts = [follow(schema.$ref, root), schema.anyOf, schema.oneOf, schema.allOf].flatMap(listOf);
  return [schema, ...parts.flatMap((part) => branchesOf(part, root, seen))];
}

function typesOf(schema: Schema): string[] {
  if (schema.type) return listOf(schema.type).map(String);
  return [...listOf(schema.enum), ...listOf(schema.const)].map((value) =>
    value === null ? 'null' : typeof value,
  );
}

function fieldOf(name: string, branches: Schema[], isRequired: boolean): Field {
  return {
    name,
    types: new Set(branches.flatMap(typesOf)),
    isDate: branches.some(({ format }) => format === 'date'),
    isRequired,
    hasDefault: branches.some((branch) => 'default' in branch),
    hasForm: branches.some((branch) => 'format' in branch || 'enum' in branch),
  };
}

/** "Due date", "due_date" and "dueDate" are one name. */
function looseName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]/g, '');
}

/** Whether one could be a misspelling of the other. */
function isNear(header: string, name: string): boolean {
  return distance(looseName(header), looseName(name)) <= Math.round(name.length / 3);
}

export class Fields {
  private readonly named: Field[];
  /** The schemas of the properties that are not named. */
  private readonly others: Schema[];
  readonly refusesOthers: boolean;

  constructor(root: Schema = {}) {
    const objects = branchesOf(root, root);
    const properties = objects.map((object) => object.properties).filter(isMapping);
    const required = objects.flatMap((object) => listOf(object.required));
    this.named = [...new Set(properties.flatMap((each) => Object.keys(each)))].map((name) => {
      const branches = properties.flatMap((each) => branchesOf(each[name], root));
      return fieldOf(name, branches, required.includes(name));
    });
    this.others = objects.flatMap((object) => branchesOf(object.additionalProperties, root));
    this.refusesOthers = root.additionalProperties === false && !root.patternProperties;
  }

  get names(): string[] {
    return this.named.map(({ name }) => name);
  }

  find(header: string): Field | undefined {
    const exact = this.named.find(({ name }) => name === header);
    const alike = this.named.filter(({ name }) => looseName(name) === looseName(header));
    return exact ?? (alike.length === 1 ? alike[0] : undefined);
  }

  /**
   * The properties that a column which matches none may have been meant for: of those with no column, each
   * that has a default, or is optional and has nearly the column's name.
   */
  missedBy(header: string, columns: Field[]): string[] {
    return this.named
      .filter((field) => !columns.includes(field))
      .filter(({ name, hasDefault, isRequired }) => hasDefault || (!isRequired && isNear(header, name)))
      .map(({ name }) => name);
  }

  forHeader(header: string): Field {
    return this.find(header) ?? fieldOf(header, this.others, false);
  }
}
