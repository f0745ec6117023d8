import { Injectable } from '@nestjs/common';
import { isFinal, LIMITS, Refusal, type StepKind, type StepOutcome } from '#protocol';
import { formatMegabytes } from '#util/text';
import { batchStatement } from '../../platform/index.js';
import { TaskReads } from '../tasks/read/index.js';
import { type StepEnding, type TreeTransaction, TreeTransactions } from '../tasks/state/index.js';
import { STEP_REF, type StepRef } from './store/index.js';

type Wait = StepRef & { rootId: string };

const STORED = batchStatement<StepRef>(
  'stored signals',
  STEP_REF,
  (given) => `SELECT n, value FROM ${given} JOIN godmode.signals USING (task_id, name)`,
);

const STEP = {
  name: 'step of a signal',
  text: 'SELECT kind, outcome FROM godmode.steps WHERE task_id = $1 AND name = $2',
};

const EARLY = {
  name: 'early signals',
  text: `
    SELECT count(*)::int AS count, coalesce(sum(octet_length(value)), 0)::int AS bytes FROM godmode.signals signal
    WHERE task_id = $1 AND NOT EXISTS (SELECT FROM godmode.steps WHERE task_id = $1 AND name = signal.name)`,
};

const STORE = {
  name: 'store signal',
  text: 'INSERT INTO godmode.signals (task_id, name, value) VALUES ($1, $2, $3)',
};

function endingOf({ taskId, rootId, name }: Wait, value: string): StepEnding {
  return { taskId, rootId, name, outcome: 'succeeded', result: `{"value":${value},"timedOut":false}` };
}

async function assertWithinEarlyLimit({ sql }: TreeTransaction, taskId: string, json: string): Promise<void> {
  const [early = { count: 0, bytes: 0 }] = await sql.run<{ count: number; bytes: number }>(EARLY, [taskId]);
  if (early.count < LIMITS.earlySignals && early.bytes + Buffer.byteLength(json) <= LIMITS.stepBytes) return;
  const limit = `${LIMITS.earlySignals} signals, or ${formatMegabytes(LIMITS.stepBytes)}`;
  throw new Refusal('too_large', `A task keeps at most ${limit}, that it does not wait for yet.`);
}

/** The endings of those waits whose signal has come. */
export async function storedSignals(
  { sql, payloads }: TreeTransaction,
  waits: Wait[],
): Promise<StepEnding[]> {
  const rows = await sql.runBatch<StepRef, { value: Buffer }>(STORED, waits);
  return waits.flatMap((wait, index) => {
    const row = rows[index];
    return row ? endingOf(wait, payloads.decrypt(wait.taskId, `signal ${wait.name}`, row.value)) : [];
  });
}

/** A signal is stored under the tree's lock, so the wait finds it whichever of the two comes first. */
@Injectable()
export class SignalSender {
  constructor(
    private readonly reads: TaskReads,
    private readonly trees: TreeTransactions,
  ) {}

  async send(id: string, tenant: string, name: string, value: unknown): Promise<void> {
    const { id: taskId, rootId } = await this.reads.get(id, tenant);
    const wait = { taskId, rootId, name };
    const json = JSON.stringify(value ?? null);
    await this.trees.run(async (tx) => {
      await tx.lock([rootId]);
      const [task] = await tx.read([taskId]);
      if (task && isFinal(task.state)) {
        throw new Refusal(
          'conflict',
          `The task has ended (${task.state}), so nothing can receive the signal.`,
        );
      }
      const [earlier] = await storedSignals(tx, [wait]);
      if (earlier?.result === endingOf(wait, json).result) return;
      if (earlier)
        throw new Refusal('conflict', `The task has already had the signal "${name}", with another value.`);

      const [step] = await tx.sql.run<{ kind: StepKind; outcome: StepOutcome | null }>(STEP, [taskId, name]);
      if (step && step.kind !== 'signal')
        throw new Refusal('conflict', `"${name}" is not a signal, but the task's ${step.kind}.`);
      if (step?.outcome) throw new Refusal('conflict', `The wait for "${name}" has timed out.`);
      if (!step) await assertWithinEarlyLimit(tx, taskId, json);
      await tx.sql.run(STORE, [taskId, name, tx.payloads.encrypt(taskId, `signal ${name}`, json)]);
      if (step) await tx.endSteps([endingOf(wait, json)]);
    });
  }
}
