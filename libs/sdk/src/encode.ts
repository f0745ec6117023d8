import { LIMITS } from '#protocol/limits';
import { isTooDeep } from '#util/json';
import { formatMegabytes, messageOf } from '#util/text';
import { AttemptError } from './failure.js';

// None of these errors is retried: another attempt would repeat the work and fail in the same way.

export function tooLarge(what: string, maxBytes: number = LIMITS.payloadBytes): AttemptError {
  return new AttemptError('too_large', `${what} is over the limit of ${formatMegabytes(maxBytes)}.`, false);
}

/** `what` begins the message, such as "The output". */
export function encodeJson(value: unknown, what: string, maxBytes: number = LIMITS.payloadBytes): string {
  const invalid = (why: string) => new AttemptError('invalid_output', `${what} ${why}`, false);
  let json: string;
  try {
    // Inside an array, a value that JSON cannot represent, such as undefined, becomes null.
    json = JSON.stringify([value]).slice(1, -1);
  } catch (error) {
    throw invalid(`cannot be written as JSON: ${messageOf(error)}`);
  }
  if (Buffer.byteLength(json) > maxBytes) throw tooLarge(what, maxBytes);
  if (json.length > LIMITS.jsonDepth * 2 && isTooDeep(JSON.parse(json))) {
    throw invalid(`is nested more than ${LIMITS.jsonDepth} levels deep.`);
  }
  return json;
}
