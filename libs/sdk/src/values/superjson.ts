// superjson, with the types that it lacks or gets wrong.
import { SuperJSON, type SuperJSONResult } from 'superjson';

type Json = SuperJSONResult['json'];

// A copy, since a small Buffer is a view of a pool that others share.
const bytesOf = (base64: Json) => Uint8Array.from(Buffer.from(base64 as string, 'base64'));

const DECODERS = {
  Buffer: (base64: Json) => Buffer.from(base64 as string, 'base64'),
  Uint8Array: bytesOf,
  ArrayBuffer: (base64: Json) => bytesOf(base64).buffer,
  DataView: (base64: Json) => new DataView(bytesOf(base64).buffer),
  InvalidDate: () => new Date(NaN),
};

/** A value that is already in its JSON view, so that superjson only notes its type. */
export class Encoded {
  constructor(
    readonly type: keyof typeof DECODERS | 'Error',
    readonly json: unknown,
  ) {}
}

// superjson throws at these three keys, so each gets a "~" in front, as does a key that already looks like the result.
const RESERVED_KEY = /^~*(?:constructor|prototype|__proto__)$/;

export const escapeKey = (key: string) => (RESERVED_KEY.test(key) ? `~${key}` : key);

const hasEscapedKey = (value: unknown): value is object =>
  value instanceof Object &&
  Object.getPrototypeOf(value) === Object.prototype &&
  Object.keys(value).some((key) => RESERVED_KEY.test(key));

/** By descriptor, since a field may be a getter that throws. */
function unescapeKeys(escaped: object): object {
  const restored = {};
  for (const [key, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(escaped))) {
    Object.defineProperty(restored, RESERVED_KEY.test(key) ? key.slice(1) : key, descriptor);
  }
  return restored;
}

export function createSuperJson(decodeError: (json: unknown) => unknown = (json) => json): SuperJSON {
  const superJson = new SuperJSON();
  for (const [type, decode] of Object.entries({ ...DECODERS, Error: decodeError })) {
    superJson.registerCustom<unknown, Json>(
      {
        isApplicable: (value): value is Encoded => value instanceof Encoded && value.type === type,
        serialize: (value) => (value as Encoded).json as Json,
        deserialize: decode,
      },
      type,
    );
  }
  superJson.registerCustom<object, Json>(
    {
      isApplicable: hasEscapedKey,
      serialize: (value) => value as Json,
      deserialize: (json) => unescapeKeys(json as object),
    },
    'escaped',
  );
  return superJson;
}
