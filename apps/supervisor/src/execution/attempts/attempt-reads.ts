import { Injectable } from '@nestjs/common';
import type { CurrentAttempt } from '#protocol';
import { attemptHasEnded, type Caller, needsAttempt } from '../../access/index.js';
import { PayloadCodec, StepReads, TaskReads, type TaskRow, viewOf } from '../../engine/index.js';
import { infoOf } from '../dispatch/index.js';
import { type AdmittedLaunch, LaunchStore } from '../kubernetes/index.js';

export interface CallingAttempt {
  task: TaskRow;
  /** Set for the container of an `image` agent. */
  launch?: AdmittedLaunch;
}

@Injectable()
export class AttemptReads {
  constructor(
    private readonly launches: LaunchStore,
    private readonly tasks: TaskReads,
    private readonly steps: StepReads,
    private readonly payloads: PayloadCodec,
  ) {}

  async of(caller: Caller): Promise<CallingAttempt> {
    const { attempt } = caller;
    if (!attempt) throw needsAttempt();
    const task = await this.tasks.find(attempt.taskId);
    if (task?.state !== 'running' || task.attempt !== attempt.attempt) throw attemptHasEnded();
    const isImage = await this.launches.runsImage(task);
    return { task, launch: isImage ? await this.launches.admit(task, caller, 'image') : undefined };
  }

  /** An undo is shown the task that it undoes. */
  async describe({ id, undoes, tenant }: TaskRow): Promise<CurrentAttempt> {
    const taskId = undoes ?? id;
    const [task, steps] = await Promise.all([
      this.tasks.getFull(taskId, tenant),
      this.steps.since({ taskId, position: 0, withOpen: true }),
    ]);
    const inputs = task.node === null ? undefined : await this.steps.inputsOf(taskId);
    return {
      task: infoOf(task),
      input: JSON.parse(this.payloads.decrypt(taskId, 'input', task.input)),
      inputs: inputs && Object.fromEntries(inputs.map(({ name, output }) => [name, JSON.parse(output)])),
      steps: steps.map(viewOf),
      undoing: undoes !== null,
    };
  }
}
