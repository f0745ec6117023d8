import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/index.js';

export interface Owner {
  tenant: string;
  agent: string;
}

/** All that one agent remembers for one tenant, or a tenant's shared knowledge. */
export interface Shelf extends Owner {
  id: number;
  /** The number of the next memory. Numbers are never used again. */
  nextSeq: number;
  count: number;
  /** The lengths of its memories together. */
  words: number;
  lastStamp: number;
  vectorModel: string | null;
  vectorSize: number | null;
}

export const SELECT_SHELF = `
  SELECT id, tenant, agent, next_seq AS "nextSeq", count, words, last_stamp AS "lastStamp",
         vector_model AS "vectorModel", vector_size AS "vectorSize"
  FROM godmode.memory_shelves`;

const FIND = { name: 'find shelves', text: `${SELECT_SHELF} WHERE tenant = $1 AND agent = ANY ($2)` };
const OF_TENANT = { name: 'shelves of a tenant', text: `${SELECT_SHELF} WHERE tenant = $1` };
const CREATE = {
  name: 'create shelf',
  text: 'INSERT INTO godmode.memory_shelves (tenant, agent) VALUES ($1, $2) ON CONFLICT DO NOTHING',
};

@Injectable()
export class Shelves {
  constructor(private readonly database: Database) {}

  /** An agent that has never remembered anything has none. */
  of(tenant: string, agents: string[]): Promise<Shelf[]> {
    return this.database.run<Shelf>(FIND, [tenant, agents]);
  }

  async find({ tenant, agent }: Owner): Promise<Shelf | undefined> {
    const [shelf] = await this.of(tenant, [agent]);
    return shelf;
  }

  ofTenant(tenant: string): Promise<Shelf[]> {
    return this.database.run<Shelf>(OF_TENANT, [tenant]);
  }

  /** A new shelf is committed before anything is put on it, so that an erasure cannot overlook it. */
  async open(owner: Owner): Promise<Shelf> {
    const shelf = await this.find(owner);
    if (shelf) return shelf;
    await this.database.run(CREATE, [owner.tenant, owner.agent]);
    return this.open(owner);
  }
}
