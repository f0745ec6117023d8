import { ApiError } from '#client';
import { type Entry, faultError, faultsAt } from './faults.js';

/** Adds lines to what the supervisor said about a request from a file. Any other error stays as it is. */
export function withLines(error: unknown, file: string, request: Entry): unknown {
  if (!(error instanceof ApiError) || ![400, 413, 422].includes(error.status)) return error;
  const issues = error.issues.length > 0 ? error.issues : [{ path: '', message: error.message }];
  return faultError(file, faultsAt(request, issues));
}

/** A batch as one request, in which `tasks[3].input` leads to the fourth entry. */
export function batchEntry(batch: Entry[]): Entry {
  const lineOf = (path = '') => {
    const [, index = 0, rest] = /^tasks\[(\d+)\]\.?(.*)/.exec(path) ?? [];
    return batch[Number(index)]?.lineOf(rest) ?? 1;
  };
  return { value: batch, lineOf };
}
