import { describeIssues, type Issue, LIMITS, type Outcome } from '#protocol';
import { isTooDeep } from '#util/json';
import { messageOf } from '#util/text';
import type { SchemaCheck } from '#validation/schema-check';

function issuesWith(output: string, check: SchemaCheck | undefined): Issue[] {
  try {
    const value: unknown = JSON.parse(output);
    if (isTooDeep(value))
      return [{ path: 'output', message: `is nested more than ${LIMITS.jsonDepth} levels deep` }];
    return check?.(value, 'output') ?? [];
  } catch (error) {
    return [{ path: 'output', message: messageOf(error) }];
  }
}

/** An output that is not JSON, or does not fit the agent's schema, is a failure. */
export function checkOutcome(outcome: Outcome, check: SchemaCheck | undefined): Outcome {
  const issues = outcome.kind === 'succeeded' ? issuesWith(outcome.output, check) : [];
  if (issues.length === 0) return outcome;
  return {
    kind: 'failed',
    error: { code: 'invalid_output', message: describeIssues(issues) },
    retryable: false,
  };
}
