import { Injectable } from '@nestjs/common';
import type { Memory } from '#protocol';
import { Codec, type EncryptedColumn } from '../../../platform/index.js';
import type { MemoryRow } from './memory.entity.js';

type MemoryKey = Pick<MemoryRow, 'collectionId' | 'id'>;

const ownerOf = ({ collectionId, id }: MemoryKey) => `memory ${collectionId} ${id}`;

export const ENCRYPTED_MEMORY: EncryptedColumn = {
  key: ['shelf', 'seq'],
  select: 'shelf AS "collectionId", id',
  ownerOf,
};

/** Encrypts and decrypts a memory's text, which is bound to that memory's id and collection. */
@Injectable()
export class MemoryCodec {
  constructor(private readonly codec: Codec) {}

  encrypt(key: MemoryKey, text: string): Buffer {
    return this.codec.encrypt(JSON.stringify(text), ownerOf(key));
  }

  decrypt(row: MemoryKey & { content: Buffer }): string {
    return JSON.parse(this.codec.decrypt(row.content, ownerOf(row))) as string;
  }

  describe(row: MemoryRow, agent: string): Memory {
    const { id, kind, importance, subject, thread, role, source, taskId, madeFrom } = row;
    return {
      id,
      agent,
      kind,
      content: this.decrypt(row),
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
