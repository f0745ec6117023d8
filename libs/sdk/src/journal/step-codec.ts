import type { StepFailure, StepRecord } from '#protocol';
import { encodeJson } from '../encode.js';
import { fromStepFailure, toStepFailure } from './step-errors.js';

/** Turns what a step returned or threw into the text that is recorded, and back. */
export class StepCodec {
  /** Empty for undefined. Throws an `AttemptError` for a value that cannot be recorded. */
  encodeValue(name: string, value: unknown): string {
    return value === undefined ? '' : encodeJson(value, `The result of the step "${name}"`);
  }

  decodeValue({ result, mapResults }: StepRecord): unknown {
    if (mapResults) return mapResults;
    return result ? JSON.parse(result) : undefined;
  }

  encodeError(thrown: unknown): string {
    return JSON.stringify(toStepFailure(thrown));
  }

  decodeError({ result = '{}' }: StepRecord): Error {
    return fromStepFailure(JSON.parse(result) as StepFailure);
  }
}
