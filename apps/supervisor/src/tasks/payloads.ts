import { Injectable } from '@nestjs/common';
import { Codec } from '../storage/index.js';

type Kind = 'input' | 'result' | 'event' | `${'step' | 'request' | 'signal'} ${string}`;

/** Encrypts a task's payloads so that each opens only as that kind of payload of that task. */
@Injectable()
export class Payloads {
  constructor(private readonly codec: Codec) {}

  seal(taskId: string, kind: Kind, json: string): Buffer {
    return this.codec.seal(json, `${taskId} ${kind}`);
  }

  open(taskId: string, kind: Kind, sealed: Buffer): string {
    return this.codec.open(sealed, `${taskId} ${kind}`);
  }
}
