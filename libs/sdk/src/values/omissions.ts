// What a step could not record is put back as something that throws when it is read.
import { formatPath } from '#util/json';
import { AttemptError } from '../failure.js';

/** Leads through the JSON view, in which a Map is a list of pairs. */
export type Path = (string | number)[];

export interface Omission {
  /** Such as "a promise". */
  kind: string;
  /** If set, the value is recorded without these methods, getters and hidden fields. If not, none of it is. */
  members?: string[];
  paths: Path[];
}

/** Where a value came from, for messages. */
export interface Origin {
  step: string;
  root: 'result' | 'error';
}

const standIns = new WeakMap<object, string>();

/** What a stand-in stands for. Undefined for any other value. */
export const kindOfStandIn = (value: unknown) => standIns.get(value as object);

/** It is not retried, since every replay would read the same. */
export function unrecordedError({ step, root }: Origin, path: Path, why: string): AttemptError {
  const message = `The step "${step}" could not record ${formatPath([root, ...path])}, ${why}`;
  return new AttemptError('invalid_output', message, false);
}

const ADVICE = 'Read it inside the step, and return the data.';

function standInFor(kind: string, refuse: () => never): object {
  const standIn = new Proxy(kind === 'a function' ? refuse : {}, {
    // A promise looks for `then` on the value that it resolves with.
    get: (_target, key) => (key === 'then' && kind !== 'a promise' ? undefined : refuse()),
    set: refuse,
    has: refuse,
    ownKeys: refuse,
    getOwnPropertyDescriptor: refuse,
    getPrototypeOf: refuse,
  });
  standIns.set(standIn, kind);
  return standIn;
}

const valueAt = (json: unknown, path: Path) =>
  path.reduce((parent, key) => (parent as Record<string, unknown>)[key], json) as object;

function guardMembers(json: unknown, { kind, members = [], paths }: Omission, origin: Origin): void {
  const instances = new Map(paths.map((path) => [valueAt(json, path), path]));
  for (const member of members) {
    // One getter serves every instance, which keeps a long list of them small.
    const descriptor = {
      configurable: true,
      get(this: object): never {
        const path = [...(instances.get(this) ?? []), member];
        throw unrecordedError(origin, path, `since only the enumerable data of ${kind} is kept. ${ADVICE}`);
      },
    };
    for (const instance of instances.keys()) Object.defineProperty(instance, member, descriptor);
  }
}

/** Changes `json` in place, and gives it back unless the whole of it was omitted. */
export function guardOmissions(json: unknown, omissions: Omission[], origin: Origin): unknown {
  for (const omission of omissions) {
    const { kind, members, paths } = omission;
    if (members) guardMembers(json, omission, origin);
    for (const path of members ? [] : paths) {
      const refuse = (): never => {
        throw unrecordedError(origin, path, `which is ${kind}. ${ADVICE}`);
      };
      const key = path.at(-1);
      if (key === undefined) return standInFor(kind, refuse);
      // A list may yet become a Map or a Set, which reads its items and cannot have getters.
      const descriptor = typeof key === 'number' ? { value: standInFor(kind, refuse) } : { get: refuse };
      Object.defineProperty(valueAt(json, path.slice(0, -1)), key, descriptor);
    }
  }
  return json;
}
