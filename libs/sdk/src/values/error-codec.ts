// Turns an error into JSON and back, with its class, its fields and the errors behind it.
import { type Causes, copyCauses, fieldOf } from '#protocol/error-causes';
import { LIMITS } from '#protocol/limits';
import { isTooDeep } from '#util/json';
import { isPlainJson } from '#util/json-values';
import { shorten } from '#util/text';
import { describeThrown, type ErrorClass, FatalError, isError } from '../failure.js';
import { annotate, type Annotated, restore } from './annotate.js';
import { unrecordedError } from './omissions.js';

export interface ErrorRecord extends Causes<unknown> {
  name?: string;
  message: string;
  stack?: string;
  /** It tells an error from other data in `cause` and `errors`. */
  $error?: {
    class?: string;
    /** The fields that are not simple: their values if the class is listed, and otherwise only their names. */
    fields?: Annotated;
    omitted?: string[];
  };
  /** Simple fields, such as `code` and `status`. */
  [field: string]: unknown;
}

const MAX_SIMPLE_FIELDS = 20;
const MAX_OMITTED_FIELDS = 100;
/** Leaves room for the chain of causes above the fields, within the depth of a step's result. */
const MAX_FIELD_DEPTH = 50;
const RESERVED = new Set(['name', 'message', 'stack', 'cause', 'taskCode', '$error']);
/** Code that handles any error reads these, so they never throw. */
const ALWAYS_READABLE = new Set(['code', 'retryable', 'then', 'toJSON', 'toString', 'constructor']);

const BUILT_IN_CLASSES: ErrorClass[] = [
  AggregateError,
  DOMException,
  EvalError,
  FatalError,
  RangeError,
  ReferenceError,
  SyntaxError,
  TypeError,
  URIError,
];

const isSimple = (value: unknown) =>
  value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);

/** From the nearest to `Object`. */
function classesOf(value: object): ErrorClass[] {
  const prototype = Object.getPrototypeOf(value) as { constructor: ErrorClass } | null;
  return prototype ? [prototype.constructor, ...classesOf(prototype)] : [];
}

function fieldsOf(thrown: unknown): [string, unknown][] {
  if (typeof thrown !== 'object' || thrown === null || Array.isArray(thrown)) return [];
  // `code` may be a getter of the class.
  return [...new Set(['code', ...Object.keys(thrown)])]
    .filter((name) => !RESERVED.has(name) && name.length <= LIMITS.nameChars)
    .map((name): [string, unknown] => [name, fieldOf(thrown, name)])
    .filter(([name, value]) => value !== undefined && !(name === 'errors' && Array.isArray(value)));
}

/** By definition and not assignment, since the class may have a getter of that name. */
function define(error: Error, name: string, value: unknown, enumerable: boolean): void {
  Object.defineProperty(error, name, { value, enumerable, writable: true, configurable: true });
}

const isErrorRecord = (value: unknown): value is ErrorRecord => fieldOf(value, '$error') !== undefined;

export class ErrorCodec {
  /** `listed` are the classes in the definition's `errors`. */
  constructor(private readonly listed: readonly ErrorClass[] = []) {}

  /** What it gives is within the limits of a step's result. Without `withAllFields`, no class counts as listed. */
  encode(thrown: unknown, withAllFields = true): ErrorRecord {
    const record = this.encodeOne(thrown, LIMITS.messageChars, withAllFields);
    const { stack } = describeThrown(thrown);
    if (stack) record.stack = shorten(stack);
    return Object.assign(
      record,
      copyCauses(thrown, (nested) => this.encodeNested(nested, withAllFields)),
    );
  }

  decode(record: ErrorRecord, step: string): Error {
    const { name = 'Error', message, stack, cause, errors, $error = {}, ...simple } = record;
    const error = this.instantiate($error.class, name, message);
    const decodeNested = (nested: unknown) => (isErrorRecord(nested) ? this.decode(nested, step) : nested);

    if (error.name !== name) define(error, 'name', name, true);
    define(error, 'stack', stack ?? `${name}: ${message}`, false);
    for (const [field, value] of Object.entries(simple)) define(error, field, value, true);
    if (cause !== undefined) define(error, 'cause', decodeNested(cause), false);
    if (Array.isArray(errors)) define(error, 'errors', errors.map(decodeNested), false);
    else if ('errors' in record) define(error, 'errors', errors, true);
    if ($error.fields) Object.defineProperties(error, this.decodeFields($error.fields, step));
    for (const field of $error.omitted ?? []) {
      const why = `a field of ${name}. Read it inside the step, or list the class in the agent's \`errors\`, which keeps fields of up to ${LIMITS.causesChars} characters.`;
      const get = () => {
        throw unrecordedError({ step, root: 'error' }, [field], why);
      };
      const set = (value: unknown) => define(error, field, value, true);
      Object.defineProperty(error, field, { get, set, configurable: true });
    }
    return error;
  }

  /** A cause need not be an error. Small plain data is kept as it is. */
  private encodeNested(nested: unknown, withAllFields: boolean): unknown {
    const json = isPlainJson(nested, LIMITS.causeChars, MAX_FIELD_DEPTH) && JSON.stringify(nested);
    if (json && json.length <= LIMITS.causeChars && !isErrorRecord(nested)) return JSON.parse(json);
    return this.encodeOne(nested, LIMITS.causeChars, withAllFields);
  }

  private encodeOne(thrown: unknown, maxChars: number, withAllFields: boolean): ErrorRecord {
    const [name, message] = [fieldOf(thrown, 'name'), fieldOf(thrown, 'message')];
    const record = {
      name: typeof name === 'string' ? shorten(name, LIMITS.nameChars) : 'Error',
      message: shorten(typeof message === 'string' ? message : describeThrown(thrown).message, maxChars),
    };
    try {
      const isListed = withAllFields && this.listed.some((listed) => thrown instanceof listed);
      const simple: [string, unknown][] = [];
      const others: [string, unknown][] = [];
      for (const [field, value] of fieldsOf(thrown)) {
        const short = typeof value === 'string' ? shorten(value, maxChars) : value;
        const fits = isSimple(value) && simple.length < MAX_SIMPLE_FIELDS && (short === value || !isListed);
        if (fits) simple.push([field, short]);
        else others.push([field, value]);
      }
      const $error = { class: this.classNameOf(thrown), ...this.encodeFields(others, isListed) };
      return { ...record, ...Object.fromEntries(simple), $error };
    } catch {
      // It is a proxy that refuses to be read.
      return { ...record, $error: {} };
    }
  }

  /** An unlisted error may hold a whole request with its credentials, so only the names of its fields are kept. */
  private encodeFields(entries: [string, unknown][], isListed: boolean): ErrorRecord['$error'] {
    if (entries.length === 0) return {};
    if (isListed) {
      try {
        const encodeError = (error: Error) => this.encode(error, false);
        const fields = annotate(Object.fromEntries(entries), LIMITS.causesChars, encodeError);
        if (
          fields &&
          JSON.stringify(fields).length <= LIMITS.causesChars &&
          !isTooDeep(fields, MAX_FIELD_DEPTH)
        )
          return { fields };
      } catch {
        // They are too deep, or a getter has thrown, which must not hide the error itself.
      }
    }
    const names = entries.map(([name]) => name).filter((name) => !ALWAYS_READABLE.has(name));
    return { omitted: names.slice(0, MAX_OMITTED_FIELDS) };
  }

  private decodeFields(fields: Annotated, step: string): PropertyDescriptorMap {
    let values: unknown;
    try {
      const decodeError = (json: unknown) => this.decode(json as ErrorRecord, step);
      values = restore(JSON.parse(JSON.stringify(fields)) as Annotated, { step, root: 'error' }, decodeError);
    } catch {
      // Redaction has replaced the text of a URL or a BigInt.
      values = fields.json;
    }
    return Object.getOwnPropertyDescriptors(values);
  }

  private classNameOf(thrown: unknown): string | undefined {
    if (!isError(thrown)) return undefined;
    // A built-in class goes by its name, since the error may be of another realm.
    const isKnown = (each: ErrorClass) =>
      this.listed.includes(each) || BUILT_IN_CLASSES.some(({ name }) => name === each.name);
    return classesOf(thrown).find(isKnown)?.name;
  }

  /** The class's constructor is not run, since its parameters are unknown. */
  private instantiate(className: string | undefined, name: string, message: string): Error {
    const known = className && [...this.listed, ...BUILT_IN_CLASSES].find((each) => each.name === className);
    if (!known) return new Error(message);
    if (known === DOMException) return new DOMException(message, name);
    return Object.setPrototypeOf(new Error(message), known.prototype as Error) as Error;
  }
}
