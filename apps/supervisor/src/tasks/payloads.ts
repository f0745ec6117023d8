import { Injectable } from '@nestjs/common';
import { Codec } from '../storage/index.js';
import { CANCEL_WITH_PARENT } from './moves.js';
import type { NewTask } from './new-task.js';
import type { Insertion } from './sql/insert-sql.js';

type Kind = 'input' | 'result' | 'event' | 'webhook' | `${'step' | 'request' | 'signal'} ${string}`;

/** Encrypts a task's payloads so that each opens only as that kind of payload of that task. */
@Injectable()
export class Payloads {
  constructor(private readonly codec: Codec) {}

  seal(taskId: string, kind: Kind, json: string): Buffer {
    return this.codec.seal(json, `${taskId} ${kind}`);
  }

  sealNew(draft: NewTask): Insertion {
    const { task, webhook: url } = draft;
    const input = this.seal(task.id, 'input', draft.input);
    if (!url) return { draft, input };
    const origin = this.codec.sign('webhook origin', new URL(url).origin);
    return { draft, input, webhook: { url: this.seal(task.id, 'webhook', url), origin } };
  }

  open(taskId: string, kind: Kind, sealed: Buffer): string {
    return this.codec.open(sealed, `${taskId} ${kind}`);
  }

  /** Of a task that has ended. One that was cancelled with its parent may have none stored. */
  openResult(taskId: string, sealed: Buffer | null): string {
    return sealed ? this.open(taskId, 'result', sealed) : JSON.stringify(CANCEL_WITH_PARENT.error);
  }
}

/** Selects a payload of a table named `task`. */
export const payloadOf = (kind: 'input' | 'result') =>
  `(SELECT data FROM godmode.payloads WHERE task_id = task.id AND kind = '${kind}')`;
