import { Injectable } from '@nestjs/common';
import { approvalTimedOut, SIGNAL_TIMED_OUT, type StepKind } from '#protocol';
import { coalesce } from '#util/coalesce';
import { batchStatement, Database, type Duty, DutyScheduler, Hints } from '../../platform/index.js';
import {
  closeQuestions,
  type StepEnding,
  type TreeTransaction,
  TreeTransactions,
} from '../tasks/state/index.js';
import { proposalOf } from './approval-service.js';
import { STEP_REF, type StepRef } from './store/index.js';

export const TIMER_POLL_MS = 250;
const PAGE = 1000;

interface Timer extends StepRef {
  rootId: string;
  dueInMs: number;
}

const SOON = `FROM godmode.steps WHERE wake_at < now() + interval '${TIMER_POLL_MS} ms' AND finished_at IS NULL`;

// It reads the near end of one index, so a task that sleeps costs nothing until its time.
const SOONEST = {
  name: 'soonest timers',
  text: `
    SELECT task_id AS "taskId", name, (SELECT root_id FROM godmode.tasks WHERE id = task_id) AS "rootId",
           extract(epoch FROM wake_at - now())::float8 * 1000 AS "dueInMs"
    ${SOON} ORDER BY wake_at LIMIT ${PAGE}`,
};

const STILL_DUE = batchStatement<StepRef>(
  'timers still due',
  STEP_REF,
  (given) =>
    `SELECT n, kind, request FROM ${given} JOIN godmode.steps USING (task_id, name) WHERE wake_at <= now()`,
);

async function fireTimers(tx: TreeTransaction, timers: Timer[]): Promise<void> {
  await tx.lock(timers.map(({ rootId }) => rootId));
  const steps = await tx.sql.runBatch<StepRef, { kind: StepKind; request: Buffer }>(STILL_DUE, timers);
  const endings = timers.flatMap((timer, index): StepEnding[] => {
    const step = steps[index];
    if (!step || step.kind === 'ask') return [];
    const ending = { ...timer, outcome: 'succeeded' } as const;
    if (step.kind === 'sleep') return [ending];
    const result =
      step.kind === 'signal'
        ? SIGNAL_TIMED_OUT
        : approvalTimedOut(proposalOf(tx.payloads, { ...timer, ...step }).data);
    return [{ ...ending, outcome: 'timed_out', result: JSON.stringify(result) }];
  });
  await tx.endSteps(endings);
  await closeQuestions(
    tx,
    timers.filter((_, index) => steps[index]?.kind === 'ask'),
  );
}

/** Ends sleeps, and the waits that time out. */
@Injectable()
export class TimerProcessor implements Duty {
  private readonly run = coalesce(() => this.runOnce());
  private timeout?: NodeJS.Timeout;

  constructor(
    private readonly database: Database,
    private readonly trees: TreeTransactions,
    hints: Hints,
    duties: DutyScheduler,
  ) {
    hints.on('timers', this.wake);
    duties.every(TIMER_POLL_MS, this, { ifAny: `SELECT ${SOON}` });
  }

  tick(): Promise<void> {
    return this.run();
  }

  private readonly wake = () => void this.tick().catch(() => undefined);

  private async runOnce(): Promise<void> {
    for (;;) {
      const timers = await this.database.run<Timer>(SOONEST);
      const due = timers.filter(({ dueInMs }) => dueInMs <= 0);
      clearTimeout(this.timeout);
      const next = timers[due.length];
      if (next) this.timeout = setTimeout(this.wake, next.dueInMs + 1).unref();
      if (due.length > 0) await this.trees.run((tx) => fireTimers(tx, due));
      if (due.length < PAGE) return;
    }
  }
}
