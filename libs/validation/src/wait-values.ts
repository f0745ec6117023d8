// What may answer a signal's or an approval's wait. The supervisor and the test kit both check it here.
import { type Decision, type Issue, Refusal } from '#protocol';
import { messageOf } from '#util/text';
import { changedTypes } from './same-types.js';
import { assertUsableSchema, compileSchema } from './schema-check.js';

type Schema = Record<string, unknown>;

export function assertUsableWaitSchema(schema: Schema | undefined): void {
  try {
    assertUsableSchema(schema);
  } catch (error) {
    throw new Refusal('invalid_request', `schema: is not a valid JSON Schema: ${messageOf(error)}`);
  }
}

export const signalIssues = (schema: Schema | undefined, value: unknown): Issue[] =>
  compileSchema(schema)(value, 'value');

/** A proposal that does not fit its own schema can still be rejected. */
export function decisionIssues(
  proposal: { data: unknown; schema?: Schema },
  { approved, data }: Decision,
): Issue[] {
  const isEdited = data !== undefined;
  if (!proposal.schema) return isEdited ? changedTypes(proposal.data, data, 'data') : [];
  return approved || isEdited ? compileSchema(proposal.schema)(isEdited ? data : proposal.data, 'data') : [];
}
