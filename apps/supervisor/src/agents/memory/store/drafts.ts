import { setImmediate as nextTurn } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { ImportedMemory } from '#protocol';
import { Redactor } from '#telemetry/redaction/index';
import { Codec, newId } from '../../../platform/index.js';
import { type Analysis, WordIndex } from '../words/word-index.js';
import { Contents } from './contents.js';
import type { MemoryRow } from './memory.entity.js';

/** A request for one memory, with its subject and task settled. */
export interface Order extends ImportedMemory {
  /** Orders with the same key make one memory. */
  key?: string;
  /** A message that is still to be consolidated. */
  pending?: boolean;
}

/** A memory that is about to be stored. Times that are left out become the database's present. */
export type Draft = Omit<MemoryRow, 'seq' | 'createdAt' | 'recalledAt'> &
  Analysis & { pending: boolean; createdAt?: string; recalledAt?: string };

const CHARS_PER_TURN = 20_000;

/** What makes another memory the same as this one. Facts are the same in any case and spacing. */
function identityOf({ kind, content, subject = null, source = null, key }: Order): unknown[] | undefined {
  if (kind === 'document') return [kind, subject, source, content];
  if (kind !== 'fact') return key === undefined ? undefined : [kind, subject, key, content];
  const plain = content.normalize('NFC').toLowerCase().replace(/\s+/g, ' ').trim();
  return [kind, subject, source, plain.replace(/[.。]$/, '')];
}

/** Does all the work on new memories that needs no lock: redaction, analysis, hashing and encryption. */
@Injectable()
export class Drafts {
  constructor(
    private readonly codec: Codec,
    private readonly contents: Contents,
    private readonly index: WordIndex,
    private readonly redactor: Redactor,
  ) {}

  async of(shelf: number, orders: Order[]): Promise<Draft[]> {
    const analyse = await this.index.analyser(shelf);
    const drafts: Draft[] = [];
    let chars = 0;
    for (const given of orders) {
      const order = { ...given, content: await this.redactor.longText(given.content) };
      const { id = newId(), content, subject = null, thread = null, role = null, source = null } = order;
      // A large batch must not keep the replica from its heartbeats.
      if ((chars += content.length) > CHARS_PER_TURN) chars = await nextTurn(0);
      const identity = identityOf(order);
      drafts.push({
        shelf,
        id,
        kind: order.kind,
        importance: order.importance,
        subject,
        thread,
        role,
        source,
        taskId: order.taskId ?? null,
        madeFrom: order.madeFrom ?? [],
        digest: identity ? this.codec.sign(`memory ${shelf}`, JSON.stringify(identity)) : null,
        content: this.contents.encrypt({ shelf, id }, content),
        pending: order.pending ?? false,
        createdAt: order.createdAt,
        recalledAt: order.recalledAt,
        ...analyse(content, subject),
      });
    }
    return drafts;
  }
}
