// The errors behind an error: the chain of `cause`, and the `errors` of an aggregate. A runner loads this file.
import { shorten } from '#util/text';
import { LIMITS } from './limits.js';

export interface Causes<Nested> {
  cause?: Nested;
  errors?: Nested[];
  /** Set if a limit has left out its `cause` or some of its `errors`. */
  hasMoreCauses?: boolean;
}

/** An error that led to a task's error. */
export interface ErrorCause extends Causes<ErrorCause> {
  name?: string;
  message: string;
  code?: string | number;
}

/** Even looking at a thrown value can throw, if it is a proxy or has getters. */
export function fieldOf(value: unknown, name: string): unknown {
  try {
    return (value as Record<string, unknown> | null | undefined)?.[name];
  } catch {
    return undefined;
  }
}

/**
 * Copies the errors behind `error`, each by `copy`, within the limits. It goes level by level, so that one deep branch
 * does not crowd out its siblings.
 */
export function copyCauses<Nested>(error: unknown, copy: (nested: unknown) => Nested): Causes<Nested> {
  const causes: Causes<Nested> = {};
  const queue = [{ lineage: [error], target: causes }];
  let [countLeft, charsLeft]: [number, number] = [LIMITS.causes, LIMITS.causesChars];

  for (const { lineage, target } of queue) {
    const copyAll = (nested: unknown[]): Nested[] => {
      const copies: Nested[] = [];
      for (const each of nested) {
        if (countLeft === 0 || charsLeft <= 0 || lineage.length > LIMITS.causeDepth) break;
        if (lineage.includes(each)) break;
        const copied = copy(each);
        countLeft--;
        charsLeft -= JSON.stringify([copied]).length;
        copies.push(copied);
        if (typeof copied === 'object' && copied) queue.push({ lineage: [each, ...lineage], target: copied });
      }
      if (copies.length < nested.length) target.hasMoreCauses = true;
      return copies;
    };
    const [cause, errors] = [fieldOf(lineage[0], 'cause'), fieldOf(lineage[0], 'errors')];
    if (cause !== undefined) [target.cause] = copyAll([cause]);
    if (Array.isArray(errors)) target.errors = copyAll(errors);
    if (fieldOf(lineage[0], 'hasMoreCauses') === true) target.hasMoreCauses = true;
  }
  return causes;
}

/** An error's `name`, unless that is only "Error", and its `code`. */
export function nameAndCodeOf(error: unknown, codeField = 'code'): Pick<ErrorCause, 'name' | 'code'> {
  const [name, code] = [fieldOf(error, 'name'), fieldOf(error, codeField)];
  const found: Pick<ErrorCause, 'name' | 'code'> = {};
  if (typeof name === 'string' && name !== 'Error') found.name = shorten(name, LIMITS.nameChars);
  if (typeof code === 'string') found.code = shorten(code, LIMITS.nameChars);
  else if (Number.isFinite(code)) found.code = code as number;
  return found;
}

/** What a task's error says of the thrown error besides its message and stack. */
export interface ErrorDetails extends Causes<ErrorCause> {
  name?: string;
  errorCode?: string | number;
}

/** `show` gives the text of a cause that has no message. `codeField` is where `error` has its own code. */
export function detailsOf(
  error: unknown,
  show: (cause: unknown) => string,
  codeField = 'code',
): ErrorDetails {
  const { name, code } = nameAndCodeOf(error, codeField);
  const causes = copyCauses(error, (nested): ErrorCause => {
    const message = fieldOf(nested, 'message');
    const text = typeof message === 'string' ? message : show(nested);
    return { message: shorten(text, LIMITS.causeChars), ...nameAndCodeOf(nested) };
  });
  return { ...(name && { name }), ...(code !== undefined && { errorCode: code }), ...causes };
}

/** A child's error as the cause of its parent's. However deep the tree, it is the error that came first. */
export function asCause(error: ErrorDetails & { code: string; message: string }): ErrorCause {
  const { code, errorCode, name, message, cause, errors, hasMoreCauses } = error;
  if (code === 'child_failed' && cause) return cause;
  const ownCode = errorCode ?? (code === 'agent_error' ? undefined : code);
  return { name, message, code: ownCode, cause, errors, hasMoreCauses };
}

/** One line for each error behind `error`, indented by its depth. */
export function describeCauses({ cause, errors = [], hasMoreCauses }: Causes<ErrorCause>): string[] {
  const linesOf = (label: string, nested: ErrorCause) => {
    const code = nested.code === undefined ? '' : ` [${nested.code}]`;
    const line = `${label} ${nested.name ?? 'Error'}${code}${nested.message && `: ${nested.message}`}`;
    return [line, ...describeCauses(nested).map((inner) => `  ${inner}`)];
  };
  return [
    ...(cause ? linesOf('caused by', cause) : []),
    ...errors.flatMap((nested, index) => linesOf(`error ${index + 1}:`, nested)),
    ...(hasMoreCauses ? ['and more that were not kept'] : []),
  ];
}

const MAX_SEARCHED = 100_000;

/** Whether `error` is `thrown`, or is behind it in `cause` and `errors`. */
export function isCausedBy(thrown: unknown, error: Error): boolean {
  const found = new Set([thrown]);
  for (const each of found) {
    if (each === error) return true;
    // A getter can make a new cause each time, without end.
    if (found.size > MAX_SEARCHED) continue;
    for (const cause of [fieldOf(each, 'cause'), fieldOf(each, 'errors')].flat()) found.add(cause);
  }
  return false;
}
