import { Injectable } from '@nestjs/common';
import { Postponements, type TaskRow } from '../../engine/index.js';
import { Database, type Duty, DutyScheduler } from '../../platform/index.js';
import { SessionRegistry } from '../dispatch/index.js';

interface Lingering extends Pick<TaskRow, 'id' | 'rootId' | 'attempt'> {
  workerId: string;
  sessionId: string | null;
  /** Its worker has left or is lost, or its Job has been deleted. */
  isGone: boolean;
}

const LINGERING = {
  name: 'lingering attempts',
  text: `
    SELECT task.id, task.root_id AS "rootId", task.attempt, attempt.worker_id AS "workerId", worker.session_id AS "sessionId",
           coalesce(worker.state, 'lost') IN ('lost', 'stopped')
             AND NOT EXISTS (SELECT FROM godmode.launches WHERE id = attempt.worker_id AND abandoned_at > now()) AS "isGone"
    FROM godmode.tasks task JOIN godmode.attempts attempt ON attempt.task_id = task.id AND attempt.attempt = task.attempt
    LEFT JOIN godmode.workers worker ON worker.id = attempt.worker_id WHERE task.lingering_since IS NOT NULL`,
};

/** Finds the ended attempts whose steps have stopped too, and lets the retries and undos that waited for them start. */
@Injectable()
export class PostponementReleaser implements Duty {
  constructor(
    private readonly database: Database,
    private readonly sessions: SessionRegistry,
    private readonly postponements: Postponements,
    duties: DutyScheduler,
  ) {
    duties.every(250, this, {
      ifAny: 'SELECT FROM godmode.tasks WHERE lingering_since IS NOT NULL OR postponed_at IS NOT NULL',
    });
  }

  async tick(): Promise<void> {
    const lingering = await this.database.run<Lingering>(LINGERING);
    await this.postponements.noteStopped(lingering.filter((each) => each.isGone || this.isLetGo(each)));
    await this.postponements.releaseUnblocked();
  }

  /** A worker holds an attempt until its last step has stopped. Only the replica that has its socket knows. */
  private isLetGo({ id: taskId, attempt, workerId, sessionId }: Lingering): boolean {
    const session = this.sessions.get(workerId);
    return session?.sessionId === sessionId && !session.holdsOrIsStarting({ taskId, attempt });
  }
}
