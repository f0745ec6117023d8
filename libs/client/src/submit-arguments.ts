import type { TaskRequest } from '#protocol';
import { isAgent, type Named, requestFor, type TaskOptions } from '#protocol/agent-ref';
import type { SubmitOptions } from './options.js';

/** The fields of the task and the options of the call, in one. */
export type RunOptions = TaskOptions & SubmitOptions;

export type SubmitArguments =
  [request: TaskRequest, options?: SubmitOptions] | [agent: Named, input: unknown, options?: RunOptions];

const isTyped = (given: SubmitArguments): given is [Named, unknown, RunOptions?] => isAgent(given[0]);

export function readSubmitArguments(given: SubmitArguments): [TaskRequest, SubmitOptions] {
  if (!isTyped(given)) return [given[0], given[1] ?? {}];
  const [agent, input, options = {}] = given;
  const { idempotencyKey, traceparent, retryFor, tenant, signal, ...fields } = options;
  return [requestFor(agent, input, fields), { idempotencyKey, traceparent, retryFor, tenant, signal }];
}
