declare const unrecorded: unique symbol;

/** Stands for what a step cannot record, such as a `Response`, a promise or a function. Reading it throws. */
export interface Unrecorded {
  readonly [unrecorded]: 'Read it inside the step, and return the data.';
}

type Primitive = string | number | boolean | bigint | null | undefined;

type Kept = Primitive | Date | RegExp | URL | Error | ArrayBuffer | ArrayBufferView;

type Opaque =
  | symbol
  | ((...parameters: never) => unknown)
  | (abstract new (...parameters: never) => unknown)
  | PromiseLike<unknown>
  | WeakMap<never, unknown>
  | WeakSet<never>
  | WeakRef<object>
  | Iterator<unknown, unknown, never>
  | AsyncIterator<unknown, unknown, never>
  // By shape, so that these match whichever library declares them: a body or a blob, and the two kinds of stream.
  | { arrayBuffer(): unknown }
  | { getReader(): unknown }
  | { pipe(...parameters: never): unknown; on(...parameters: never): unknown };

// An array is spelt out, since a mapped one is expanded at once, and without end for a recursive type.
type RecordedList<List extends readonly unknown[]> = List[number][] extends List
  ? List extends unknown[]
    ? Recorded<List[number]>[]
    : readonly Recorded<List[number]>[]
  : { [Index in keyof List]: Recorded<List[Index]> };

type RecordedObject<Value> =
  Value extends Map<infer Key, infer Item>
    ? Map<Recorded<Key>, Recorded<Item>>
    : Value extends ReadonlyMap<infer Key, infer Item>
      ? ReadonlyMap<Recorded<Key>, Recorded<Item>>
      : Value extends Set<infer Item>
        ? Set<Recorded<Item>>
        : Value extends ReadonlySet<infer Item>
          ? ReadonlySet<Recorded<Item>>
          : Value extends { toJSON(): infer Json }
            ? Recorded<Json>
            : Value extends Opaque
              ? Unrecorded
              : Value extends object
                ? { [Key in keyof Value]: Recorded<Value[Key]> }
                : Value;

/** What a handler gets back when a step returns a `Value`. */
export type Recorded<Value> = unknown extends Value
  ? Value
  : Value extends Kept
    ? Value
    : Value extends readonly unknown[]
      ? RecordedList<Value>
      : RecordedObject<Value>;

/**
 * `string` if recording is known to change a `Value`. It is the type of the name in the first of `ctx.step`'s two
 * signatures, so every other value keeps its own type, and so does a type parameter, for which `Recorded` cannot be
 * worked out. `unknown` must pass, since that is the `Value` before the step's function has been inferred.
 */
export type NameIfChanged<Value> = unknown extends Value
  ? string
  : [Value] extends [Recorded<Value>]
    ? never
    : string;
