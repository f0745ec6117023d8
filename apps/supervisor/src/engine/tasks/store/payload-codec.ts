import { Injectable } from '@nestjs/common';
import { isFinal, type TaskError } from '#protocol';
import { Codec, type EncryptedColumn } from '../../../platform/index.js';
import type { NewTask } from './new-task.js';

/** Which of a task's payloads it is, and so which row it belongs in. */
type Kind =
  'input' | 'result' | 'webhook' | 'event' | `${'step' | 'request' | 'signal' | 'error' | 'event'} ${string}`;

/**
 * An event's number is known only once it is stored. Its `mark` is known before: the report's number, or the job's.
 * The event that ends a task is tied to the task alone, since a webhook reads it by its number.
 */
export function eventKind(event: { attempt: number; type: string; mark: number | string | null }): Kind {
  return isFinal(event.type) ? 'event' : `event ${event.attempt} ${event.type} ${String(event.mark)}`;
}

/** The error of a task that was cancelled with its parent. A tree may have thousands, so it need not be stored. */
export const CANCELLED_WITH_PARENT: TaskError = {
  code: 'cancelled',
  message: 'The task was cancelled, because its parent had ended.',
};

export interface Insertion {
  newTask: NewTask;
  input: Buffer;
  /** Its encrypted URL, and a keyed hash of the origin, by which deliveries to one server are grouped. */
  webhook?: { url: Buffer; origin: string };
}

const ownerOf = (taskId: string, kind: Kind) => `${taskId} ${kind}`;

/** Encrypts a task's payloads so that each can be decrypted only in its own row. */
@Injectable()
export class PayloadCodec {
  constructor(private readonly codec: Codec) {}

  encrypt(taskId: string, kind: Kind, json: string): Buffer {
    return this.codec.encrypt(json, ownerOf(taskId, kind));
  }

  encryptNew(newTask: NewTask): Insertion {
    const { task, webhook: url } = newTask;
    const input = this.encrypt(task.id, 'input', newTask.input);
    if (!url) return { newTask, input };
    const origin = this.codec.sign('webhook origin', new URL(url).origin);
    return { newTask, input, webhook: { url: this.encrypt(task.id, 'webhook', url), origin } };
  }

  decrypt(taskId: string, kind: Kind, encrypted: Buffer): string {
    return this.codec.decrypt(encrypted, ownerOf(taskId, kind));
  }

  /** The output or error of a task that has ended. */
  decryptResult(taskId: string, encrypted: Buffer | null): string {
    return encrypted ? this.decrypt(taskId, 'result', encrypted) : JSON.stringify(CANCELLED_WITH_PARENT);
  }
}

/** Selects a payload of a table named `task`. */
export const payloadOf = (kind: 'input' | 'result') =>
  `(SELECT data FROM godmode.payloads WHERE task_id = task.id AND kind = '${kind}')`;

/** A column that holds payloads, of the task whose id is in the column `taskId`. `kind` is SQL. */
export function payloadColumn(key: string[], kind: string, taskId = 'task_id'): EncryptedColumn {
  return {
    key,
    select: `${taskId} AS "taskId", ${kind} AS kind`,
    ownerOf: (row: { taskId: string; kind: Kind }) => ownerOf(row.taskId, row.kind),
  };
}

export const ENCRYPTED_EVENT: EncryptedColumn = {
  key: ['root_id', 'seq'],
  select: 'task_id AS "taskId", attempt, type, mark',
  ownerOf: (row: { taskId: string; attempt: number; type: string; mark: string }) =>
    ownerOf(row.taskId, eventKind(row)),
};

export const ENCRYPTED_TASK_WEBHOOK: EncryptedColumn = {
  key: ['id'],
  select: 'id',
  ownerOf: ({ id }: { id: string }) => ownerOf(id, 'webhook'),
};
