// What becomes of a type when its values travel as JSON, as inputs and outputs do.

type Primitive = string | number | boolean | null;
type Callable = (...parameters: never) => unknown;
/** JSON has no form for these, so a value that holds one is refused. */
type Refused =
  | bigint
  | symbol
  | Callable
  | ReadonlyMap<unknown, unknown>
  | ReadonlySet<unknown>
  | PromiseLike<unknown>
  | ArrayBufferView;

type AsField<Value> = unknown extends Value ? Value : Value extends undefined ? undefined : AsJson<Value>;

/** A value as it arrives: a `Date` is a string, methods are gone, and `undefined` is `null` except in a field. */
export type AsJson<Value> = unknown extends Value
  ? Value
  : Value extends Primitive
    ? Value
    : Value extends { toJSON(): infer Form }
      ? AsJson<Form>
      : Value extends Refused
        ? never
        : Value extends readonly (infer Item)[]
          ? Item[] extends Value
            ? AsJson<Item>[]
            : { [Index in keyof Value]: AsJson<Value[Index]> }
          : Value extends object
            ? { [Key in keyof Value as IsMethod<Value[Key]> extends true ? never : Key]: AsField<Value[Key]> }
            : null;

type IsMethod<Value> = unknown extends Value ? false : [Value] extends [Callable] ? true : false;

/** The values of a type that are still of it when they arrive. A `Date` is not, so none can be given for one. */
export type Sendable<Value> = unknown extends Value
  ? Value
  : Value extends Primitive
    ? Value
    : Value extends Refused | { toJSON(): unknown }
      ? never
      : Value extends readonly (infer Item)[]
        ? Item[] extends Value
          ? readonly Sendable<Item>[]
          : { readonly [Index in keyof Value]: Sendable<Value[Index]> }
        : { [Key in keyof Value]: Sendable<Value[Key]> };
