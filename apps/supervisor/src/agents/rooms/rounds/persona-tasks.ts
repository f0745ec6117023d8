import { Injectable } from '@nestjs/common';
import { Refusal, type RoomDuty, type Task } from '#protocol';
import { newRootTask, TaskControl, roomAccount, rootBudget, TaskViews } from '../../../engine/index.js';
import type { Persona } from '../cast.js';
import type { RoomRef } from '../room.js';
import type { Beat } from './beat.js';

/** A conversation has moved on by then. The model engine has its own retries. */
const DEFAULTS = { deadline: 180_000, retry: { attempts: 1 } };

function ignoring(...codes: Refusal['code'][]) {
  return (error: unknown): undefined => {
    if (!(error instanceof Refusal && codes.includes(error.code))) throw error;
  };
}

/** The tasks that a room gives its personas. */
@Injectable()
export class PersonaTasks {
  constructor(
    private readonly views: TaskViews,
    private readonly interventions: TaskControl,
  ) {}

  /** It starts when the beat is committed, and spends from the room's budget. Gives its id. */
  add({ room, tasks }: Beat, { manifest }: Persona, duty: RoomDuty['duty'], upTo: number): string {
    const input: RoomDuty = { room: room.name, duty, upTo };
    const order = { tenant: room.tenant, input, labels: { room: room.name, duty }, place: '' };
    const routing = `"${manifest.name}" is a persona of the room "${room.name}".`;
    const draft = newRootTask(order, { ...DEFAULTS, ...manifest }, routing, undefined);
    draft.budget = { ...rootBudget(), origins: [roomAccount(room)] };
    tasks.push(draft);
    return draft.task.id;
  }

  /** Nothing if it has been deleted. */
  read({ tenant }: RoomRef, taskId: string): Promise<Task | undefined> {
    return this.views.read(taskId, tenant).catch(ignoring('not_found'));
  }

  async cancel({ tenant }: RoomRef, taskIds: string[]): Promise<void> {
    await Promise.all(
      taskIds.map((id) => this.interventions.cancel(id, tenant).catch(ignoring('not_found', 'conflict'))),
    );
  }
}
