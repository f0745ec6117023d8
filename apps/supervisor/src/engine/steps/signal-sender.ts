import { Injectable } from '@nestjs/common';
import { isFinal, type Issue, LIMITS, Refusal, type StepKind, type StepOutcome } from '#protocol';
import { formatMegabytes } from '#util/text';
import { signalIssues } from '#validation/wait-values';
import { noSuchTask } from '../../access/index.js';
import { batchStatement } from '../../platform/index.js';
import { TaskReads } from '../tasks/read/index.js';
import { type StepEnding, type TreeTransaction, TreeTransactions } from '../tasks/state/index.js';
import { markSignalled, type PayloadCodec } from '../tasks/store/index.js';
import { STEP_REF, type StepRef } from './store/index.js';

interface Wait extends StepRef {
  rootId: string;
  /** Holds its schema, if it has one. */
  request?: Buffer | null;
}

interface StepState extends Pick<Wait, 'request'> {
  kind: StepKind;
  outcome: StepOutcome | null;
}

const STORED = batchStatement<StepRef>(
  'stored signals',
  STEP_REF,
  (given) => `SELECT n, value FROM ${given} JOIN godmode.signals USING (task_id, name)`,
);

const STEP = {
  name: 'step of a signal',
  text: 'SELECT kind, outcome, request FROM godmode.steps WHERE task_id = $1 AND name = $2',
};

const EARLY = {
  name: 'early signals',
  text: `
    SELECT count(*)::int AS count, coalesce(sum(octet_length(value)), 0)::int AS bytes FROM godmode.signals signal
    WHERE task_id = $1 AND NOT EXISTS (SELECT FROM godmode.steps WHERE task_id = $1 AND name = signal.name)`,
};

const STORE = {
  name: 'store signal',
  text: `
    WITH marked AS (${markSignalled('$1')})
    INSERT INTO godmode.signals (task_id, name, value) VALUES ($1, $2, $3)
    ON CONFLICT (task_id, name) DO UPDATE SET value = excluded.value`,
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

/** For each wait, the JSON text of the signal that has come for it, if any. */
async function storedValues(
  { sql, payloads }: TreeTransaction,
  waits: Wait[],
): Promise<(string | undefined)[]> {
  const rows = await sql.runBatch<StepRef, { value: Buffer }>(STORED, waits);
  return waits.map(
    ({ taskId, name }, index) => rows[index] && payloads.decrypt(taskId, `signal ${name}`, rows[index].value),
  );
}

function issuesWith(payloads: PayloadCodec, { taskId, name, request }: Wait, json: string): Issue[] {
  if (!request) return [];
  const { schema } = JSON.parse(payloads.decrypt(taskId, `request ${name}`, request)) as {
    schema: Record<string, unknown>;
  };
  return signalIssues(schema, JSON.parse(json));
}

/** A signal that came early and does not fit leaves its wait open. It stays unread, until another replaces it. */
export async function endingsFromEarlySignals(tx: TreeTransaction, waits: Wait[]): Promise<StepEnding[]> {
  const values = await storedValues(tx, waits);
  return waits.flatMap((wait, index) => {
    const json = values[index];
    return json === undefined || issuesWith(tx.payloads, wait, json).length > 0 ? [] : endingOf(wait, json);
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
    const found = await this.reads.getLastLink(id, tenant);
    const json = JSON.stringify(value ?? null);
    await this.trees.run(async (tx) => {
      const [task] = await tx.lockLastLinks([found]);
      if (!task) throw noSuchTask(tenant, id);
      const { id: taskId, rootId } = task;
      const wait = { taskId, rootId, name };
      if (isFinal(task.state)) {
        throw new Refusal(
          'conflict',
          `The task has ended (${task.state}), so nothing can receive the signal.`,
        );
      }
      const [step] = await tx.sql.run<StepState>(STEP, [taskId, name]);
      // A stored signal that has not ended its wait did not fit, and may be replaced.
      const isUnanswered = step?.kind === 'signal' && step.outcome !== 'succeeded';
      const [earlier] = isUnanswered ? [] : await storedValues(tx, [wait]);
      if (earlier === json) return;
      if (earlier !== undefined)
        throw new Refusal('conflict', `The task has already had the signal "${name}", with another value.`);

      if (step && step.kind !== 'signal')
        throw new Refusal('conflict', `"${name}" is not a signal, but the task's ${step.kind}.`);
      // In a chain it is kept, for the next link's wait.
      if (step?.outcome && !task.chainId)
        throw new Refusal('conflict', `The wait for "${name}" has timed out.`);
      const issues = issuesWith(tx.payloads, { ...wait, request: step?.request }, json);
      if (issues.length > 0) throw Refusal.of('invalid_input', issues);
      if (!step) await assertWithinEarlyLimit(tx, taskId, json);
      await tx.sql.run(STORE, [taskId, name, tx.payloads.encrypt(taskId, `signal ${name}`, json)]);
      if (step) await tx.endSteps([endingOf(wait, json)]);
    });
  }
}
