// How a step ends, given how its children did. Results stay JSON text, so that no payload is altered on the way.
import {
  childFailure,
  LIMITS,
  type StepFailure,
  type StepKind,
  type StepOutcome,
  type TaskError,
  type TaskState,
} from '#protocol';
import { formatMegabytes, shorten } from '#util/text';
import type { Move } from './moves.js';

export interface EndedChild {
  id: string;
  agent: string;
  node: string | null;
  state: TaskState;
  /** The output or the error, as JSON text. */
  result: string;
}

export interface StepResult {
  outcome: StepOutcome;
  result?: string;
}

export const failedWith = (failure: StepFailure): StepResult => ({
  outcome: 'failed',
  result: JSON.stringify(failure),
});

const hasFailed = ({ state }: EndedChild) => state !== 'succeeded';

function failureOf({ id, agent, state, result }: EndedChild): StepFailure {
  return childFailure(agent, { id, state, error: JSON.parse(result) as TaskError });
}

function ofCall([child]: EndedChild[]): StepResult {
  return child && hasFailed(child)
    ? failedWith(failureOf(child))
    : { outcome: 'succeeded', result: child?.result };
}

function ofMap(children: EndedChild[]): StepResult {
  const items = children.map((child) => {
    const [output, error] = hasFailed(child) ? ['null', child.result] : [child.result, 'null'];
    return `{"id":"${child.id}","state":"${child.state}","output":${output},"error":${error}}`;
  });
  return { outcome: children.some(hasFailed) ? 'partial' : 'succeeded', result: `[${items.join(',')}]` };
}

export const isAnswer = ({ state, result }: { state: TaskState; result: string | undefined }) =>
  state === 'succeeded' && result !== 'null';

function ofQuestion(children: EndedChild[]): StepResult {
  const answers = children
    .filter(isAnswer)
    .map(({ agent, result }) => `{"from":"${agent}","data":${result}}`);
  return { outcome: 'succeeded', result: `[${answers.join(',')}]` };
}

function ofGraph(nodes: EndedChild[]): StepResult {
  const unsuccessful = nodes.filter(hasFailed);
  const cause = unsuccessful.find(({ state }) => state === 'failed') ?? unsuccessful[0];
  if (!cause) {
    const outputs = nodes.map(({ node, result }) => `${JSON.stringify(node)}:${result}`);
    return { outcome: 'succeeded', result: `{${outputs.join(',')}}` };
  }
  const count = `${unsuccessful.length} of ${nodes.length} nodes did not succeed.`;
  return failedWith({
    taskCode: 'child_failed',
    message: shorten(`${count} At "${cause.node ?? ''}": ${failureOf(cause).message}`),
  });
}

export const isTooLarge = (bytes: number) => bytes > LIMITS.mapBytes;

/** Without `children`, their results were too large to read. */
export function resultFromChildren(kind: StepKind, children: EndedChild[] | undefined): StepResult {
  if (!children) {
    const message = `The children's results are over ${formatMegabytes(LIMITS.mapBytes)} together. Return less, or use artifacts.`;
    return failedWith({ taskCode: 'too_large', message });
  }
  if (kind === 'graph') return ofGraph(children);
  if (kind === 'ask') return ofQuestion(children);
  return kind === 'call' ? ofCall(children) : ofMap(children);
}

export function graphEnding({ outcome, result = 'null' }: StepResult): Move {
  if (outcome === 'succeeded') return { name: 'conclude', output: result };
  const { taskCode = 'child_failed', message } = JSON.parse(result) as StepFailure;
  return { name: 'fail', error: { code: taskCode, message } };
}
