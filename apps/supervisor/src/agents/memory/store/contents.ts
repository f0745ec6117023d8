import { Injectable } from '@nestjs/common';
import type { Memory } from '#protocol';
import { Codec, type EncryptedColumn } from '../../../platform/index.js';
import type { MemoryRow } from './memory.entity.js';

type Place = Pick<MemoryRow, 'shelf' | 'id'>;

const ownerOf = ({ shelf, id }: Place) => `memory ${shelf} ${id}`;

export const ENCRYPTED_MEMORY: EncryptedColumn = {
  key: ['shelf', 'seq'],
  select: 'shelf, id',
  ownerOf,
};

/** Encrypts a memory's text so that it opens only as that memory, on that shelf. */
@Injectable()
export class Contents {
  constructor(private readonly codec: Codec) {}

  encrypt(place: Place, text: string): Buffer {
    return this.codec.encrypt(JSON.stringify(text), ownerOf(place));
  }

  open(row: Place & { content: Buffer }): string {
    return JSON.parse(this.codec.decrypt(row.content, ownerOf(row))) as string;
  }

  describe(row: MemoryRow, agent: string): Memory {
    const { id, kind, importance, subject, thread, role, source, taskId, madeFrom } = row;
    return {
      id,
      agent,
      kind,
      content: this.open(row),
      importance,
      subject,
      thread,
      role,
      source,
      taskId,
      madeFrom,
      createdAt: row.createdAt.toISOString(),
      recalledAt: row.recalledAt.toISOString(),
    };
  }
}
