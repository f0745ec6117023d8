import { Injectable } from '@nestjs/common';
import { LIMITS, MOVE_EVENTS, type MoveEvent, type TimelineStep, type TimelineTask } from '#protocol';
import { plainViewOf } from '#protocol/annotated-result';
import { asChatReply } from '#protocol/model-calls';
import { groupBy } from '#util/group-by';
import { Database } from '../../platform/index.js';
import { type Charge, spentBy, toUsage } from '../budgets/store/index.js';
import { PayloadCodec, type TaskRow } from '../tasks/store/index.js';

interface TouchedTask extends Pick<TimelineTask, 'id' | 'parentId' | 'agent' | 'state' | 'step' | 'index'> {
  node: string | null;
  after: string[] | null;
  spent: Charge | null;
  moves: { type: MoveEvent; at: string }[] | null;
  hasSteps: boolean;
  /** Of its events, as text, because a Date would drop the microseconds. */
  firstAt: string;
  lastAt: string;
}

interface TimedStep extends Omit<TimelineStep, 'call'> {
  taskId: string;
  result: Buffer | null;
}

const iso = (time: string) => `to_char(${time} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')`;

const TOUCHED = {
  name: 'tasks of a timeline',
  text: `
    SELECT id, parent_id AS "parentId", agent, state, step, step_index AS index, node, moves,
           CASE WHEN node IS NOT NULL THEN ARRAY(SELECT after_id FROM godmode.edges WHERE task_id = id) END AS after,
           ${spentBy('task.id')} AS spent, has_steps AS "hasSteps",
           CASE WHEN has_steps THEN first_at::text END AS "firstAt",
           CASE WHEN has_steps THEN last_at::text END AS "lastAt"
    FROM (SELECT task_id, min(seq) AS first_seq, min(at) AS first_at, max(at) AS last_at, bool_or(type = 'step') AS has_step_events,
                 json_agg(json_build_object('type', type, 'at', ${iso('at')}) ORDER BY seq)
                   FILTER (WHERE type = ANY ($5)) AS moves
          FROM godmode.events WHERE root_id = $1 AND seq > $3 AND seq <= $4 GROUP BY task_id) touched
    JOIN godmode.tasks task ON id = task_id,
    LATERAL (SELECT steps_ended + open_steps > 0 OR state::text IN ('failed', 'cancelled') OR has_step_events OR fork IS NOT NULL AS has_steps) flags
    WHERE task_id = $2 OR $2 = ANY (ancestors) ORDER BY first_seq`,
};

// A step ends in the same commit as one of its task's events, even if it is abandoned or copied by a fork.
// Only a task that has spent something can have model calls, and at most a page of results is decrypted to find them.
const STEPS = {
  name: 'steps of a timeline',
  text: `
    SELECT task_id AS "taskId", name, kind, coalesce(outcome, 'waiting') AS state, attempt,
           ${iso('started_at')} AS "startedAt", ${iso('finished_at')} AS "finishedAt",
           CASE WHEN may_be_call AND sum(octet_length(result)) FILTER (WHERE may_be_call)
             OVER (ORDER BY octet_length(result), task_id, name) <= ${LIMITS.pageBytes} THEN result END AS result
    FROM unnest($1::uuid[], $2::timestamptz[], $3::timestamptz[], $4::boolean[])
           AS given (task_id, first_at, last_at, has_spent)
    JOIN godmode.steps USING (task_id),
    LATERAL (SELECT kind = 'model' OR has_spent AND kind = 'step' AND outcome = 'succeeded' AS may_be_call) flags
    WHERE finished_at IS NULL OR finished_at BETWEEN first_at AND last_at ORDER BY started_at, position`,
};

const NOW = { name: 'now', text: 'SELECT now()' };

@Injectable()
export class TimelineStore {
  constructor(
    private readonly database: Database,
    private readonly payloads: PayloadCodec,
  ) {}

  /** What happened to a task and its descendants after the event `start`, up to and including the event `end`. */
  async between({ id, rootId }: TaskRow, start: number, end: number): Promise<TimelineTask[]> {
    const touched = await this.database.run<TouchedTask>(TOUCHED, [rootId, id, start, end, MOVE_EVENTS]);
    const steps = await this.stepsOf(touched.filter(({ hasSteps }) => hasSteps));
    return touched.map(({ id, parentId, agent, state, step, index, node, after, spent, moves }) => ({
      id,
      parentId,
      agent,
      state,
      step,
      index,
      node: node ?? undefined,
      after: after ?? undefined,
      usage: spent ? toUsage(spent) : undefined,
      moves: moves ?? [],
      steps: (steps.get(id) ?? []).map((each) => this.describe(each)),
    }));
  }

  async now(): Promise<Date> {
    const [{ now }] = (await this.database.run(NOW)) as [{ now: Date }];
    return now;
  }

  private async stepsOf(tasks: TouchedTask[]): Promise<Map<string, TimedStep[]>> {
    const steps = await this.database.run<TimedStep>(STEPS, [
      tasks.map(({ id }) => id),
      tasks.map(({ firstAt }) => firstAt),
      tasks.map(({ lastAt }) => lastAt),
      tasks.map(({ spent }) => spent !== null),
    ]);
    return groupBy(steps, ({ taskId }) => taskId);
  }

  private describe({ taskId, result, ...step }: TimedStep): TimelineStep {
    const reply =
      result && asChatReply(plainViewOf(this.payloads.decrypt(taskId, `step ${step.name}`, result)));
    return reply ? { ...step, call: { model: reply.model, ...reply.usage } } : step;
  }
}
