// What a task waits for in Postgres: a gate, a step, a budget, an earlier node, earlier work, other code or its pod.
import type { Divergence, Reason, Shortfall, StepKind } from '#protocol';
import { commandFor, routeFor } from '#protocol/hints';
import { formatDuration } from '#util/text';
import { type Balance, budgetRefOf, describeShortfall } from '../../budgets/store/index.js';
import { BLOCKER, type Blocker, type Gate, type TaskRow } from '../store/index.js';

export type Obstacle =
  | { type: 'gate'; gate: string; holder: string | null; freeInMs: number | null }
  | {
      type: 'step';
      name: string;
      kind: StepKind;
      pending: number | null;
      approvalId: string | null;
      wakeInMs: number | null;
      /** A signal came before the wait, and did not fit its schema. */
      hasUnfitSignal: boolean;
    }
  | { type: 'budget'; shortfall: Shortfall; balance: Balance | null }
  | { type: 'node'; node: string; count: number }
  | { type: 'launch'; holdup: string }
  | ({ type: 'diverged' } & Divergence)
  | Blocker;

const msUntil = (time: string) => `extract(epoch FROM ${time} - now()) * 1000`;

const AT_GATE = `
  SELECT json_build_object('type', 'gate', 'gate', own.gate, 'holder', holder.task_id, 'freeInMs', ${msUntil('holder.expires_at')})
  FROM godmode.gate_entries own LEFT JOIN LATERAL (
    SELECT task_id, expires_at FROM godmode.gate_entries WHERE gate = own.gate AND held ORDER BY expires_at LIMIT 1) holder ON true
  WHERE own.task_id = task.id AND own.expires_at IS NULL AND NOT own.held ORDER BY own.due_at LIMIT 1`;

const shortOfBudget = (wait: string) => `
  json_build_object('type', 'budget', 'shortfall', ${wait}.shortfall, 'balance',
    (SELECT to_json(balance) FROM godmode.account_balances balance WHERE id = ${wait}.shortfall->>'budget'))`;

// A task whose own budget has paused its descendants says so, since it is the one to raise it on.
const PAUSED_BELOW = `
  SELECT ${shortOfBudget('below')} FROM godmode.steps below
  WHERE below.shortfall->>'budget' = task.id::text AND below.shortfall IS NOT NULL AND below.finished_at IS NULL
    AND (SELECT root_id FROM godmode.tasks WHERE id = below.task_id) = task.root_id
  ORDER BY below.started_at LIMIT 1`;

const AT_HOLD = `SELECT ${shortOfBudget('hold')} FROM godmode.holds hold WHERE task_id = task.id AND expires_at > now()`;

// The latest attempt's waits come first, since an earlier one may have lost a race. Then those that a person can end.
const AT_STEP = `
  SELECT coalesce(
    CASE WHEN shortfall IS NOT NULL THEN ${shortOfBudget('step')} WHEN pending > 0 THEN (${PAUSED_BELOW}) END,
    json_build_object('type', 'step', 'name', name, 'kind', kind, 'pending', pending, 'approvalId', approval_id,
                      'wakeInMs', ${msUntil('wake_at')}, 'hasUnfitSignal', task.has_signals AND EXISTS (
                        SELECT FROM godmode.signals WHERE task_id = task.id AND name = step.name)))
  FROM godmode.steps step WHERE task_id = task.id AND outcome IS NULL
  ORDER BY attempt DESC, kind <> 'approval', kind <> 'budget', kind <> 'signal', kind = 'sleep', wake_at LIMIT 1`;

const AT_NODE = `
  SELECT json_build_object('type', 'node', 'node', min(earlier.node), 'count', count(*))
  FROM godmode.edges edge JOIN godmode.tasks earlier ON earlier.id = edge.after_id
  WHERE edge.task_id = task.id AND earlier.state::text <> 'succeeded'`;

const AT_LAUNCH = `
  SELECT json_build_object('type', 'launch', 'holdup', holdup) FROM godmode.attempts
  WHERE task_id = task.id AND attempt = task.attempt AND holdup IS NOT NULL`;

/** Selects the `Obstacle`, if any, of a table named `task`. */
export const OBSTACLE = `
  CASE WHEN task.gated THEN coalesce(CASE WHEN task.postponed_at IS NOT NULL THEN ${BLOCKER} END, (${AT_GATE}))
       WHEN task.diverged_at IS NOT NULL THEN (task.divergence || '{"type": "diverged"}')::json
       WHEN task.state::text = 'running' THEN coalesce((${AT_LAUNCH}), (${AT_HOLD}))
       WHEN task.state::text <> 'waiting' THEN NULL
       WHEN task.open_steps > 0 THEN (${AT_STEP}) ELSE (${AT_NODE}) END`;

const inAbout = (ms: number) => formatDuration(Math.max(0, Math.ceil(ms)));

function atGate({ kind, key, max, perMs = 0 }: Gate, holder: string, freeInMs: number | null): Reason {
  const next =
    freeInMs === null ? `once task ${holder} has started` : `in ${inAbout(freeInMs)}, after task ${holder}`;
  const messages = {
    thread: `Task ${holder} holds the thread "${key}". This one follows in its turn; cancel that one to go on sooner.`,
    limit: `All ${max} places of the limit "${key}" are taken, one by task ${holder}. If that one is not running, its reason says why.`,
    rate: `The limit "${key}" allows ${max} starts in ${formatDuration(perMs)}. The next place comes free ${next}.`,
    map: `Its parent's map "${key}" runs ${max} at a time, and task ${holder} is one of them. Raise its concurrency.`,
  };
  return { code: kind === 'thread' ? 'thread' : 'limit', message: messages[kind], taskId: holder };
}

type TaskRef = Pick<TaskRow, 'id' | 'tenant'>;

function atStep({ id, tenant }: TaskRef, step: Obstacle & { type: 'step' }): Reason {
  const { name, kind, pending, approvalId, wakeInMs } = step;
  const timeout = wakeInMs === null ? '' : ` It times out in ${inAbout(wakeInMs)}.`;
  const show = `\`${commandFor(tenant, `show ${id}`)}\``;
  if (kind === 'sleep')
    return { code: 'sleep', message: `It sleeps in "${name}", and wakes in ${inAbout(wakeInMs ?? 0)}.` };
  if (kind === 'signal') {
    const route = routeFor(tenant, `POST /v1/tasks/${id}/signals/${encodeURIComponent(name)}`);
    const unfit = step.hasUnfitSignal
      ? ' The one that came early did not fit its schema; sending that again says why.'
      : '';
    return {
      code: 'signal',
      message: `It waits for the signal "${name}".${unfit} Send it with ${route}.${timeout}`,
      signal: name,
    };
  }
  if (kind === 'approval') {
    const command = `\`${commandFor(tenant, `approvals approve ${approvalId ?? ''}`)}\``;
    return {
      code: 'approval',
      message: `It waits for the approval "${name}". Give it with ${command}.${timeout}`,
      approvalId: approvalId ?? undefined,
    };
  }
  if (kind === 'ask') {
    const message = `It waits for answers to "${name}" from ${pending ?? 0} more. See who with ${show}.`;
    return { code: 'children', message: message + timeout };
  }
  const children = pending === 1 ? '1 child' : `${pending ?? 0} children`;
  return {
    code: 'children',
    message: `It waits for ${children} in "${name}". See them with ${show}.`,
  };
}

function atDivergence({ id, tenant }: TaskRef, { step, message }: Divergence): Reason {
  const remedy = `Start a worker with code that can replay it, or mend a command's files and run \`${commandFor(tenant, `resume ${id}`)}\`. Or skip that step, which lets one new step run in its place: \`${commandFor(tenant, `resume ${id} --skip NAME`)}\`.`;
  return { code: 'diverged', step, message: `${message} ${remedy}` };
}

function atBlocker(ownId: string, { type, taskId }: Blocker): Reason {
  if (type === 'undo')
    return {
      code: 'undo',
      taskId,
      message: `It starts once the undo of a child, task ${taskId}, has ended.`,
    };
  const whose = taskId === ownId ? 'its last attempt' : `task ${taskId}`;
  const message = `A step of ${whose} may still be running. It starts once that has stopped, or its process has been restarted.`;
  return { code: 'stopping', taskId, message };
}

/** Undefined for a gate that is free, and about to be granted to the task. */
export function reasonAt(
  task: Pick<TaskRow, 'id' | 'tenant' | 'gates'>,
  obstacle: Obstacle,
): Reason | undefined {
  if (obstacle.type === 'launch') return { code: 'starting', message: obstacle.holdup };
  if (obstacle.type === 'diverged') return atDivergence(task, obstacle);
  if (obstacle.type === 'step') return atStep(task, obstacle);
  if (obstacle.type === 'budget') {
    const { shortfall, balance } = obstacle;
    return {
      code: 'budget',
      message: describeShortfall(shortfall, balance, task.tenant),
      ...budgetRefOf(shortfall.budget),
    };
  }
  if (obstacle.type === 'node') {
    const others = obstacle.count > 1 ? ` and ${obstacle.count - 1} more` : '';
    return {
      code: 'after',
      message: `It comes after "${obstacle.node}"${others} in its graph, and starts on their success.`,
    };
  }
  if (obstacle.type !== 'gate') return atBlocker(task.id, obstacle);
  const gate = task.gates?.find(({ id }) => id === obstacle.gate);
  return gate && obstacle.holder ? atGate(gate, obstacle.holder, obstacle.freeInMs) : undefined;
}
