// Signals and approvals with a schema. The supervisor refuses what the JSON Schema rules out. What only a Standard
// Schema can say, such as a default or a refinement, is applied here.
import type { ApprovalResult, SignalResult } from '#protocol';
import { describeIssues } from '#protocol/errors';
import type { Duration } from './duration.js';
import { AttemptError } from './failure.js';
import { mapStep } from './journal/step-promise.js';
import type { Steps } from './journal/steps.js';
import { toJsonSchema } from './json-schema.js';
import { isStandardSchema, type Schema } from './schema.js';
import { applySchema } from './validate.js';

export interface SignalOptions<Value = unknown> {
  timeout?: Duration;
  /** A value that does not fit is refused. */
  schema?: Schema<Value>;
}

export interface ApprovalRequest<Data = unknown> {
  summary?: string;
  data?: Data;
  timeout?: Duration;
}

/** Only data that was approved is known to fit the schema. */
export type CheckedApproval<Data> =
  (ApprovalResult<Data> & { approved: true }) | (ApprovalResult & { approved: false });

export interface Approve {
  <Data = unknown>(
    name: string,
    request: ApprovalRequest & { schema: Schema<Data> },
  ): Promise<CheckedApproval<Data>>;
  <Data = unknown>(name: string, request?: ApprovalRequest<Data>): Promise<ApprovalResult<Data>>;
}

async function parse(schema: Schema, value: unknown, root: string, step: string): Promise<unknown> {
  if (!isStandardSchema(schema)) return value;
  const result = await applySchema(schema, value, root);
  if (!result.issues) return result.value;
  const message = `What "${step}" was sent does not fit its schema. ${describeIssues(result.issues)}`;
  throw new AttemptError('invalid_input', message, false);
}

export function waitFor<Value>(
  steps: Steps,
  name: string,
  options: SignalOptions<Value> = {},
): Promise<SignalResult<Value>> {
  const { schema } = options;
  if (!schema) return steps.wait('signal', name, options);
  const wait = steps.wait<SignalResult<Value>>('signal', name, {
    ...options,
    schema: toJsonSchema(schema, 'input'),
  });
  return mapStep(wait, async (result) =>
    result.timedOut
      ? result
      : { ...result, value: (await parse(schema, result.value, 'value', name)) as Value },
  );
}

export function approve(
  steps: Steps,
  name: string,
  request: ApprovalRequest & { schema?: Schema } = {},
): Promise<ApprovalResult> {
  const { schema } = request;
  if (!schema) return steps.wait('approval', name, request);
  const wait = steps.wait<ApprovalResult>('approval', name, {
    ...request,
    schema: toJsonSchema(schema, 'input'),
  });
  return mapStep(wait, async (result) =>
    result.approved ? { ...result, data: await parse(schema, result.data, 'data', name) } : result,
  );
}
