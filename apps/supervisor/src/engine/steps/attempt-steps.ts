import { Injectable } from '@nestjs/common';
import { Batcher } from '../../platform/index.js';
import { TreeTransactions } from '../tasks/state/index.js';
import { type AttemptStep, BEGIN_STEPS, REPOSITION_STEPS } from './store/index.js';

type Request = AttemptStep & { rootId: string };

/** What an attempt asks for besides opening a wait and storing a result. Asking twice changes nothing. */
@Injectable()
export class AttemptSteps {
  private readonly beginning = new Batcher((requests: Request[]) =>
    this.trees.run(async (tx) => {
      await tx.lock(requests.map(({ rootId }) => rootId));
      return (await tx.sql.runBatch(BEGIN_STEPS, requests)).map(Boolean);
    }),
  );
  private readonly repositioning = new Batcher<Request>((requests) =>
    this.trees.run(async (tx) => {
      await tx.lock(requests.map(({ rootId }) => rootId));
      await tx.sql.runFor(REPOSITION_STEPS, requests);
      tx.changes.stepped = await tx.read(requests.map(({ taskId }) => taskId));
      return [];
    }),
  );

  constructor(private readonly trees: TreeTransactions) {}

  /** Records that a step with `undo` is about to run. False if its attempt has been superseded. */
  begin(request: Request): Promise<boolean> {
    return this.beginning.add(request);
  }

  async reposition(request: Request): Promise<void> {
    await this.repositioning.add(request);
  }
}
