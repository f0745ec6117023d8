import { joinAnnotated } from '#protocol/annotated-result';
import { LIMITS } from '#protocol/limits';
import type { ErrorClass } from '../failure.js';
import { annotate, type Annotated, restore } from './annotate.js';
import { ErrorCodec, type ErrorRecord } from './error-codec.js';

/** Records what is more than plain JSON: a result with a Date, a Map or the like in it, and an error. */
export class ValueCodec {
  readonly errors: ErrorCodec;

  constructor(errorClasses?: readonly ErrorClass[]) {
    this.errors = new ErrorCodec(errorClasses);
  }

  /** Undefined for a value that is clearly too large. */
  encode(value: unknown): string | undefined {
    const annotated = annotate(value, LIMITS.payloadBytes, (error) => this.errors.encode(error));
    if (!annotated) return undefined;
    const view = JSON.stringify(annotated.json);
    return annotated.annotations ? joinAnnotated(JSON.stringify(annotated.annotations), view) : view;
  }

  /** `view` and `annotations` are JSON text. */
  decode(step: string, view: string, annotations: string): unknown {
    return restore(
      { json: JSON.parse(view), annotations: JSON.parse(annotations) as Annotated['annotations'] },
      { step, root: 'result' },
      (record) => this.errors.decode(record as ErrorRecord, step),
    );
  }
}
