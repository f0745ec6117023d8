import type { JsonObject } from '../models/index.js';

/** A provider explains each of its own tools to the model, in a text that the request does not show. */
const BUILT_IN_TOOL_TOKENS = 8192;

/** Whether a field says anything: clients send back what they were given, with every empty field. */
const isGiven = (value: unknown) =>
  value !== undefined && value !== null && value !== false && !(Array.isArray(value) && value.length === 0);

/** Gathers what a request holds beyond its translation. Each field is named by its path. */
export class RequestNotes {
  readonly untranslatable: string[] = [];
  /** What a provider may bill without limit, or at a price other than the model's. */
  readonly unbounded: string[] = [];
  extraTokens = 0;
  leastCap?: number;
  hasToolErrors = false;

  /** For something that only the API's own provider takes. No token is shorter than a byte. */
  addNative(path: string, value: unknown): void {
    this.untranslatable.push(path);
    this.addUnread(value);
  }

  /** As `addNative`, for each of these fields that is given and is not one of `harmless`. */
  addFields(path: string, fields: JsonObject, harmless: readonly string[] = []): void {
    for (const [name, value] of Object.entries(fields))
      if (isGiven(value) && !harmless.includes(name)) this.addNative(path ? `${path}.${name}` : name, value);
  }

  /** For something that a translation can do without, and that its own provider may count as input. */
  addUnread(value: unknown): void {
    this.extraTokens += value === undefined ? 0 : Buffer.byteLength(JSON.stringify(value));
  }

  addBuiltInTool(path: string, tool: object, { runsAtProvider }: { runsAtProvider: boolean }): void {
    this.addNative(path, tool);
    this.extraTokens += BUILT_IN_TOOL_TOKENS;
    if (runsAtProvider) this.unbounded.push(path);
  }

  /** As `addFields`, for those that change the price. */
  addUnbounded(fields: JsonObject): void {
    this.addFields('', fields);
    for (const [name, value] of Object.entries(fields)) if (isGiven(value)) this.unbounded.push(name);
  }
}
